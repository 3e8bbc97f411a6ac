// The decoders through the JavaScript API, on a short input and a long one.

import type { Browser } from "@playwright/test";
import { dropFiles, openFigure, readout } from "../tests/browser/figure.ts";
import type { Method } from "../www/pkg/snn_wasm.js";
import { brief, median, python, SITE, table, verdict, withLibrary } from "./lab.ts";

export async function synapse(browser: Browser): Promise<void> {
  const rows = [];
  for (const bins of [1000, 5_000_000]) {
    const times = await withLibrary(browser, (page) =>
      page.evaluate((bins) => {
        const counts = Uint32Array.from({ length: bins }, () => Number(Math.random() < 0.02));
        const decoder = new snn.SynapseDecoder();
        return Array.from({ length: Math.ceil(5e6 / bins) + 2 }, () => {
          const start = performance.now();
          decoder.decode(counts);
          return performance.now() - start;
        });
      }, bins),
    );
    rows.push({ "bins in a call": String(bins), "ns per bin": brief((median(times) * 1e6) / bins) });
  }
  table("synapse: SynapseDecoder.decode", rows);
}

interface Wells {
  states: number[];
  counts: number[];
  seconds: number;
  error: number;
}

/** The median seconds of five runs, and the squared error. */
function follow([{ states, counts }, method, particles]: readonly [Wells, Method, number]): [number, number] {
  const decoder = new snn.StateDecoder({ method, particles });
  const spikes = Uint32Array.from(counts);
  let error = 0;
  const times = Array.from({ length: 5 }, () => {
    decoder.reset();
    const start = performance.now();
    const { mean } = decoder.decode(spikes);
    const ms = performance.now() - start;
    error = mean.reduce((sum, value, bin) => sum + (value - (states[bin] ?? 0)) ** 2, 0) / mean.length;
    return ms / 1000;
  });
  return [times.sort((a, b) => a - b)[2] ?? 0, error];
}

export async function filters(browser: Browser): Promise<void> {
  const rows = [];
  for (const [particles, bins, least] of [
    [100, 10_000, 10],
    [10_000, 2500, 2.5],
    [100_000, 500, 2],
  ] as const) {
    const peer: Wells = JSON.parse(
      python("particles_wells.py", [particles, bins], null, process.env.PARTICLES_PYTHON),
    );
    const perStep = (seconds: number): string => brief((seconds * 1e9) / particles / bins);
    for (const method of ["bootstrap", "snpf"] as const) {
      const [seconds, error] = await withLibrary(browser, (page) =>
        page.evaluate(follow, [peer, method, particles] as const),
      );
      const realTime = (bins * 0.002) / seconds;
      const isAlike = Math.abs(error / peer.error - 1) < 0.2;
      const beside = {
        "the peer's": `${perStep(peer.seconds)} ns, error ${brief(peer.error)}`,
        "times as fast": brief(peer.seconds / seconds),
      };
      rows.push({
        method,
        particles: String(particles),
        "ns per particle and bin": perStep(seconds),
        "times real time": brief(realTime),
        error: brief(error),
        ...(method === "bootstrap" && {
          ...beside,
          target: verdict(isAlike && peer.seconds / seconds >= least, `${least} times`),
        }),
        ...(method === "snpf" && particles === 10_000 && { target: verdict(realTime > 1, "real time") }),
      });
    }
  }
  table("filters: StateDecoder.decode on Wells, beside the `particles` package on the same spikes", rows);
}

export async function millionSpikes(browser: Browser): Promise<void> {
  const rows = [];
  for (const spikes of [1e5, 1e6, 5e6]) {
    const page = await browser.newPage({ baseURL: SITE });
    const figure = await openFigure(page, "your-data/", "your-data");
    const line = (): string => `cell ${Math.floor(Math.random() * 100)},${(Math.random() * 2000).toFixed(4)}`;
    const place = (_: unknown, at: number): string =>
      `${(at / 30).toFixed(3)},${Math.sin(at / 100).toFixed(3)}`;
    const start = await dropFiles(figure, {
      "spikes.csv": `unit,time_s\n${Array.from({ length: spikes }, line).join("\n")}`,
      "signal.csv": `time_s,x\n${Array.from({ length: 60_000 }, place).join("\n")}`,
    });
    const secondsUntil = async (label: string, text: RegExp): Promise<number> => {
      while (!text.test(await readout(figure, label).innerText())) await page.waitForTimeout(20);
      return (Date.now() - start) / 1000;
    };
    const loaded = await secondsUntil("Spikes", new RegExp(`^${spikes}$`));
    const decoded = await secondsUntil("Median error, grid", /\d/);
    await page.close();
    const target = spikes === 1e6 ? verdict(loaded < 2, "under 2 s") : "";
    rows.push({
      spikes: String(spikes),
      "s until shown": brief(loaded),
      "s until decoded": brief(decoded),
      target,
    });
  }
  table("million-spikes: unsorted spikes of 100 units over 2,000 s, dropped on the page", rows);
}
