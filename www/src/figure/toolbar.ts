// Playback, pinning, sharing and export.

import { html, nothing, type TemplateResult } from "lit";
import { type Clock, Figures } from "../../pkg/snn_wasm.js";
import { closeMenu } from "../dialog.ts";
import { type Part, showSnippets } from "../embed/snippet.ts";
import { FRONT_PAGE } from "../site.ts";
import { download, FORMATS } from "./export.ts";
import type { Player } from "./player.ts";
import { showSweep } from "./sweep.ts";
import { showTables } from "./tables.ts";

const SPEEDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20];

export function playButton(player: Player): TemplateResult {
  const isRunning = player.isPlaying && !player.frame?.is_finished;
  const label = isRunning ? "Pause" : player.frame?.is_finished ? "Replay" : "Play";
  return html`<button type="button" class="primary" @click=${() => player.play(!isRunning)}>${label}</button>`;
}

export function toolbar(
  player: Player,
  report: (error: unknown) => void,
  present: () => void,
): TemplateResult {
  const { description, limits } = player;
  const clock = player.isTask ? undefined : description.about.clock;
  const hasSeed = description.about.is_random && !limits.locked.includes("seed");
  const newSeed = (): void => player.set({}, Figures.newSeed());
  const item = (label: string, act: () => unknown): TemplateResult => menuItem(label, act, report);
  const table = async (): Promise<void> => {
    await player.settled();
    showTables(description.about.summary, await player.call((host) => host.listings(player.id)));
  };
  const sweep = (): void => {
    if (player.hasOwnFiles)
      throw new Error(
        "A sweep cannot use your files. To sweep the built-in example, open this page in a new tab.",
      );
    showSweep({ figure: [description.name, player.setup] });
  };
  const tools = html`
    ${description.is_scene ? item("Sandbox", () => toSandbox(player)) : nothing}
    <button type="button" aria-pressed=${player.isPinned} @click=${() => player.pin(!player.isPinned)}>Pin run</button>
    <details class="menu">
      <summary>Tools</summary>
      <div class="sheet">
        ${item("Table", table)} ${item("Sweep", sweep)} ${item("Present", present)}
      </div>
    </details>
    <details class="menu" @toggle=${(event: Event) => share(player, event.target as HTMLDetailsElement)}>
      <summary>Share</summary>
      <div class="sheet share">
        <input readonly aria-label="Link to this figure" />
        <p role="status"></p>
        ${item("Embed", () => embed(player))}
      </div>
    </details>`;
  return html`
    <div class="group">
      ${clock ? playback(player, clock) : nothing}
      ${hasSeed ? html`<button type="button" title="The seed is ${player.setup.seed}" @click=${newSeed}>New seed</button>` : nothing}
      ${clock ? html`<span class="clock">t = ${timeText(player.frame?.time ?? 0)}</span>` : nothing}
    </div>
    <div class="group">
      ${limits.hidden.includes("tools") ? item("Table", table) : tools}
      <details class="menu">
        <summary>Export</summary>
        <div class="sheet">${FORMATS.map((format) => item(format.toUpperCase(), () => download(player, format)))}</div>
      </details>
    </div>
  `;
}

export function menuItem(
  label: string,
  act: () => unknown,
  report: (error: unknown) => void,
): TemplateResult {
  const click = (event: Event): void => {
    closeMenu(event);
    (async () => act())().catch(report);
  };
  return html`<button type="button" @click=${click}>${label}</button>`;
}

function linkOf(player: Player): string {
  const pausedAt = player.isLooping && !player.isPlaying ? player.frame?.time : undefined;
  return Figures.writeLink(player.description.name, player.setup, pausedAt);
}

function embed(player: Player): void {
  const { name, about, parameters } = player.description;
  const parts: Part[] = [
    ...parameters
      .filter((one) => one.tier !== "hidden")
      .map((one): Part => [one.name, one.label, ["lock", "hide"]]),
    ...(about.is_random ? [["seed", "The seed", ["lock"]] as Part] : []),
    ["readouts", "The read-outs", ["hide"]],
    ["controls", "The whole side panel", ["hide"]],
    ["tools", "Pinning, tools and sharing", ["hide"]],
  ];
  showSnippets(name.replaceAll("-", " "), linkOf(player), parts, about.heights[0] + 260);
}

async function toSandbox(player: Player): Promise<void> {
  await player.settled();
  const fragment = await player.call((host) => host.sandboxLink(player.id));
  const address = new URL(`sandbox/#${fragment}`, FRONT_PAGE);
  if (player.limits.isGuest) return void open(address);
  // Going back then restores the figure.
  history.replaceState(null, "", `#${Figures.writeLink(player.description.name, player.setup, undefined)}`);
  location.assign(address);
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
  const link = new URL(player.limits.isGuest ? `${FRONT_PAGE}embed/` : location.href);
  link.hash = linkOf(player);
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
