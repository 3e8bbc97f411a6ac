// What each figure costs its worker. It is run in a page, since only there can Chromium slow the processor.

import { readFileSync } from "node:fs";
import type { Browser, Page } from "@playwright/test";
import { ROOT } from "../tests/browser/site.ts";
import type { FigureSession, Frame, Request } from "../www/pkg/snn_wasm.js";
import { brief, median, table, verdict, withLibrary } from "./lab.ts";

declare global {
  /** Opens a figure with its files, and gives a function that draws its next frame. */
  var openSession: (
    name: string,
  ) => Promise<{ session: FigureSession; draw: (request: Partial<Request>, budget?: number) => Frame }>;
}

async function prepare(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    globalThis.openSession = async (name) => {
      const setup = { seed: 1, values: {} };
      const size: [number, number] = [834, snn.Figures.describe(name).about.heights[0]];
      const session = new snn.FigureSession(name, setup);
      const draw = (request: Partial<Request>, budget = 12): Frame => {
        const usual = { size, ratio: 2, setup, elapsed: 0, restart: false, pinned: false, pointers: [] };
        const { image, frame } = session.frame({ ...usual, ...request }, budget, false);
        image.close();
        return frame;
      };
      const { wants } = draw({});
      const read = async (path: string): Promise<Uint8Array> =>
        new Uint8Array(await (await fetch(`../${path}`)).arrayBuffer());
      if (wants.length > 0) {
        session.take(wants, await Promise.all(wants.map(read)));
        draw({});
      }
      return { session, draw };
    };
    return snn.Figures.names();
  });
}

/** In the page, in ms: to the first picture, for frames as it plays, and for frames as its first slider moves. */
async function timeFigure(name: string): Promise<{ first: number; playing: number[]; sliding: number[] }> {
  const { about, parameters } = snn.Figures.describe(name);
  const start = performance.now();
  const { session, draw } = await openSession(name);
  const first = performance.now() - start;
  const timed = (request: Partial<Request>): number => {
    const before = performance.now();
    draw(request);
    return performance.now() - before;
  };
  const playing = Array.from({ length: 15 }, () => timed({ elapsed: 16.7 * (about.clock?.speed ?? 0) }));
  const sliding = parameters
    .flatMap(({ name, control, default: value }) =>
      control.type === "slider" ? [{ name, control, value: Number(value) }] : [],
    )
    .slice(0, 1)
    .flatMap(({ name, control, value }) => {
      const moved = value + (value + control.step <= control.max ? control.step : -control.step);
      return [moved, value, moved].map((one) => timed({ setup: { seed: 1, values: { [name]: one } } }));
    });
  session.free();
  return { first, playing, sliding };
}

export async function figures(browser: Browser): Promise<void> {
  const rows = new Map<string, Record<string, string>>();
  for (const rate of [1, 4]) {
    await withLibrary(browser, async (page) => {
      const names = await prepare(page);
      await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
      for (const name of names) {
        const { first, playing, sliding } = await page.evaluate(timeFigure, name);
        const cells = { first, frame: median(playing), slider: median(sliding) || 0 };
        const named = Object.entries(cells).map(([what, ms]) => [
          rate === 1 ? what : `${what}, slowed`,
          brief(ms),
        ]);
        rows.set(name, { figure: name, ...rows.get(name), ...Object.fromEntries(named) });
      }
    });
  }
  table(
    "figures: ms to simulate and draw, 834 px at pixel ratio 2, and with the processor four times as slow",
    [...rows.values()],
  );
}

/** In the page: the wasm memory in MB after a minute and five restarts, and after ten minutes and fifty. */
async function growth([name, scene]: readonly [string, string?]): Promise<number[]> {
  const { memory } = await snn.default();
  let play: (realMs: number, restart: boolean) => unknown;
  if (scene) {
    const [editor, run] = [new snn.SandboxEditor(scene, 900, 600), new snn.SandboxRun()];
    const speed = editor.overview().playback.speed ?? 1;
    const usual = { view: editor.view(), ratio: 1, builds: true, learns: true, speed, shots: [] };
    play = (ms, restart) =>
      run
        .frame(
          { ...usual, scene: restart ? editor.text() : undefined, restart, elapsed: ms * speed },
          1e6,
          false,
        )
        .image.close();
  } else {
    const { draw } = await openSession(name);
    const speed = snn.Figures.describe(name).about.clock?.speed ?? 0;
    play = (ms, restart) => draw({ elapsed: ms * speed, restart, ratio: 1 }, 1e6);
  }
  return [
    [60, 5],
    [600, 50],
  ].map(([seconds = 0, restarts = 0]) => {
    for (let restart = 0; restart < restarts; restart++) play(100, true);
    for (let second = 0; second < seconds; second += 4) play(4000, false);
    return memory.buffer.byteLength / 1e6;
  });
}

export async function memory(browser: Browser): Promise<void> {
  const endless = await withLibrary(browser, (page) =>
    page.evaluate(() =>
      snn.Figures.names().filter((name) => snn.Figures.describe(name).about.clock?.pace === "live"),
    ),
  );
  const subjects: [string, string?][] = [
    ...endless.map((name): [string] => [name]),
    ["the sandbox", readFileSync(`${ROOT}www/public/presets/recurrent.json`, "utf8")],
  ];
  const rows = [];
  for (const subject of subjects) {
    const [early = 0, late = 0] = await withLibrary(browser, (page) =>
      prepare(page).then(() => page.evaluate(growth, subject)),
    );
    rows.push({
      figure: subject[0],
      "1 minute, 5 restarts": brief(early),
      "then 10 minutes, 50 restarts": brief(late),
      target: verdict(late <= 1.1 * early + 1, "flat"),
    });
  }
  table("memory: wasm MB of each figure that never ends, after as much simulated time as that plays", rows);
}
