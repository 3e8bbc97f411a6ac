import { expect, test } from "@playwright/test";
import { expectAccessible } from "./access.ts";
import { button, pixels, readout, showFigure } from "./figure.ts";
import { frontPageBytes, lessonPaths, pagePaths } from "./site.ts";

test("the front page moves after at most 800 kB", async ({ page, baseURL }) => {
  const bytes = await frontPageBytes(page, baseURL);
  expect(bytes).toBeGreaterThan(200_000);
  expect(bytes).toBeLessThanOrEqual(800_000);
  const figure = page.locator("snn-figure");
  const first = await pixels(figure);
  await expect.poll(() => pixels(figure)).not.toBe(first);
  await page.getByRole("link", { name: "Start with one neuron" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The leaky neuron");
});

for (const path of ["", ...pagePaths(), ...lessonPaths()]) {
  for (const width of [360, 1440]) {
    test(`/${path} is whole at ${width} px, light and dark`, async ({ page, baseURL }) => {
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("response", (response) => {
        if (!response.ok() || !response.url().startsWith(baseURL)) faults.push(response.url());
      });
      page.on("requestfailed", (request) => faults.push(request.url()));
      await page.setViewportSize({ width, height: 800 });
      await page.goto(path || ".");
      for (const figure of await page.locator("snn-figure").all()) {
        await showFigure(page, await figure.getAttribute("name"));
      }
      if (path === "sandbox/") await page.getByRole("button", { name: /^layer 1 8/ }).click();
      await expect(page.locator(".message, #obstacle:visible")).toHaveCount(0);
      await expectAccessible(page);
      expect(faults).toEqual([]);
    });
  }
}

for (const path of lessonPaths()) {
  test(`/${path} has a prediction, three exercises, and links that lead somewhere`, async ({
    page,
    request,
  }) => {
    await page.goto(path);
    expect(await page.locator("snn-exercise.predict").count()).toBeGreaterThanOrEqual(1);
    expect(await page.locator("snn-exercise.exercise").count()).toBeGreaterThanOrEqual(3);
    for (const address of await page.locator("a").evaluateAll((links) => links.map((link) => link.href))) {
      expect((await request.get(address)).ok(), address).toBe(true);
    }
  });
}

test("an exercise checks itself, and a prediction shows its answer in the figure", async ({ page }) => {
  await page.goto("lessons/leaky-neuron/");
  const exercise = page.locator("snn-exercise", { hasText: "what is the threshold current" });
  for (const [answer, verdict] of [
    ["lots", "Type a number"],
    ["4", "Not yet"],
    ["0,4 nA", "Right"],
  ]) {
    await expect(exercise.locator(".explanation")).toBeHidden();
    await exercise.getByLabel("Your answer").fill(answer);
    await button(exercise, "Check").click();
    await expect(exercise.getByRole("status")).toContainText(verdict);
  }
  await expect(exercise.locator(".explanation")).toBeVisible();

  const prediction = page.locator("snn-exercise.predict").first();
  await button(prediction, "twice as much").click();
  await button(prediction, "Show me in the figure").click();
  const figure = page.locator("snn-figure").first();
  await expect(readout(figure, "measured")).toHaveText("33.6 Hz");
  await expect(button(figure, "Pin run")).toHaveAttribute("aria-pressed", "true");
});

test("the theme switch redraws figures and is remembered", async ({ page }) => {
  await page.goto("lessons/stdp/");
  const figure = await showFigure(page, "stdp-window");
  const red = () =>
    figure.locator("canvas").evaluate((canvas) => {
      const copy = new OffscreenCanvas(4, 4).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(2, 2, 1, 1).data[0];
    });
  expect(await red()).toBe(255);
  await page.getByLabel("Switch between light and dark").click();
  await expect.poll(red).toBeLessThan(50);
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});
