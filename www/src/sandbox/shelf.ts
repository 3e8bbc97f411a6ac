// The scenes that this browser keeps. A tab writes only to a record whose lock it holds, so two
// tabs never overwrite each other.

import * as storage from "../storage.ts";

const KIND = "sandbox:";
const CURRENT = `${storage.PREFIX}sandbox-open`;

/** Version 1 of an autosave. `scene` is the text of a scene's file. */
export interface Kept {
  version: 1;
  title: string;
  /** In ms since 1970. */
  saved: number;
  scene: string;
}

export function read(id: string): Kept | undefined {
  const kept = storage.read<Kept>(KIND + id);
  return kept?.version === 1 && typeof kept.scene === "string" ? kept : undefined;
}

/** Returns whether it worked. */
export const write = (id: string, title: string, scene: string): boolean =>
  storage.write(KIND + id, { version: 1, title, saved: Date.now(), scene } satisfies Kept);

export const remove = (id: string): void => storage.remove(KIND + id);

/** Each record's id and title, the latest first. */
export function list(): [string, string][] {
  const records = storage
    .keys(KIND)
    .map((key) => key.slice(KIND.length))
    .map((id) => ({ id, kept: read(id) }));
  records.sort((a, b) => (b.kept?.saved ?? 0) - (a.kept?.saved ?? 0));
  return records.flatMap(({ id, kept }) => (kept ? [[id, String(kept.title)] as [string, string]] : []));
}

/** The record that this tab had open before a reload. */
export const current = (): string | undefined =>
  storage.attempt(() => sessionStorage.getItem(CURRENT)) ?? undefined;

export const setCurrent = (id: string): void => storage.attempt(() => sessionStorage.setItem(CURRENT, id));

/** Holds a record for as long as this tab lives, unless another tab does or there are no locks. */
export function claim(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): Promise<void> | undefined => {
      resolve(lock !== null);
      return lock ? new Promise(() => {}) : undefined;
    };
    (
      navigator.locks?.request(storage.PREFIX + KIND + id, { ifAvailable: true }, hold) ?? Promise.reject()
    ).catch(() => resolve(false));
  });
}

export function newId(): string {
  const id = storage.newId();
  void claim(id);
  return id;
}
