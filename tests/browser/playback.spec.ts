import { expect, test } from "@playwright/test";
import { button, clock, openFigure, pixels, readout, showFigure, type, typedValue } from "./figure.ts";

async function setHidden(page, isHidden) {
  await page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

test("play, pause, step, restart and new seed", async ({ page }) => {
  const figure = await openFigure(page, "spike-propagation", "cuba");
  await figure.getByLabel("Speed").selectOption("real time");
  await expect.poll(() => clock(figure)).toBeGreaterThan(1500);
  await button(figure, "Pause").click();
  await button(figure, "Restart").click();
  await expect.poll(() => clock(figure)).toBe(0);
  await button(figure, "Step").click();
  await button(figure, "Step").click();
  await expect.poll(() => clock(figure)).toBe(2);
  const before = await pixels(figure);
  await button(figure, "New seed").click();
  await expect.poll(() => pixels(figure)).not.toBe(before);
});

test("a hidden tab leaves no gap and no freeze", async ({ page }) => {
  const figure = await openFigure(page, "spike-propagation", "cuba");
  await setHidden(page, true);
  await page.waitForTimeout(1000);
  const hiddenAt = await clock(figure);
  await page.waitForTimeout(1000);
  expect(await clock(figure)).toBe(hiddenAt);

  const firstShown = figure.locator(".clock").evaluate(
    (element) =>
      new Promise((resolve) => {
        new MutationObserver(() => resolve(element.textContent)).observe(element, {
          characterData: true,
          subtree: true,
        });
      }),
  );
  await page.waitForTimeout(100);
  await setHidden(page, false);
  // Two hidden seconds would have been 100 simulated ms.
  expect(Number((await firstShown).match(/[\d.]+/)) - hiddenAt).toBeLessThanOrEqual(10);
  await expect.poll(() => clock(figure)).toBeGreaterThan(hiddenAt + 20);
});

test("training that the reader started goes on out of sight", async ({ page }) => {
  const figure = await openFigure(page, "stdp", "stdp-training");
  await figure.getByLabel("Speed").selectOption({ index: 0 });
  await button(figure, "Restart").click();
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  await expect(button(figure, "Replay")).toBeAttached();
  await expect(readout(figure, "Convergence")).toHaveText(/^0\.00/);
});

test("with reduced motion nothing moves, and training shows its result", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const figure = await openFigure(page, "stdp", "stdp-training");
  await expect(readout(figure, "Convergence")).toHaveText(/^0\.00/);
  const still = await openFigure(page, "spike-propagation", "cuba");
  await expect(button(still, "Play")).toBeVisible();
  await page.waitForTimeout(300);
  expect(await clock(still)).toBe(500);
});

test("a worker that traps is replaced, and the settings are kept", async ({ page }) => {
  const figure = await openFigure(page, "spike-propagation", "two-neurons");
  await type(figure, "Weight", "16");
  await expect(readout(figure, "Spikes of B")).not.toHaveText("1");
  for (const worker of page.workers()) {
    // Every frame reads the clock.
    await worker.evaluate(() => {
      Date.now = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await expect(figure.locator(".message")).toContainText("stopped unexpectedly");
  await button(figure, "Go back").click();
  await expect(typedValue(figure, "Weight")).toHaveValue("16.0 mV");
  const before = await clock(figure);
  await expect.poll(() => clock(figure)).not.toBe(before);
  await expect(figure.locator(".message")).toHaveCount(0);
  await showFigure(page, "inhibition");
});

test("a prediction's answer shows although the figure is paused", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const figure = await openFigure(page, "spike-propagation", "cuba");
  const prediction = page.locator("snn-exercise", { hasText: "You cut all the synapses" });
  await button(prediction, "it rises").click();
  await button(prediction, "Show me in the figure").click();
  await expect(readout(figure, "last 200 ms")).toHaveText(/^1[789]\./);
});
