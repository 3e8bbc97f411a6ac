// Runs and draws figures off the main thread.

import greek from "@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url";
import latin from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { expose, transfer } from "comlink";
import init, {
  FigureSession,
  Figures,
  type Frame,
  type Listing,
  type Order,
  type Request,
  SandboxRun,
  type View,
} from "../pkg/snn_wasm.js";

export interface Reply {
  image: ImageBitmap;
  frame: Frame;
}

/** Which figure a call is for, and where to start it if it is not running yet. */
export interface Ticket {
  id: number;
  figure: string;
  time: number | undefined;
}

let sandbox: SandboxRun | undefined;
const sessions = new Map<number, FigureSession>();

function running(id: number): FigureSession {
  const session = sessions.get(id);
  if (!session) throw new Error("The figure is not running.");
  return session;
}

/** A worker does not see the page's fonts. If these fail, text falls back to the system's. */
async function loadFonts(): Promise<void> {
  const { fonts } = self as unknown as { fonts: Set<FontFace> };
  const load = async (address: string, unicodeRange: string): Promise<void> => {
    fonts.add(
      await new FontFace("Inter Variable", `url("${address}")`, { weight: "100 900", unicodeRange }).load(),
    );
  };
  await Promise.allSettled([load(latin, "U+0-36F,U+2000-22FF"), load(greek, "U+370-3FF")]);
}

async function take(id: number, files: File[], button?: string): Promise<void> {
  const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  running(id).take(
    files.map((file) => file.name),
    contents,
    button,
  );
}

const moved = (bytes: Uint8Array): Uint8Array<ArrayBuffer> =>
  transfer(bytes as Uint8Array<ArrayBuffer>, [bytes.buffer]);

const host = {
  async load(module: WebAssembly.Module): Promise<void> {
    await Promise.all([init({ module_or_path: module }), loadFonts()]);
  },

  frame({ id, figure, time }: Ticket, request: Request, budget: number, isDark: boolean): Reply {
    if (!sessions.has(id)) sessions.set(id, new FigureSession(figure, request.setup, time));
    const reply = running(id).frame(request, budget, isDark);
    return transfer(reply, [reply.image]);
  },

  open: (id: number, button: string, files: File[]): Promise<void> => take(id, files, button),

  choose: (id: number, label: string, option: number): void => running(id).choose(label, option),

  supply: (id: number, files: File[]): Promise<void> => take(id, files),

  save: (id: number): Uint8Array<ArrayBuffer> => moved(running(id).save()),

  sound: (id: number, label: string): ReturnType<FigureSession["sound"]> => running(id).sound(label),

  hear: (id: number, samples: Float32Array, rate: number): void => running(id).hear(samples, rate),

  errand(id: number): Uint8Array<ArrayBuffer> | undefined {
    const errand = running(id).errand();
    return errand && moved(errand);
  },

  work: (errand: Uint8Array): Uint8Array<ArrayBuffer> => moved(Figures.work(errand)),

  accept: (id: number, result: Uint8Array): void => running(id).accept(result),

  csv: (id: number): string => running(id).csv(),

  listings: (id: number): Listing[] => running(id).listings(),

  svg: (id: number, isDark: boolean): string => running(id).svg(isDark),

  sandboxLink: (id: number): string => running(id).sandboxLink(),

  sandboxFrame(order: Order, budget: number, isDark: boolean): ReturnType<SandboxRun["frame"]> {
    sandbox ??= new SandboxRun();
    const reply = sandbox.frame(order, budget, isDark);
    return transfer(reply, [reply.image]);
  },

  sandboxCsv: (view: View): string => sandbox?.csv(view) ?? "",

  sandboxListings: (view: View): Listing[] => sandbox?.listings(view) ?? [],

  close(id: number): void {
    sessions.get(id)?.free();
    sessions.delete(id);
  },
};

export type Host = typeof host;

expose(host);
