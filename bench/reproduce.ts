// `cargo xtask reproduce [name]`

import { spawnSync } from "node:child_process";
import type { Browser } from "@playwright/test";
import { readScene } from "../tests/browser/site.ts";
import type { Scene } from "../www/pkg/snn_wasm.js";
import { digitControls, digits } from "./digits.ts";
import { exportedScenes } from "./exports.ts";
import { install } from "./install.ts";
import { brief, python, runTasks, type Task, table, verdict, withLibrary } from "./lab.ts";
import { learners } from "./learners.ts";
import { scaled } from "./networks.ts";
import { grasshopper, linearTrack } from "./recordings.ts";
import { mackeyGlass, spokenDigits } from "./reservoirs.ts";

const SEEDS = [1, 2, 3, 4, 5];
const SETTLING_MS = 200;

/** Each scene with its duration, NEST 3.10's figures, and the rates that are accepted. */
const RATES: [string, Scene, number, string, [number, number]][] = [
  ["cuba", readScene("cuba"), 2000, "5.6 to 5.9 Hz, CV 0.61", [5.2, 6.3]],
  ["cuba, 25 times", scaled(readScene("cuba"), 25), 2000, "5.7 Hz (Brian2)", [5.2, 6.3]],
  ["coba", readScene("coba"), 2000, "20.8 to 22.1 Hz, CV 1.7", [18, 25]],
  ["brunel", readScene("brunel"), 500, "37.0 to 37.4 Hz, CV 0.41", [35.5, 39]],
];

function rateAndCv([scene, ms, settling]: readonly [Scene, number, number]): [number, number] {
  const network = new snn.Network(scene);
  network.step(settling);
  const { times, neurons } = network.step(ms - settling);
  network.free();
  const trains: number[][] = Array.from({ length: snn.Network.size(scene).neurons }, () => []);
  for (const [index, time] of times.entries()) trains[neurons[index] ?? 0]?.push(time);
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
  const cv = (train: number[]): number => {
    const intervals = train.slice(1).map((time, index) => time - (train[index] ?? 0));
    const usual = mean(intervals);
    return Math.sqrt(mean(intervals.map((interval) => (interval - usual) ** 2))) / usual;
  };
  return [
    (times.length * 1000) / trains.length / (ms - settling),
    mean(trains.filter((train) => train.length > 3).map(cv)),
  ];
}

async function scenes(browser: Browser): Promise<void> {
  const span = (values: number[]): string => `${brief(Math.min(...values))} to ${brief(Math.max(...values))}`;
  const rows = [];
  for (const [name, scene, ms, source, [least, most]] of RATES) {
    const runs: [number, number][] = [];
    for (const seed of SEEDS) {
      runs.push(
        await withLibrary(browser, (page) =>
          page.evaluate(rateAndCv, [{ ...scene, seed }, ms, SETTLING_MS] as const),
        ),
      );
    }
    const rates = runs.map(([rate]) => rate);
    const accepted = verdict(
      rates.every((rate) => rate >= least && rate <= most),
      `${least} to ${most} Hz`,
    );
    rows.push({
      scene: name,
      ours: `${span(rates)} Hz, CV ${span(runs.map(([, cv]) => cv))}`,
      source,
      accepted,
    });
  }
  table(`scenes: ${SEEDS.length} seeds, without the first ${SETTLING_MS} ms`, rows);
}

/** Rewrites the peers' traces that the native tests compare with. */
async function traces(): Promise<void> {
  console.log(`\n${python("traces.py")}`);
}

/** The models are the same bit for bit natively, where the tests hold the tables. */
const reference =
  (part: string): Task =>
  async () => {
    console.log(`\n${part}: ours, the source's figure, and what is accepted\n`);
    const command = `test -q -p snn-core --test reference -- --include-ignored --nocapture --test-threads 1 ${part}::`;
    const { stdout, stderr, status } = spawnSync("cargo", command.split(" "), { encoding: "utf8" });
    console.log(stdout.match(/\|.*/g)?.join("\n"), status === 0 ? "" : stderr);
    console.log(verdict(status === 0, "every row"));
  };

const TABLES = ["sequences", "plasticity", "synapses", "decoding", "dimension"];

await runTasks({
  ...Object.fromEntries(TABLES.map((part) => [part, reference(part)])),
  scenes,
  traces,
  install,
  exports: exportedScenes,
  "mackey-glass": mackeyGlass,
  "spoken-digits": spokenDigits,
  grasshopper,
  "linear-track": linearTrack,
  learners,
  digits,
  "digit-controls": digitControls,
});
