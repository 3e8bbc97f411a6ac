import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { button, dropFiles, openFigure, readout } from "./figure.ts";
import { openLibrary } from "./site.ts";

test("StateDecoder follows spikes by each method, in pieces as at once", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL);
  const results = await page.evaluate(() =>
    ["snpf", "bootstrap", "grid"].map((method) => {
      const drift = { type: "double_well", gain: 3 };
      const filter = new snn.StateDecoder({
        method,
        particles: 100,
        seed: 1,
        dt: 2,
        drift,
        noise: 1,
        rate: 2,
        beta: 1,
        encoding: [[1], [-1]],
      });
      const counts = Uint32Array.from({ length: 2000 }, (_, at) => Number(at % 100 === 1));
      const { mean, variance } = filter.decode(counts);
      filter.reset();
      const pieces = [counts.slice(0, 600), counts.slice(600)].flatMap((part) => [
        ...filter.decode(part).mean,
      ]);
      return [mean.length, Math.round(mean[999]), variance[999] < 0.2, String(pieces) === String(mean)];
    }),
  );
  expect(results).toEqual(Array(3).fill([1000, -1, true, true]));
});

test("StateDecoder.train fits in the signal's units, and a refusal changes nothing", async ({
  page,
  baseURL,
}) => {
  await openLibrary(page, baseURL);
  const { error, messages } = await page.evaluate(() => {
    const signal = Float64Array.from({ length: 3000 }, (_, bin) => 500 + 100 * Math.sin(bin / 30));
    const counts = [...signal].flatMap((x) =>
      [400, 450, 500, 550, 600].map((centre) => Math.round(3 * Math.exp(-(((x - centre) / 40) ** 2)))),
    );
    const filter = new snn.StateDecoder({ method: "grid" });
    filter.train(counts.slice(0, 10_000), signal.slice(0, 2000), { tuning: "place" });
    const calls = [
      () => filter.train(counts, signal, { dimensions: 3 }),
      () => filter.decode([1, 2]),
      () => new snn.StateDecoder({ particles: 1 }),
      () => new snn.StateDecoder({ method: "grid", encoding: [[1, 1, 1]] }),
      () => new snn.StateDecoder({ encoding: [[1], []] }),
    ];
    const messages = calls.map((call) => {
      try {
        return call();
      } catch (error) {
        return error.message;
      }
    });
    const { mean } = filter.decode(counts.slice(10_000));
    return {
      messages,
      error: mean.reduce((sum, x, bin) => sum + Math.abs(x - signal[2000 + bin]), 0) / 1000,
    };
  });
  expect(error).toBeLessThan(5);
  expect(messages).toEqual([
    "dimensions: got 3, but it must be from 1 to 2",
    "counts: got 2 values, which is not a whole number of bins of 5 neurons",
    "particles: got 1, but it must be from 2 to 1000000 for this model",
    "method: the grid takes 1 or 2 dimensions, but the state has 3",
    "encoding[1]: got 0 values, but it needs 1",
  ]);
});

test("dropped files are decoded, confirmed and saved, and their text stays text", async ({ page }) => {
  const NAME = "<img src=x onerror=alert(1)>";
  const times = Array.from({ length: 1200 }, (_, step) => step / 10);
  const comma = (value) => value.toFixed(2).replace(".", ",");
  const figure = await openFigure(page, "your-data/", "your-data");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await dropFiles(figure, {
    "track.csv": `Day 2\nTime (s);=speed;cos\n${times.map((t) => [t, Math.sin(t), Math.cos(t)].map(comma).join(";")).join("\n")}`,
    "cells.tsv": times.map((t) => `${t * 1000 + 20}\t${Math.sin(t) > 0 ? NAME : "low"}`).join("\n"),
  });
  await expect(readout(figure, "Spikes")).toHaveText("1200");
  await expect(figure.getByLabel("Spike times are in")).toHaveValue("ms, as a guess");
  await expect(figure.getByLabel("Tuning of unit").locator("option")).toHaveText([NAME, "low"]);
  await expect(figure.locator("img")).toHaveCount(0);
  // Two cells tell only the sign, so the error cannot be small. A constant guess has 0.7.
  await expect(readout(figure, "Median error, grid")).toHaveText(/^0\.2/);

  await figure.getByLabel("Spike times are in").selectOption("µs");
  await expect(figure.getByRole("alert").first()).toContainText("hardly overlap");
  await figure.getByLabel("Spike times are in").selectOption("ms");
  await figure.getByLabel("Second dimension").selectOption({ index: 3 });
  await expect(figure.locator(".message")).toHaveCount(0);
  await expect(readout(figure, "Median error, constant")).toHaveText(/^(0\.9|1\.0)/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(figure, "Save the result").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^\ufefftime_s,'=speed,grid =speed,.*,cos,/);
  expect(requests.filter((url) => url.startsWith("http"))).toEqual([]);
});
