// Controls, gestures, links and export, on figures that stand still.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { button, openFigure, pixels, place, readout, type, typedValue } from "./figure.ts";

test.use({ reducedMotion: "reduce" });

async function exported(page, figure, format) {
  await figure.getByText("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(figure, format).click()]);
  return readFileSync(await download.path());
}

test("sliders take typed values with units, and refuse others by name", async ({ page }) => {
  const figure = await openFigure(page, "leaky-neuron", "charging");
  await type(figure, "Current", "0,125 nA");
  await expect(readout(figure, "Steady voltage")).toHaveText("12.5 mV");
  await type(figure, "Current", "7");
  await expect(figure.locator(".complaint").first()).toContainText("from 0.01 to 0.5 nA");
  await expect(typedValue(figure, "Current")).toHaveValue("0.125 nA");
  await figure.getByRole("slider", { name: "Resistance" }).press("ArrowRight");
  await expect(typedValue(figure, "Resistance")).toHaveValue("105 MΩ");
  await expect(readout(figure, "Time constant")).toHaveText("10.5 ms");
});

test("hovering reads the run and its pinned ghost", async ({ page }) => {
  const figure = await openFigure(page, "leaky-neuron", "charging");
  await button(figure, "Pin run").click();
  await figure.locator(".picture").hover();
  await expect(figure.locator(".reading")).toContainText("simulated (pinned)");
  await type(figure, "Current", "0.1");
  await page.mouse.move(...(await place(figure.locator(".picture"), 0.66, 0.3)));
  await expect(figure.locator(".reading")).toContainText(
    /simulated \(pinned\)\s*19\.9\d mV.*simulated\s*9\.9\d+ mV/s,
  );
});

test("a drawn current comes back from its link in a fresh browser", async ({ page, browser }) => {
  const figure = await openFigure(page, "leaky-neuron", "leaky-neuron");
  await type(figure, "Threshold", "12");
  await page.mouse.move(...(await place(figure.locator(".grip.drag"), 0.72, 0.1)));
  await page.mouse.down();
  await page.mouse.move(...(await place(figure.locator(".grip.drag"), 0.95, 0.5)), { steps: 3 });
  await page.mouse.up();
  const data = (await exported(page, figure, "CSV")).toString();
  expect(data).toMatch(/spikes of the neuron,time \(ms\),8\d/);
  await figure.getByText("Share").click();
  await expect(figure.getByLabel("Link to this figure")).toHaveValue(/#figure=leaky-neuron/);

  const other = await browser.newPage();
  await other.goto(await figure.getByLabel("Link to this figure").inputValue());
  const restored = other.locator("snn-figure[name=leaky-neuron]");
  await expect(typedValue(restored, "Threshold")).toHaveValue("12 mV");
  await expect(button(restored, "Play")).toBeVisible();
  expect((await exported(other, restored, "CSV")).toString()).toBe(data);
});

test("a damaged link is explained as text, and the figure still works", async ({ page }) => {
  await page.goto("lessons/leaky-neuron/#figure=charging&current=<b>x</b>&v=1");
  const figure = page.locator("snn-figure[name=charging]");
  await expect(figure.locator(".message")).toContainText("Current: got “<b>x</b>”");
  await expect(figure).toBeInViewport();
  await expect(readout(figure, "Steady voltage")).toHaveText("20.0 mV");
  await button(figure, "Dismiss").click();
  await expect(figure.locator(".message")).toHaveCount(0);
});

test("a figure is saved as SVG and PNG", async ({ page }) => {
  const figure = await openFigure(page, "spike-propagation", "cuba");
  const svg = (await exported(page, figure, "SVG")).toString();
  const texts = await page.evaluate((svg) => {
    const document = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [...document.querySelectorAll("text, parsererror")].map(
      (one) => `${one.tagName} ${one.textContent.trim()}`,
    );
  }, svg);
  expect(texts).toContain("text time (ms)");
  expect(texts.filter((text) => !text.startsWith("text"))).toEqual([]);
  const png = await exported(page, figure, "PNG");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(20)).toBe(3 * (await figure.locator(".picture").boundingBox()).height);
});

test("the keyboard reads values and drags", async ({ page }) => {
  const figure = await openFigure(page, "stdp", "stdp-window");
  await figure.locator(".picture").focus();
  for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowDown");
  await expect(figure.locator(".reading")).toContainText("soft-bound rule");
  for (let step = 0; step < 22; step++) await page.keyboard.press("ArrowUp");
  for (let step = 0; step < 12; step++) await page.keyboard.press("Shift+ArrowRight");
  await expect(readout(figure, "Change")).toHaveText("−0.0375");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 }, deviceScaleFactor: 2 });

  test("a finger drags a spike without scrolling the page", async ({ page }) => {
    const figure = await openFigure(page, "stdp", "stdp-window");
    const scrolled = await page.evaluate(() => scrollY);
    const screen = await page.context().newCDPSession(page);
    for (const [type, across, down] of [
      ["touchStart", 0.33, 0.25],
      ["touchMove", 0.6, 0.1],
      ["touchMove", 0.9, -0.3],
    ] as const) {
      const [x, y] = await place(figure.locator(".grip.drag"), across, down);
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(typedValue(figure, "Input spike")).toHaveValue("54.0 ms");
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  });

  test("a tap fires a neuron and reads its voltage, on a sharp canvas", async ({ page }) => {
    const figure = await openFigure(page, "spike-propagation", "two-neurons");
    const before = await pixels(figure);
    await page.touchscreen.tap(...(await place(figure.locator(".grip"), 0.82, 0.5)));
    await expect(readout(figure, "Spikes of B")).toHaveText("2");
    await expect(figure.locator(".reading")).toContainText("−72.0 mV");
    expect(await pixels(figure)).not.toBe(before);
    expect(await figure.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
  });
});
