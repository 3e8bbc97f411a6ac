// A teacher's text. It may hold maths and emphasis, and no HTML, link or image.

import katex from "katex";
import { html, type TemplateResult } from "lit";

function maths(source: string): HTMLElement {
  const span = document.createElement("span");
  katex.render(source, span, { throwOnError: false, strict: false, maxSize: 10 });
  return span;
}

/** As in the lessons, a mark counts only if it hugs what it encloses, so `$5 or $6` and `2 * 3 * 4` stay. */
const MARKED = /(\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)|(?<!\w)\*[^\s*](?:[^*$]*[^\s*])?\*(?!\w))/;

export function prose(text: string): TemplateResult {
  const part = (piece: string, index: number): unknown =>
    index % 2 === 0
      ? piece
      : piece.startsWith("$")
        ? maths(piece.slice(1, -1))
        : html`<em>${piece.slice(1, -1)}</em>`;
  return html`<span class="prose">${text.split(MARKED).map(part)}</span>`;
}
