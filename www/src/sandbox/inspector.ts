// The form for what is selected, and what can be done with it.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Entry, Field, Meter } from "../../pkg/snn_wasm.js";
import { wake } from "../figure/speaker.ts";
import { messageOf } from "../wasm.ts";
import type { Workbench } from "./element.ts";

/** What was typed and refused. It stays in its box, with the reason. */
let refused: { path: string; text: string; message: string; scene: string } | undefined;

export function inspector(bench: Workbench): TemplateResult {
  const { outline, fields, notes, size, title } = bench.desk.overview;
  const selected = outline.filter((entry) => entry.is_selected);
  const [first] = selected;
  const count = (value: number): string => Math.round(value).toLocaleString("en");
  const summary = html`${notes.map((note) => html`<p class="told">${note.text}</p>`)}
    <p>Neurons: ${count(size.neurons)}. Synapses: about ${count(size.synapses)}.</p>`;
  return html`<aside class="inspector" aria-label="Inspector">
    <h2>${selected.length > 1 ? `${selected.length} things` : (first?.label ?? title)}</h2>
    ${first ? actions(bench, first, selected.length > 1) : summary}
    ${repeat(
      fields,
      (one) => one.path,
      (one) => field(bench, one),
    )}
  </aside>`;
}

function actions(bench: Workbench, entry: Entry, areSeveral: boolean): TemplateResult {
  const { desk, viewer } = bench;
  const button = (label: string, act: () => void): TemplateResult =>
    html`<button type="button" @click=${act}>${label}</button>`;
  const probe = (attach: Meter, label: string): TemplateResult =>
    button(label, () => bench.apply({ attach }));
  const listen = (): void => {
    wake();
    viewer.listens = !viewer.listens;
    bench.requestUpdate();
  };
  const connect = (event: SubmitEvent): void => {
    event.preventDefault();
    bench.apply({ connect: Number(new FormData(event.target as HTMLFormElement).get("to")) });
    // The form has gone, and the new projection's weight is the next thing to set.
    void bench.updateComplete.then(() => bench.querySelector<HTMLElement>(".inspector button")?.focus());
  };
  const targets = desk.overview.outline.flatMap(({ label, receives }, index) =>
    receives ? [html`<option value=${index}>${label}</option>`] : [],
  );
  const isPopulation = !areSeveral && "population" in entry.item;
  return html`<div class="actions">
      ${button("Duplicate", () => bench.apply("duplicate"))} ${button("Delete", () => bench.apply("delete"))}
      ${isPopulation ? button("Fire", () => viewer.fire(desk.editor.shots("Enter"))) : nothing}
      ${isPopulation ? html`<button type="button" aria-pressed=${viewer.listens} @click=${listen}>Listen</button>` : nothing}
      ${isPopulation && entry.receives ? probe("voltage", "Plot voltage") : nothing}
      ${isPopulation ? probe("rate", "Plot rate") : nothing}
      ${!areSeveral && "projection" in entry.item ? probe("weight", "Plot weights") : nothing}
    </div>
    ${isPopulation && targets.length > 0 ? html`<form @submit=${connect}><button>Connect to</button><select name="to" aria-label="Target">${targets}</select></form>` : nothing}
    ${isPopulation ? html`<p>Mean rate <output aria-live="off">${viewer.report?.rate?.toFixed(1) ?? "–"} Hz</output></p>` : nothing}`;
}

function field(bench: Workbench, { path, label, unit, ink, text, control }: Field): TemplateResult {
  const set =
    (is_sliding: boolean) =>
    (event: Event): void => {
      const input = event.target as HTMLInputElement;
      const typed = input.value;
      try {
        bench.desk.apply({ set: { path, text: typed, is_sliding } });
        refused = undefined;
      } catch (error) {
        // A slider goes back to the value in force, and a box keeps what was typed.
        const isSlider = input.type === "range";
        refused = { path, text: isSlider ? text : typed, message: messageOf(error), scene: bench.desk.text };
        if (isSlider && !is_sliding) input.value = text;
        bench.requestUpdate();
      }
    };
  const refusal = refused?.path === path && refused.scene === bench.desk.text ? refused : undefined;
  const complaint = html`<p class="complaint" role="alert">${refusal?.message}</p>`;
  if (control.type === "choice") {
    const options = control.options.map(
      ([key, name]) => html`<option value=${key} .selected=${live(key === text)}>${name}</option>`,
    );
    return html`<div class="field ${control.heads ? "heads" : ""}">
      <span aria-hidden="true">${label}</span><select aria-label=${label} @change=${set(false)}>${options}</select>${complaint}
    </div>`;
  }
  const shown = refusal?.text ?? text;
  const box = path.endsWith("/text")
    ? html`<textarea aria-label=${label} rows="8" .value=${shown} @input=${set(true)} @change=${set(false)}></textarea>`
    : html`<input aria-label=${label} aria-invalid=${Boolean(refusal)} autocomplete="off" spellcheck="false"
        class=${control.type === "slider" ? "brief" : ""} .value=${shown} @change=${set(false)} />`;
  const slider =
    control.type === "slider" &&
    html`<input type="range" aria-label="${label}, slider"
    style="--tint: var(--${ink}); --share: ${(Number(text) - control.min) / (control.max - control.min)}"
    min=${control.min} max=${control.max} step=${control.step} .value=${text} @input=${set(true)} @change=${set(false)} />`;
  return html`<div class="field">
    <span aria-hidden="true">${label} ${unit ? html`<small>${unit}</small>` : nothing}</span>${box}${slider || nothing}${complaint}
  </div>`;
}
