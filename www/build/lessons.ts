// Reads the lessons. `lessons/2-networks/1-spike-propagation.md` is the first lesson of the second
// chapter, "Networks", and is served as `lessons/spike-propagation/`. `pages/NAME.md` is served as `NAME/`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { render } from "./markdown.ts";

export interface Article {
  slug: string;
  title: string;
  summary: string;
  html: string;
}

export interface Lesson extends Article {
  chapter: string;
  /** What the reader should know already. */
  before: string;
  minutes: number;
}

function numbered(folder: string): { path: string; name: string }[] {
  const entries = readdirSync(folder).filter((entry) => /^\d+-/.test(entry));
  entries.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  return entries.map((entry) => ({ path: join(folder, entry), name: entry.replace(/^\d+-|\.md$/g, "") }));
}

function read<T extends Article>(file: string, slug: string, fields: string[]): T {
  const [, head = "", body = ""] =
    readFileSync(file, "utf8").match(/^\ufeff?---\r?\n(.*?)\n---\r?\n(.*)$/s) ?? [];
  const facts = parse(head) ?? {};
  const missing = ["title", "summary", ...fields].find((field) => !facts[field]);
  if (missing) throw new Error(`${file}:1: the front matter needs “${missing}”`);
  return { ...facts, slug, html: render(body, file, head.split("\n").length + 3) };
}

export function readLessons(folder: string): Lesson[] {
  return numbered(folder).flatMap((chapter) =>
    numbered(chapter.path).map(({ path, name }) => ({
      ...read<Lesson>(path, name, ["before", "minutes"]),
      chapter: chapter.name,
    })),
  );
}

export function readArticles(folder: string): Article[] {
  return readdirSync(folder).map((file) => read(join(folder, file), file.replace(/\.md$/, ""), []));
}
