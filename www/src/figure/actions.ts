// A figure's own buttons, and the files that go in and out through them.

import type { Remote } from "comlink";
import { html, nothing, type TemplateResult } from "lit";
import { type Action, Figures } from "../../pkg/snn_wasm.js";
import { chooseFiles, saveAs } from "../files.ts";
import type { Host } from "../worker.ts";
import { isListening, toggleMicrophone } from "./microphone.ts";
import type { Player } from "./player.ts";
import { play } from "./speaker.ts";

/** It stands above the picture, since on a phone the toolbar is a screen away from a drawing pad. */
export function actionBar(player: Player, report: (error: unknown) => void): TemplateResult | typeof nothing {
  if (!player.frame?.actions.length) return nothing;
  const buttons = player.frame.actions.map((action) => ({
    label: action.label,
    isOn: action.effect === "listen" ? isListening(player) : undefined,
    click: () => perform(player, action, report).catch(report),
  }));
  if (player.isTask && !player.frame.is_finished) {
    buttons.unshift({
      label: player.isPlaying ? "Pause" : "Go on",
      isOn: undefined,
      click: async () => player.play(!player.isPlaying),
    });
  }
  const look = (index: number): string => (index === 0 && player.isTask ? "primary" : "");
  return html`<div class="toolbar actions">
    ${buttons.map(({ label, isOn, click }, index) => html`<button type="button" class=${look(index)} aria-pressed=${isOn ?? nothing} @click=${click}>${label}</button>`)}
  </div>`;
}

async function perform(
  player: Player,
  { label, effect }: Action,
  report: (error: unknown) => void,
): Promise<void> {
  if (effect === "press") await press(player, label);
  else if (effect === "open") await open(player, label, await chooseFiles());
  else if (effect === "play") await play(player.call((host) => host.sound(player.id, label)));
  else if (effect === "listen") await toggleMicrophone(player, report);
  else saveAs(effect.save, new Blob([await player.call((host) => host.save(player.id))]));
}

/** What a task's button has changed is the reader's work. In the address it outlives a reload. */
async function press(player: Player, label: string): Promise<void> {
  const link = (): string => Figures.writeLink(player.description.name, player.setup, undefined);
  const before = link();
  await player.press(label);
  if (player.isTask && !player.limits.isGuest && link() !== before)
    history.replaceState(null, "", `#${link()}`);
}

async function open(player: Player, label: string, files: File[]): Promise<void> {
  Figures.checkFileSize(files.reduce((total, file) => total + file.size, 0));
  if (files.length === 0) return;
  player.hasOwnFiles = true;
  await handOver(player, (host) => host.open(player.id, label, files));
}

/** Gives the figure something, and shows what follows. Even a refusal may have changed its menus. */
export function handOver(player: Player, task: (host: Remote<Host>) => Promise<void>): Promise<void> {
  return player.call(task).finally(() => player.press());
}

/** A figure with a button to open files also takes dropped ones. */
export function listenForDrops(element: HTMLElement, player: Player, report: (error: unknown) => void): void {
  const isWelcome = (event: DragEvent): boolean =>
    Boolean(
      event.dataTransfer?.types.includes("Files") &&
        player.frame?.actions.some((one) => one.effect === "open"),
    );
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    element.addEventListener(type, (event) => {
      if (!isWelcome(event)) return;
      event.preventDefault();
      element.toggleAttribute("hovered", type === "dragover");
      if (type === "drop") open(player, "", [...(event.dataTransfer?.files ?? [])]).catch(report);
    });
  }
  // A drop that misses would open the file in place of the page, and lose the work on it.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => isWelcome(event) && event.preventDefault());
  }
}
