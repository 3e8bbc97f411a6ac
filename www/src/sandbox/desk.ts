// The scenes that are open in this tab. Opening one never closes another, and every edit is kept.

import { type Command, type Overview, SandboxEditor } from "../../pkg/snn_wasm.js";
import { NOT_KEPT } from "../storage.ts";
import * as shelf from "./shelf.ts";

const EMPTY = '{ "populations": [] }';
const FIRST_PRESET = "feedforward";

interface Sheet {
  editor: SandboxEditor;
  /** Its record, from its first edit on. */
  id: string | undefined;
  /** The record that it is a copy of, while another tab has that. */
  origin?: string;
  text: string;
  isUnsaved: boolean;
}

export interface Onlooker {
  size(): [number, number];
  /** Another scene is on the desk. `isLarge` ones wait to be run. */
  opened(isLarge: boolean): void;
  changed(): void;
  tell(notice: string): void;
}

export class Desk {
  overview: Overview;
  /** The ids and titles of the reader's own scenes. */
  own: [string, string][] = shelf.list();
  private sheet: Sheet;
  private readonly sheets = new Map<string, Sheet>();
  private readonly onlooker: Onlooker;

  constructor(onlooker: Onlooker) {
    this.onlooker = onlooker;
    this.sheet = this.blank(EMPTY);
    this.overview = this.editor.overview();
    addEventListener("storage", () => this.relist());
    addEventListener("beforeunload", (event) => {
      if ([...this.sheets.values()].some((sheet) => sheet.isUnsaved)) event.preventDefault();
    });
  }

  get editor(): SandboxEditor {
    return this.sheet.editor;
  }

  get text(): string {
    return this.sheet.text;
  }

  get id(): string | undefined {
    return this.sheet.id ?? this.sheet.origin;
  }

  /** Opens what the address names, or else this tab's scene, the latest one, or an example. */
  async start(): Promise<void> {
    const resume = (): Promise<void> => {
      const id = [shelf.current(), this.own[0]?.[0]].find((id) => id && shelf.read(id));
      return id ? this.openOwn(id) : this.openPreset(FIRST_PRESET);
    };
    if (!/^#(scene|preset)=/.test(location.hash)) return resume();
    await this.follow().catch(async (error: unknown) => {
      await resume();
      throw error;
    });
  }

  async follow(): Promise<void> {
    const fragment = location.hash.slice(1);
    if (fragment.startsWith("preset=")) await this.openPreset(fragment.slice("preset=".length));
    if (fragment.startsWith("scene=")) this.show(this.blank(SandboxEditor.readLink(fragment)), fragment);
  }

  openEmpty(): void {
    this.show(this.blank(EMPTY));
  }

  async openPreset(name: string): Promise<void> {
    const response = await fetch(`../presets/${name.replace(/[^a-z-]/g, "")}.json`).catch(() => undefined);
    if (!response?.ok) throw new Error("That example could not be loaded.");
    this.show(this.blank(await response.text()), `preset=${name}`);
  }

  async openFile(file: File): Promise<void> {
    SandboxEditor.checkSize(file.size);
    this.show(this.blank(await file.text()));
    this.keep();
  }

  async openOwn(id: string): Promise<void> {
    const known = this.sheets.get(id);
    if (known) return this.show(known);
    const sheet = this.blank(shelf.read(id)?.scene ?? "");
    if (await shelf.claim(id)) this.sheets.set(id, Object.assign(sheet, { id }));
    else sheet.origin = id;
    this.show(sheet);
  }

  async forget(id: string): Promise<void> {
    const isOurs = this.sheets.has(id) || !navigator.locks || (await shelf.claim(id));
    if (!isOurs) throw new Error("That scene is open in another tab.");
    shelf.remove(id);
    this.sheets.delete(id);
    if (this.id === id) this.openEmpty();
    this.relist();
  }

  apply(command: Command): void {
    this.work(() => this.editor.apply(command));
  }

  /** Runs something on the editor, and keeps and shows what it has changed. */
  work<T>(task: () => T): T {
    const result = task();
    this.overview = this.editor.overview();
    const text = this.editor.text();
    if (text !== this.sheet.text) {
      this.sheet.text = text;
      this.keep();
    }
    this.onlooker.changed();
    return result;
  }

  /** The reader has the scene as a file. */
  markSaved(): void {
    this.sheet.isUnsaved = false;
  }

  private blank(text: string): Sheet {
    const editor = new SandboxEditor(text, ...this.onlooker.size());
    return { editor, id: undefined, text: editor.text(), isUnsaved: false };
  }

  /** Until it is edited, the address says what is open. */
  private show(sheet: Sheet, fragment = ""): void {
    if (!this.sheet.id && this.sheet !== sheet) this.editor.free();
    this.sheet = sheet;
    this.editor.resize(...this.onlooker.size());
    this.overview = this.editor.overview();
    this.mark(fragment);
    this.onlooker.opened(this.overview.is_large);
  }

  private mark(fragment: string): void {
    if (this.id) shelf.setCurrent(this.id);
    if (location.hash.slice(1) !== fragment)
      history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname + location.search);
  }

  private keep(): void {
    const { sheet, overview } = this;
    sheet.id ??= shelf.newId();
    this.sheets.set(sheet.id, sheet);
    const wasUnsaved = sheet.isUnsaved;
    sheet.isUnsaved = !shelf.write(sheet.id, overview.title, sheet.text);
    if (sheet.isUnsaved && !wasUnsaved) this.onlooker.tell(NOT_KEPT);
    this.mark("");
    if (this.own[0]?.[0] !== sheet.id || this.own[0][1] !== overview.title) this.relist();
  }

  private relist(): void {
    const stored = shelf.list();
    const unstored = [...this.sheets].filter(([id]) => !stored.some(([other]) => other === id));
    this.own = [
      ...unstored.map(([id, { editor }]): [string, string] => [id, editor.overview().title]),
      ...stored,
    ];
    this.onlooker.changed();
  }
}
