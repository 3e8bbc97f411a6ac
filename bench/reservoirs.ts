// The reservoirs' published figures.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { forecast, mackeyGlass as series } from "../tests/browser/series.ts";
import { ROOT } from "../tests/browser/site.ts";
import type { WordOptions } from "../www/pkg/snn_wasm.js";
import { brief, FOLDER, table, verdict, withLibrary } from "./lab.ts";

const SEEDS = [1, 2, 3, 4, 5];
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

export async function mackeyGlass(browser: Browser): Promise<void> {
  const [samples, rows] = [series(5800), [] as Record<string, string>[]];
  for (const options of [
    {},
    { recurrence: 0 },
    { memory: 1, recurrence: 1.5 },
    { memory: 1, recurrence: 0 },
  ]) {
    for (const [horizon, most] of [
      [20, 0.05],
      [84, 0.15],
    ] as const) {
      const runs = [];
      for (const seed of SEEDS) {
        runs.push(
          await withLibrary(browser, (page) =>
            page.evaluate(forecast, [samples, { ...options, horizon, seed }] as const),
          ),
        );
      }
      const [errors, seconds] = [runs.map((run) => run.nrmse), Math.max(...runs.map((run) => run.seconds))];
      const isDefault = Object.keys(options).length === 0;
      rows.push({
        options: JSON.stringify(options),
        horizon: String(horizon),
        NRMSE: brief(mean(errors)),
        "slowest training, s": brief(seconds),
        target: isDefault
          ? verdict(Math.max(...errors) <= most && seconds < 3, `every seed ${most}, within 3 s`)
          : "",
      });
    }
  }
  table("mackey-glass: 3,800 samples to train on and 2,000 to test on, mean of five seeds", rows);
}

/** In the page: the percentage right on the test takes, and on each speaker when left out. */
function scoreWords([files, options]: readonly [[string, string][], Partial<WordOptions>]): Record<
  "takes" | "ms",
  number
> & { speakers: number[] } {
  const words = files.map(([name, base64]) => {
    const [digit, speaker, take] = name.split(/[_.]/);
    const sound = snn.WordRecogniser.readWav(Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0)));
    return { digit: Number(digit), speaker, take: Number(take), sound };
  });
  const recogniser = new snn.WordRecogniser(options);
  let ms = 0;
  const score = (isTest: (word: (typeof words)[number]) => boolean): number => {
    const [test, training] = [words.filter(isTest), words.filter((word) => !isTest(word))];
    recogniser.train(
      training.map((word) => word.sound),
      training.map((word) => word.digit),
    );
    const right = test.filter(({ sound, digit }) => {
      const start = performance.now();
      const [answer] = recogniser.decode([sound]);
      ms = Math.max(ms, performance.now() - start);
      return answer === digit;
    });
    return (100 * right.length) / test.length;
  };
  const takes = score((word) => word.take < 5);
  const speakers = options.seed === 1 ? [...new Set(words.map((word) => word.speaker))] : [];
  return { takes, speakers: speakers.map((speaker) => score((word) => word.speaker === speaker)), ms };
}

export async function spokenDigits(browser: Browser): Promise<void> {
  const names =
    FOLDER && existsSync(FOLDER) ? readdirSync(FOLDER).filter((name) => /^\d_\w+_\d+\.wav$/.test(name)) : [];
  if (names.length === 0) {
    console.log("\nspoken-digits: not run. Give the path of a folder of files named digit_speaker_take.wav.");
    return;
  }
  const files = names.map((name): [string, string] => [name, readFileSync(`${FOLDER}/${name}`, "base64")]);
  const run = (options: Partial<WordOptions>): Promise<ReturnType<typeof scoreWords>> =>
    withLibrary(browser, (page) => page.evaluate(scoreWords, [files, options] as const));
  const [control, runs] = [await run({ neurons: 0, seed: 1 }), [] as Awaited<ReturnType<typeof run>>[]];
  for (const seed of SEEDS) runs.push(await run({ seed }));
  const [takes, speakers] = [runs.map((one) => one.takes), runs.flatMap((one) => one.speakers)];
  const row = (test: string, ours: number[], bands: number, least: number): Record<string, string> => ({
    test,
    "reservoir, %": `${mean(ours).toFixed(2)} (${ours.join(", ")})`,
    "bands alone, %": bands.toFixed(1),
    target: verdict(mean(ours) >= least - 1e-9, `${least}`),
  });
  table("spoken-digits", [
    row("takes 0 to 4, five seeds", takes, control.takes, 98.8),
    row("each speaker left out", speakers, mean(control.speakers), 80),
  ]);
  const lesson = readFileSync(`${ROOT}www/lessons/3-learning/8-spoken-words.md`, "utf8");
  for (const pair of [
    [mean(takes), control.takes],
    [mean(speakers), mean(control.speakers)],
  ]) {
    const cells = pair.map((value) => `${value.toFixed(1)}%`).join(" | ");
    console.log(verdict(lesson.includes(cells), `the lesson says ${cells}`));
  }
  const slowest = Math.max(...runs.map((one) => one.ms));
  console.log(`\nthe slowest word took ${brief(slowest)} ms; ${verdict(slowest < 50, "under 50")}`);
}
