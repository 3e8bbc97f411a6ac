// What a frame of each moving figure costs the main thread, from Chromium's own trace: every task,
// from receiving the worker's image to style, layout and paint.

import type { Browser, Page } from "@playwright/test";
import { showFigure } from "../tests/browser/figure.ts";
import { openSandbox } from "../tests/browser/sandbox.ts";
import { frontPageBytes, lessonPaths } from "../tests/browser/site.ts";
import { brief, median, quantile, SITE, table, verdict } from "./lab.ts";

const WATCH_MS = 3000;
const MOST_MS = 8;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
}

/** The ms of main-thread work from each frame to the next. */
async function frameCosts(browser: Browser, page: Page): Promise<number[]> {
  await browser.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  await page.waitForTimeout(WATCH_MS);
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const frames = events.filter(({ name }) => name === "FireAnimationFrame").sort((a, b) => a.ts - b.ts);
  const tasks = events.filter(
    ({ name, pid, tid }) => name === "RunTask" && pid === frames[0]?.pid && tid === frames[0].tid,
  );
  return frames.slice(1).map((next, index) => {
    const endsInFrame = ({ ts, dur = 0 }: TraceEvent): boolean =>
      ts + dur > (frames[index]?.ts ?? 0) && ts + dur <= next.ts;
    return tasks.filter(endsInFrame).reduce((sum, { dur = 0 }) => sum + dur, 0) / 1000;
  });
}

export async function frames(browser: Browser): Promise<void> {
  const page = await browser.newPage({
    serviceWorkers: "block",
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 2,
  });
  const rows = [];
  for (const path of ["", ...lessonPaths()]) {
    await page.goto(SITE + path);
    for (const element of await page.locator("snn-figure").all()) {
      const name = (await element.getAttribute("name")) ?? "";
      await showFigure(page, name);
      const pause = element.getByRole("button", { name: "Pause" });
      if ((await pause.count()) === 0) continue;
      // A neighbour that peeps into view would be counted with it.
      const neighbours = await page.addStyleTag({
        content: `snn-figure:not([name=${name}]) { display: none }`,
      });
      await showFigure(page, name);
      await page.waitForTimeout(300);
      const costs = await frameCosts(browser, page);
      await neighbours.evaluate((style: Element) => style.remove());
      rows.push({
        figure: name,
        "frames per s": brief((costs.length * 1000) / WATCH_MS),
        "median ms": brief(median(costs)),
        "95th percentile": brief(quantile(costs, 0.95)),
        target: verdict(quantile(costs, 0.95) < MOST_MS, `under ${MOST_MS} ms`),
      });
    }
  }
  await page.close();
  table(`frames: main thread per frame, 1440 px at pixel ratio 2, over ${WATCH_MS} ms`, rows);
}

/** The sandbox with its smallest and largest examples, asked for real time. */
export async function sandbox(browser: Browser): Promise<void> {
  const rows = [];
  for (const preset of ["feedforward", "recurrent", "hundred-thousand"]) {
    const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    await openSandbox(page, `${SITE}sandbox/#preset=${preset}`);
    await page.getByLabel("Speed", { exact: true }).selectOption("1");
    await page.waitForTimeout(1500);
    const costs = await frameCosts(browser, page);
    rows.push({
      preset,
      "frames per s": brief((costs.length * 1000) / WATCH_MS),
      reached: (await page.locator(".clock").innerText()).split("at ")[1] ?? "",
      "main thread, 95th percentile": verdict(
        quantile(costs, 0.95) < MOST_MS,
        `${brief(quantile(costs, 0.95))} ms`,
      ),
    });
    await page.close();
  }
  table("sandbox: 1440 px at pixel ratio 1", rows);
}

export async function download(browser: Browser): Promise<void> {
  const page = await browser.newPage();
  const kilobytes = (await frontPageBytes(page, SITE)) / 1000;
  await page.close();
  console.log(
    `\ndownload: the front page takes ${brief(kilobytes)} kB gzipped; ${verdict(kilobytes <= 800, "at most 800")}`,
  );
}
