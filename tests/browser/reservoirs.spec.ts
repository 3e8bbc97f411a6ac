import { writeFileSync } from "node:fs";
import { chromium, expect, test } from "@playwright/test";
import { button, dropFiles, openFigure, readout } from "./figure.ts";
import { forecast, mackeyGlass, whistles } from "./series.ts";
import { LAUNCH, openLibrary } from "./site.ts";

const UP: [number, number] = [500, 1500];
const DOWN: [number, number] = [1500, 500];
const wav = (name: string, glide: [number, number], rate?: number) => ({
  name,
  mimeType: "audio/wav",
  buffer: whistles([glide], rate),
});

test("Forecaster meets its errors on Mackey-Glass, and names bad input", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL ?? "");
  const series = mackeyGlass(5800);
  expect((await page.evaluate(forecast, [series, { horizon: 20 }] as const)).nrmse).toBeLessThan(0.05);
  expect((await page.evaluate(forecast, [series, { horizon: 84 }] as const)).nrmse).toBeLessThan(0.15);
  await expect(page.evaluate("new snn.Forecaster().train([...Array(50).keys(), NaN])")).rejects.toThrow(
    "series[50]",
  );
  await expect(page.evaluate("new snn.Forecaster({ horizen: 3 })")).rejects.toThrow("horizen");
  await expect(
    page.evaluate("new snn.WordRecogniser().decode([{ samples: [1], rate: 8000 }])"),
  ).rejects.toThrow("sounds[0]: samples");
});

test("a dropped series with dates is forecast, newest row first", async ({ page }) => {
  const figure = await openFigure(page, "reservoirs", "forecast");
  const rows = mackeyGlass(1500).map(
    (value, day) =>
      `${new Date(Date.UTC(2020, 0, 1 + day)).toLocaleDateString("de", { timeZone: "UTC" })};${value.toFixed(4).replace(".", ",")}`,
  );
  await dropFiles(figure, { "pegel.csv": ["Datum;<b>Pegel</b>", ...rows.reverse()].join("\r\n") });
  await expect(readout(figure, "Steps")).toHaveText("1500");
  await expect(readout(figure, "Reservoir")).toHaveText(/^0\.0/);
  await expect(figure.locator(".menus")).toContainText("<b>Pegel</b>");
});

test("words are taught and tested through the microphone, and no sound leaves", async ({ baseURL }, info) => {
  const path = info.outputPath("room.wav");
  writeFileSync(path, whistles([UP]));
  const fakes = [
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-audio-capture=${path}`,
  ];
  const browser = await chromium.launch({ ...LAUNCH, args: [...LAUNCH.args, ...fakes] });
  const page = await browser.newPage({ baseURL });
  const figure = await openFigure(page, "spoken-words", "hear-words");
  const sent: string[] = [];
  page.context().on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  const chooser = page.waitForEvent("filechooser");
  await button(figure, "Add WAV files").click();
  await (await chooser).setFiles([wav("down_1.wav", DOWN), wav("Down (2).wav", [1400, 550], 16_000)]);
  await expect(readout(figure, "Your examples")).toHaveText("2");

  await figure.getByLabel("What I say is").selectOption("an example of word 1 (0 so far)");
  await button(figure, "Microphone").click();
  await expect(button(figure, "Microphone")).toHaveAttribute("aria-pressed", "true");
  await expect(readout(figure, "Your examples")).toHaveText(/^([4-9]|\d\d)$/);
  await button(figure, "Train").click();
  await expect(readout(figure, "Answered in")).toContainText("ms");
  await expect(readout(figure, "Answer, by its bar")).toHaveText("2");
  await button(figure, "Microphone").click();
  await expect(button(figure, "Microphone")).toHaveAttribute("aria-pressed", "false");
  expect(sent).toEqual([]);
  await browser.close();
});

test("a refused microphone and an unreadable file are explained", async ({ baseURL }) => {
  const browser = await chromium.launch({
    ...LAUNCH,
    args: [...LAUNCH.args, "--use-fake-ui-for-media-stream=deny", "--use-fake-device-for-media-stream"],
  });
  const figure = await openFigure(await browser.newPage({ baseURL }), "spoken-words", "hear-words");
  await button(figure, "Microphone").click();
  await expect(figure.locator(".message")).toContainText("The microphone was refused");
  await expect(button(figure, "Microphone")).toHaveAttribute("aria-pressed", "false");
  await dropFiles(figure, { "yes.mp3": "ID3 and so on" });
  await expect(figure.locator(".message")).toContainText(
    "yes.mp3: it cannot be read as an uncompressed WAV file",
  );
  await browser.close();
});
