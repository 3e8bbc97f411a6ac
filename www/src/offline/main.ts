// <snn-offline> says what is kept for offline use, and <snn-backup> moves saved work to a file and back.

import { html, type TemplateResult } from "lit";
import "../theme.ts";
import { chooseFiles, jsonFile, onDrop, saveAs } from "../files.ts";
import { FRONT_PAGE } from "../site.ts";
import * as storage from "../storage.ts";
import { View } from "../view.ts";
import { workers } from "./register.ts";

const MNIST = ["first", "rest", "test"].flatMap((piece) =>
  ["images", "labels"].map((part) => `${FRONT_PAGE}mnist/${piece}-${part}.idx`),
);
const KINDS = ["sandbox:", "assignment:", "answers:"];
const MOST_BYTES = 50e6;

class OfflineElement extends View {
  private isKept = false;
  private digits = "are not kept yet";

  override connectedCallback(): void {
    super.connectedCallback();
    this.attempt(async () => {
      if (!workers) return;
      // Another copy's worker may be in charge at first, if that copy lies in a folder above.
      while (!workers.controller?.scriptURL.startsWith(FRONT_PAGE))
        await new Promise((resolve) =>
          workers?.addEventListener("controllerchange", resolve, { once: true }),
        );
      this.isKept = true;
      if ((await (await this.cache()).keys()).length === MNIST.length) this.digits = "are kept too";
    });
  }

  private cache(): Promise<Cache> {
    return caches.open(`mnist-${FRONT_PAGE}`);
  }

  private async keepDigits(): Promise<void> {
    this.digits = "are loading";
    this.requestUpdate();
    this.digits = await (await this.cache()).addAll(MNIST).then(
      () => "are kept too",
      () => "could not be loaded. Check your connection",
    );
  }

  protected override render(): TemplateResult {
    const state = !workers
      ? "This browser cannot keep the site. That needs https or localhost, and storage that is turned on."
      : this.isKept
        ? `The course is ready for offline use. The handwritten digits ${this.digits}.`
        : "The course is being kept…";
    return html`${this.noticeBar()}<p role="status">${state}</p>
      ${this.isKept ? this.button("Keep the digits (12 MB)", () => this.keepDigits()) : ""}`;
  }
}

const work = (): string[] => KINDS.flatMap(storage.keys);

class BackupElement extends View {
  private done = "";

  override connectedCallback(): void {
    super.connectedCallback();
    onDrop((files) => this.attempt(() => this.restore(files)));
  }

  private save(): void {
    const records = Object.fromEntries(work().map((key) => [key, storage.read(key)]));
    saveAs("snn-playground-work.json", jsonFile({ version: 1, records }));
  }

  /** Nothing that is here is replaced: a record that differs is added beside it. */
  private async restore(files: File[]): Promise<void> {
    let added = 0;
    for (const file of files) {
      const text = file.size > MOST_BYTES ? "" : await file.text();
      const { version, records } = storage.attempt(() => JSON.parse(text)) ?? {};
      if (version !== 1 || !records || typeof records !== "object")
        throw new Error(`${file.name}: it is not a whole file of saved work, of version 1 and up to 50 MB.`);
      const present = new Set(work().map((key) => JSON.stringify(storage.read(key))));
      for (const [key, record] of Object.entries(records)) {
        const kind = KINDS.find((kind) => key.startsWith(kind));
        if (!kind || present.has(JSON.stringify(record))) continue;
        if (!storage.write(kind + storage.newId(), record)) throw new Error(storage.NOT_KEPT);
        added++;
      }
    }
    this.done = `Added: ${added}.`;
  }

  protected override render(): TemplateResult {
    const [scenes, assignments, answers] = KINDS.map((kind) => storage.keys(kind).length);
    return html`${this.noticeBar()}
      <p role="status">Scenes: ${scenes}. Assignments that you wrote: ${assignments}. Sets of answers: ${answers}. ${this.done}</p>
      <div class="fields">
        ${this.button("Save all my work", () => this.save(), "primary")}
        ${this.button("Open saved work", async () => this.restore(await chooseFiles()))}
      </div>`;
  }
}

customElements.define("snn-offline", OfflineElement);
customElements.define("snn-backup", BackupElement);
