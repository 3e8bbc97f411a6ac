// One figure on the whole screen, with large type, driven by keys.

import type { FigureElement } from "./element.ts";

export const PRESENTER_KEYS =
  "Space: play. ↑ ↓: choose a control. ← →: change it. R: restart. P: pin. Page keys: other figures. Esc: leave.";
/** The figure is laid out at least this wide, and then enlarged. */
const WIDTH = 900;

let shown: FigureElement | undefined;
const silenced: HTMLElement[] = [];

export function present(figure: FigureElement | undefined): void {
  const before = shown;
  before?.enlarge(undefined);
  for (const element of silenced.splice(0)) element.inert = false;
  shown = figure;
  if (!figure) {
    if (document.fullscreenElement) void document.exitFullscreen();
    before?.scrollIntoView({ block: "center", behavior: "instant" });
  }
  for (
    let inner: Element | null = figure ?? null;
    inner && inner !== document.body;
    inner = inner.parentElement
  ) {
    for (const other of inner.parentElement?.children ?? [])
      if (other !== inner && !other.matches("h1"))
        silenced.push(Object.assign(other as HTMLElement, { inert: true }));
  }
  fit();
  // A phone may refuse, and the figure then fills the window.
  if (figure && !document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  const last = figure ?? before;
  void last?.updateComplete.then(() =>
    last
      .querySelector<HTMLElement>(
        figure ? ".controls :is([type=range], select), .toolbar button" : ".picture",
      )
      ?.focus(),
  );
}

function fit(): void {
  if (!shown) return;
  const bars = [...shown.querySelectorAll<HTMLElement>(".toolbar, .menus")].reduce(
    (sum, bar) => sum + bar.offsetHeight,
    40,
  );
  const height = Math.max(shown.player?.description.about.heights[0] ?? 0, 360) + bars;
  shown.enlarge(Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / height)));
}

function neighbour<T>(items: T[], item: unknown, step: number): T | undefined {
  return items.at((items.indexOf(item as T) + step) % items.length);
}

function answer(event: KeyboardEvent, figure: FigureElement): boolean {
  const { player } = figure;
  const { key, target } = event;
  const controls = [
    ...figure.querySelectorAll<HTMLElement>(
      ".controls > .control :is([type=range], select, [role=switch]):enabled",
    ),
  ];
  const step = ["ArrowUp", "PageUp", "ArrowLeft"].includes(key) ? -1 : 1;
  if (key === "Escape") present(undefined);
  else if (/^Page/.test(key))
    present(neighbour([...document.querySelectorAll<FigureElement>("main snn-figure")], figure, step));
  else if (event.defaultPrevented || (target as Element).matches(".value")) return false;
  else if (/^Arrow(Up|Down)/.test(key)) neighbour(controls, target, step)?.focus();
  else if (/^Arrow/.test(key) && target instanceof HTMLSelectElement) {
    target.selectedIndex = (target.selectedIndex + step + target.length) % target.length;
    target.dispatchEvent(new Event("change"));
  } else if (/^Arrow/.test(key) && (target as Element).matches("[role=switch]"))
    (target as HTMLElement).click();
  else if (key === " " && !(target as Element).matches("button, summary")) player?.play(!player.isPlaying);
  else if (key === "r" && !player?.isTask) player?.restart();
  else if (key === "p") player?.pin(!player.isPinned);
  else return false;
  return true;
}

addEventListener("resize", fit);
document.addEventListener(
  "fullscreenchange",
  () => !document.fullscreenElement && shown && present(undefined),
);
document.addEventListener("keydown", (event) => {
  const isPlain =
    !event.ctrlKey && !event.metaKey && !event.altKey && !document.querySelector("dialog[open]");
  if (shown && isPlain && answer(event, shown)) event.preventDefault();
});
