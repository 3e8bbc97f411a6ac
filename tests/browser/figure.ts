// Finds a figure's parts, as a reader would.

import { expect, type Locator, type Page } from "@playwright/test";

export async function showFigure(page: Page, name: string): Promise<Locator> {
  const figure = page.locator(`snn-figure[name=${name}]`);
  // A figure draws only in view, and the page above it may still be growing.
  const isDrawnInView = (element: Element): boolean => {
    element.scrollIntoView({ behavior: "instant" });
    return element.hasAttribute("drawn");
  };
  await expect.poll(() => figure.evaluate(isDrawnInView), `${name} is drawn`).toBe(true);
  return figure;
}

/** `lesson` is a lesson's name, or another page's path. */
export async function openFigure(page: Page, lesson: string, name: string): Promise<Locator> {
  await page.goto(lesson.endsWith("/") ? lesson : `lessons/${lesson}/`);
  return showFigure(page, name);
}

export const button = (within: Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });

export const readout = (figure: Locator, label: string): Locator =>
  figure.locator(".readouts div", { hasText: label }).locator("dd");

export const typedValue = (figure: Locator, label: string): Locator => figure.getByLabel(`${label}, typed`);

export async function type(figure: Locator, label: string, text: string): Promise<void> {
  await typedValue(figure, label).fill(text);
  await typedValue(figure, label).press("Enter");
}

export const pixels = (figure: Locator): Promise<string> =>
  figure.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

export async function clock(figure: Locator): Promise<number> {
  const [, value, unit] = (await figure.locator(".clock").innerText()).match(/([\d.]+) (m?s)/) ?? [];
  return Number(value) * (unit === "s" ? 1000 : 1);
}

/** The page's coordinates of a place in an element, given in shares of its size. */
export async function place(element: Locator, across: number, down: number): Promise<[number, number]> {
  const box = await element.boundingBox();
  if (!box) throw new Error("the element is not shown");
  return [box.x + across * box.width, box.y + down * box.height];
}

/** Drops files with these names and texts on a figure, and returns the time at which they land. */
export function dropFiles(figure: Locator, files: Record<string, string>): Promise<number> {
  return figure.evaluate((element, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    return Date.now();
  }, files);
}
