// An element whose one open document is stored on every change, beside the others of its kind.

import { type Answers, type Assignment, type ClassDocument, Classroom } from "../../pkg/snn_wasm.js";
import { onDrop } from "../files.ts";
import * as storage from "../storage.ts";
import { View } from "../view.ts";
import { ready } from "../wasm.ts";

export async function readFile(file: File): Promise<ClassDocument> {
  Classroom.checkSize(file.name, file.size);
  return Classroom.read(file.name, await file.text());
}

/** Each stored document of a kind with its key. */
export function stored<T extends Assignment | Answers>(kind: "assignment:" | "answers:"): [string, T][] {
  const isWhole = (one?: Partial<Answers & Assignment>): boolean =>
    one?.version === 1 && Array.isArray((one.assignment ?? one).questions);
  return storage
    .keys(kind)
    .sort()
    .flatMap((key) => (isWhole(storage.read(key)) ? [[key, storage.read(key)] as [string, T]] : []));
}

export abstract class Keeper<T extends Assignment | Answers> extends View {
  protected open: T | undefined;
  protected key = "";
  protected isReady = false;
  /** How often another tab has changed the open document. */
  protected outsideChanges = 0;
  /** Documents that storage has refused, and that the reader has not saved since. */
  private readonly unsaved = new Map<string, T>();
  protected abstract readonly kind: "assignment:" | "answers:";

  protected abstract start(): unknown;
  protected abstract take(files: File[]): Promise<void>;

  override connectedCallback(): void {
    super.connectedCallback();
    this.attempt(async () => {
      await ready;
      this.isReady = true;
      await this.start();
    });
    onDrop((files) => this.attempt(() => this.take(files)));
    addEventListener("beforeunload", (event) => this.unsaved.size > 0 && event.preventDefault());
    // Another tab's change arrives before the reader can make one here, so neither undoes the other.
    addEventListener("storage", ({ key }) => {
      if (key === storage.PREFIX + this.key) {
        this.open = storage.read(this.key) ?? this.open;
        this.outsideChanges++;
      }
      this.requestUpdate();
    });
  }

  protected get all(): [string, T][] {
    return [...new Map([...stored<T>(this.kind), ...this.unsaved])];
  }

  /** Opens the record that equals `document`, or else makes a new one. */
  protected adopt(document: T): void {
    const same = this.all.find(([, other]) => JSON.stringify(other) === JSON.stringify(document));
    this.show(same?.[0] ?? this.kind + storage.newId(), document);
  }

  protected show(key: string, document: T | undefined): void {
    [this.key, this.open] = [key, document];
    storage.attempt(() => sessionStorage.setItem(storage.PREFIX + this.kind, key));
    this.requestUpdate();
  }

  /** Opens what this tab had open before a reload. */
  protected resume(): void {
    const key = storage.attempt(() => sessionStorage.getItem(storage.PREFIX + this.kind));
    [this.key, this.open] = this.all.find(([other]) => other === key) ?? ["", undefined];
  }

  protected change(edit: (document: T) => void): void {
    if (!this.open) return;
    edit(this.open);
    if (storage.write(this.key, this.open)) this.markSaved();
    else if (!this.unsaved.has(this.key)) {
      this.unsaved.set(this.key, this.open);
      this.tell(storage.NOT_KEPT);
    }
    this.requestUpdate();
  }

  protected markSaved(): void {
    this.unsaved.delete(this.key);
  }
}
