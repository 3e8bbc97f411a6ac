// `Network.step` in Chromium, with spikes returned, beside Brian2 and NEST.

import type { Browser } from "@playwright/test";
import { readScene } from "../tests/browser/site.ts";
import type { Scene } from "../www/pkg/snn_wasm.js";
import { brief, median, python, type Task, table, verdict, withLibrary } from "./lab.ts";

const REPEATS = 5;

interface Case {
  scene: Scene;
  ms: number;
  /** The least speed, as a multiple of Brian2's or of real time. */
  target: { brian2: number } | { realTime: number };
  /** Brian2's ways of integrating. The fastest is the one compared. */
  methods: string[];
  withNest?: boolean;
}

interface Timing {
  seconds: number[];
  /** Those of neurons, without the sources'. */
  spikes: number;
  version?: string;
}

/** More neurons with as many synapses each. */
export function scaled(scene: Scene, factor: number): Scene {
  for (const population of scene.populations) population.size *= factor;
  for (const { connect } of scene.projections ?? []) if (connect.type === "random") connect.p /= factor;
  return scene;
}

const CASES: Record<string, Case> = {
  cuba: {
    scene: readScene("cuba"),
    ms: 5000,
    target: { brian2: 2.5 },
    methods: ["exact", "euler"],
    withNest: true,
  },
  "cuba-100k": {
    scene: scaled(readScene("cuba"), 25),
    ms: 1000,
    target: { realTime: 1 },
    methods: ["exact"],
  },
  coba: { scene: readScene("coba"), ms: 3000, target: { brian2: 2 }, methods: ["euler"] },
  brunel: { scene: readScene("brunel"), ms: 500, target: { brian2: 4 }, methods: ["exact", "euler"] },
  // Euler's method diverges on this one.
  "hodgkin-huxley": {
    scene: readScene("hodgkin_huxley"),
    ms: 500,
    target: { brian2: 2 },
    methods: ["exponential_euler"],
  },
  "stdp-neuron": { scene: readScene("stdp_neuron"), ms: 100_000, target: { brian2: 2 }, methods: ["euler"] },
};

/** The benchmark scenes have their sources first. */
function sourceCount({ populations }: Scene): number {
  return populations.reduce((sum, { size, model }) => sum + (model.type === "poisson" ? size : 0), 0);
}

async function timeOurs(
  browser: Browser,
  { scene, ms }: Case,
): Promise<Timing & { builds: number[]; bytes: number }> {
  return withLibrary(browser, (page) =>
    page.evaluate(
      async ([scene, ms, repeats, sources]) => {
        const { memory } = await snn.default();
        const before = memory.buffer.byteLength;
        const run = scene.projections?.some((projection) => projection.plasticity) ? "train" : "step";
        const result = { seconds: [] as number[], builds: [] as number[], spikes: 0, bytes: 0 };
        for (let repeat = 0; repeat < repeats; repeat++) {
          const start = performance.now();
          const network = new snn.Network(scene);
          const built = performance.now();
          result.bytes ||= (memory.buffer.byteLength - before) / snn.Network.size(scene).synapses;
          const { neurons } = network[run](ms);
          result.seconds.push((performance.now() - built) / 1000);
          result.spikes = neurons.filter((neuron) => neuron >= sources).length;
          result.builds.push(built - start);
          network.free();
        }
        return result;
      },
      [scene, ms, REPEATS, sourceCount(scene)] as const,
    ),
  );
}

function timePeer(peer: string, { scene, ms }: Case, repeats: number, ...method: string[]): Timing {
  return JSON.parse(
    python("timing.py", [peer, ms, repeats, ...method], scene)
      .split("\n")
      .at(-1) ?? "",
  );
}

async function compare(browser: Browser, name: string, test: Case): Promise<void> {
  const ours = await timeOurs(browser, test);
  const runs = test.methods.map((method) => timePeer("brian2", test, REPEATS, method));
  const brian2 = runs.reduce((best, run) => (median(run.seconds) < median(best.seconds) ? run : best));
  const nest = test.withNest ? timePeer("nest", test, 1) : undefined;

  const neurons = test.scene.populations.reduce((sum, { size }) => sum + size, 0) - sourceCount(test.scene);
  const ratio = (peer: Timing): number => median(peer.seconds) / median(ours.seconds);
  const row = (simulator: string, timing: Timing): Record<string, string> => ({
    simulator: `${simulator} ${timing.version ?? ""}`,
    "s per simulated s": brief((median(timing.seconds) * 1000) / test.ms),
    "times ours": brief(ratio(timing)),
    Hz: brief((timing.spikes * 1000) / neurons / test.ms),
  });
  const rows = [row("ours, in Chromium", ours), row("Brian2", brian2), ...(nest ? [row("NEST", nest)] : [])];
  table(`${name}: ${neurons} neurons, ${test.ms} ms, median of ${REPEATS}`, rows);

  const { target } = test;
  const speed =
    "brian2" in target
      ? verdict(ratio(brian2) >= target.brian2, `${target.brian2} times Brian2`)
      : verdict(median(ours.seconds) * 1000 * target.realTime < test.ms, "faster than real time");
  const agreement = verdict(Math.abs(ours.spikes / brian2.spikes - 1) < 0.1, "rate within 10% of Brian2's");
  console.log(`\n${speed}; ${agreement}`);
  console.log(
    `built in ${brief(median(ours.builds))} ms; memory grew by ${brief(ours.bytes)} bytes per synapse`,
  );
}

/** A silent network's currents decay towards the subnormal numbers, which processors find slow. */
async function quiet(browser: Browser): Promise<void> {
  const { active, silent, spikes } = await withLibrary(browser, (page) =>
    page.evaluate((scene) => {
      const network = new snn.Network(scene);
      let spikes = 0;
      const time = (): number => {
        const start = performance.now();
        spikes = network.step(500).times.length;
        return (performance.now() - start) / 500;
      };
      const active = Array.from({ length: 20 }, time);
      for (const { model } of scene.populations) if (model.type === "lif") model.v_rest = -65;
      network.update(scene);
      return { active, silent: Array.from({ length: 20 }, time), spikes };
    }, readScene("cuba")),
  );
  const slowest = Math.max(...silent);
  table("quiet: CUBA for 10 s, and for 10 s after its rest is lowered, in stretches of 500 ms", [
    { network: "active, median", "s per simulated s": brief(median(active)) },
    { network: "quiet, slowest", "s per simulated s": brief(slowest) },
    { network: "quiet, median", "s per simulated s": brief(median(silent)) },
  ]);
  console.log(`\n${verdict(spikes === 0 && slowest <= median(active), "no slower when quiet")}`);
}

export const networkTasks: Record<string, Task> = {
  ...Object.fromEntries(
    Object.entries(CASES).map(([name, test]) => [name, (browser: Browser) => compare(browser, name, test)]),
  ),
  quiet,
};
