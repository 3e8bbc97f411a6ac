// The ready questions that an assignment can take: those of `exercises.yaml`, and the lessons' own.

import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { Classroom, type Question } from "../pkg/snn_wasm.js";
import type { Bank } from "../src/classroom/compose.ts";
import type { Exercise } from "./exercise.ts";
import type { Lesson } from "./lessons.ts";
import { INKS } from "./rust.ts";

type Ready = Omit<Question, "id">;

/** An assignment has neither inks nor links. */
const plain = (text: string | number): string =>
  String(text)
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(new RegExp(`\\\\(${INKS.filter((ink) => ink !== "text").join("|")})(?={)`, "g"), "")
    .trim();

function fromLesson(
  title: string,
  { question, explain, choices, answer, tolerance, unit = "" }: Exercise,
): Ready {
  return {
    text: `${plain(question)} (The lesson *${title}* has the set-up.)`,
    explain: plain(explain),
    task: choices
      ? { type: "choice", choices: choices.map(plain), answer: choices.indexOf(answer) }
      : {
          type: "number",
          vary: "",
          formula: Number(answer)
            .toFixed(12)
            .replace(/\.?0+$/, ""),
          tolerance: String(tolerance),
          unit,
        },
  };
}

/** By week. */
function variedQuestions(): [string, Ready[]][] {
  const weeks: Record<string, Record<"text" | "explain" | "vary" | "formula" | "unit", string>[]> = parse(
    readFileSync(new URL("../exercises.yaml", import.meta.url), "utf8"),
  );
  return Object.entries(weeks).map(([week, questions]) => [
    week,
    questions.map(({ text, explain, vary, formula, unit = "" }) => ({
      text,
      explain,
      task: { type: "number", vary, formula, tolerance: "2%", unit },
    })),
  ]);
}

/** A week's questions with one set of numbers, and their answers. */
export function workedHtml(week: string, inline: (text: string) => string): string {
  const ready = variedQuestions().find(([title]) => title === week)?.[1] ?? [];
  const questions = ready.map((one, id) => ({ ...one, id }));
  const posed = Classroom.pose(
    Classroom.begin({ version: 1, id: 0, title: week, feedback: true, questions }, "example"),
  );
  const unit = (index: number): string =>
    ready[index]?.task.type === "number" ? ready[index].task.unit : "";
  const items = posed.map(
    ({ text, explain, solution }, index) =>
      `<li>${inline(`${text} ${explain} **${`${solution} ${unit(index)}`.trim()}.**`)}</li>`,
  );
  return `<p class="eyebrow">Worked questions</p><ol class="worked">${items.join("")}</ol>`;
}

export function bank(lessons: Lesson[]): Bank {
  const groups: Bank["groups"] = [
    ...variedQuestions().map(([week, questions]): [string, Ready[]] => [
      `${week}, with each student’s own numbers`,
      questions,
    ]),
    ...lessons.map(({ title, found }): [string, Ready[]] => [
      `${title}, the same for all`,
      found.exercises.map((one) => fromLesson(title, one)),
    ]),
  ].filter(([, questions]) => questions.length > 0);
  for (const [title, questions] of groups) {
    try {
      Classroom.link({
        version: 1,
        id: 0,
        title,
        feedback: true,
        questions: questions.map((one, id) => ({ ...one, id })),
      });
    } catch (error) {
      throw new Error(`The exercises of “${title}”: ${(error as Error).message}`);
    }
  }
  return { groups, figures: lessons.map(({ title, found }) => [title, found.figures]) };
}
