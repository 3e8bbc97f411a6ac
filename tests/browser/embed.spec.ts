import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { expectAccessible } from "./access.ts";
import { button, openFigure, readout, type, typedValue } from "./figure.ts";
import { host } from "./host.ts";
import { ROOT } from "./site.ts";

/** Opens `body` on a second origin, in frames whose storage throws as a strict browser's does. */
async function visit(page, info, body) {
  mkdirSync(info.outputPath(), { recursive: true });
  writeFileSync(info.outputPath("index.html"), `<!doctype html><meta charset="utf-8">${body}`);
  const course = await host(info.outputPath());
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "caches"])
      Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  });
  await page.goto(course.address);
  return course;
}

async function snippets(page, within, choices) {
  await within.getByText("Share", { exact: true }).click();
  await button(within, "Embed").click();
  const dialog = page.getByRole("dialog");
  for (const [label, mode] of choices)
    await dialog.getByRole("combobox", { name: label }).first().selectOption(mode);
  await expectAccessible(page);
  return Promise.all(["As a frame", "As a script"].map((label) => dialog.getByLabel(label).inputValue()));
}

test("both snippets show a preset figure on another origin, locked and hidden as chosen", async ({
  page,
}, info) => {
  const source = await openFigure(page, "reservoirs", "two-ripples");
  await type(source, "Recurrence", "3");
  const both = await snippets(page, source, [
    ["Recurrence", "locked"],
    ["Input weight", "hidden"],
    ["The seed", "locked"],
  ]);
  const course = await visit(page, info, both.join(""));
  for (const frame of await page.locator("iframe").all()) {
    await frame.scrollIntoViewIfNeeded();
    const figure = frame.contentFrame().locator("snn-figure");
    await expect(readout(figure, "Distance at 800 ms")).toHaveText("318 Hz");
    await expect(typedValue(figure, "Recurrence")).toBeDisabled();
    await expect(typedValue(figure, "Input weight")).toHaveCount(0);
    await expect(button(figure, "New seed")).toHaveCount(0);
  }
  const fitted = page.locator("snn-embed iframe");
  const inner = await fitted.contentFrame().locator("snn-figure").boundingBox();
  expect(Math.abs((await fitted.boundingBox()).height - inner.height)).toBeLessThan(2);
  course.stop();
});

test("a hand-written tag loads its model, and a wrong one says why", async ({ page, baseURL }, info) => {
  const tags = `<snn-embed figure="draw-digit"></snn-embed><snn-embed figure="leaky-neuron" lock="curent"></snn-embed>`;
  const course = await visit(page, info, `<script src="${baseURL}embed.js"></script>${tags}`);
  await expect(readout(page.frameLocator("iframe >> nth=0").locator("snn-figure"), "Answer")).toHaveText("3");
  await expect(page.frameLocator("iframe >> nth=1").getByRole("alert")).toContainText("there is no “curent”");
  course.stop();
});

test("a scene is embedded without its editor, and runs", async ({ page }, info) => {
  await page.goto("sandbox/#preset=half-centre");
  await expect(page.locator("snn-sandbox[ready]")).toBeVisible();
  const [, script] = await snippets(page, page.locator("snn-sandbox"), [["The editor", "hidden"]]);
  const course = await visit(page, info, script);
  const sandbox = page.frameLocator("iframe").locator("snn-sandbox[ready]");
  await expect(sandbox.locator(".clock")).toContainText(", at ");
  await expect(sandbox.locator(".palette")).toBeHidden();
  await expect(sandbox.locator(".message")).toHaveCount(0);
  course.stop();
});

test("a page opened as a file, or without SIMD, says what to do", async ({ page }) => {
  await page.goto(`file://${ROOT}www/dist/lessons/stdp/index.html`);
  await expect(page.locator("#obstacle")).toContainText("opened as a file");
  await page.addInitScript("WebAssembly.validate = () => false");
  await page.goto("lessons/stdp/");
  await expect(page.locator("#obstacle")).toContainText("WebAssembly with SIMD");
});
