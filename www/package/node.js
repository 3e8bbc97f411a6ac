// The entry for Node, whose `fetch` cannot read the wasm module from disk.

import { readFile } from "node:fs/promises";
import start from "../pkg/snn_wasm.js";

export * from "../pkg/snn_wasm.js";

/** @type {typeof start} */
export default function init(source) {
  return start(source ?? { module_or_path: readFile(new URL("../pkg/snn_wasm_bg.wasm", import.meta.url)) });
}
