// What can be added, what is in the scene, and the scenes to open.

import { html, nothing, type TemplateResult } from "lit";
import type { Entry, Part } from "../../pkg/snn_wasm.js";
import type { Workbench } from "./element.ts";

const PARTS: [Part, string][] = [
  ["neuron", "Neuron"],
  ["population", "Population"],
  ["current", "Current source"],
  ["poisson", "Poisson source"],
  ["key", "Key"],
  ["note", "Note"],
];

export function palette(bench: Workbench): TemplateResult {
  return html`<section class="palette" aria-label="Add">
    <h2 class="eyebrow">Add</h2>
    ${PARTS.map(([add, label]) => html`<button type="button" @click=${() => bench.apply({ add })}>${label}</button>`)}
  </section>`;
}

export function shelves(bench: Workbench): TemplateResult {
  const { desk } = bench;
  const entry = ({ item, label, neurons, is_selected }: Entry): TemplateResult =>
    html`<button type="button" aria-pressed=${is_selected}
      @click=${(event: MouseEvent) => bench.apply({ select: { item, extends: event.shiftKey } })}>
      <span>${label}</span> <span class="count">${neurons?.toLocaleString("en")}</span>
    </button>`;
  const opener = (label: string, open: () => unknown, isOpen = false): TemplateResult =>
    html`<button type="button" aria-current=${isOpen} @click=${() => bench.attempt(open)}><span>${label}</span></button>`;
  const own = ([id, title]: [string, string]): TemplateResult => {
    const forget = (): unknown => confirm(`Delete “${title}” for good?`) && desk.forget(id);
    return html`<div class="own">
      ${opener(title, () => desk.openOwn(id), id === desk.id)}
      <button type="button" aria-label="Delete ${title}" @click=${() => bench.attempt(forget)}>×</button>
    </div>`;
  };
  return html`<div class="shelves">
    <section aria-label="Scene"><h2 class="eyebrow">Scene</h2>${desk.overview.outline.map(entry)}</section>
    <section aria-label="Start from">
      <h2 class="eyebrow">Start from</h2>
      ${opener("Nothing", () => desk.openEmpty())}
      ${bench.presets.map(([name, title]) => opener(title, () => desk.openPreset(name), location.hash === `#preset=${name}`))}
    </section>
    ${desk.own.length > 0 ? html`<section aria-label="Your scenes"><h2 class="eyebrow">Your scenes</h2>${desk.own.map(own)}</section>` : nothing}
  </div>`;
}
