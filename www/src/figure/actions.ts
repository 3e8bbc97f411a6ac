// A figure's own buttons, and the files that go in and out through them.

import { html, nothing, type TemplateResult } from "lit";
import { type Action, Figures } from "../../pkg/snn_wasm.js";
import { saveAs } from "./export.ts";
import type { Player } from "./player.ts";
import { play } from "./speaker.ts";

/** It stands above the picture, since on a phone the toolbar is a screen away from a drawing pad. */
export function actionBar(player: Player, report: (error: unknown) => void): TemplateResult | typeof nothing {
  if (!player.frame?.actions.length) return nothing;
  const buttons = player.frame.actions.map((action) => ({
    label: action.label,
    click: () => perform(player, action).catch(report),
  }));
  if (player.isTask && !player.frame.is_finished) {
    buttons.unshift({
      label: player.isPlaying ? "Pause" : "Go on",
      click: async () => player.play(!player.isPlaying),
    });
  }
  const look = (index: number): string => (index === 0 && player.isTask ? "primary" : "");
  return html`<div class="toolbar actions">
    ${buttons.map(({ label, click }, index) => html`<button type="button" class=${look(index)} @click=${click}>${label}</button>`)}
  </div>`;
}

async function perform(player: Player, { label, effect }: Action): Promise<void> {
  if (effect === "press") await press(player, label);
  else if (effect === "open") await open(player, await chooseFiles());
  else if (effect === "play") await play(player.call((host) => host.sound(player.id, label)));
  else saveAs(effect.save, new Blob([await player.call((host) => host.save(player.id))]));
}

/** What a task's button has changed is the reader's work. In the address it outlives a reload. */
async function press(player: Player, label: string): Promise<void> {
  const link = (): string => Figures.writeLink(player.description.name, player.setup, undefined);
  const before = link();
  await player.press(label);
  if (player.isTask && link() !== before) history.replaceState(null, "", `#${link()}`);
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
  await player.press();
}
