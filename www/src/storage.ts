// What this browser keeps. Keys begin with the site's path, so two copies on one origin stay apart.

import { FRONT_PAGE } from "./site.ts";

export const PREFIX: string = `snn-playground:${new URL(FRONT_PAGE).pathname}:`;
export const NOT_KEPT =
  "This browser cannot keep your work: its storage is full or turned off. Save it as a file.";

/** Storage may be denied or full. */
export function attempt<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}

export const read = <T>(key: string): T | undefined =>
  attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? ""));

/** Returns whether it worked. */
export const write = (key: string, value: unknown): boolean =>
  attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)) ?? true) ?? false;

export const remove = (key: string): void => attempt(() => localStorage.removeItem(PREFIX + key));

/** The keys that begin with `kind`. */
export function keys(kind: string): string[] {
  const all = attempt(() => Object.keys(localStorage)) ?? [];
  return all.filter((key) => key.startsWith(PREFIX + kind)).map((key) => key.slice(PREFIX.length));
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
