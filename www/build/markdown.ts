// Markdown with maths, coloured quantities, figures and exercises. docs/lessons.md has the syntax.

import katexPlugin from "@vscode/markdown-it-katex";
import katex from "katex";
import markdownIt from "markdown-it";
import { workedHtml } from "./bank.ts";
import { type Exercise, exerciseHtml } from "./exercise.ts";
import { readYaml } from "./mistake.ts";
import { figureTag, INKS } from "./rust.ts";

const markdown = markdownIt({ typographer: true });
export const escapeHtml: (text: string) => string = markdown.utils.escapeHtml;

// `\voltage{V}` colours maths as `[voltage](ink:voltage)` colours prose.
const inkMacros = INKS.filter((ink) => ink !== "text").map((ink) => [
  `\\${ink}`,
  `\\htmlClass{ink-${ink}}{#1}`,
]);
const mathsOptions = {
  macros: Object.fromEntries(inkMacros),
  trust: true,
  strict: false,
};
markdown.use(katexPlugin.default as never);

const rules = markdown.renderer.rules;

// The plugin would only log a mistake, and print it into the page.
rules.math_inline = (tokens, index) => katex.renderToString(tokens[index]?.content ?? "", mathsOptions);

// On a narrow screen an equation may scroll, and a keyboard must be able to do that too.
rules.math_block = (tokens, index) => {
  const equation = katex.renderToString(tokens[index]?.content ?? "", { ...mathsOptions, displayMode: true });
  return `<p>${equation.replace('class="katex-display"', '$& tabindex="0"')}</p>`;
};
rules.math_inline_block = rules.math_block;

markdown.core.ruler.push("inks", ({ tokens }) => {
  for (const inline of tokens.map((token) => token.children ?? [])) {
    inline.forEach((token, index) => {
      const ink = String(token.attrGet("href")).match(/^ink:(.*)/)?.[1];
      if (ink === undefined || !INKS.includes(ink)) return;
      const close = inline.slice(index).find((one) => one.type === "link_close");
      for (const end of [token, close]) if (end) end.tag = "span";
      token.attrs = [["class", `ink-${ink}`]];
    });
  }
});

// A wide table scrolls, and the page does not.
rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
rules.table_close = () => "</table></div>";

// A number and its unit stay on one line.
rules.text = (tokens, index) =>
  escapeHtml(tokens[index]?.content ?? "").replace(
    /(\d) (?=(?:ms|mV|nA|pA|nF|nS|µS|MΩ|Hz|kHz|s)(?![a-z]))/g,
    "$1\u00a0",
  );

rules.heading_open = (tokens, index) => {
  const id = tokens[index + 1]?.content
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return `<${tokens[index]?.tag} id="${id}">`;
};

export const inline = (text: string): string => markdown.renderInline(text);

/** What a page holds besides its text. */
export interface Found {
  figures: string[];
  exercises: Exercise[];
  /** Each with its line. */
  links: [string, number][];
}

type Token = ReturnType<typeof markdown.parse>[number];

function fence(
  { info, content }: Token,
  place: string,
  line: number,
  found: Found,
  onPage: string[],
): string {
  const [kind, name = ""] = info.trim().split(/\s+/);
  if (kind === "figure") {
    if (found.figures.includes(name)) throw new Error(`“${name}” is on this page already`);
    found.figures.push(name);
    return `<figure>${figureTag(name)}<figcaption>${inline(content)}</figcaption></figure>`;
  }
  if (kind === "predict" || kind === "exercise") {
    const exercise = readYaml<Exercise>(content, place, line + 1);
    const html = exerciseHtml(kind, exercise, inline, escapeHtml);
    if (exercise.show && !onPage.includes(exercise.show.figure))
      throw new Error(`“${exercise.show.figure}” is not on this page`);
    if (kind === "exercise") found.exercises.push(exercise);
    return html;
  }
  if (kind === "tool" && /^[a-z]+$/.test(name)) return `<snn-${name} class="tool"></snn-${name}>`;
  if (kind === "worked") return workedHtml(content.trim(), inline);
  if (kind === "code") return `<pre tabindex="0"><code>${escapeHtml(content)}</code></pre>`;
  throw new Error(`a block must be a figure, a predict, an exercise or code, not “${info}”`);
}

/** Renders block by block, so that a mistake is reported with its line. */
export function render(text: string, file: string, firstLine: number): { html: string; found: Found } {
  const [tokens, place] = [markdown.parse(text, {}), `${file}:`];
  const onPage = tokens.flatMap(({ info }) => info.match(/^\s*figure\s+(\S+)/)?.[1] ?? []);
  const found: Found = { figures: [], exercises: [], links: [] };
  let html = "";
  let start = 0;
  tokens.forEach((token, index) => {
    if (token.level > 0 || token.nesting > 0) return;
    const [block, line] = [tokens.slice(start, index + 1), firstLine + (tokens[start]?.map?.[0] ?? 0)];
    try {
      const part =
        token.type === "fence"
          ? fence(token, place, line, found, onPage)
          : markdown.renderer.render(block, markdown.options, {});
      for (const [, link = ""] of part.matchAll(/<a href="([^"]*)"/g)) {
        if (link.startsWith("ink:")) throw new Error(`there is no “${link}”; there are ${INKS.join(", ")}`);
        found.links.push([link, line]);
      }
      html += part;
    } catch (error) {
      const { message } = error as Error;
      throw new Error(message.startsWith(place) ? message : `${place}${line}: ${message}`);
    }
    start = index + 1;
  });
  return { html, found };
}
