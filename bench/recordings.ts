// Real recordings, decoded in the site's own pages at their default settings.

import { existsSync, readFileSync } from "node:fs";
import { type Browser, expect, type Locator } from "@playwright/test";
import { button, dropFiles, openFigure, readout } from "../tests/browser/figure.ts";
import { FOLDER, SITE, table, verdict } from "./lab.ts";

const PATIENCE = { timeout: 120_000 };

async function numbers(figure: Locator, labels: string[]): Promise<number[]> {
  const texts = await Promise.all(labels.map((label) => readout(figure, label).innerText()));
  return texts.map((text) => Number(text.replace("−", "-")));
}

export async function grasshopper(browser: Browser): Promise<void> {
  const page = await browser.newPage({ baseURL: SITE });
  const figure = await openFigure(page, "real-recording", "receptor-decode");
  await expect(button(figure, "Replay")).toBeVisible(PATIENCE);
  const [ours = 0, linear, shuffled] = await numbers(figure, ["r, particles", "r, linear", "r, shuffled"]);
  await page.close();
  const row = {
    particles: `${ours}`,
    linear: `${linear}`,
    shuffled: `${shuffled}`,
    target: verdict(ours >= 0.54, "0.54"),
  };
  table("grasshopper: correlation on the second half, 24 ms ahead", [row]);
}

export async function linearTrack(browser: Browser): Promise<void> {
  const names = ["spikes.csv", "position.csv"];
  if (!names.every((name) => existsSync(`${FOLDER}/${name}`))) {
    console.log(`\nlinear-track: not run. Give the path of a folder with ${names.join(" and ")}.`);
    return;
  }
  const page = await browser.newPage({ baseURL: SITE });
  const figure = await openFigure(page, "your-data/", "your-data");
  await dropFiles(
    figure,
    Object.fromEntries(names.map((name) => [name, readFileSync(`${FOLDER}/${name}`, "utf8")])),
  );
  await expect(figure.locator("legend").first()).toHaveText("spikes.csv");
  await expect(readout(figure, "Median error, grid")).toHaveText(/\d/, PATIENCE);
  const filters = ["grid", "bootstrap", "spiking", "constant"];
  const errors = await numbers(
    figure,
    filters.map((name) => `Median error, ${name}`),
  );
  await page.close();
  const row = Object.fromEntries(filters.map((name, at) => [name, `${errors[at]}`]));
  table("linear-track: median error in px over the second half", [
    { ...row, target: verdict((errors[0] ?? 99) <= 30, "grid at most 30") },
  ]);
}
