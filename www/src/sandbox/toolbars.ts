// The tools above the stage, and playback and files below it.

import { html, nothing, type TemplateResult } from "lit";
import { type Command, exportScene, type Tool } from "../../pkg/snn_wasm.js";
import { showSnippets } from "../embed/snippet.ts";
import { showSweep } from "../figure/sweep.ts";
import { showTables } from "../figure/tables.ts";
import { copyLink, menuItem, speedText, timeText } from "../figure/toolbar.ts";
import { chooseFiles, csvFile, fileName, saveAs } from "../files.ts";
import { FRONT_PAGE } from "../site.ts";
import { messageOf } from "../wasm.ts";
import type { Workbench } from "./element.ts";

const TOOLS: [Tool, string][] = [
  ["move", "Move"],
  ["connect", "Connect"],
  ["fire", "Fire"],
];
const SPEEDS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 10, 100];
/** Mail and chat programs cut longer ones. */
const LONGEST_LINK = 2000;

export function tools(bench: Workbench): TemplateResult {
  const { can_undo, can_redo, can_learn } = bench.desk.overview;
  const choose = (tool: Tool): void => {
    bench.tool = tool;
    bench.requestUpdate();
  };
  const toggleLearning = (): void => {
    bench.viewer.learns = !bench.viewer.learns;
    bench.requestUpdate();
  };
  const command = (label: string, command: Command, isPossible = true, sign = label): TemplateResult =>
    html`<button type="button" aria-label=${label} aria-disabled=${!isPossible} @click=${() => bench.apply(command)}>${sign}</button>`;
  return html`<div class="toolbar tools">
    <div class="group" role="group" aria-label="Tool">
      ${TOOLS.map(([tool, label]) => html`<button type="button" aria-pressed=${tool === bench.tool} @click=${() => choose(tool)}>${label}</button>`)}
    </div>
    <div class="group">
      ${can_learn ? html`<button type="button" aria-pressed=${bench.viewer.learns} @click=${toggleLearning}>Learn</button>` : nothing}
      ${command("Undo", "undo", can_undo)} ${command("Redo", "redo", can_redo)}
      ${command("Zoom out", { zoom: [0.8, undefined] }, true, "−")} ${command("Zoom in", { zoom: [1.25, undefined] }, true, "+")}
      ${command("Fit", "fit")}
    </div>
  </div>`;
}

export function transport(bench: Workbench): TemplateResult {
  const { desk, viewer } = bench;
  const button = bench.button.bind(bench);
  const item = (label: string, act: () => unknown): TemplateResult =>
    menuItem(label, act, (error) => bench.tell(messageOf(error)));
  const speeds = [...new Set([...SPEEDS, viewer.speed])].sort((a, b) => a - b);
  const setSpeed = (event: Event): void => {
    viewer.chosenSpeed = Number((event.target as HTMLSelectElement).value);
  };
  const download = (ending: string, contents: Blob): void => {
    // A script must not be called nest.py or brian2.py, or it would import itself.
    saveAs(fileName(desk.overview.title) + ending, contents);
  };
  const save = (): void => {
    download(".json", new Blob([desk.text]));
    desk.markSaved();
  };
  const open = async (): Promise<void> => {
    for (const file of await chooseFiles()) await desk.openFile(file);
  };
  const reached = viewer.reached && speedText(Number(viewer.reached.toPrecision(2)));
  return html`<div class="toolbar">
    <div class="group">
      ${button(viewer.isPlaying ? "Pause" : "Play", () => viewer.play(!viewer.isPlaying), "primary")}
      ${button("Step", () => viewer.step())} ${button("Restart", () => viewer.restart())}
      <select aria-label="Speed" @change=${setSpeed}>
        ${speeds.map((speed) => html`<option value=${speed} .selected=${speed === viewer.speed}>${speedText(speed)}</option>`)}
      </select>
      <span class="clock">t = ${timeText(viewer.report?.time ?? 0)}${reached ? `, at ${reached}` : ""}</span>
    </div>
    <div class="group">
      ${bench.isLocked ? nothing : button("Open", open)} ${button("Save", save)}
      <details class="menu">
        <summary>Tools</summary>
        <div class="sheet">
          ${item("Table", async () => showTables(`The plots of “${desk.overview.title}”.`, await viewer.listings()))}
          ${item("Sweep", () => showSweep({ scene: desk.text }))}
        </div>
      </details>
      <details class="menu" @toggle=${(event: Event) => bench.attempt(() => share(bench, event.target as HTMLDetailsElement))}>
        <summary>Share</summary>
        <div class="sheet share">
          <input readonly aria-label="Link to this scene" />
          <p role="status"></p>
          ${button("Save as a file", save)}
          ${item("Embed", () => showSnippets(desk.overview.title, desk.editor.link(), [["editor", "The editor", ["hide"]]], 700))}
        </div>
      </details>
      <details class="menu">
        <summary>Export</summary>
        <div class="sheet">
          ${button("Brian2", () => download("-brian2.py", new Blob([exportScene(desk.text, "brian2")])))}
          ${button("NEST", () => download("-nest.py", new Blob([exportScene(desk.text, "nest")])))}
          ${button("CSV", async () => download(".csv", csvFile(await viewer.csv())))}
        </div>
      </details>
    </div>
  </div>`;
}

async function share({ desk }: Workbench, menu: HTMLDetailsElement): Promise<void> {
  const [field, file] = [menu.querySelector("input"), menu.querySelector("button")];
  if (!menu.open || !field || !file) return;
  const link = `${FRONT_PAGE}sandbox/#${desk.editor.link()}`;
  field.hidden = link.length > LONGEST_LINK;
  file.hidden = !field.hidden;
  field.value = field.hidden ? "" : link;
  const status = field.hidden
    ? `Its link would have ${link.length} characters, too many to send safely.`
    : await copyLink(field, "scene");
  menu.querySelector("p")?.replaceChildren(status);
}
