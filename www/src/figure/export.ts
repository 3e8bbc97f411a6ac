// Saves a figure as a file.

import { isDark } from "../theme.ts";
import type { Player } from "./player.ts";

export const FORMATS = ["csv", "svg", "png"] as const;

/** Enough for a slide or a printed page. */
const PNG_RATIO = 3;

export async function download(player: Player, format: (typeof FORMATS)[number]): Promise<void> {
  await player.settled();
  saveAs(`${player.description.name}.${format}`, await { csv, svg, png }[format](player));
}

export function saveAs(name: string, contents: Blob): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(contents);
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

async function csv(player: Player): Promise<Blob> {
  // Without the byte order mark, Excel garbles Ω and τ.
  return new Blob(["\ufeff", await player.call((host) => host.csv(player.id))], { type: "text/csv" });
}

async function svg(player: Player): Promise<Blob> {
  return new Blob([await player.call((host) => host.svg(player.id, isDark()))], { type: "image/svg+xml" });
}

async function png(player: Player): Promise<Blob> {
  const image = await player.snapshot(PNG_RATIO);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  image.close();
  return canvas.convertToBlob();
}
