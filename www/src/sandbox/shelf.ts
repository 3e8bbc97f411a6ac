// The scenes that this browser keeps. A tab writes only to a record whose lock it holds, so two
// tabs never overwrite each other.

const PREFIX = "snn-playground:sandbox:";
const CURRENT = "snn-playground:sandbox-open";

/** Version 1 of an autosave. `scene` is the text of a scene's file. */
export interface Kept {
  version: 1;
  title: string;
  /** In ms since 1970. */
  saved: number;
  scene: string;
}

/** Storage may be denied or full. */
function attempt<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}

export function read(id: string): Kept | undefined {
  const kept = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  return kept?.version === 1 && typeof kept.scene === "string" ? kept : undefined;
}

/** Returns whether it worked. */
export function write(id: string, title: string, scene: string): boolean {
  const kept: Kept = { version: 1, title, saved: Date.now(), scene };
  return attempt(() => localStorage.setItem(PREFIX + id, JSON.stringify(kept)) ?? true) ?? false;
}

export const remove = (id: string): void => attempt(() => localStorage.removeItem(PREFIX + id));

/** Each record's id and title, the latest first. */
export function list(): [string, string][] {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const records = keys.map((key) => key.slice(PREFIX.length)).map((id) => ({ id, kept: read(id) }));
  records.sort((a, b) => (b.kept?.saved ?? 0) - (a.kept?.saved ?? 0));
  return records.flatMap(({ id, kept }) => (kept ? [[id, String(kept.title)] as [string, string]] : []));
}

/** The record that this tab had open before a reload. */
export const current = (): string | undefined => attempt(() => sessionStorage.getItem(CURRENT)) ?? undefined;

export const setCurrent = (id: string): void => attempt(() => sessionStorage.setItem(CURRENT, id));

/** Holds a record for as long as this tab lives, unless another tab does or there are no locks. */
export function claim(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): Promise<void> | undefined => {
      resolve(lock !== null);
      return lock ? new Promise(() => {}) : undefined;
    };
    (navigator.locks?.request(PREFIX + id, { ifAvailable: true }, hold) ?? Promise.reject()).catch(() =>
      resolve(false),
    );
  });
}

export function newId(): string {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  void claim(id);
  return id;
}
