// A browser on the built site, the peers, and a way to print what was measured.

import { execFileSync } from "node:child_process";
import { type Browser, chromium, type Page } from "@playwright/test";
import { LAUNCH, openLibrary, ROOT, serveSite, siteAt } from "../tests/browser/site.ts";

const PORT = 4872;
export const SITE = siteAt(PORT);

/** A path on the command line: the folder of a recording that is not shipped. */
export const FOLDER = process.argv.slice(2).find((word) => /[\\/]/.test(word));

export type Task = (browser: Browser) => Promise<void>;

/** Runs the tasks named on the command line, or all of them. */
export async function runTasks(tasks: Record<string, Task>): Promise<void> {
  const given = process.argv.slice(2).filter((word) => word !== FOLDER);
  const names = given.length > 0 ? given : Object.keys(tasks);
  const unknown = names.find((name) => !(name in tasks));
  if (unknown) throw new Error(`There is no “${unknown}”. There are: ${Object.keys(tasks).join(", ")}.`);

  const stopServing = await serveSite(PORT);
  const browser = await chromium.launch(LAUNCH);
  try {
    console.log(`Chromium ${browser.version()}`);
    for (const name of names) await tasks[name]?.(browser);
  } finally {
    await browser.close();
    await stopServing();
  }
}

/** Runs `task` in a page of its own that has loaded the library. */
export async function withLibrary<T>(browser: Browser, task: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  await openLibrary(page, SITE);
  // Until then the browser is busy with opening this page and closing the last.
  await page.waitForTimeout(500);
  const result = await task(page);
  await page.close();
  return result;
}

/** What a script in `tests/peers` prints. */
export function python(
  script: string,
  parameters: (string | number)[] = [],
  input: unknown = null,
  program = "python",
): string {
  const options = { input: JSON.stringify(input), encoding: "utf8", stdio: "pipe" } as const;
  return execFileSync(program, [`${ROOT}tests/peers/${script}`, ...parameters.map(String)], options).trim();
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? Number.NaN;
}

export const median = (values: number[]): number => quantile(values, 0.5);

export const brief = (value: number): string => String(Number(value.toPrecision(3)));

/** Marks a target as met or missed. A miss fails the command, after everything has been printed. */
export function verdict(isMet: boolean, target: string): string {
  if (!isMet) process.exitCode = 1;
  return `${target}: ${isMet ? "met" : "MISSED"}`;
}

/** Prints a Markdown table. */
export function table(title: string, rows: Record<string, string>[]): void {
  const heads = [...new Set(rows.flatMap(Object.keys))];
  const widths = heads.map((head) => Math.max(head.length, ...rows.map((row) => row[head]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join(" | ")} |`;
  const body = rows.map((row) => line(heads.map((head) => row[head] ?? "")));
  console.log(
    ["", title, "", line(heads), line(widths.map((width) => "-".repeat(width))), ...body].join("\n"),
  );
}
