// MNIST in a page that has loaded the library, and the ways in which a classifier is scored on it.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { DigitCost, DigitOptions } from "../../www/pkg/snn_wasm.js";
import { ROOT } from "./site.ts";

interface Digits {
  images: Uint8Array;
  labels: Uint8Array;
}

declare global {
  var mnist: { training: Digits; test: Digits };
  /** The percentage of answers that match the test labels. */
  var percentRight: (answers: Uint8Array) => number;
}

export const LESSON = readFileSync(`${ROOT}www/lessons/3-learning/2-reading-digits.md`, "utf8").replace(
  /\s+/g,
  " ",
);
export const MODELS = `${ROOT}www/public/models/`;

/** A shipped model's entry in `scores.json`. */
export interface Score {
  accuracy: number;
  cost: DigitCost;
}

export async function loadMnist(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const read = async (pieces: string[], part: string): Promise<Uint8Array> => {
      const values: Uint8Array<ArrayBuffer>[] = [];
      for (const piece of pieces) {
        const file = await (await fetch(`../mnist/${piece}-${part}.idx`)).arrayBuffer();
        values.push(snn.DigitClassifier.readIdx(file) as Uint8Array<ArrayBuffer>);
      }
      return new Uint8Array(await new Blob(values).arrayBuffer());
    };
    const set = async (...pieces: string[]): Promise<Digits> => ({
      images: await read(pieces, "images"),
      labels: await read(pieces, "labels"),
    });
    globalThis.mnist = { training: await set("first", "rest"), test: await set("test") };
    globalThis.percentRight = (answers) =>
      (100 * answers.filter((answer, index) => answer === mnist.test.labels[index]).length) / answers.length;
  });
}

export interface Run {
  accuracy: number;
  /** Training alone, and with the test. */
  training: number;
  seconds: number;
  megabytes: number;
  /** Its file, in base 64. */
  saved: string;
}

/** Trains on the first `count` training digits, and scores all the test digits. */
export function trainAndTest(page: Page, count: number, options: Partial<DigitOptions>): Promise<Run> {
  const run = async ([count, options]: readonly [number, Partial<DigitOptions>]): Promise<Run> => {
    const { images, labels } = mnist.training;
    const start = performance.now();
    const classifier = new snn.DigitClassifier(options);
    classifier.train(images.subarray(0, count * 784), labels.subarray(0, count));
    const training = (performance.now() - start) / 1000;
    const accuracy = percentRight(classifier.decode(mnist.test.images));
    const seconds = (performance.now() - start) / 1000;
    const saved = (classifier.save() as unknown as { toBase64(): string }).toBase64();
    classifier.free();
    return {
      accuracy,
      training,
      seconds,
      megabytes: (await snn.default()).memory.buffer.byteLength / 1e6,
      saved,
    };
  };
  return page.evaluate(run, [count, options] as const);
}

/** The shipped model on the test digits, and on the first 1,000 as a careless hand might draw them. */
export function scoreShippedModel(page: Page): Promise<{ clean: number; redrawn: number }> {
  return page.evaluate(async () => {
    const [FINE, PAD, COUNT] = [112, 128, 1000];
    const surface = (side: number): OffscreenCanvasRenderingContext2D => {
      const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
      return Object.assign(context as OffscreenCanvasRenderingContext2D, { imageSmoothingQuality: "high" });
    };
    const resized = (
      ink: Uint8Array,
      side: number,
      onto: OffscreenCanvasRenderingContext2D,
      [x, y, size]: [number, number, number],
    ): Uint8Array => {
      const [source, image, { width }] = [surface(side), new ImageData(side, side), onto.canvas];
      for (const [pixel, level] of ink.entries()) image.data[4 * pixel + 3] = level;
      source.putImageData(image, 0, 0);
      onto.clearRect(0, 0, width, width);
      onto.drawImage(source.canvas, x, y, size, size);
      const { data } = onto.getImageData(0, 0, width, width);
      return new Uint8Array(width * width).map((_, pixel) => data[4 * pixel + 3] ?? 0);
    };
    // Zhang and Suen's thinning peels a stroke from two sides in turn, and never breaks it.
    const RING = [-FINE, 1 - FINE, 1, FINE + 1, FINE, FINE - 1, -1, -FINE - 1];
    const peeled = (ink: Uint8Array, turn: number): Uint8Array =>
      ink.map((level, pixel) => {
        if (!level) return 0;
        const ring = RING.map((offset) => Boolean(ink[pixel + offset]));
        const [count, rises] = [
          ring.filter(Boolean).length,
          ring.filter((is, at) => !is && ring[(at + 1) % 8]).length,
        ];
        const [north, , east, , south, , west] = ring;
        const isEdge = turn % 2 ? !(north && west && (east || south)) : !(east && south && (north || west));
        return isEdge && rises === 1 && count >= 2 && count <= 6 ? 0 : level;
      });

    const classifier = snn.DigitClassifier.load(await (await fetch("../models/sdnn.snn")).arrayBuffer());
    const [fine, pad, redrawn] = [surface(FINE), surface(PAD), new Uint8Array(COUNT * 784)];
    for (let digit = 0; digit < COUNT; digit++) {
      const evenly = (root: number): number => (digit * Math.sqrt(root)) % 1;
      const image = mnist.test.images.subarray(digit * 784, (digit + 1) * 784);
      let ink: Uint8Array = resized(image, 28, fine, [0, 0, FINE]).map((level) => (level > 100 ? 255 : 0));
      for (let turn = 0; turn < 2 + 2 * (digit % 3); turn++) ink = peeled(ink, turn);
      const size = 28 * (0.4 + 2.6 * evenly(2));
      const drawing = resized(ink, FINE, pad, [(PAD - size) * evenly(3), (PAD - size) * evenly(5), size]);
      redrawn.set(snn.DigitClassifier.normalize(drawing, PAD, PAD), digit * 784);
    }
    return {
      clean: percentRight(classifier.decode(mnist.test.images)),
      redrawn: percentRight(classifier.decode(redrawn)),
    };
  });
}
