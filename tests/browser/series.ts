// The Mackey-Glass task, made without the library, and sounds to speak to it.

import type { ForecasterOptions } from "../../www/pkg/snn_wasm.js";

/** By Euler's method in small steps, after 500 units of time for settling. */
export function mackeyGlass(samples: number): number[] {
  const [PARTS, DELAY, SETTLING] = [100, 17, 500];
  const path = new Float64Array((DELAY + SETTLING + samples) * PARTS).fill(1.2);
  for (let at = DELAY * PARTS; at + 1 < path.length; at++) {
    const [now = 0, then = 0] = [path[at], path[at - DELAY * PARTS]];
    path[at + 1] = now + ((0.2 * then) / (1 + then ** 10) - 0.1 * now) / PARTS;
  }
  return Array.from({ length: samples }, (_, at) => path[(DELAY + SETTLING + at) * PARTS] ?? 0);
}

/** In the page: trains on all but the last 2,000 samples, and scores those. */
export function forecast([series, options]: readonly [number[], Partial<ForecasterOptions>]): {
  nrmse: number;
  seconds: number;
} {
  const [forecaster, later, start] = [new snn.Forecaster(options), series.slice(-2000), performance.now()];
  forecaster.train(series.slice(0, -2000));
  const seconds = (performance.now() - start) / 1000;
  const [forecasts, truths] = [forecaster.decode(later), later.slice(options.horizon)];
  forecaster.free();
  const mean = truths.reduce((sum, value) => sum + value) / truths.length;
  const squares = (guess: (at: number) => number): number =>
    truths.reduce((sum, value, at) => sum + (value - guess(at)) ** 2, 0);
  return { nrmse: Math.sqrt(squares((at) => forecasts[at] ?? 0) / squares(() => mean)), seconds };
}

/** A 16-bit WAV file of whistles in a quiet room. Each glides between two pitches in Hz, and a pause follows. */
export function whistles(glides: [number, number][], rate = 44_100): Buffer {
  const samples = glides.flatMap(([from, to]) =>
    Array.from({ length: rate }, (_, at) => {
      const time = at / rate - 0.3;
      const tone =
        time > 0 && time < 0.3 ? Math.sin(2 * Math.PI * time * (from + ((to - from) * time) / 0.6)) : 0;
      return 8000 * tone + 20 * Math.sin(at * at);
    }),
  );
  const [header, body] = [
    Buffer.from("RIFF....WAVEfmt ....................data...."),
    Int16Array.from(samples),
  ];
  const fields = {
    4: 36 + body.byteLength,
    16: 16,
    20: 0x1_0001,
    24: rate,
    28: 2 * rate,
    32: 0x10_0002,
    40: body.byteLength,
  };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  return Buffer.concat([header, Buffer.from(body.buffer)]);
}
