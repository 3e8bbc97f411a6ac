// What lies over a figure's picture: the areas that take the pointer, and the values under it.

import { html, nothing, type TemplateResult } from "lit";
import type { Reading } from "../../pkg/snn_wasm.js";
import type { Player } from "./player.ts";

export function overlay(player: Player, size: [number, number]): TemplateResult {
  const { frame, hover } = player;
  const grips = frame?.grips.map(([{ left, top, right, bottom }, grip]) => {
    const place = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
    return html`<div class="grip ${grip}" style=${place}></div>`;
  });
  // One template for both cases: a grip that was made anew would lose the finger on it.
  return html`${grips}${hover ? pointer(hover, size, frame?.reading) : nothing}`;
}

function pointer(
  [x, y]: [number, number],
  [width, height]: [number, number],
  reading: Reading | undefined,
): TemplateResult {
  // The values sit on the side that has more room.
  const across = x < width / 2 ? `left: ${x + 14}px` : `right: ${width - x + 14}px`;
  const down = y < height / 2 ? `top: ${y + 14}px` : `bottom: ${height - y + 14}px`;
  return html`
    <div class="key-pointer" style="left: ${x}px; top: ${y}px"></div>
    ${reading ? values(reading, `${across}; ${down}`) : nothing}
  `;
}

function values(reading: Reading, place: string): TemplateResult {
  return html`<dl class="reading" style=${place}>
    ${reading.lines.map(({ name, value, ink }) => html`<div><dt style="color: var(--${ink})">${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
