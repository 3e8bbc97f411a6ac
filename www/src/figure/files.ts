// A figure's own buttons, and the files that go in and out through them.

import { html, type TemplateResult } from "lit";
import { type Action, Figures } from "../../pkg/snn_wasm.js";
import { saveAs } from "./export.ts";
import type { Player } from "./player.ts";

export function actionButton(
  player: Player,
  { label, effect }: Action,
  isFirst: boolean,
  report: (error: unknown) => void,
): TemplateResult {
  const click = async (): Promise<void> => {
    if (effect === "press") player.press(label);
    else if (effect === "open") await open(player, await chooseFiles());
    else saveAs(effect.save, new Blob([await player.call((host) => host.save(player.id))]));
  };
  const isPrimary = isFirst && player.isTask && player.frame?.is_finished;
  return html`<button type="button" class=${isPrimary ? "primary" : ""} @click=${() => click().catch(report)}>${label}</button>`;
}

function chooseFiles(): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

async function open(player: Player, files: File[]): Promise<void> {
  Figures.checkFileSize(files.reduce((total, file) => total + file.size, 0));
  await player.call((host) => host.open(player.id, files));
  player.press();
}
