// <snn-figure name="…">: a picture with its controls. With `bare`, the picture alone.
// `link` presets it, and `hide` and `lock` name its settings and parts.

import { html, nothing, type TemplateResult } from "lit";
import { Figures, type Link, type Setup, type Value } from "../../pkg/snn_wasm.js";
import { showImage, watchPixels } from "../screen.ts";
import { themeEvents } from "../theme.ts";
import { message, View } from "../view.ts";
import { messageOf, ready } from "../wasm.ts";
import { actionBar, listenForDrops } from "./actions.ts";
import { controls } from "./controls.ts";
import { menus } from "./menus.ts";
import { overlay } from "./overlay.ts";
import { type Limits, Player, type Screen } from "./player.ts";
import { keyHelp, listenForGestures } from "./pointer.ts";
import { PRESENTER_KEYS, present } from "./present.ts";
import { playButton, toolbar } from "./toolbar.ts";

export class FigureElement extends View {
  player: Player | undefined;
  started!: Promise<Player>;
  private size: [number, number] = [0, 0];
  private announced: Setup | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.started ??= this.start();
    this.started.catch((error: unknown) => this.tell(`This figure could not start. ${messageOf(error)}`));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.player?.close();
  }

  /** Fills the window at this zoom, or returns to its place. */
  enlarge(zoom: number | undefined): void {
    this.toggleAttribute("presenting", zoom !== undefined);
    this.style.setProperty("--zoom", String(zoom ?? 1));
    if (this.player) Object.assign(this.player, { zoom: zoom ?? 1 }).invalidate();
  }

  async open({ setup, paused_at }: Link): Promise<void> {
    (await this.started).open(setup, paused_at);
    this.tell(undefined);
  }

  /** Shows the answer to a prediction, with the default run as a ghost if `pin` is set. */
  async reveal(values: Record<string, Value>, pin: boolean): Promise<void> {
    const player = await this.started;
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

  private async start(): Promise<Player> {
    await Promise.all([ready, this.updateComplete]);
    const surface = this.querySelector(".picture") as HTMLElement;
    const canvas = surface.querySelector("canvas") as HTMLCanvasElement;
    const link = this.hasAttribute("link") ? Figures.readLink(this.getAttribute("link") ?? "") : undefined;
    const screen: Screen = {
      size: () => this.size,
      show: (image, ratio) => {
        showImage(canvas, image, ratio);
        this.toggleAttribute("drawn", true);
      },
      refresh: () => this.requestUpdate(),
      tell: (notice) => this.tell(notice),
    };
    const player = new Player(Figures.describe(this.getAttribute("name") ?? ""), screen, this.limits(link));
    if (link) player.open(link.setup, link.paused_at);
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
    const isPresenting = this.hasAttribute("presenting");
    const isAlone = player?.limits.hidden.includes("controls");
    const report = (error: unknown): void => this.tell(messageOf(error));
    return html`
      ${player && actionBar(player, report)}
      ${player && menus(player, report)}
      ${player?.problem ? message(player.problem, "Go back", () => player.recover()) : this.noticeBar()}
      <div class="body ${isAlone ? "alone" : ""}">
        <div class="picture" tabindex="0" role="application" data-summary=${player?.description.about.summary ?? ""}
          aria-label="${player?.description.about.summary} ${player && keyHelp(player)}">
          <canvas></canvas>
          ${player ? overlay(player, this.size) : nothing}
        </div>
        <p class="key-help" aria-hidden="true">${player && keyHelp(player)}</p>
        ${isBare || isAlone ? nothing : html`<div class="controls">${player && controls(player)}</div>`}
        <div class="toolbar">${player && (isBare ? playButton(player) : toolbar(player, report, () => present(this)))}</div>
      </div>
      ${isPresenting ? html`<p class="presenter">${PRESENTER_KEYS} ${this.button("Leave", () => present(undefined))}</p>` : nothing}
    `;
  }

  /** Tells the page when the reader has changed a setting. */
  protected override updated(): void {
    const { setup, description } = this.player ?? {};
    if (this.announced && setup && description && JSON.stringify(setup) !== JSON.stringify(this.announced))
      this.dispatchEvent(
        new CustomEvent("settings", {
          bubbles: true,
          detail: Figures.writeLink(description.name, setup, undefined),
        }),
      );
    if (this.hasAttribute("link")) this.announced = setup;
  }

  private limits(link: Link | undefined): Limits {
    const names = (attribute: string): string[] => this.getAttribute(attribute)?.split(/[\s,]+/) ?? [];
    const hidden = names("hide");
    return {
      isGuest: this.hasAttribute("guest"),
      hidden,
      locked: [...names("lock"), ...hidden],
      preset: link?.setup,
    };
  }
}

/** A figure away from its lesson. Throws if its link is damaged, or a name is not one of its parts. */
export function guestFigure(link: string, hide: string, lock: string): TemplateResult {
  const { name, about, parameters } = Figures.describe(Figures.readLink(link).figure);
  const known = [...parameters.map((one) => one.name), "seed", "readouts", "controls", "tools"];
  const unknown = `${hide},${lock}`.split(/[\s,]+/).find((part) => part && !known.includes(part));
  if (unknown) throw new Error(`there is no “${unknown}” to hide or lock; there are ${known.join(", ")}`);
  return html`<snn-figure guest name=${name} link=${link} hide=${hide} lock=${lock}
    style="--wide: ${about.heights[0]}px; --narrow: ${about.heights[1]}px"></snn-figure>`;
}

export function findFigure(name: string): FigureElement | undefined {
  return [...document.querySelectorAll<FigureElement>("snn-figure")].find(
    (one) => one.getAttribute("name") === name,
  );
}

customElements.define("snn-figure", FigureElement);
