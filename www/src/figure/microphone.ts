// Streams the microphone to a figure's worker. The sound goes nowhere else.

import worklet from "./microphone.worklet.ts?worker&url";
import type { Player } from "./player.ts";

const PROBLEMS: Record<string, string> = {
  NotAllowedError:
    "The microphone was refused. Allow it for this page in the browser’s settings, or add WAV files.",
  NotFoundError: "No microphone was found. Connect one, or add WAV files.",
  NotReadableError: "The microphone could not be started. Another program may be using it.",
};

/** How to stop listening, for each figure that is. */
const listening = new WeakMap<Player, () => void>();

export const isListening = (player: Player): boolean => listening.has(player);

export async function toggleMicrophone(player: Player, report: (error: unknown) => void): Promise<void> {
  if (isListening(player)) return listening.get(player)?.();
  if (!navigator.mediaDevices)
    throw new Error("Browsers allow the microphone only on https pages and on localhost.");
  const context = new AudioContext();
  let stream: MediaStream | undefined;
  const stop = (): void => {
    for (const track of stream?.getTracks() ?? []) track.stop();
    if (listening.get(player) === stop) listening.delete(player);
    if (context.state !== "closed") void context.close();
    player.invalidate();
  };
  listening.set(player, stop);
  try {
    // These would reshape a word according to what came before it.
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    stream = await navigator.mediaDevices.getUserMedia({ audio });
    if (listening.get(player) !== stop) return stop();
    stream.getTracks()[0]?.addEventListener("ended", stop);
    await context.audioWorklet.addModule(worklet);
    const tap = new AudioWorkletNode(context, "microphone", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) =>
      player
        .call((host) => host.hear(player.id, data, context.sampleRate))
        .then(() => player.invalidate(), report);
    context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
    await player.press();
  } catch (error) {
    stop();
    throw new Error(PROBLEMS[(error as Error).name] ?? `The microphone failed: ${(error as Error).message}`);
  }
}
