// Makes an exercise or a prediction answer back. The build has written its text.

import { Figures, type Value } from "../pkg/snn_wasm.js";
import { findFigure } from "./figure/element.ts";
import { ready } from "./wasm.ts";

/** What the build writes into `data-key`. */
export interface AnswerKey {
  /** The right choice's index, or the right number. */
  answer: number;
  tolerance?: number;
  unit?: string;
  show?: { figure: string; set: Record<string, Value>; pin: boolean };
}

class ExerciseElement extends HTMLElement {
  private readonly key: AnswerKey = JSON.parse(this.dataset.key ?? "{}");

  connectedCallback(): void {
    this.querySelectorAll<HTMLButtonElement>(".choices button").forEach((button, index) => {
      button.addEventListener("click", () => this.choose(button, index === this.key.answer));
    });
    this.querySelector("form")?.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.checkNumber(this.querySelector("input")?.value ?? "");
    });
    this.querySelector(".give-up")?.addEventListener("click", () => this.say("", true));
    this.querySelector(".show-me")?.addEventListener("click", () => {
      const show = this.key.show;
      if (show) void findFigure(show.figure)?.reveal(show.set, show.pin);
    });
  }

  private choose(button: HTMLButtonElement, isRight: boolean): void {
    button.dataset.verdict = isRight ? "right" : "wrong";
    // A prediction is explained either way: being wrong is its point.
    if (this.classList.contains("predict")) this.say(isRight ? "Right." : "Not so.", true);
    else this.judge(isRight);
  }

  private async checkNumber(text: string): Promise<void> {
    await ready;
    const { answer, tolerance = 0, unit = "" } = this.key;
    const typed = text.trim();
    const value = Figures.parseNumber(unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed);
    if (value === undefined) this.say(`Type a number such as 2.5${unit && `, in ${unit}`}.`, false);
    else this.judge(Math.abs(value - answer) <= tolerance * (1 + 1e-9));
  }

  private judge(isRight: boolean): void {
    this.say(isRight ? "Right." : "Not yet. Try again.", isRight);
    this.querySelector(".give-up")?.toggleAttribute("hidden", isRight);
  }

  private say(verdict: string, explains: boolean): void {
    this.querySelector(".verdict")?.replaceChildren(verdict);
    if (!explains) return;
    this.querySelector(".explanation")?.removeAttribute("hidden");
    this.querySelector(".give-up")?.setAttribute("hidden", "");
  }
}

customElements.define("snn-exercise", ExerciseElement);
