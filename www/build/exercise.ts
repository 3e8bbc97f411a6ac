// Turns an exercise's or a prediction's YAML into its element.

import type { Value } from "../pkg/snn_wasm.js";
import type { AnswerKey } from "../src/exercise.ts";
import { Figures } from "./rust.ts";

export interface Exercise {
  question: string;
  explain: string;
  choices?: (string | number)[];
  /** One of the choices, or a number. */
  answer: string | number;
  tolerance?: number;
  unit?: string;
  show?: { figure: string; set: Record<string, Value>; pin?: boolean };
}

const FIELDS = ["question", "explain", "choices", "answer", "tolerance", "unit", "show"];

function answerKey({ choices, answer, tolerance, unit, show }: Exercise): AnswerKey {
  const key = { answer: choices ? choices.indexOf(answer) : Number(answer), tolerance, unit };
  if (choices && key.answer < 0) throw new Error(`the answer “${answer}” is not among the choices`);
  if (!choices && !Number.isFinite(key.answer + Number(tolerance))) {
    throw new Error("without choices, answer and tolerance must be numbers");
  }
  // Writing a link checks the values against the figure's parameters.
  if (show) Figures.writeLink(show.figure, { seed: 1, values: show.set });
  return { ...key, show: show && { pin: true, ...show } };
}

export function exerciseHtml(
  kind: "predict" | "exercise",
  exercise: Exercise,
  inline: (text: string) => string,
  escapeHtml: (text: string) => string,
): string {
  const unknown = Object.keys(exercise).find((field) => !FIELDS.includes(field));
  if (unknown) throw new Error(`unknown field “${unknown}”; there are ${FIELDS.join(", ")}`);
  const { question, explain, choices, unit = "", show } = exercise;
  if (!question || !explain) throw new Error("a question and an explanation are needed");

  const buttons = choices?.map((choice) => `<button type="button">${inline(String(choice))}</button>`);
  const form = `<label><input aria-label="Your answer" autocomplete="off"> ${escapeHtml(unit)}</label><button>Check</button>`;
  return `<snn-exercise class="${kind}" data-key="${escapeHtml(JSON.stringify(answerKey(exercise)))}">
    <p class="eyebrow">${kind}</p>
    <p>${inline(String(question))}</p>
    ${buttons ? `<div class="choices">${buttons.join("")}</div>` : `<form class="answer">${form}</form>`}
    <div class="feedback">
      <span class="verdict" role="status"></span>
      <button type="button" class="give-up" hidden>Show the answer</button>
    </div>
    <div class="explanation" hidden>
      <p>${inline(String(explain))}</p>
      ${show ? '<button type="button" class="show-me">Show me in the figure</button>' : ""}
    </div>
  </snn-exercise>`;
}
