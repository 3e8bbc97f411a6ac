// Mouse, touch and keyboard on the stage.

import type { Command, TouchPhase } from "../../pkg/snn_wasm.js";
import type { Workbench } from "./element.ts";

const STRIDE = 12;
const COMMANDS: Record<string, Command> = {
  ArrowLeft: { nudge: [-STRIDE, 0] },
  ArrowRight: { nudge: [STRIDE, 0] },
  ArrowUp: { nudge: [0, -STRIDE] },
  ArrowDown: { nudge: [0, STRIDE] },
  Delete: "delete",
  Backspace: "delete",
  Escape: { select: { item: undefined, extends: false } },
  "+": { zoom: [1.25, undefined] },
  "=": { zoom: [1.25, undefined] },
  "-": { zoom: [0.8, undefined] },
};
const SHORTCUTS: Record<string, Command> = { z: "undo", y: "redo", d: "duplicate", a: "select_all" };

export function listenToPointer(surface: HTMLElement, bench: Workbench): void {
  const { desk, viewer } = bench;
  const fingers = new Map<number, [number, number]>();
  const place = (event: MouseEvent): [number, number] => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const send = (phase: TouchPhase, event: PointerEvent): void => {
    const touch = { phase, at: place(event), tool: bench.tool, extends: event.shiftKey };
    bench.attempt(() => viewer.fire(desk.work(() => desk.editor.touch(touch))));
  };
  const span = (): number => {
    const [[ax, ay] = [0, 0], [bx, by] = [0, 0]] = fingers.values();
    return Math.max(Math.hypot(ax - bx, ay - by), 1);
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // What has been typed takes effect now, while its owner is still selected.
    surface.focus({ preventScroll: true });
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, place(event));
    send(fingers.size === 1 ? "press" : "cancel", event);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = span();
    fingers.set(event.pointerId, place(event));
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) desk.apply({ zoom: [span() / before, other] });
    else send("drag", event);
  });
  for (const [type, phase] of [
    ["pointerup", "release"],
    ["pointercancel", "cancel"],
  ] as const) {
    surface.addEventListener(type, (event) => fingers.delete(event.pointerId) && send(phase, event));
  }
  const zoom = (event: WheelEvent): void => {
    if (place(event)[1] > desk.editor.stageHeight()) return;
    event.preventDefault();
    desk.apply({
      zoom: [Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 200, 0.2)), place(event)],
    });
  };
  surface.addEventListener("wheel", zoom, { passive: false });
}

export function listenToKeys(surface: HTMLElement, bench: Workbench): void {
  const { desk, viewer } = bench;
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isShortcut = event.ctrlKey || event.metaKey;
    // A text box has its own keys, and a menu its own letters.
    if (
      event.altKey ||
      (target as Element).matches(`textarea, input:not([type])${isShortcut ? "" : ", select"}`)
    )
      return;
    const isOnStage = target === surface;
    const shots = !isShortcut && (isOnStage || key !== "Enter") ? desk.editor.shots(key) : [];
    const isForScene = isOnStage || key === "Delete";
    const shortcut = event.shiftKey && key.toLowerCase() === "z" ? "redo" : SHORTCUTS[key.toLowerCase()];
    const command = isShortcut ? shortcut : isForScene ? COMMANDS[key] : undefined;
    if (shots.length > 0) viewer.fire(shots);
    else if (command) bench.apply(command);
    else if (isOnStage && key === " ") viewer.play(!viewer.isPlaying);
    else return;
    event.preventDefault();
  });
}
