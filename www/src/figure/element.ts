// <snn-figure name="…">: a picture with its controls. With `bare`, the picture alone.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { Figures, type Link, type Value } from "../../pkg/snn_wasm.js";
import { showImage, watchPixels } from "../screen.ts";
import { themeEvents } from "../theme.ts";
import { messageOf, ready } from "../wasm.ts";
import { actionBar, listenForDrops } from "./actions.ts";
import { controls } from "./controls.ts";
import { menus } from "./menus.ts";
import { overlay } from "./overlay.ts";
import { Player } from "./player.ts";
import { keyHelp, listenForGestures } from "./pointer.ts";
import { playButton, toolbar } from "./toolbar.ts";

export class FigureElement extends LitElement {
  private player: Player | undefined;
  private started: Promise<Player> | undefined;
  private size: [number, number] = [0, 0];
  /** Something to tell the reader that does not stop the figure. */
  private notice: string | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.started ??= this.start();
    this.started.catch((error: unknown) => this.tell(`This figure could not start. ${messageOf(error)}`));
  }

  // The site's style sheet reaches the controls.
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  async open({ setup, paused_at }: Link): Promise<void> {
    (await this.started)?.open(setup, paused_at);
    this.tell(undefined);
  }

  /** Shows the answer to a prediction, with the default run as a ghost if `pin` is set. */
  async reveal(values: Record<string, Value>, pin: boolean): Promise<void> {
    const player = await this.started;
    if (!player) return;
    const { clock } = player.description.about;
    this.scrollIntoView({ block: "center" });
    this.querySelector<HTMLElement>(".picture")?.focus({ preventScroll: true });
    player.pin(false);
    player.set(player.defaults().values, 1);
    await (clock?.pace === "job" && pin ? player.skip() : player.settled());
    player.pin(pin);
    player.set(values);
    if (player.isTask)
      await player.press(player.frame?.is_finished ? player.frame.actions[0]?.label : undefined);
    // A paused run would go on showing the time before the change.
    if (clock?.pace === "live" && !player.isPlaying) await player.skip(clock.opens_at);
  }

  tell(notice: string | undefined): void {
    this.notice = notice;
    this.requestUpdate();
  }

  private async start(): Promise<Player> {
    await Promise.all([ready, this.updateComplete]);
    const surface = this.querySelector(".picture") as HTMLElement;
    const canvas = surface.querySelector("canvas") as HTMLCanvasElement;
    const player = new Player(Figures.describe(this.getAttribute("name") ?? ""), {
      size: () => this.size,
      show: (image, ratio) => {
        showImage(canvas, image, ratio);
        this.toggleAttribute("drawn", true);
      },
      refresh: () => this.requestUpdate(),
      tell: (notice) => this.tell(notice),
    });
    this.player = player;
    listenForGestures(surface, player);
    listenForDrops(this, player, (error) => this.tell(messageOf(error)));
    this.watch(surface, player);
    return player;
  }

  /** Redraws when the size, the pixel ratio or the theme changes, and rests out of view. */
  private watch(surface: HTMLElement, player: Player): void {
    const redraw = (): void => {
      this.size = [surface.clientWidth, surface.clientHeight];
      player.invalidate();
    };
    watchPixels(surface, redraw);
    themeEvents.addEventListener("change", redraw);
    // Also the controls count, since on a phone they can be in view without the picture.
    const inView = new IntersectionObserver((entries) =>
      player.setInView(entries.at(-1)?.isIntersecting ?? false),
    );
    inView.observe(this);
  }

  protected override render(): TemplateResult {
    const player = this.player;
    const isBare = this.hasAttribute("bare");
    const report = (error: unknown): void => this.tell(messageOf(error));
    return html`
      ${player && actionBar(player, report)}
      ${player && menus(player, report)}
      ${this.message()}
      <div class="body">
        <div class="picture" tabindex="0" role="application"
          aria-label="${player?.description.about.summary} ${player && keyHelp(player)}">
          <canvas></canvas>
          ${player ? overlay(player, this.size) : nothing}
        </div>
        <p class="key-help" aria-hidden="true">${player && keyHelp(player)}</p>
        ${isBare ? nothing : html`<div class="controls">${player && controls(player)}</div>`}
        <div class="toolbar">${player && (isBare ? playButton(player) : toolbar(player, report))}</div>
      </div>
    `;
  }

  private message(): TemplateResult | typeof nothing {
    const player = this.player;
    const [text, label, action] = player?.problem
      ? [player.problem, "Go back", () => player.recover()]
      : [this.notice, "Dismiss", () => this.tell(undefined)];
    if (!text) return nothing;
    return html`<div class="message" role="alert"><p>${text}</p><button type="button" @click=${action}>${label}</button></div>`;
  }
}

export function findFigure(name: string): FigureElement | undefined {
  return [...document.querySelectorAll<FigureElement>("snn-figure")].find(
    (one) => one.getAttribute("name") === name,
  );
}

customElements.define("snn-figure", FigureElement);
