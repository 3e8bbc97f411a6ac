// The page compiles the module once, and hands it to its workers.

import init from "../pkg/snn_wasm.js";
import address from "../pkg/snn_wasm_bg.wasm?url";

export const compiled: Promise<WebAssembly.Module> = WebAssembly.compileStreaming(fetch(address));

/** Resolves when the page may call into Rust. */
export const ready: Promise<unknown> = init({ module_or_path: compiled });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
