// Saves a figure as a file.

import { csvFile, saveAs } from "../files.ts";
import { isDark } from "../theme.ts";
import type { Player } from "./player.ts";

export const FORMATS = ["csv", "svg", "png"] as const;

/** Enough for a slide or a printed page. */
const PNG_RATIO = 3;

export async function download(player: Player, format: (typeof FORMATS)[number]): Promise<void> {
  await player.settled();
  saveAs(`${player.description.name}.${format}`, await { csv, svg, png }[format](player));
}

async function csv(player: Player): Promise<Blob> {
  return csvFile(await player.call((host) => host.csv(player.id)));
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
