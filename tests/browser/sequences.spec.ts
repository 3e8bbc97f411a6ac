import { expect, test } from "@playwright/test";
import { button, openFigure, readout } from "./figure.ts";
import { openLibrary } from "./site.ts";
import { GAP } from "./songs.ts";

test("SequenceLearner recalls the Gap song, and forgets it on reset", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL);
  const result = await page.evaluate((song) => {
    const learner = new snn.SequenceLearner({ visible: 5, hidden: 8, seed: 1 });
    learner.train([song.map((bin) => Uint8Array.from(bin))], 20000);
    const recall = learner.recall(song[0], song.length);
    const trained = [learner.logLikelihood(song), learner.divergence([song]), learner.weights().length];
    learner.reset();
    return { recall, trained, untrained: learner.divergence([song]), isExact: learner.isExact };
  }, GAP);
  expect(result.recall).toEqual(GAP);
  expect(Math.exp(result.trained[0])).toBeGreaterThan(0.97);
  expect(result.trained[1]).toBeCloseTo(-result.trained[0] / Math.LN2, 9);
  expect([result.trained[2], result.isExact]).toEqual([13 * 14, true]);
  expect(result.untrained).toBeCloseTo(40, 6);
});

test("bad patterns are refused by name, and change nothing", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL);
  const { messages, isUnchanged } = await page.evaluate(() => {
    const learner = new snn.SequenceLearner({ visible: 2 });
    const before = String(learner.weights());
    const [a, b] = [
      [1, 0],
      [0, 1],
    ];
    const calls = [
      () => learner.train([], 1),
      () => learner.train([[a, b], []], 1),
      () => learner.train([[a, [1]]], 1),
      () => learner.train([[a, [0, 0.5]]], 1),
      () => learner.train([[a, [0, "1"]]], 1),
      () => learner.train([a, b], 1),
      () => learner.train([[a, b]], -1),
      () => learner.train([new Array(1e9)], 1),
      () => learner.recall([1, Number.NaN], 3),
      () => learner.recall(a, 0),
      () => new snn.SequenceLearner({ continuous: { tau_s: 10 } }),
    ];
    const messages = calls.map((call) => {
      try {
        return call();
      } catch (error) {
        return error.message;
      }
    });
    return { messages, isUnchanged: String(learner.weights()) === before };
  });
  expect(messages).toEqual([
    "patterns: the list is empty, but it needs at least one",
    "patterns[1]: got 0, but it must be from 2 to 100000 time bins long",
    "patterns[0][1]: got 1 values, but it needs 2: one per visible neuron",
    "patterns[0][1][1]: got 0.5, but it must be 0 or 1",
    'patterns[0][1][1]: got "1", but it must be a number',
    "patterns[0][0]: got 1, but it must be an array of numbers",
    "presentations: got -1, but it must be a whole number, 0 or more",
    "patterns[0]: got 1000000000, but it must be from 2 to 100000 time bins long",
    "cue[1]: got NaN, but it must be 0 or 1",
    "length: got 0, but it must be from 1 to 100000 bins",
    "continuous.tau_s: got 10, but it must be from 0 to 9 ms at this tau_m",
  ]);
  expect(isUnchanged).toBe(true);
});

test("a song trains in the page, and sounds only on request", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.addInitScript(() => {
    window.played = [];
    AudioBufferSourceNode.prototype.start = function () {
      // The first note's pitch, from its upward crossings in a quarter of a second.
      const wave = this.buffer.getChannelData(0).slice(0, this.buffer.sampleRate / 4);
      window.played.push(4 * wave.filter((value, at) => value > 0 && wave[at - 1] <= 0).length);
    };
  });
  const figure = await openFigure(page, "learning-sequences", "teach-song");
  await expect(readout(figure, "Chance of a perfect recall")).toHaveText("99.0%");
  expect(await page.evaluate(() => window.played)).toEqual([]);
  await button(figure, "Hear the recall").click();
  await expect.poll(() => page.evaluate(() => window.played)).toEqual([264]);
});
