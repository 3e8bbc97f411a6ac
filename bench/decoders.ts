// The decoders through the JavaScript API, on a short input and a long one.

import type { Browser } from "@playwright/test";
import { brief, median, table, withLibrary } from "./lab.ts";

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
