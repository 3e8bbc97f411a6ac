// Runs exported scenes in real Brian2 and NEST, beside our own runs.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Browser } from "@playwright/test";
import { ROOT } from "../tests/browser/site.ts";
import type { Scene } from "../www/pkg/snn_wasm.js";
import { brief, table, verdict, withLibrary } from "./lab.ts";

type Target = "brian2" | "nest";
/** Each spike's neuron and time. */
type Run = [number, number][];

const FOLDERS = ["www/public/presets", "scenes", "crates/snn-core/tests/exports"];
const EXACT_MS = 200;
const RATE_MS = 800;
/** A comma-separated list of scenes, to run only those. */
const ONLY = process.env.SCENES?.split(",");

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function ours([scene, ms]: readonly [Scene, number]): Run {
  const network = new snn.Network(scene);
  const { times, neurons } = scene.projections?.some((one) => one.plasticity)
    ? network.train(ms)
    : network.step(ms);
  network.free();
  return [...times].map((time, at) => [neurons[at] ?? 0, time]);
}

function theirs(script: string, ms: number): Run {
  const cwd = mkdtempSync(join(tmpdir(), "export-"));
  writeFileSync(join(cwd, "scene.py"), script);
  // Compiling would take longer than most of these runs.
  writeFileSync(join(cwd, "brian_preferences"), 'codegen.target = "numpy"');
  execFileSync("python", ["scene.py", String(ms)], {
    cwd,
    stdio: "pipe",
    env: { ...process.env, OMP_NUM_THREADS: "2" },
  });
  const lines = readFileSync(join(cwd, "spikes.csv"), "utf8").trim().split("\n").slice(1);
  rmSync(cwd, { recursive: true });
  return lines.map((line) => line.split(",").map(Number) as [number, number]);
}

/** The largest difference in steps between the same spikes of the same neurons. */
function lag(a: Run, b: Run, dt: number): number {
  const [first, second] = [a, b].map((run) => run.toSorted((x, y) => x[0] - y[0] || x[1] - y[1]));
  if (first?.length !== second?.length) return Number.POSITIVE_INFINITY;
  const gaps = (first ?? []).map(([neuron, time], at) =>
    neuron === second?.[at]?.[0] ? Math.abs(time - second[at][1]) : Number.POSITIVE_INFINITY,
  );
  return Math.round(Math.max(0, ...gaps) / dt);
}

function rates(scene: Scene, run: Run): number[] {
  let first = 0;
  return scene.populations.map(({ size }) => {
    first += size;
    return (
      (run.filter(([neuron]) => neuron >= first - size && neuron < first).length * 1000) / RATE_MS / size
    );
  });
}

/** Each population's rate is within 5% of ours, and three standard errors of our seeds. */
function compareRates(own: number[][], other: number[][]): string {
  const columns = (runs: number[][]): number[][] =>
    (runs[0] ?? []).map((_, at) => runs.map((run) => run[at] ?? 0));
  const isNear = columns(own).every((column, at) => {
    const variance = mean(column.map((rate) => (rate - mean(column)) ** 2));
    const error = Math.sqrt(variance / other.length + variance / own.length);
    return Math.abs(mean(columns(other)[at] ?? []) - mean(column)) <= 0.05 * mean(column) + 3 * error;
  });
  const last = (runs: number[][]): string => brief(mean(columns(runs).at(-1) ?? []));
  return verdict(isNear, `${last(other)} Hz for our ${last(own)}`);
}

export async function exportedScenes(browser: Browser): Promise<void> {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(ROOT + folder).map((file) => join(ROOT, folder, file)),
  );
  const rows: Record<string, string>[] = [];
  await withLibrary(browser, async (page) => {
    for (const file of files.filter((file) => ONLY?.includes(basename(file, ".json")) ?? true)) {
      const scene: Scene = JSON.parse(readFileSync(file, "utf8"));
      const isLarge = scene.populations.reduce((sum, { size }) => sum + size, 0) > 2000;
      const run = (seed: number, ms: number): Promise<Run> =>
        page.evaluate(ours, [{ ...scene, seed }, ms] as const);
      const script = (target: Target, seed: number): Promise<string> =>
        page.evaluate(([scene, target]) => snn.exportScene(scene, target), [
          { ...scene, seed },
          target,
        ] as const);
      const exact = await run(1, EXACT_MS);
      const isRandom = String(exact) !== String(await run(2, EXACT_MS));
      const own: number[][] = [];
      for (let seed = 1; isRandom && seed <= (isLarge ? 4 : 20); seed++)
        own.push(rates(scene, await run(seed, RATE_MS)));

      const check = async (target: Target): Promise<string> => {
        const refusal = await script(target, 1).then(
          () => undefined,
          (error: Error) => error.message.match(/Error: (\S+):/)?.[1],
        );
        if (refusal) return `refuses ${refusal}`;
        if (!isRandom) {
          const steps = lag(exact, theirs(await script(target, 1), EXACT_MS), scene.dt ?? 0.1);
          return verdict(steps <= 1, `${exact.length} spikes, ${steps} steps off`);
        }
        const other = [];
        for (const seed of isLarge ? [1] : [1, 2, 3])
          other.push(rates(scene, theirs(await script(target, seed), RATE_MS)));
        return compareRates(own, other);
      };
      rows.push({ scene: basename(file, ".json"), Brian2: await check("brian2"), NEST: await check("nest") });
      console.error(Object.values(rows.at(-1) ?? {}).join(" | "));
    }
  });
  table(
    `exports: spike times over ${EXACT_MS} ms, or rates over ${RATE_MS} ms with the last population's shown`,
    rows,
  );
}
