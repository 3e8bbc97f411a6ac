import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { mnistFile } from "../../www/build/mnist.ts";
import { LESSON, loadMnist, scoreShippedModel, trainAndTest } from "./digits.ts";
import { button, openFigure, pixels, place, readout } from "./figure.ts";
import { openLibrary } from "./site.ts";

const LONG = { timeout: 90_000 };

test.describe.configure({ timeout: 240_000 });

async function choose(page, figure, files) {
  const chooser = page.waitForEvent("filechooser");
  await button(figure, "Open files").click();
  await (await chooser).setFiles(
    Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })),
  );
}

async function save(page, figure) {
  const download = page.waitForEvent("download", LONG);
  await button(figure, "Save the model").click(LONG);
  return readFileSync(await (await download).path());
}

test("a small run beats each control, as the lesson says", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL);
  await loadMnist(page);
  const { accuracy } = await trainAndTest(page, 5000, {});
  expect(accuracy).toBeGreaterThan(97);
  expect(LESSON).toContain(`the trained network ${accuracy.toFixed(2)}%`);
  for (const [variant, words, margin] of [
    ["shuffled", "shuffled kernels", 1.5],
    ["untrained", "It gets", 8],
    ["pixels", "Raw pixels give", 5],
    ["layer1", "alone, at", 0.5],
    ["spikes_only", "it still gets", 0.3],
    ["global_pooling", "our network gets", 5],
  ]) {
    const control = (await trainAndTest(page, 5000, { variant })).accuracy;
    expect(control, variant).toBeLessThan(accuracy - margin);
    expect(LESSON).toContain(`${words} ${control.toFixed(2)}%`);
  }
});

test("the shipped model reads the test digits, also when they are rescaled, shifted and thinned", async ({
  page,
  baseURL,
}) => {
  await openLibrary(page, baseURL);
  await loadMnist(page);
  const { clean, redrawn } = await scoreShippedModel(page);
  expect(clean).toBeGreaterThan(98.4);
  expect(redrawn).toBeGreaterThanOrEqual(95);
});

test("DigitClassifier names a wrong argument", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL);
  for (const [call, words] of [
    ["new snn.DigitClassifier({ map: [32, 64] })", "unknown field `map`"],
    ["new snn.DigitClassifier().train(new Float32Array(784).fill(0.5), [1])", "images[0]: got 0.5"],
    ["new snn.DigitClassifier().train(new Uint8Array(784), [1, 2])", "got 2 labels for 1 images"],
    ["new snn.DigitClassifier().decode('7')", "it must be a Uint8Array"],
    ["snn.DigitClassifier.normalize(new Uint8ClampedArray(16), 2, 2)", "2 by 2 needs 4"],
  ]) {
    await expect(page.evaluate(call)).rejects.toThrow(words);
  }
});

test("the page trains the library's own model with any number of workers", async ({
  context,
  page,
  baseURL,
}) => {
  await openLibrary(page, baseURL);
  await loadMnist(page);
  const { saved } = await trainAndTest(page, 5000, {});
  for (const cores of [1, 4]) {
    const lesson = await context.newPage();
    await lesson.addInitScript(
      `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`,
    );
    const figure = await openFigure(lesson, "reading-digits", "train-digits");
    await button(figure, "Train").waitFor();
    let workers = 0;
    lesson.on("worker", () => workers++);
    await button(figure, "Train").click();
    expect((await save(lesson, figure)).toString("base64") === saved).toBe(true);
    expect(workers).toBeGreaterThanOrEqual(cores - 1);
    await lesson.close();
  }
});

test("training loads late, survives a failed download, pauses, and cancels without loss", async ({
  page,
}) => {
  let requests = 0;
  await page.route("**/mnist/*", (route) => (requests++ === 0 ? route.abort() : route.continue()));
  const figure = await openFigure(page, "reading-digits", "train-digits");
  expect(requests).toBe(0);
  await button(figure, "Train").click();
  await expect(figure.locator(".message")).toContainText("could not be loaded");
  await button(figure, "Go on").click();
  const model = await save(page, figure);
  const score = await readout(figure, "Test accuracy").innerText();

  await button(figure, "Train on all 60,000").click();
  await expect(readout(figure, "Test accuracy")).not.toHaveText(score);
  await expect(readout(figure, "C of layer 1")).toHaveText(/^0\.0/, LONG);
  await button(figure, "Pause").click();
  await page.waitForTimeout(1500);
  const paused = await pixels(figure);
  await page.waitForTimeout(500);
  expect(await pixels(figure)).toBe(paused);
  await button(figure, "Cancel").click();
  await expect(readout(figure, "Test accuracy")).toHaveText(score);

  await page.reload();
  await figure.scrollIntoViewIfNeeded();
  await choose(page, figure, { "digits.snn": model });
  await expect(readout(figure, "Test accuracy")).toHaveText(score, LONG);
});

test("the reader's own IDX files train, and a short one is named", async ({ page }) => {
  const figure = await openFigure(page, "reading-digits", "train-digits");
  const [images, labels] = [mnistFile("t10k-images-idx3-ubyte"), mnistFile("t10k-labels-idx1-ubyte")];
  await choose(page, figure, { "<b>mine</b>": images.subarray(0, 9999), labels });
  await expect(figure.locator(".message")).toContainText("<b>mine</b>: it is cut short");
  await choose(page, figure, { labels, "images.gz": gzipSync(images) });
  await expect(readout(figure, "Test accuracy")).toHaveText(/^9[7-9]/, LONG);
  await expect(figure.locator(".message")).toHaveCount(0);
});

test("a symbol drawn with a quick finger is kept, also over a reload", async ({ browser, baseURL }) => {
  const page = await browser.newPage({
    baseURL,
    hasTouch: true,
    isMobile: true,
    viewport: { width: 375, height: 700 },
  });
  const figure = await openFigure(page, "reading-digits", "own-symbols");
  const touch = await page.context().newCDPSession(page);
  for (const step of [0, 1, 2, 3, 4, 5]) {
    const [x, y] = await place(figure.locator(".drag"), 0.5, 0.1 + 0.15 * step);
    await touch.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints: [{ x, y }],
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await button(figure, "Keep as 2").tap();
  await expect(readout(figure, "Examples")).toHaveText("1");
  await expect(page).toHaveURL(/examples=/);
  await page.reload();
  await expect(readout(figure, "Examples")).toHaveText("1");
  await page.close();
});
