// Mouse, touch and keyboard on a figure's picture, as one stream of gestures.

import type { Phase } from "../../pkg/snn_wasm.js";
import type { Player } from "./player.ts";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function keyHelp(player: Player): string {
  const space = player.description.about.clock ? " Space plays or pauses." : "";
  return `Arrow keys move a pointer, Enter clicks, and Shift with an arrow drags.${space}`;
}

export function listenForGestures(surface: HTMLElement, player: Player): void {
  listenToPointer(surface, player);
  listenToKeys(surface, player);
  surface.addEventListener("blur", () => leave(player));
}

function leave(player: Player): void {
  player.hover = undefined;
  player.invalidate();
}

function listenToPointer(surface: HTMLElement, player: Player): void {
  const send = (phase: Phase, event: PointerEvent): void => {
    const { left, top } = surface.getBoundingClientRect();
    const at: [number, number] = [(event.clientX - left) / player.zoom, (event.clientY - top) / player.zoom];
    if (event.isPrimary) player.point({ phase, at });
  };
  // A finger that lands may be about to scroll, so outside a drag area it presses when it lifts.
  let isTapping = false;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    isTapping = event.pointerType === "touch" && !(event.target as Element).matches(".drag");
    if (isTapping) return;
    surface.setPointerCapture(event.pointerId);
    send("press", event);
  });
  surface.addEventListener("pointermove", (event) => {
    send(surface.hasPointerCapture(event.pointerId) && !isTapping ? "drag" : "hover", event);
  });
  surface.addEventListener("pointerup", (event) => {
    if (isTapping) send("press", event);
    send("release", event);
  });
  // After a quick stroke Chromium would take the next tap as stopping a fling, and drop its click.
  const holdStill = (event: TouchEvent): void => {
    if (event.cancelable && (event.target as Element).matches(".drag")) event.preventDefault();
  };
  surface.addEventListener("touchmove", holdStill, { passive: false });
  surface.addEventListener("pointercancel", () => leave(player));
  // A tap's values stay up until the next tap.
  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") leave(player);
  });
}

function listenToKeys(surface: HTMLElement, player: Player): void {
  let isDragging = false;
  // The pointer starts on the first part that answers it.
  const position = (): [number, number] => {
    const whole = { left: 0, top: 0, right: surface.clientWidth, bottom: surface.clientHeight };
    const { left, top, right, bottom } = player.frame?.grips[0]?.[0] ?? whole;
    return player.hover ?? [(left + right) / 2, (top + bottom) / 2];
  };
  const send = (phase: Phase, at: [number, number] = position()): void => player.point({ phase, at });

  surface.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      if (event.shiftKey && !isDragging) send("press");
      isDragging = event.shiftKey;
      const stride = event.repeat ? 14 : 8;
      const [x, y] = position();
      const within = (value: number, most: number): number => Math.min(Math.max(value, 0), most);
      send(isDragging ? "drag" : "hover", [
        within(x + stride * arrow[0], surface.clientWidth),
        within(y + stride * arrow[1], surface.clientHeight),
      ]);
    } else if (event.key === "Enter") {
      send("press");
      send("release");
    } else if (event.key === " " && player.description.about.clock) {
      player.play(!player.isPlaying);
    } else if (event.key === "Escape") {
      leave(player);
    } else {
      return;
    }
    event.preventDefault();
  });
  surface.addEventListener("keyup", (event) => {
    if (event.key !== "Shift" || !isDragging) return;
    isDragging = false;
    send("release");
  });
}
