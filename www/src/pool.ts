// The few workers that a page's figures share.

import { type Remote, wrap } from "comlink";
import { compiled } from "./wasm.ts";
import type { Host } from "./worker.ts";

const SIZE = Math.min(3, Math.max(1, navigator.hardwareConcurrency - 1));
const CRASHED = "The simulation stopped unexpectedly. Your settings are kept.";

export class Runner {
  isLost = false;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly host: Remote<Host> = wrap<Host>(this.worker);
  private readonly loaded: Promise<void> = compiled.then((module) => this.host.load(module));
  /** A dead worker answers nothing, so its callers are failed from here. */
  private readonly waiting = new Set<(error: Error) => void>();

  constructor() {
    this.worker.addEventListener("error", () => this.stop());
  }

  call<T>(task: (host: Remote<Host>) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.isLost) return reject(new Error(CRASHED));
      this.waiting.add(reject);
      this.loaded
        .then(() => task(this.host))
        .then(resolve, (error: Error) => {
          // After a trap the worker's memory cannot be trusted.
          if (error.name === "RuntimeError") this.stop();
          reject(error);
        })
        .finally(() => this.waiting.delete(reject));
    });
  }

  stop(): void {
    this.isLost = true;
    this.worker.terminate();
    for (const reject of this.waiting) reject(new Error(CRASHED));
  }
}

const runners: Runner[] = [];
let turn = 0;

/** The next worker in turn. A lost one is replaced. */
export function nextRunner(): Runner {
  const slot = turn++ % SIZE;
  const runner = runners[slot];
  runners[slot] = runner && !runner.isLost ? runner : new Runner();
  return runners[slot];
}
