// <snn-answer>: a student works on an assignment.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import {
  type Answers,
  type Assignment,
  Classroom,
  type Posed,
  SandboxEditor,
  type Task,
} from "../../pkg/snn_wasm.js";
import { guestFigure } from "../figure/element.ts";
import { chooseFiles, fileName, jsonFile, saveAs } from "../files.ts";
import * as shelf from "../sandbox/shelf.ts";
import { FRONT_PAGE } from "../site.ts";
import { typed } from "../view.ts";
import { Keeper, readFile } from "./keeper.ts";
import { prose } from "./prose.ts";
import { textField } from "./task-fields.ts";

class AnswerElement extends Keeper<Answers> {
  protected readonly kind = "answers:";
  /** It waits for the student's ID. */
  private offered: Assignment | undefined;
  /** What each question's answer was when it was last checked or left. */
  private checked = new Map<number, string>();

  protected start(): void {
    addEventListener("hashchange", () => this.attempt(() => this.follow()));
    this.resume();
    this.follow();
  }

  private follow(): void {
    if (!location.hash.startsWith("#assignment=")) return;
    const linked = Classroom.readLink(location.hash.slice(1));
    if (JSON.stringify(linked) !== JSON.stringify(this.open?.assignment)) this.offer(linked);
  }

  private offer(assignment: Assignment | undefined): void {
    this.offered = assignment;
    this.show("", undefined);
  }

  protected async take(files: File[]): Promise<void> {
    for (const file of files) {
      const read = await readFile(file);
      history.replaceState(null, "", location.pathname);
      if ("student" in read) this.work(read);
      else this.offer(read);
    }
  }

  private work(answers: Answers): void {
    this.checked.clear();
    this.adopt(answers);
    this.change(() => {});
  }

  private begin(assignment: Assignment, student: string): void {
    const [answers, changed] = Classroom.goOn(
      Classroom.begin(assignment, student),
      this.all.map(([, one]) => one),
    );
    this.work(answers);
    if (changed.length > 0)
      this.tell(
        `Since you answered, your teacher has changed question ${changed.join(", ")}. Look over it again.`,
      );
  }

  private give(index: number, given: string): void {
    this.change((answers) => {
      Object.assign(answers.replies[index] ?? {}, { given });
      answers.saved = Date.now();
    });
  }

  protected override render(): unknown {
    if (!this.isReady) return this.noticeBar();
    const { open } = this;
    if (!open) return html`${this.noticeBar()}${this.lobby()}`;
    const posed = Classroom.pose(open);
    const missing = posed.flatMap(({ verdict }, index) =>
      verdict === "blank" || verdict === "unreadable" ? [index + 1] : [],
    );
    const save = (): void => {
      saveAs(`${fileName(`${open.assignment.title} ${open.student}`)}.json`, jsonFile(open));
      this.markSaved();
    };
    return html`${this.noticeBar()}
      <h2>${open.assignment.title}</h2>
      <p>For ${open.student}. ${this.button("Someone else, or another assignment", () => this.offer(open.assignment))}</p>
      ${keyed(
        this.key,
        posed.map((one, index) => this.question(open, one, index)),
      )}
      <p>${missing.length > 0 ? `Still to answer: ${missing.join(", ")}.` : "Every question has an answer."}</p>
      ${this.button("Save my answers as a file", save, "primary")}`;
  }

  private lobby(): TemplateResult {
    const { offered } = this;
    const submit = (event: Event): void => {
      event.preventDefault();
      this.notice = undefined;
      const student = String(new FormData(event.target as HTMLFormElement).get("student"));
      this.attempt(() => offered && this.begin(offered, student));
    };
    const resume = (answers: Answers): void => {
      history.replaceState(null, "", location.pathname);
      this.work(answers);
    };
    const earlier = this.all.map(([, one]) => one).sort((a, b) => b.saved - a.saved);
    const when = ({ saved }: Answers): string => (saved ? new Date(saved).toLocaleString() : "not begun");
    return html`${
      offered
        ? html`<h2>${offered.title}</h2>
          <form class="fields" @submit=${submit}>
            <label>Your student ID<input name="student" autocomplete="off" /></label><button class="primary">Begin</button>
          </form>
          <p>Your ID decides your numbers, so type it exactly.</p>`
        : nothing
    }
      <div class="fields">
        ${this.button("Open an assignment or my answers", async () => this.take(await chooseFiles()))}
        ${earlier.map((one) => this.button(`Go on: ${one.assignment.title}, ${one.student}, ${when(one)}`, () => resume(one)))}
      </div>`;
  }

  private question(answers: Answers, { text, explain, verdict }: Posed, index: number): unknown {
    const [task, given = ""] = [answers.assignment.questions[index]?.task, answers.replies[index]?.given];
    if (!task) return nothing;
    const canCheck = answers.assignment.feedback && (task.type === "number" || task.type === "choice");
    const isChecked = canCheck && this.checked.get(index) === given;
    const unreadable =
      task.type === "number"
        ? `Type a plain number such as 2.5 or 1600${task.unit && `, in ${task.unit}`}.`
        : task.type === "choice"
          ? "The choices have changed. Choose again."
          : "This cannot be handed in. It may be too large.";
    const said = {
      right: "Right.",
      wrong: "Not yet.",
      blank: "Give an answer first.",
      given: "",
      unreadable,
    }[verdict];
    return html`<fieldset class="question fields">
      <legend>Question ${index + 1}</legend>
      <p class="wide asked">${guard([text], () => prose(text))}</p>
      ${this.field(task, given, index, answers.seed)}
      ${canCheck ? this.button("Check", () => this.checked.set(index, given)) : nothing}
      <p class="wide" role="status">${isChecked || verdict === "unreadable" ? said : ""} ${isChecked && verdict === "right" ? prose(explain) : ""}</p>
    </fieldset>`;
  }

  private field(task: Task, given: string, index: number, seed: number): unknown {
    const give = (text: string): void => this.give(index, text);
    if (task.type === "number")
      return textField(`Your answer${task.unit && `, in ${task.unit}`}`, given, give);
    if (task.type === "text") return textField("Your answer", given, give, "long");
    if (task.type === "choice") {
      return task.choices.map(
        (choice) =>
          html`<label class="inline wide"><input type="radio" name="choice-${index}" .checked=${choice === given} @change=${() => give(choice)} />${prose(choice)}</label>`,
      );
    }
    if (task.type === "figure") {
      const fresh = `figure=${task.figure}&seed=${seed}&v=1`;
      const figure = (): unknown => {
        try {
          return guestFigure(given || fresh, "", "seed");
        } catch {
          return guestFigure(fresh, "", "seed");
        }
      };
      return html`<div class="wide" @settings=${(event: CustomEvent<string>) => event.detail.startsWith(`figure=${task.figure}&`) && give(event.detail)}>${guard([this.outsideChanges], () => keyed(this.outsideChanges, figure()))}</div>
        <p class="wide">The figure’s settings are your answer, as you leave them.</p>`;
    }
    const handIn = (text: string | undefined): void => {
      if (text === undefined) return;
      const editor = new SandboxEditor(text, 800, 600);
      give(editor.link());
      editor.free();
    };
    const pick = (event: Event): void => {
      const id = typed(event);
      (event.target as HTMLSelectElement).selectedIndex = 0;
      this.attempt(() => handIn(shelf.read(id)?.scene));
    };
    const fromFile = async (): Promise<void> => {
      const [file] = await chooseFiles();
      SandboxEditor.checkSize(file?.size ?? 0);
      handIn(await file?.text());
    };
    return html`<p class="wide">Build it in <a href="${FRONT_PAGE}sandbox/" target="_blank">the sandbox</a>, and choose it here when it is finished.</p>
      <label>One of your scenes<select @change=${pick}><option>Choose…</option>${shelf.list().map(([id, title]) => html`<option value=${id}>${title}</option>`)}</select></label>
      ${this.button("Or its file", fromFile)}
      ${given ? html`<a href="${FRONT_PAGE}sandbox/#${given}" target="_blank">See the scene that you are handing in</a>` : nothing}`;
  }
}

customElements.define("snn-answer", AnswerElement);
