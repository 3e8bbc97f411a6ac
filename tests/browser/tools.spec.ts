import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { expectAccessible } from "./access.ts";
import { button, openFigure, readout, typedValue } from "./figure.ts";

async function tool(within, name) {
  await within.getByText("Tools", { exact: true }).click();
  await button(within, name).click();
}

async function sweep(page, vary, fields, runs) {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Vary").selectOption({ label: vary });
  for (const [name, value] of Object.entries(fields))
    await dialog.getByLabel(name, { exact: true }).fill(value);
  await button(dialog, "Run").click();
  await expect(readout(dialog, "Runs done")).toHaveText(runs);
  return dialog;
}

test("a figure is swept over seeds, and exported with its error bars", async ({ page }) => {
  await tool(await openFigure(page, "reservoirs", "two-ripples"), "Sweep");
  const dialog = await sweep(page, "Recurrence", { Values: "4", Seeds: "3" }, "12");
  await dialog.getByRole("combobox", { name: "Read-out" }).selectOption("Distance at 800 ms");
  await expectAccessible(page);
  await dialog.getByText("Export").click();
  const download = page.waitForEvent("download");
  await button(dialog, "CSV").click();
  const csv = readFileSync(await (await download).path(), "utf8");
  expect(csv).toMatch(/\nrun,Recurrence,3,Distance at 800 ms \(Hz\),31[78]\./);
  expect(csv.match(/\nmean ± standard deviation,/g)).toHaveLength(8);
  await dialog.getByLabel("To", { exact: true }).fill("9");
  await button(dialog, "Run").click();
  await expect(dialog.locator(".message")).toContainText("9");
});

test("a scene is swept", async ({ page }) => {
  await page.goto("sandbox/#preset=half-centre");
  await tool(page.locator("snn-sandbox[ready]"), "Sweep");
  expect((await page.getByLabel("Vary").boundingBox()).width).toBeGreaterThan(100);
  const label = await page.getByRole("dialog").getByRole("option", { name: /tau_m/ }).first().innerText();
  await expect(
    (await sweep(page, label, { Values: "3", Seeds: "2" }, "6")).getByRole("combobox", { name: "Read-out" }),
  ).toContainText("rate of");
});

test("a figure has a description and a table", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await tool(await openFigure(page, "reservoirs", "two-ripples"), "Table");
  await expect(page.getByRole("dialog")).toContainText("Two inputs differ");
  await expect(page.getByRole("row", { name: "Distance at 200 ms" })).toContainText("32 Hz");
  await expectAccessible(page);
});

test("a figure is presented large and sharp, and keys drive it", async ({ page }) => {
  const figure = await openFigure(page, "leaky-neuron", "leaky-neuron");
  const before = await typedValue(figure, "Current").inputValue();
  await tool(figure, "Present");
  await expect.poll(async () => Math.round((await figure.boundingBox()).width)).toBe(1440);
  const enlargement = (canvas) =>
    [canvas.getBoundingClientRect().width / canvas.offsetWidth, canvas.width / canvas.offsetWidth].every(
      (ratio) => ratio > 1.3,
    );
  await expect.poll(() => figure.locator("canvas").evaluate(enlargement)).toBe(true);
  await page.keyboard.press("ArrowRight");
  await expect(typedValue(figure, "Current")).not.toHaveValue(before);
  await page.keyboard.press(" ");
  await expect(button(figure, "Play")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("PageDown");
  await expect(page.locator("[presenting]")).toHaveAttribute("name", "charging");
  await page.keyboard.press("Escape");
  await expect(page.locator("[presenting], [inert]")).toHaveCount(0);
  // The picture now has the keyboard's focus, and losing it must not move the button under the mouse.
  await page.locator("[name=charging]").getByText("Share", { exact: true }).click();
  await expect(button(page, "Embed")).toBeVisible();
});

test("printing draws every figure first, and leaves out the buttons", async ({ page }) => {
  await page.addInitScript(
    "print = () => (document.title = document.querySelectorAll('snn-figure[drawn]').length + ' drawn')",
  );
  await page.goto("lessons/spike-propagation/");
  await button(page, "Print").click();
  await expect(page).toHaveTitle("6 drawn");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("nav:visible, .toolbar:visible")).toHaveCount(0);
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright wants its fixtures named
test("a lesson is one file, and a mistake in it is told with its line", async ({}, info) => {
  const { readLessons, checkLinks } = await import("../../www/build/lessons.ts");
  mkdirSync(info.outputPath("1-mine"), { recursive: true });
  const read = (body, head = "title: Mine") => {
    writeFileSync(
      info.outputPath("1-mine/1-mine.md"),
      `---\nsummary: s\n${head}\nbefore: b\nminutes: 5\n---\n\nText.\n\n${body}\n`.replaceAll("\n", "\r\n"),
    );
    const [lesson] = readLessons(info.outputPath());
    checkLinks(new Map([["lessons/mine/", lesson]]));
    return lesson;
  };
  expect(read("$x$\n\n```figure epsp\nA caption.\n```").html).toMatch(/katex.*<snn-figure name="epsp"/s);
  for (const [body, message] of [
    ["$\\frak{$", ":10: KaTeX"],
    ["[a](ink:volts)", ":10: there is no “ink:volts”"],
    ["[a](../other/)", ":10: there is no page"],
    ["```figure epps\n```", ":10: figure: there is none called"],
    ["```exercise\nanswer: 1\nquestion: Say: what?\n```", ":12: "],
    ["```exercise\nquestion: q\nexplain: e\nchoices: [a, b]\nanswer: c\n```", ":10: the answer “c”"],
  ])
    expect(() => read(body)).toThrow(`1-mine.md${message}`);
  expect(() => read("", "title: A: b")).toThrow("1-mine.md:3: ");
});
