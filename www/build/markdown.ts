// Markdown with maths, coloured quantities, figures and exercises. docs/lessons.md has the syntax.

import katexPlugin from "@vscode/markdown-it-katex";
import markdownIt from "markdown-it";
import { exerciseHtml } from "./exercise.ts";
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
  throwOnError: true,
};
markdown.use(katexPlugin.default as never, mathsOptions);

const rules = markdown.renderer.rules;

// On a narrow screen an equation may scroll, and a keyboard must be able to do that too.
const equation = rules.math_block;
rules.math_block = (...given) =>
  equation?.(...given).replace('class="katex-display"', '$& tabindex="0"') ?? "";

markdown.core.ruler.push("inks", ({ tokens }) => {
  for (const inline of tokens.map((token) => token.children ?? [])) {
    inline.forEach((token, index) => {
      const ink = String(token.attrGet("href")).match(/^ink:(.*)/)?.[1];
      if (ink === undefined) return;
      if (!INKS.includes(ink)) throw new Error(`there is no ink “${ink}”; there are ${INKS.join(", ")}`);
      const close = inline.slice(index).find((one) => one.type === "link_close");
      for (const end of [token, close]) if (end) end.tag = "span";
      token.attrs = [["class", `ink-${ink}`]];
    });
  }
});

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

rules.fence = (tokens, index) => {
  const { info = "", content = "" } = tokens[index] ?? {};
  const [kind, name = ""] = info.trim().split(/\s+/);
  if (kind === "figure")
    return `<figure>${figureTag(name)}<figcaption>${inline(content)}</figcaption></figure>`;
  if (kind === "predict" || kind === "exercise") return exerciseHtml(kind, content, inline, escapeHtml);
  throw new Error(`a block must be a figure, a predict or an exercise, not “${info}”`);
};

/** Renders block by block, so that a mistake is reported with its line. */
export function render(text: string, file: string, firstLine: number): string {
  const tokens = markdown.parse(text, {});
  let html = "";
  let start = 0;
  tokens.forEach((token, index) => {
    if (token.level > 0 || token.nesting > 0) return;
    try {
      html += markdown.renderer.render(tokens.slice(start, index + 1), markdown.options, {});
    } catch (error) {
      const line = firstLine + (tokens[start]?.map?.[0] ?? 0);
      throw new Error(`${file}:${line}: ${(error as Error).message}`);
    }
    start = index + 1;
  });
  return html;
}
