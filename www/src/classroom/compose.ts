// <snn-compose>: a teacher writes an assignment.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { type Assignment, Classroom, type Question, type Task } from "../../pkg/snn_wasm.js";
import { chooseFiles, fileName, jsonFile, saveAs } from "../files.ts";
import { FRONT_PAGE } from "../site.ts";
import { typed } from "../view.ts";
import { messageOf } from "../wasm.ts";
import { Keeper, readFile } from "./keeper.ts";
import { prose } from "./prose.ts";
import { taskFields, textField } from "./task-fields.ts";

/** The build writes it: groups of ready questions, and each lesson's figures. */
export interface Bank {
  groups: [string, Omit<Question, "id">[]][];
  figures: [string, string[]][];
}

const BLANKS: [string, Task][] = [
  ["A number", { type: "number", vary: "", formula: "", tolerance: "2%", unit: "" }],
  ["A choice", { type: "choice", choices: ["", ""], answer: 0 }],
  ["Free text", { type: "text" }],
  ["Hand in a figure", { type: "figure", figure: "leaky-neuron" }],
  ["Hand in a scene", { type: "scene" }],
];
/** Mail and chat programs cut longer ones. */
const LONGEST_LINK = 2000;

const randomId = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

class ComposeElement extends Keeper<Assignment> {
  protected readonly kind = "assignment:";
  private bank: Bank = { groups: [], figures: [] };
  private removed: [string, number, Question] | undefined;

  protected async start(): Promise<void> {
    this.resume();
    if (!this.open) this.begin();
    this.bank = await (await fetch(`${FRONT_PAGE}exercises.json`)).json();
  }

  private begin(): void {
    this.adopt({ version: 1, id: randomId(), title: "", feedback: true, questions: [] });
  }

  protected async take(files: File[]): Promise<void> {
    for (const file of files) {
      const read = await readFile(file);
      this.adopt("student" in read ? read.assignment : read);
      this.change(() => {});
    }
  }

  private add(question: Omit<Question, "id"> | undefined): void {
    if (question)
      this.change(({ questions }) => questions.push({ id: randomId(), ...structuredClone(question) }));
  }

  protected override render(): unknown {
    const { open } = this;
    if (!open) return this.noticeBar();
    const choose = (event: Event): void => {
      for (const [key, one] of this.all) if (key === typed(event)) this.show(key, one);
    };
    const pick = (event: Event): void => {
      const [group = 0, index = 0] = typed(event).split(" ").map(Number);
      this.add(this.bank.groups[group]?.[1][index]);
      (event.target as HTMLSelectElement).selectedIndex = 0;
    };
    const group = ([title, questions]: Bank["groups"][number], at: number): TemplateResult =>
      html`<optgroup label=${title}>${questions.map(({ text }, index) => html`<option value="${at} ${index}">${text.replace(/[$*\\]/g, "").slice(0, 90)}</option>`)}</optgroup>`;
    const [key, at = 0, removed] = this.removed ?? [];
    const restore = (): void => {
      if (removed) this.change(({ questions }) => questions.splice(at, 0, removed));
      this.removed = undefined;
    };
    return html`${this.noticeBar()}
      <div class="fields">
        <label>Your assignments<select @change=${choose}>
          ${[...new Map([...this.all, [this.key, open]])].map(([key, one], at) => html`<option value=${key} .selected=${key === this.key}>${one.title || "Untitled"}, copy ${at + 1}</option>`)}
        </select></label>
        ${this.button("New", () => this.begin())} ${this.button("Open a file", async () => this.take(await chooseFiles()))}
      </div>
      <div class="fields">
        ${textField("Title", open.title, (title) => this.change((one) => Object.assign(one, { title })), "wide")}
        <label class="inline"><input type="checkbox" .checked=${open.feedback}
          @change=${() => this.change((one) => Object.assign(one, { feedback: !one.feedback }))} />Students may check their answers</label>
      </div>
      ${repeat(
        open.questions,
        (question) => question.id,
        (question, index) => this.question(question, index),
      )}
      <h2>Add a question</h2>
      <div class="fields">
        <label class="wide">A ready exercise<select @change=${pick}><option>Choose…</option>${this.bank.groups.map(group)}</select></label>
        ${BLANKS.map(([label, task]) => this.button(label, () => this.add({ text: "", explain: "", task })))}
        ${key === this.key ? this.button("Bring back the removed one", restore) : nothing}
      </div>
      <h2>Hand it out</h2>
      ${this.handout(open)}`;
  }

  private question(question: Question, index: number): TemplateResult {
    const edit = (target: object, fields: object): void => this.change(() => Object.assign(target, fields));
    const raise = (): void =>
      this.change(({ questions }) => questions.splice(index - 1, 0, ...questions.splice(index, 1)));
    const remove = (): void => {
      this.removed = [this.key, index, question];
      this.change(({ questions }) => questions.splice(index, 1));
    };
    const isMarked = question.task.type === "number" || question.task.type === "choice";
    return html`<fieldset class="question fields">
      <legend>Question ${index + 1}</legend>
      ${textField("Text", question.text, (text) => edit(question, { text }), "long")}
      ${taskFields(question.task, this.bank, (fields) => edit(question.task, fields))}
      ${isMarked ? textField("Explanation", question.explain, (explain) => edit(question, { explain }), "long") : nothing}
      ${this.preview(question)}
      ${index > 0 ? this.button("Move up", raise) : nothing} ${this.button("Remove", remove)}
    </fieldset>`;
  }

  private preview(question: Question): unknown {
    try {
      const alone = { version: 1, id: 0, title: "-", feedback: true, questions: [question] };
      const [{ text = "", solution = "" } = {}] = Classroom.pose(Classroom.begin(alone, "-"));
      return html`<p class="wide preview">${prose(text)} ${solution ? html`<strong>Answer: ${solution}</strong>` : nothing}</p>`;
    } catch (error) {
      return html`<p class="wide complaint">${messageOf(error).replace(/^Question 1, /, "")}</p>`;
    }
  }

  private handout(assignment: Assignment): TemplateResult {
    try {
      const link = `${FRONT_PAGE}assignment/#${Classroom.link(assignment)}`;
      const save = (): void => {
        saveAs(`${fileName(assignment.title)}.json`, jsonFile(assignment));
        this.markSaved();
      };
      return html`<div class="fields">
        <label class="wide">The students’ link<input readonly .value=${link} @focus=${(event: Event) => (event.target as HTMLInputElement).select()} /></label>
        ${link.length > LONGEST_LINK ? html`<p class="wide">This link is too long for some mail programs. Put it on a course page, or hand out the file.</p>` : nothing}
        ${this.button("Save as a file", save, "primary")} <a href=${link} target="_blank">Try it as a student</a>
      </div>`;
    } catch (error) {
      return html`<p class="complaint">Not yet. ${messageOf(error)}.</p>`;
    }
  }
}

customElements.define("snn-compose", ComposeElement);
