// One figure's state and its loop: ask the worker for a frame, show it, ask again.

import type { Remote } from "comlink";
import type { Description, Frame, Pointer, Request, Setup, Value } from "../../pkg/snn_wasm.js";
import { nextRunner, Runner } from "../pool.ts";
import { isDark } from "../theme.ts";
import { messageOf } from "../wasm.ts";
import type { Host, Reply } from "../worker.ts";
import { runErrands, supply } from "./chores.ts";

/** The most real ms that one frame covers, so a stall or a hidden tab never becomes a jump. */
const LONGEST_FRAME = 100;
/** The real ms that a worker may simulate for one frame, in view, out of it, and for a task. */
const BUDGET = { shown: 12, hidden: 100, task: 80 };
/** While a figure runs, its numbers change no more often than this many ms, so they can be read. */
const TEXT_PERIOD = 120;
const TO_THE_END = 1e12;

export interface Screen {
  size(): [number, number];
  show(image: ImageBitmap, ratio: number): void;
  /** Something that the controls show has changed. */
  refresh(): void;
  /** Something has gone wrong that does not stop the figure, or no longer has. */
  tell(notice: string | undefined): void;
}

/** What a page that embeds a figure has taken away, by the names of settings and parts. */
export interface Limits {
  /** It is not on its lesson's page. */
  isGuest: boolean;
  hidden: string[];
  /** Hidden settings are among these. */
  locked: string[];
  /** What "Back to the defaults" returns to. */
  preset: Setup | undefined;
}

let players = 0;

export class Player {
  readonly id = players++;
  readonly description: Description;
  setup: Setup;
  frame: Frame | undefined;
  /** Why the figure has stopped, if it has. */
  problem: string | undefined;
  isPlaying: boolean;
  isPinned = false;
  speed: number;
  hover: [number, number] | undefined;
  hasOwnFiles = false;
  /** How far the page has enlarged it. */
  zoom = 1;
  readonly limits: Limits;

  private readonly screen: Screen;
  private runner: Runner | undefined;
  private isInView = false;
  private isBusy = false;
  private isClosed = false;
  private isStale = true;
  /** A job that the reader started goes on out of sight. */
  private wasStartedByReader = false;
  /** With reduced motion a job runs unseen and shows its result. */
  private skipsToEnd: boolean;
  private lastAsked: number | undefined;
  private resumeAt: number | undefined;
  private lastGood: Setup | undefined;
  private pending = { elapsed: 0, restart: false, pointers: [] as Pointer[] };
  private readonly pressed: string[] = [];
  private isSupplying = false;
  private isHelped = false;
  private unshown: { image: ImageBitmap; ratio: number } | undefined;
  private refreshedAt = 0;
  private readonly waiters: (() => void)[] = [];

  constructor(description: Description, screen: Screen, limits: Limits) {
    const { clock } = description.about;
    const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.description = description;
    this.screen = screen;
    this.limits = limits;
    this.setup = this.defaults();
    this.speed = clock?.speed ?? 0;
    this.isPlaying = Boolean(clock) && !wantsStillness;
    this.skipsToEnd = wantsStillness && clock?.pace === "job";
    // Frames are not drawn in a hidden tab, so a running job must be nudged past the wait for one.
    document.addEventListener("visibilitychange", () => this.pump());
  }

  defaults(): Setup {
    const values = this.description.parameters.map((one) => [one.name, one.default]);
    return this.limits.preset ?? { seed: 1, values: Object.fromEntries(values) };
  }

  get isLooping(): boolean {
    return typeof this.description.about.clock?.pace === "object";
  }

  get isTask(): boolean {
    return this.description.about.clock?.pace === "task";
  }

  setInView(isInView: boolean): void {
    this.isInView = isInView;
    this.pump();
  }

  set(values: Record<string, Value>, seed: number = this.setup.seed): void {
    this.setup = { seed, values: { ...this.setup.values, ...values } };
    if (this.description.about.clock?.pace === "job") this.wasStartedByReader = true;
    this.invalidate();
  }

  /** Starts again from a link, or from the last settings that worked. */
  open(setup: Setup, pausedAt?: number): void {
    void this.runner?.call((host) => host.close(this.id)).catch(() => {});
    this.setup = setup;
    this.resumeAt = pausedAt;
    if (pausedAt !== undefined) this.isPlaying = false;
    this.invalidate();
  }

  /** Frees its worker's memory for good. */
  close(): void {
    this.isClosed = true;
    if (this.isTask) this.runner?.stop();
    else void this.runner?.call((host) => host.close(this.id)).catch(() => {});
  }

  recover(): void {
    // If the same settings fail twice, the defaults are the way back.
    const setup = this.lastGood ?? this.defaults();
    this.lastGood = undefined;
    this.open(setup);
  }

  play(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.wasStartedByReader = isPlaying;
    this.skipsToEnd = false;
    if (isPlaying) this.screen.tell(undefined);
    if (isPlaying && this.frame?.is_finished && !this.isTask) this.pending.restart = true;
    this.invalidate();
  }

  /** Passes on one of the figure's own buttons, and lets any work that follows run. */
  press(label?: string): Promise<void> {
    if (label) this.pressed.push(label);
    this.isPlaying ||= this.isTask;
    this.screen.tell(undefined);
    return this.settled();
  }

  step(): void {
    this.pending.elapsed += this.description.about.clock?.step ?? 0;
    this.play(false);
  }

  restart(): void {
    this.pending.restart = true;
    this.play(this.isPlaying);
  }

  pin(isPinned: boolean): void {
    this.isPinned = isPinned;
    this.invalidate();
  }

  point(pointer: Pointer): void {
    this.hover = pointer.at;
    if (this.isInView) this.pending.pointers.push(pointer);
    this.invalidate();
  }

  /** Asks for a new frame. */
  invalidate(): void {
    this.isStale = true;
    this.problem = undefined;
    this.screen.refresh();
    this.pump();
  }

  /** Resolves when all that has been asked for so far is in a frame. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      this.invalidate();
    });
  }

  /** Runs for `ms`, or to a job's end, as fast as it can. */
  async skip(ms: number = TO_THE_END): Promise<void> {
    for (let left = ms; left > 1e-6 && !this.problem; left -= this.frame?.advanced || left) {
      this.pending.elapsed += left;
      await this.settled();
    }
  }

  /** Calls the worker that runs this figure. */
  call<T>(task: (host: Remote<Host>) => Promise<T>): Promise<T> {
    if (!this.runner || this.runner.isLost) {
      if (this.runner && this.isLooping) this.resumeAt = this.frame?.time;
      this.runner = this.isTask ? new Runner() : nextRunner();
    }
    return this.runner.call(task);
  }

  /** The present moment again, for a canvas with more pixels. */
  async snapshot(ratio: number): Promise<ImageBitmap> {
    const idle = { elapsed: 0, restart: false, pointers: [], hover: undefined, ratio };
    return (await this.ask({ ...this.request(), ...idle }, 0)).image;
  }

  private get isShown(): boolean {
    return this.isInView && !document.hidden;
  }

  private get isRunning(): boolean {
    const goesOnUnseen = this.isTask
      ? Boolean(this.frame)
      : this.wasStartedByReader && this.description.about.clock?.pace === "job";
    const wantsTime = (this.isPlaying || this.skipsToEnd) && !this.frame?.is_finished && !this.isSupplying;
    return wantsTime && (this.isShown || goesOnUnseen);
  }

  private request(): Request {
    const { setup, isPinned: pinned, hover } = this;
    return {
      ...this.pending,
      setup,
      pinned,
      hover,
      size: this.screen.size(),
      ratio: devicePixelRatio * this.zoom,
    };
  }

  private ask(request: Request, budget: number): Promise<Reply> {
    const { id, description } = this;
    return this.call((host) =>
      host.frame({ id, figure: description.name, time: this.resumeAt }, request, budget, isDark()),
    );
  }

  private pump(): void {
    if (!this.isRunning) this.lastAsked = undefined;
    const isWanted =
      this.isRunning || this.waiters.length + this.pressed.length > 0 || (this.isStale && this.isInView);
    const awaitsShowing = this.unshown !== undefined && this.isShown;
    if (isWanted && !this.isBusy && !awaitsShowing && !this.problem && !this.isClosed) void this.fetchFrame();
  }

  private async fetchFrame(): Promise<void> {
    const request = { ...this.request(), pressed: this.pressed.shift() };
    const waiters = this.waiters.splice(0);
    this.pending = { elapsed: 0, restart: false, pointers: [] };
    if (this.isRunning) {
      const now = performance.now();
      const real = Math.min(now - (this.lastAsked ?? now), LONGEST_FRAME);
      request.elapsed += this.skipsToEnd || !this.isShown ? TO_THE_END : real * this.speed;
      this.lastAsked = now;
    }
    this.isStale = false;
    this.isBusy = true;
    try {
      const budget = this.isTask ? BUDGET.task : this.isShown ? BUDGET.shown : BUDGET.hidden;
      this.receive(await this.ask(request, budget), request);
    } catch (error) {
      this.problem = messageOf(error);
      this.screen.refresh();
    }
    this.isBusy = false;
    for (const resolve of waiters) resolve();
    this.pump();
  }

  private receive({ image, frame }: Reply, { setup, ratio }: Request): void {
    this.frame = frame;
    this.lastGood = setup;
    const edits = Object.entries(frame.edits).filter(([name]) => !this.limits.locked.includes(name));
    this.isStale ||= edits.length < Object.keys(frame.edits).length;
    this.setup = { ...this.setup, values: { ...this.setup.values, ...Object.fromEntries(edits) } };
    if (frame.refusal) this.screen.tell(frame.refusal);
    if (frame.wants.length > 0 && !this.isSupplying) void this.load(frame.wants);
    if (frame.has_errands && this.isPlaying && !this.isHelped) void this.help();
    if (this.skipsToEnd && !frame.is_finished) {
      image.close();
      return;
    }
    if (this.unshown) this.unshown.image.close();
    else requestAnimationFrame((now) => this.show(now));
    this.unshown = { image, ratio };
  }

  private async load(paths: string[]): Promise<void> {
    this.isSupplying = true;
    try {
      await supply(this, paths);
      this.isStale = true;
    } catch (error) {
      this.isPlaying = false;
      this.screen.tell(messageOf(error));
    }
    this.isSupplying = false;
    this.pump();
  }

  private async help(): Promise<void> {
    this.isHelped = true;
    await runErrands(this);
    this.isHelped = false;
  }

  private show(now: number): void {
    if (this.unshown) this.screen.show(this.unshown.image, this.unshown.ratio);
    this.unshown = undefined;
    this.pump();
    if (!this.isRunning || this.hover || now - this.refreshedAt > TEXT_PERIOD) {
      this.refreshedAt = now;
      this.screen.refresh();
    }
  }
}
