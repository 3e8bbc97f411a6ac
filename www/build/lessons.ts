// Reads the lessons. `lessons/2-networks/1-spike-propagation.md` is the first lesson of the second
// chapter, "Networks", and is served as `lessons/spike-propagation/`. `pages/NAME.md` is served as `NAME/`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Found, render } from "./markdown.ts";
import { readYaml } from "./mistake.ts";

export interface Article {
  file: string;
  slug: string;
  title: string;
  summary: string;
  html: string;
  found: Found;
  /** For a page with tools: its script and its style sheet. */
  script?: string;
  style?: string;
}

export interface Lesson extends Article {
  chapter: string;
  /** What the reader should know already. */
  before: string;
  minutes: number;
}

function numbered(
  folder: string,
  isWanted: (entry: { name: string; isDirectory(): boolean }) => boolean,
): { path: string; name: string }[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => !entry.name.startsWith(".") && isWanted(entry),
  );
  entries.sort((a, b) => Number.parseInt(a.name, 10) - Number.parseInt(b.name, 10));
  return entries.map((entry) => {
    const [path, name] = [join(folder, entry.name), entry.name.match(/^\d+-([a-z0-9-]+)(\.md)?$/)?.[1]];
    if (!name) throw new Error(`${path}:1: its name must be a number and small words, as in “3-my-lesson”`);
    return { path, name };
  });
}

function read<T extends Article>(file: string, slug: string, fields: string[]): T {
  const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const [, head = "", body = ""] = text.match(/^\ufeff?--- *\n(.*?)\n--- *\n(.*)$/s) ?? [];
  const facts = readYaml<Record<string, unknown>>(head, `${file}:`, 2);
  const missing = ["title", "summary", ...fields].find(
    (field) => !facts[field] || typeof facts[field] === "object",
  );
  if (missing) throw new Error(`${file}:1: the front matter, between two lines of ---, needs “${missing}”`);
  const texts = Object.fromEntries(Object.entries(facts).map(([field, value]) => [field, String(value)]));
  return { ...texts, file, slug, ...render(body, file, head.split("\n").length + 3) } as T;
}

export function readLessons(folder: string): Lesson[] {
  const lessons = numbered(folder, (entry) => entry.isDirectory() || entry.name.endsWith(".md")).flatMap(
    (chapter) => {
      if (chapter.path.endsWith(".md"))
        throw new Error(`${chapter.path}:1: a lesson belongs in a chapter’s folder`);
      return numbered(chapter.path, (entry) => entry.name.endsWith(".md")).map(({ path, name }) => ({
        ...read<Lesson>(path, name, ["before", "minutes"]),
        chapter: chapter.name.replaceAll("-", " "),
      }));
    },
  );
  for (const lesson of lessons) {
    const first = lessons.find((other) => other.slug === lesson.slug);
    if (first !== lesson) throw new Error(`${lesson.file}:1: ${first?.file} has the same name`);
  }
  return lessons;
}

export function readArticles(folder: string): Article[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".md"));
  return files.map((file) => read(join(folder, file), file.replace(/\.md$/, ""), []));
}

/** Refuses a link to a page of the site that does not exist. `pages` holds each by its path. */
export function checkLinks(pages: Map<string, Article | undefined>): void {
  for (const [path, page] of pages) {
    for (const [link, line] of page?.found.links ?? []) {
      const target = new URL(link, `site:/${path}`);
      if (
        target.protocol === "site:" &&
        !/\.\w+$/.test(target.pathname) &&
        !pages.has(target.pathname.slice(1))
      )
        throw new Error(`${page?.file}:${line}: there is no page “${link}”; a page’s address ends with /`);
    }
  }
}
