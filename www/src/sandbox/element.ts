// <snn-sandbox presets='[["name", "Title"], …]'>: the whole editor.

import { html, nothing, type TemplateResult } from "lit";
import type { Command, Tool } from "../../pkg/snn_wasm.js";
import { onDrop } from "../files.ts";
import { watchPixels } from "../screen.ts";
import { themeEvents } from "../theme.ts";
import { message, View } from "../view.ts";
import { ready } from "../wasm.ts";
import { Desk } from "./desk.ts";
import { listenToKeys, listenToPointer } from "./input.ts";
import { inspector } from "./inspector.ts";
import { palette, shelves } from "./sidebar.ts";
import { tools, transport } from "./toolbars.ts";
import { Viewer } from "./viewer.ts";

const HINTS: Record<Tool, string> = {
  move: "To connect, select a neuron and drag its arrow.",
  connect: "Drag from one neuron to another.",
  fire: "Press a neuron to fire it.",
};
const KEYS =
  "Arrows move the selection or the view. Enter fires the selection, Delete removes it, and Space plays or pauses.";

export class Workbench extends View {
  desk!: Desk;
  viewer!: Viewer;
  /** The page that embeds it allows running and firing, and no edits. */
  readonly isLocked: boolean = ["hide", "lock"].some(
    (mode) => new URLSearchParams(location.search).get(mode) === "editor",
  );
  tool: Tool = this.isLocked ? "fire" : "move";
  readonly presets: [string, string][] = JSON.parse(this.getAttribute("presets") ?? "[]");

  override connectedCallback(): void {
    super.connectedCallback();
    this.attempt(() => this.start());
  }

  apply(command: Command): void {
    if (!this.isLocked) this.attempt(() => this.desk.apply(command));
  }

  private async start(): Promise<void> {
    await ready;
    await this.updateComplete;
    const surface = this.querySelector(".board") as HTMLElement;
    const size = (): [number, number] => [surface.clientWidth, surface.clientHeight];
    const desk = new Desk({
      size,
      opened: (isLarge) => {
        this.tell(undefined);
        this.viewer.begin(isLarge);
      },
      changed: () => this.viewer.invalidate(),
      tell: (notice) => this.tell(notice),
    });
    this.desk = desk;
    this.viewer = new Viewer(desk, surface.querySelector("canvas") as HTMLCanvasElement, () =>
      this.requestUpdate(),
    );
    this.requestUpdate();
    await this.updateComplete;
    listenToPointer(surface, this);
    listenToKeys(surface, this);
    watchPixels(surface, () => desk.work(() => desk.editor.resize(...size())));
    themeEvents.addEventListener("change", () => this.viewer.invalidate());
    addEventListener("hashchange", () => this.attempt(() => desk.follow()));
    onDrop(([file]) => file && !this.isLocked && this.attempt(() => desk.openFile(file)));
    this.toggleAttribute("locked", this.isLocked);
    await desk.start().finally(() => this.toggleAttribute("ready", true));
  }

  protected override render(): TemplateResult {
    const once = (part: (bench: Workbench) => TemplateResult): unknown =>
      this.viewer ? part(this) : nothing;
    return html`
      ${once(palette)}
      <div class="middle">
        ${once(tools)} ${this.message()}
        <div class="board" tabindex="0" role="application" aria-label="The network. ${KEYS}">
          <canvas></canvas>${once(() => this.overlay())}
        </div>
        ${once(transport)}
      </div>
      ${once(inspector)} ${once(shelves)}
    `;
  }

  private overlay(): TemplateResult {
    const { editor, overview } = this.desk;
    const { camera, selected } = editor.view();
    const note = ({ text, at }: (typeof overview.notes)[number], index: number): TemplateResult => {
      const place = `scale(${camera.zoom}) translate(${at[0] - camera.corner[0]}px, ${at[1] - camera.corner[1]}px)`;
      const isSelected = selected.some((item) => "note" in item && item.note === index);
      return html`<p class="note ${isSelected ? "selected" : ""}" style="transform: ${place}">${text}</p>`;
    };
    return html`<div class="overlay" style="height: ${editor.stageHeight()}px">
      ${overview.notes.map(note)}<p class="hint">${HINTS[this.tool]}</p>
    </div>`;
  }

  private message(): unknown {
    const { viewer, desk } = this;
    const isWaiting = viewer && !viewer.builds && desk.overview.is_large;
    const [text, label, act] = this.notice
      ? [this.notice, "Dismiss", () => this.tell(undefined)]
      : isWaiting
        ? [
            `This scene needs about ${Math.ceil(desk.overview.size.bytes / 1e6)} MB, so it waits for you.`,
            "Run it",
            () => viewer.play(true),
          ]
        : [viewer?.problem, "Run again", () => viewer.restart()];
    return message(text, label, act);
  }
}

customElements.define("snn-sandbox", Workbench);
