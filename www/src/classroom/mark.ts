// <snn-mark>: a teacher drops the students' files, and gets their marks.

import { html, nothing, type TemplateResult } from "lit";
import { type Answers, type Assignment, type Cell, Classroom, type Row } from "../../pkg/snn_wasm.js";
import { chooseFiles, csvFile, fileName, onDrop, saveAs } from "../files.ts";
import { FRONT_PAGE } from "../site.ts";
import { typed, View } from "../view.ts";
import { messageOf, ready } from "../wasm.ts";
import { readFile, stored } from "./keeper.ts";

const MOST_FILES = 2000;

class MarkElement extends View {
  private readonly dropped = new Map<string, Assignment>();
  private chosen = "";
  /** By name and contents, so that dropping a file again does not make it a duplicate. */
  private readonly files = new Map<string, [string, Answers]>();
  private readonly refused = new Set<string>();

  override connectedCallback(): void {
    super.connectedCallback();
    onDrop((files) => this.attempt(() => this.take(files)));
  }

  private async take(files: File[]): Promise<void> {
    if (this.files.size + files.length > MOST_FILES) throw new Error(`It takes up to ${MOST_FILES} files.`);
    await ready;
    for (const file of files) {
      try {
        const read = await readFile(file);
        if ("student" in read) this.files.set(JSON.stringify([file.name, read]), [file.name, read]);
        else this.dropped.set(`the file ${file.name}`, read);
      } catch (error) {
        this.refused.add(messageOf(error));
      }
    }
  }

  /** The teacher's different copies that these files answer, by where they are from. Never a student's, which could have been edited. */
  private editions(): [string, Assignment][] {
    const kept = stored<Assignment>("assignment:").map(([, one], at): [string, Assignment] => [
      `“${one.title}” in this browser, copy ${at + 1}`,
      one,
    ]);
    const isAnswered = ({ id }: Assignment): boolean =>
      [...this.files.values()].some(([, one]) => one.assignment.id === id);
    const all = [...kept.filter(([, one]) => isAnswered(one)), ...this.dropped];
    return [...new Map(all.map((edition) => [JSON.stringify(edition[1]), edition])).values()];
  }

  protected override render(): TemplateResult {
    const editions = this.editions();
    // With several, only the teacher knows which counts.
    const [source, assignment] =
      editions.find(([name]) => editions.length === 1 || name === this.chosen) ?? [];
    const choose = (event: Event): void => {
      this.chosen = typed(event);
      this.requestUpdate();
    };
    const menu = html`<div class="fields"><label>Your copies of the assignment differ. Mark with<select @change=${choose}>
      <option>Choose…</option>${editions.map(([name]) => html`<option .selected=${name === source}>${name}</option>`)}
    </select></label></div>`;
    const clear = (): void => {
      this.dropped.clear();
      this.files.clear();
      this.refused.clear();
    };
    const need =
      this.files.size > 0 && editions.length === 0 ? "Now add your own file of the assignment." : "";
    return html`${this.noticeBar()}
      <div class="fields">${this.button("Open files", async () => this.take(await chooseFiles()), "primary")} ${this.button("Start over", clear)}</div>
      <p role="status">Files of answers: ${this.files.size}. Not read: ${this.refused.size}. ${need}</p>
      ${this.refused.size > 0 ? html`<ul class="complaint">${[...this.refused].map((problem) => html`<li>${problem}</li>`)}</ul>` : nothing}
      ${editions.length > 1 ? menu : source ? html`<p>Marked with ${source}.</p>` : nothing}
      ${assignment ? this.marks(assignment) : nothing}`;
  }

  private marks(assignment: Assignment): TemplateResult {
    try {
      Classroom.link(assignment);
    } catch (error) {
      return html`<p class="complaint">Your copy of the assignment is unfinished. ${messageOf(error)}.</p>`;
    }
    const [{ rows, possible }, csv] = Classroom.mark(assignment, [...this.files.values()], FRONT_PAGE);
    const cell = ({ given, expected, verdict }: Cell, index: number): unknown => {
      if (verdict === "given" && assignment.questions[index]?.task.type !== "text")
        return html`<a href="${FRONT_PAGE}embed/#${given}" target="_blank">open</a>`;
      if (verdict === "given")
        return html`<details><summary>read</summary><span class="prose">${given}</span></details>`;
      const brief = given.slice(0, 60);
      return {
        right: `✓ ${brief}`,
        wrong: `✗ ${brief}, not ${expected}`,
        blank: "–",
        unreadable: `unreadable: ${brief}`,
      }[verdict];
    };
    const row = ({ student, file, marks, flags, cells }: Row): TemplateResult =>
      html`<tr><th scope="row" title=${file}>${student}</th><td>${marks ?? "–"}</td><td class="complaint">${flags.join("; ")}</td>
        ${cells.map((one, index) => html`<td>${cell(one, index)}</td>`)}</tr>`;
    return html`<h2>${assignment.title}</h2>
      ${this.button("Save the marks as CSV", () => saveAs(`${fileName(assignment.title)}-marks.csv`, csvFile(csv)))}
      <div class="scrolls" tabindex="0" role="region" aria-label="Marks"><table>
        <thead><tr><th>Student</th><th>Marks, of ${possible}</th><th>Flags</th>${assignment.questions.map((_, index) => html`<th>Question ${index + 1}</th>`)}</tr></thead>
        <tbody>${rows.map(row)}</tbody>
      </table></div>`;
  }
}

customElements.define("snn-mark", MarkElement);
