// Playback, pinning, sharing and export.

import { html, nothing, type TemplateResult } from "lit";
import { type Clock, Figures } from "../../pkg/snn_wasm.js";
import { FRONT_PAGE } from "./chores.ts";
import { download, FORMATS } from "./export.ts";
import type { Player } from "./player.ts";

const SPEEDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20];

export function playButton(player: Player): TemplateResult {
  const isRunning = player.isPlaying && !player.frame?.is_finished;
  const label = isRunning ? "Pause" : player.frame?.is_finished ? "Replay" : "Play";
  return html`<button type="button" class="primary" @click=${() => player.play(!isRunning)}>${label}</button>`;
}

export function toolbar(player: Player, report: (error: unknown) => void): TemplateResult {
  const { is_random } = player.description.about;
  const clock = player.isTask ? undefined : player.description.about.clock;
  const newSeed = (): void => player.set({}, Figures.newSeed());
  const save = (event: Event, format: (typeof FORMATS)[number]): void => {
    (event.target as Element).closest("details")?.removeAttribute("open");
    download(player, format).catch(report);
  };
  return html`
    <div class="group">
      ${clock ? playback(player, clock) : nothing}
      ${is_random ? html`<button type="button" title="The seed is ${player.setup.seed}" @click=${newSeed}>New seed</button>` : nothing}
      ${clock ? html`<span class="clock">t = ${timeText(player.frame?.time ?? 0)}</span>` : nothing}
    </div>
    <div class="group">
      ${player.description.is_scene ? html`<button type="button" @click=${() => toSandbox(player).catch(report)}>Sandbox</button>` : nothing}
      <button type="button" aria-pressed=${player.isPinned} @click=${() => player.pin(!player.isPinned)}>Pin run</button>
      <details class="menu" @toggle=${(event: Event) => share(player, event.target as HTMLDetailsElement)}>
        <summary>Share</summary>
        <div class="sheet share">
          <input readonly aria-label="Link to this figure" />
          <p role="status"></p>
        </div>
      </details>
      <details class="menu">
        <summary>Export</summary>
        <div class="sheet">
          ${FORMATS.map((format) => html`<button type="button" @click=${(event: Event) => save(event, format)}>${format.toUpperCase()}</button>`)}
        </div>
      </details>
    </div>
  `;
}

async function toSandbox(player: Player): Promise<void> {
  await player.settled();
  const fragment = await player.call((host) => host.sandboxLink(player.id));
  // Going back then restores the figure.
  history.replaceState(null, "", `#${Figures.writeLink(player.description.name, player.setup, undefined)}`);
  location.assign(new URL(`sandbox/#${fragment}`, FRONT_PAGE));
}

function playback(player: Player, clock: Clock): TemplateResult {
  const choose = (event: Event): void => {
    player.speed = Number((event.target as HTMLSelectElement).value);
  };
  const speeds = SPEEDS.map((factor) => factor * clock.speed);
  return html`
    ${playButton(player)}
    <button type="button" @click=${() => player.step()}>Step</button>
    <button type="button" @click=${() => player.restart()}>Restart</button>
    <select aria-label="Speed" @change=${choose}>
      ${speeds.map((speed) => html`<option value=${speed} ?selected=${speed === clock.speed}>${speedText(speed)}</option>`)}
    </select>
  `;
}

export function speedText(speed: number): string {
  const brief = (value: number): number => Number(value.toPrecision(3));
  if (brief(speed) === 1) return "real time";
  return speed < 1 ? `1/${brief(1 / speed)} speed` : `${brief(speed)}× speed`;
}

export function timeText(ms: number): string {
  return ms < 10_000 ? `${ms.toFixed(1)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

async function share(player: Player, menu: HTMLDetailsElement): Promise<void> {
  const field = menu.querySelector("input");
  if (!menu.open || !field) return;
  const pausedAt = player.isLooping && !player.isPlaying ? player.frame?.time : undefined;
  const link = new URL(location.href);
  link.hash = Figures.writeLink(player.description.name, player.setup, pausedAt);
  field.value = link.href;
  menu.querySelector("p")?.replaceChildren(await copyLink(field, "figure’s settings"));
}

/** Copies the link in a field, and returns what to tell the reader. */
export async function copyLink(field: HTMLInputElement, restored: string): Promise<string> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return `Copied. The link restores this ${restored}.`;
  } catch {
    return `Copy this link. It restores the ${restored}.`;
  }
}

// An open menu closes on a press elsewhere, or on Escape.
function closeMenus(except: EventTarget | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
    menu.open = menu.contains(except as Node | null);
  }
}
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
});
