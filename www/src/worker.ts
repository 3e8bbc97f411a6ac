// Runs figures off the main thread.

import { expose, transfer } from "comlink";
import init, { FigureSession, type Frame, type Request } from "../pkg/snn_wasm.js";

export interface Reply {
  picture: Uint8Array;
  frame: Frame;
}

/** Which figure a call is for, and where to start it if it is not running yet. */
export interface Ticket {
  id: number;
  figure: string;
  time: number | undefined;
}

const sessions = new Map<number, FigureSession>();

function running(id: number): FigureSession {
  const session = sessions.get(id);
  if (!session) throw new Error("The figure is not running.");
  return session;
}

const host = {
  async load(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

  frame({ id, figure, time }: Ticket, request: Request, budget: number): Reply {
    if (!sessions.has(id)) sessions.set(id, new FigureSession(figure, request.setup, time));
    const reply = running(id).frame(request, budget);
    return transfer(reply, [reply.picture.buffer as ArrayBuffer]);
  },

  csv: (id: number): string => running(id).csv(),

  svg: (id: number, isDark: boolean): string => running(id).svg(isDark),

  close(id: number): void {
    sessions.get(id)?.free();
    sessions.delete(id);
  },
};

export type Host = typeof host;

expose(host);
