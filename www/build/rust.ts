// The build asks the same Rust code as the page about figures and colours.

import { readFileSync } from "node:fs";
import { Figures, initSync } from "../pkg/snn_wasm.js";

initSync({ module: readFileSync(new URL("../pkg/snn_wasm_bg.wasm", import.meta.url)) });

export { Figures };

export const INKS: string[] = Figures.palette(false).map(([ink]) => ink);

function theme(scheme: "light" | "dark", paper: string): string {
  const inks = Figures.palette(scheme === "dark").map(([ink, rgb]) => `--${ink}:rgb(${rgb});`);
  return `{color-scheme:${scheme};--paper:${paper};${inks.join("")}}`;
}

/** A variable and a class for each ink, in both themes. */
export function paletteCss(): string {
  const dark = theme("dark", "#12161f");
  return [
    `:root${theme("light", "#fbfaf7")}`,
    `@media (prefers-color-scheme:dark){:root:not([data-theme=light])${dark}}`,
    `:root[data-theme=dark]${dark}`,
    ...INKS.map((ink) => `.ink-${ink}{color:var(--${ink})}`),
  ].join("");
}

/** The tag of a figure, with the heights that hold its place. Throws if there is no such figure. */
export function figureTag(name: string, attributes = ""): string {
  const [wide, narrow] = Figures.describe(name).about.heights;
  return `<snn-figure name="${name}" style="--wide:${wide}px;--narrow:${narrow}px" ${attributes}></snn-figure>`;
}
