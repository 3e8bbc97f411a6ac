// The fields that each kind of question has in the editor.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Task } from "../../pkg/snn_wasm.js";
import { typed } from "../view.ts";
import type { Bank } from "./compose.ts";

export function textField(
  label: string,
  value: string,
  set: (text: string) => void,
  size: "" | "wide" | "long" = "",
): TemplateResult {
  const input = (event: Event): void => set(typed(event));
  return html`<label class=${size && "wide"}>${label}${
    size === "long"
      ? html`<textarea rows="3" .value=${live(value)} @input=${input}></textarea>`
      : html`<input autocomplete="off" .value=${live(value)} @input=${input} />`
  }</label>`;
}

export function taskFields(task: Task, bank: Bank, set: (fields: object) => void): unknown {
  if (task.type === "number") {
    return html`${textField("Each student’s numbers, as in “tau: 10 to 40 by 5”. Write [tau] in the text.", task.vary, (vary) => set({ vary }), "long")}
      ${textField("Answer, as a number or a formula", task.formula, (formula) => set({ formula }), "wide")}
      ${textField("Tolerance", task.tolerance, (tolerance) => set({ tolerance }))}
      ${textField("Unit", task.unit, (unit) => set({ unit }))}`;
  }
  if (task.type === "choice") {
    const rewrite = (text: string): void => {
      // The right one follows its text when lines are added or moved.
      const choices = text.split("\n");
      const moved = choices.indexOf(task.choices[task.answer] || "\n");
      set({ choices, answer: moved < 0 ? Math.min(task.answer, choices.length - 1) : moved });
    };
    return html`${textField("Choices, one to a line", task.choices.join("\n"), rewrite, "long")}
      <label class="wide">The right one<select @change=${(event: Event) => set({ answer: (event.target as HTMLSelectElement).selectedIndex })}>
        ${task.choices.map((choice, index) => html`<option .selected=${live(index === task.answer)}>${choice}</option>`)}
      </select></label>`;
  }
  if (task.type !== "figure") return nothing;
  const lesson = ([title, names]: Bank["figures"][number]): TemplateResult =>
    html`<optgroup label=${title}>${names.map((name) => html`<option .selected=${name === task.figure}>${name}</option>`)}</optgroup>`;
  return html`<label class="wide">Figure<select @change=${(event: Event) => set({ figure: typed(event) })}>${bank.figures.map(lesson)}</select></label>`;
}
