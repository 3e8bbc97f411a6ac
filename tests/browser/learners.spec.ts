import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { loadMnist, MODELS, type Score } from "./digits.ts";
import { button, readout, showFigure } from "./figure.ts";
import { openLibrary } from "./site.ts";

test("the shipped models are small, and score and cost what their record says", async ({ page, baseURL }) => {
  test.setTimeout(180_000);
  const files = readdirSync(MODELS);
  expect(files.reduce((sum, file) => sum + statSync(MODELS + file).size, 0)).toBeLessThan(3e6);
  const scores: Record<string, Score> = JSON.parse(readFileSync(`${MODELS}scores.json`, "utf8"));
  expect(Object.keys(scores)).toHaveLength(files.length - 1);
  await openLibrary(page, baseURL ?? "");
  await loadMnist(page);
  for (const [name, { accuracy, cost }] of Object.entries(scores)) {
    const measured = await page.evaluate(async (name) => {
      const model = snn.DigitClassifier.load(await (await fetch(`../models/${name}.snn`)).arrayBuffer());
      return { accuracy: percentRight(model.decode(mnist.test.images)), cost: model.cost() };
    }, name);
    expect(measured, name).toEqual({ accuracy, cost });
  }
});

test("a model loads when its row is chosen, and each row trains to a useful score", async ({ page }) => {
  test.setTimeout(240_000);
  const loaded: string[] = [];
  page.context().on("request", (request) => loaded.push(...(request.url().match(/\w+\.snn$/) ?? [])));
  await page.goto("lessons/seven-learners/");
  const figure = await showFigure(page, "seven-learners");
  await expect(readout(figure, "Published")).toContainText("%");
  expect(loaded).toEqual(["diehl_cook.snn"]);
  const menu = figure.getByLabel("Learner");
  for (let index = 0; index < 7; index++) {
    await menu.selectOption({ index });
    await expect(readout(figure, "Yours")).toHaveText("–");
    await button(figure, "Train").click();
    await expect(readout(figure, "Yours")).toContainText("%", { timeout: 90_000 });
    expect(Number.parseFloat(await readout(figure, "Yours").innerText()), `row ${index}`).toBeGreaterThan(85);
  }
});
