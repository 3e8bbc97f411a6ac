// Works the sandbox, as a reader would.

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Scene } from "../../www/pkg/snn_wasm.js";
import { button } from "./figure.ts";

export const control = (page: Page, name: string): Locator =>
  button(page.locator("snn-sandbox"), name).first();

export const outline = (page: Page): Locator =>
  page.getByRole("region", { name: "Scene", exact: true }).getByRole("button");

export const field = (page: Page, label: string): Locator =>
  page.getByRole("complementary").getByLabel(label, { exact: true }).first();

export async function openSandbox(page: Page, address = "sandbox/"): Promise<void> {
  await page.goto(address);
  await page.locator("snn-sandbox[ready]").waitFor();
}

export async function downloaded(page: Page, act: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path(), "utf8");
}

export const savedScene = async (page: Page): Promise<Scene> =>
  JSON.parse(await downloaded(page, () => control(page, "Save").click()));

/** Where a population is on the page. */
export function placeOf(page: Page, index: number): Promise<[number, number]> {
  return page.locator("snn-sandbox").evaluate((bench: Element, index): [number, number] => {
    const { desk } = bench as import("../../www/src/sandbox/element.ts").Workbench;
    const { corner, zoom } = desk.editor.view().camera;
    const [x, y] = JSON.parse(desk.text).populations[index].at;
    const { left = 0, top = 0 } = bench.querySelector(".board")?.getBoundingClientRect() ?? {};
    return [left + (x - corner[0]) * zoom, top + (y - corner[1]) * zoom];
  }, index);
}

/** The spikes of the first 100 ms from a restart, as the page exports them. */
export async function firstSpikes(page: Page): Promise<string[]> {
  await control(page, "Step").click();
  await control(page, "Restart").click();
  for (let step = 0; step < 25; step++) await control(page, "Step").click();
  await expect(page.locator(".clock")).toHaveText("t = 100.0 ms");
  await page.getByText("Export", { exact: true }).click();
  return (await downloaded(page, () => control(page, "CSV").click())).split("\n").slice(1, -1);
}

export async function sharedLink(page: Page): Promise<string> {
  await page.getByText("Share", { exact: true }).click();
  const link = page.getByLabel("Link to this scene");
  await expect(link).toHaveValue(/#scene=/);
  return link.inputValue();
}
