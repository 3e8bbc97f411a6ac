// What the page does for a figure's worker: it fetches files, and shares work out to helpers.

import { transfer } from "comlink";
import { Runner } from "../pool.ts";
import { FRONT_PAGE } from "../site.ts";
import type { Player } from "./player.ts";

/** The figure's own worker takes one core, and the page needs little. */
const HELPERS = Math.min(7, navigator.hardwareConcurrency - 1);

export async function supply(player: Player, paths: string[]): Promise<void> {
  const load = async (path: string): Promise<File> => {
    const response = await fetch(new URL(path, FRONT_PAGE)).catch(() => undefined);
    if (!response?.ok) throw new Error(`${path} could not be loaded. Check your connection, then go on.`);
    return new File([await response.blob()], path);
  };
  const files = await Promise.all(paths.map(load));
  await player.call((host) => host.supply(player.id, files));
}

/** A helper that fails costs only time: the figure does whatever does not come back. */
export async function runErrands(player: Player): Promise<void> {
  const help = async (): Promise<void> => {
    const helper = new Runner();
    try {
      while (player.isPlaying) {
        const errand = await player.call((host) => host.errand(player.id));
        if (!errand) return;
        const result = await helper.call((host) => host.work(transfer(errand, [errand.buffer])));
        await player.call((host) => host.accept(player.id, transfer(result, [result.buffer])));
      }
    } finally {
      helper.stop();
    }
  };
  await Promise.allSettled(Array.from({ length: HELPERS }, help));
}
