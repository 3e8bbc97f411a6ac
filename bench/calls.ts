// Each call of the API at a usual size and at ten times that, in Chromium and natively. The inputs are
// patterns that nothing was tuned on. `crates/snn-core/examples/timings.rs` has the same jobs.

import { execFileSync } from "node:child_process";
import type { Browser } from "@playwright/test";
import { ROOT } from "../tests/browser/site.ts";
import { brief, table, verdict, withLibrary } from "./lab.ts";

/** In the page: each call's ms and the memory in MB, for one class. */
async function timeCalls([kind, scale]: readonly [string, number]): Promise<{
  times: Record<string, number>;
  megabytes: number;
}> {
  const times: Record<string, number> = {};
  const timed = <T>(call: string, task: () => T): T => {
    const [start, result] = [performance.now(), task()];
    times[`${kind}.${call}`] = performance.now() - start;
    return result;
  };
  const wave = (length: number): Float64Array =>
    Float64Array.from({ length }, (_, at) => Math.sin(at / 37) + Math.sin(at / 11) / 2);
  const counts = (length: number): Uint32Array =>
    Uint32Array.from({ length }, (_, at) => Number((at % 1009) ** 2 % 53 === 0));
  const jobs: Record<string, () => void> = {
    Network() {
      const model = {
        type: "lif",
        tau_m: 15,
        cm: 0.2,
        v_rest: 0,
        v_reset: 0,
        v_thresh: 14,
        tau_refrac: 3,
      } as const;
      const cells = {
        name: "a",
        size: 3000 * scale,
        model,
        v_init: { uniform: [0, 14] },
        inputs: [{ type: "current", amplitude: 0.3 }],
      };
      const loop = {
        from: "a",
        to: "a",
        connect: { type: "fixed_indegree", n: 60 },
        synapse: { type: "exp_current", tau: 4 },
        weight: -0.01,
        delay: 2,
      };
      const learning = { ...loop, weight: 0.001, plasticity: { type: "pair", w_max: 0.002 } };
      const scene = (delay: number): string =>
        JSON.stringify({ populations: [cells], projections: [{ ...loop, delay }, learning] });
      const network = timed("new", () => new snn.Network(scene(2)));
      timed("step", () => network.step(300));
      timed("train", () => network.train(300));
      timed("update", () => network.update(scene(3)));
      timed("voltages", () => network.voltages("a"));
      timed("connections", () => network.connections("a->a"));
      timed("reset", () => network.reset());
      timed("exportScene", () => snn.exportScene(scene(2), "brian2"));
    },
    SequenceLearner() {
      const pattern = Array.from({ length: 12 * scale }, (_, bin) =>
        Array.from({ length: 6 }, (_, cell) => Number((bin * bin) % 7 === cell)),
      );
      const song = new snn.SequenceLearner({ visible: 6, hidden: 16 });
      timed("train", () => song.train([pattern], 5000));
      timed("recall", () => song.recall(pattern[0] ?? [], 1000 * scale));
      timed("divergence", () => song.divergence([pattern]));
    },
    SynapseDecoder() {
      const bins = counts(500_000 * scale);
      timed("decode", () => new snn.SynapseDecoder().decode(bins));
    },
    StateDecoder() {
      const [bins, signal, filter] = [counts(50_000 * scale), wave(5000 * scale), new snn.StateDecoder()];
      timed("decode", () => filter.decode(bins));
      timed("train", () => filter.train(bins, signal));
    },
    Forecaster() {
      const [series, forecaster] = [wave(2000 * scale), new snn.Forecaster()];
      timed("train", () => forecaster.train(series));
      timed("decode", () => forecaster.decode(series));
      timed("generate", () => forecaster.generate(500 * scale));
    },
    WordRecogniser() {
      const chirp = (word: number): Float32Array =>
        Float32Array.from({ length: 20_000 }, (_, at) => Math.sin((at * at * (1 + (word % 4))) / 3e5));
      const sounds = Array.from({ length: 40 * scale }, (_, word) => ({
        samples: chirp(word),
        rate: 44_100,
      }));
      const words = timed("new", () => new snn.WordRecogniser());
      timed("train", () =>
        words.train(
          sounds,
          sounds.map((_, word) => word % 4),
        ),
      );
      timed("decode", () => words.decode(sounds));
    },
    DigitClassifier() {
      const ink = (at: number): number =>
        255 * Number(((at % 28) + (Math.floor(at / 784) % 7) * Math.floor((at % 784) / 28)) % 17 < 2);
      const images = Uint8Array.from({ length: 784_000 * scale }, (_, at) => ink(at));
      const digits = new snn.DigitClassifier();
      timed("train", () =>
        digits.train(
          images,
          Uint8Array.from({ length: 1000 * scale }, (_, at) => at % 7),
        ),
      );
      timed("decode", () => digits.decode(images));
      const saved = timed("save", () => digits.save());
      timed("load", () => snn.DigitClassifier.load(saved));
    },
  };
  jobs[kind]?.();
  return { times, megabytes: (await snn.default()).memory.buffer.byteLength / 1e6 };
}

export async function calls(browser: Browser): Promise<void> {
  const native = (scale: number): Record<string, number> => {
    const words = `run -q --release -p snn-core --example timings -- ${scale}`.split(" ");
    return JSON.parse(execFileSync("cargo", words, { cwd: ROOT, encoding: "utf8" }));
  };
  const [small, large] = [native(1), native(10)];
  const rows = [];
  for (const kind of new Set(Object.keys(small).map((call) => call.split(".")[0] ?? ""))) {
    const run = (scale: number): ReturnType<typeof timeCalls> =>
      withLibrary(browser, (page) => page.evaluate(timeCalls, [kind, scale] as const));
    const [usual, tenfold] = [await run(1), await run(10)];
    for (const [call, ms] of Object.entries(usual.times)) {
      const more = tenfold.times[call] ?? 0;
      rows.push({
        call,
        ms: brief(ms),
        "tenfold, ms": brief(more),
        "native ms": `${brief(small[call] ?? 0)}, ${brief(large[call] ?? 0)}`,
        "its class, MB": `${brief(usual.megabytes)}, ${brief(tenfold.megabytes)}`,
        // Caches and the machine's noise are allowed half as much again.
        target: verdict(more <= 15 * ms + 5 && tenfold.megabytes <= 11 * usual.megabytes, "grows no faster"),
      });
    }
  }
  table("calls: each once, in a fresh page", rows);
}
