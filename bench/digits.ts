// The deep STDP network's published figures.

import type { Browser, Page } from "@playwright/test";
import { LESSON, loadMnist, type Run, scoreShippedModel, trainAndTest } from "../tests/browser/digits.ts";
import { button, readout, showFigure } from "../tests/browser/figure.ts";
import type { DigitOptions } from "../www/pkg/snn_wasm.js";
import { brief, SITE, table, verdict, withLibrary } from "./lab.ts";

const CONTROLS = ["spikes_only", "layer1", "shuffled", "untrained", "pixels", "global_pooling"] as const;

export function withMnist<T>(browser: Browser, task: (page: Page) => Promise<T>): Promise<T> {
  return withLibrary(browser, (page) => loadMnist(page).then(() => task(page)));
}

function run(browser: Browser, count: number, options: Partial<DigitOptions>): Promise<Run> {
  return withMnist(browser, (page) => trainAndTest(page, count, options));
}

const lessonSays = (phrase: string): string =>
  verdict(LESSON.includes(phrase), `the lesson says “${phrase}”`);

function row({ accuracy, seconds, megabytes }: Run): Record<string, string> {
  return { "test %": accuracy.toFixed(2), seconds: brief(seconds), MB: brief(megabytes) };
}

/** From the click to the score, loading included. */
async function inLesson(
  browser: Browser,
  label: string,
): Promise<Record<"accuracy" | "seconds" | "stall", number>> {
  const page = await browser.newPage();
  await page.goto(`${SITE}lessons/reading-digits/`);
  const figure = await showFigure(page, "train-digits");
  await page.evaluate(`globalThis.stall = 0;
    new PerformanceObserver((tasks) => (stall = Math.max(stall, ...tasks.getEntries().map((task) => task.duration))))
      .observe({ type: "longtask" })`);
  await button(figure, label).click();
  const start = performance.now();
  await page.waitForFunction(
    () => document.querySelector("[name=train-digits] .readouts")?.textContent?.includes("%"),
    null,
    { timeout: 120_000, polling: 50 },
  );
  const seconds = (performance.now() - start) / 1000;
  const accuracy = Number.parseFloat(await readout(figure, "Test accuracy").innerText());
  const stall = await page.evaluate<number>("stall");
  await page.close();
  return { accuracy, seconds, stall };
}

export async function digits(browser: Browser): Promise<void> {
  const runs: Run[] = [];
  for (const seed of [1, 2, 3]) runs.push(await run(browser, 60_000, { seed }));
  const quick = await run(browser, 5000, {});
  table("digits: training and testing on one thread, with the defaults", [
    ...runs.map((one, index) => ({ digits: "60000", seed: String(index + 1), ...row(one) })),
    { digits: "5000", seed: "1", ...row(quick) },
  ]);
  const mean = runs.reduce((sum, one) => sum + one.accuracy, 0) / runs.length;
  console.log(`\nmean ${mean.toFixed(2)}%; ${verdict(mean >= 98.7, "98.7% or more")}`);
  console.log(
    verdict(
      runs.every((one) => one.seconds < 30 && one.megabytes < 500),
      "under 30 s and 500 MB",
    ),
  );

  const [short, long] = [await inLesson(browser, "Train"), await inLesson(browser, "Train on all 60,000")];
  console.log(
    `in the lesson, the quick run: ${short.accuracy}% in ${brief(short.seconds)} s; ${verdict(short.accuracy > 97 && short.seconds < 5, "97% within 5 s")}`,
  );
  console.log(
    `in the lesson, all digits: ${long.accuracy}% in ${brief(long.seconds)} s; ${verdict(long.accuracy === runs[0]?.accuracy, "as on one thread")}`,
  );
  console.log(verdict(short.stall + long.stall === 0, "no task of 50 ms or more on the main thread"));
  console.log(lessonSays(`all 60,000 give ${long.accuracy.toFixed(2)}%`));
  const { clean, redrawn } = await withMnist(browser, scoreShippedModel);
  console.log(
    `the shipped model: ${clean}%, and rescaled, shifted and thinned ${redrawn}%; ${verdict(redrawn >= 95, "95% or more")}`,
  );
}

export async function digitControls(browser: Browser): Promise<void> {
  const rows = [];
  for (const variant of CONTROLS) {
    const [few, all] = [await run(browser, 5000, { variant }), await run(browser, 60_000, { variant })];
    rows.push({ variant, "5,000 digits": few.accuracy.toFixed(2), "60,000 digits": all.accuracy.toFixed(2) });
  }
  table("digit-controls: test %, seed 1", rows);
  console.log(`\n${lessonSays(`${rows.at(-1)?.["60,000 digits"]}% from all`)}`);
}
