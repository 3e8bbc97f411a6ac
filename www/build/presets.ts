// The sandbox's examples: every scene in `public/presets`, the smallest first.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SandboxEditor } from "../pkg/snn_wasm.js";
import "./rust.ts";

/** Each one's name and title. A scene that the sandbox would refuse fails the build. */
export function readPresets(folder: string): [string, string][] {
  const presets = readdirSync(folder).map((file) => {
    const { title, size } = new SandboxEditor(readFileSync(join(folder, file), "utf8"), 800, 600).overview();
    return { name: file.replace(/\.json$/, ""), title, neurons: size.neurons };
  });
  return presets.sort((a, b) => a.neurons - b.neurons).map(({ name, title }) => [name, title]);
}
