// Plays a figure's sound or a neuron's clicks, and only after the reader has asked.

import type { Sound } from "../../pkg/snn_wasm.js";

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

/** Safari starts a context only during the click itself, so call this before any waiting. */
export function wake(): AudioContext {
  context ??= new AudioContext();
  void context.resume();
  return context;
}

/** A spike as an electrode's loudspeaker gives it, so many seconds from now. */
export function click(delay: number): void {
  if (!context) return;
  const time = context.currentTime + 0.02 + delay;
  const [tone, volume] = [
    new OscillatorNode(context, { frequency: 1400 }),
    new GainNode(context, { gain: 0.3 }),
  ];
  volume.gain.setTargetAtTime(0, time, 0.002);
  tone.connect(volume).connect(context.destination);
  tone.start(time);
  tone.stop(time + 0.015);
}

export async function play(sound: Promise<Sound>): Promise<void> {
  const context = wake();
  const { samples, rate } = await sound;
  playing?.stop();
  const buffer = new AudioBuffer({ length: Math.max(samples.length, 1), sampleRate: rate });
  buffer.getChannelData(0).set(samples);
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
