// Mistakes in a lesson, with their place.

import { LineCounter, parseDocument } from "yaml";

/** Reads named fields. An error begins with `prefix` and the line, counted from `firstLine`. */
export function readYaml<T>(source: string, prefix: string, firstLine: number): T {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const line = firstLine + lineCounter.linePos(error.pos[0]).line - 1;
    throw new Error(
      `${prefix}${line}: ${error.message}. Text that holds a colon and a space needs quotation marks.`,
    );
  }
  const fields = document.toJS();
  return fields && typeof fields === "object" ? fields : ({} as T);
}
