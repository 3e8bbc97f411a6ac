// Passes the microphone's samples to the page, about 20 ms at a time.

declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

const BATCH = 1024;

registerProcessor(
  "microphone",
  class extends AudioWorkletProcessor {
    private samples: number[] = [];

    process(inputs: Float32Array[][]): boolean {
      this.samples.push(...(inputs[0]?.[0] ?? []));
      if (this.samples.length >= BATCH) this.port.postMessage(Float32Array.from(this.samples.splice(0)));
      return true;
    }
  },
);

export {};
