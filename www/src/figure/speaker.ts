// Plays a figure's sound, one at a time, and only after a click.

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

export async function play(
  sound: Promise<{ samples: Float32Array<ArrayBuffer>; rate: number }>,
): Promise<void> {
  // Safari starts a context only during the click itself, so this comes before any waiting.
  context ??= new AudioContext();
  void context.resume();
  const { samples, rate } = await sound;
  playing?.stop();
  const buffer = new AudioBuffer({ length: Math.max(samples.length, 1), sampleRate: rate });
  buffer.copyToChannel(samples, 0);
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
