// The frame loop: ask the worker to run and draw the desk's scene, show it, ask again.

import type { Listing, Order, Report, Shot } from "../../pkg/snn_wasm.js";
import { click } from "../figure/speaker.ts";
import { Runner } from "../pool.ts";
import { showImage } from "../screen.ts";
import { isDark } from "../theme.ts";
import { messageOf } from "../wasm.ts";
import type { Desk } from "./desk.ts";

/** The most real ms that one frame covers, and that the worker may simulate for it. */
const LONGEST_FRAME = 100;
const BUDGET = 12;
/** The real ms over which the speed is measured. Numbers change no faster than can be read. */
const PERIOD = 400;

export class Viewer {
  isPlaying = false;
  /** Whether the scene is built. A large one waits for the reader. */
  builds = false;
  learns = true;
  listens = false;
  /** The reader's choice, over the scene's own. */
  chosenSpeed: number | undefined;
  reached: number | undefined;
  report: Report | undefined;
  problem: string | undefined;

  private runner = new Runner();
  /** The text that the worker has. */
  private sent: string | undefined;
  private pending = { restart: false, elapsed: 0, shots: [] as Shot[] };
  private isBusy = false;
  private isStale = true;
  private wasLarge = false;
  private lastAsked: number | undefined;
  private lap = { start: 0, advanced: 0 };
  private readonly desk: Desk;
  private readonly canvas: HTMLCanvasElement;
  private readonly refresh: () => void;

  constructor(desk: Desk, canvas: HTMLCanvasElement, refresh: () => void) {
    this.desk = desk;
    this.canvas = canvas;
    this.refresh = refresh;
  }

  get speed(): number {
    return this.chosenSpeed ?? this.desk.overview.playback.speed ?? 1;
  }

  /** Begins with another scene. */
  begin(isLarge: boolean): void {
    // Wasm memory never shrinks.
    if (this.wasLarge) this.runner.stop();
    this.builds = !isLarge;
    this.isPlaying = !isLarge && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.chosenSpeed = undefined;
    this.restart();
  }

  play(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.builds ||= isPlaying;
    this.pending.restart ||= this.runner.isLost;
    this.invalidate();
  }

  /** Pauses, and moves on by a fiftieth of the plots. */
  step(): void {
    this.pending.elapsed += (this.desk.overview.playback.window ?? 0) / 50;
    this.builds = true;
    this.play(false);
  }

  restart(): void {
    this.pending = { restart: true, elapsed: 0, shots: [] };
    this.invalidate();
  }

  fire(shots: Shot[]): void {
    this.pending.shots.push(...shots);
    this.invalidate();
  }

  invalidate(): void {
    this.isStale = true;
    this.problem = undefined;
    this.refresh();
    this.pump();
  }

  csv(): Promise<string> {
    return this.runner.call((host) => host.sandboxCsv(this.desk.editor.view()));
  }

  listings(): Promise<Listing[]> {
    return this.runner.call((host) => host.sandboxListings(this.desk.editor.view()));
  }

  private pump(): void {
    if (!this.isPlaying) this.lastAsked = this.reached = undefined;
    if ((this.isPlaying || this.isStale) && !this.isBusy && !this.problem) void this.fetchFrame();
  }

  private order(): Order {
    // A run that was lost is told of, and not begun again unasked.
    if (this.runner.isLost && this.pending.restart) {
      this.runner = new Runner();
      this.sent = undefined;
      this.wasLarge = false;
    }
    const { desk, builds, learns, speed, pending } = this;
    this.pending = { restart: false, elapsed: 0, shots: [] };
    if (this.isPlaying) {
      const now = performance.now();
      if (this.lastAsked === undefined) this.lap = { start: now, advanced: 0 };
      pending.elapsed += Math.min(now - (this.lastAsked ?? now), LONGEST_FRAME) * speed;
      this.lastAsked = now;
    }
    const scene = desk.text === this.sent ? undefined : desk.text;
    this.sent = desk.text;
    this.wasLarge ||= builds && desk.overview.is_large;
    return { ...pending, scene, view: desk.editor.view(), ratio: devicePixelRatio, builds, learns, speed };
  }

  private async fetchFrame(): Promise<void> {
    const order = this.order();
    const { runner } = this;
    this.isStale = false;
    this.isBusy = true;
    try {
      const { image, report } = await runner.call((host) => host.sandboxFrame(order, BUDGET, isDark()));
      // A hidden tab waits here, so it rests.
      await new Promise(requestAnimationFrame);
      showImage(this.canvas, image, order.ratio);
      this.receive(report);
    } catch (error) {
      // A worker that was replaced on purpose has failed nobody.
      if (!this.pending.restart) this.problem = messageOf(error);
      this.sent = undefined;
      this.refresh();
    }
    this.isBusy = false;
    this.pump();
  }

  private receive(report: Report): void {
    const isFirst = !this.report;
    this.report = report;
    if (this.listens) for (const ms of report.clicks.slice(0, 20)) click(ms / this.speed / 1000);
    const real = performance.now() - this.lap.start;
    this.lap.advanced += report.advanced;
    if (this.isPlaying && real > PERIOD) {
      this.reached = this.lap.advanced / real;
      this.lap = { start: performance.now(), advanced: 0 };
    }
    if (isFirst || !this.isPlaying || real > PERIOD) this.refresh();
  }
}
