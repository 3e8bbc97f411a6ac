import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { button, dropFiles, readout, showFigure } from "./figure.ts";
import { host } from "./host.ts";
import { ROOT } from "./site.ts";

test.use({ serviceWorkers: "allow" });

async function copies(info, ...names) {
  for (const name of names) cpSync(`${ROOT}www/dist`, info.outputPath(name), { recursive: true });
  return host(info.outputPath());
}

async function keep(page, site) {
  await page.goto(`${site}offline/`);
  await expect(page.getByText("ready for offline use")).toBeVisible({ timeout: 60_000 });
}

async function buildScene(page, site) {
  await page.goto(`${site}sandbox/#preset=feedforward`);
  await page.locator("snn-sandbox[ready] .palette button").first().click();
}

/** Changes a file as a new release would, and with it the list in the service worker. */
function release(folder, file, from, to) {
  const sum = () =>
    createHash("sha256")
      .update(readFileSync(`${folder}/${file}`))
      .digest("base64");
  const [before, text] = [sum(), readFileSync(`${folder}/${file}`, "utf8")];
  writeFileSync(`${folder}/${file}`, text.replace(from, to));
  writeFileSync(
    `${folder}/service-worker.js`,
    readFileSync(`${folder}/service-worker.js`, "utf8").replaceAll(before, sum()),
  );
}

test("after one visit the course works without a network, and MNIST on request", async ({ page }, info) => {
  const { address, stop } = await copies(info, "a");
  await keep(page, `${address}a/`);
  await page.getByRole("button", { name: "Keep the digits" }).click();
  await expect(page.getByText("are kept too")).toBeVisible();
  stop();
  await page.goto(`${address}a/lessons/reading-digits/`);
  await expect(readout(await showFigure(page, "draw-digit"), "Answer")).toHaveText("3");
  const figure = await showFigure(page, "train-digits");
  await button(figure, "Train").click();
  await expect(readout(figure, "Test accuracy")).toContainText("97.", { timeout: 60_000 });
  await page.goto(`${address}a/embed/?hide=tools#figure=stdp-window&v=1`);
  await showFigure(page, "stdp-window");
  await page.goto(`${address}a/`);
  await showFigure(page, "front");
});

test("an update arrives whole or not at all, waits for other tabs, and keeps work", async ({
  page,
  context,
}, info) => {
  const { address, stop } = await copies(info, "a");
  const [site, folder] = [`${address}a/`, info.outputPath("a")];
  await keep(page, site);
  await buildScene(page, site);
  const files = ["glossary/index.html", "sources/index.html"];
  const titles = () =>
    page.evaluate(
      (urls) =>
        Promise.all(urls.map(async (url) => (await (await fetch(url)).text()).includes("<title>New"))),
      files.map((file) => site + file),
    );
  const old = readFileSync(`${folder}/${files[1]}`);
  for (const file of files) release(folder, file, "<title>", "<title>New ");
  const fresh = readFileSync(`${folder}/${files[1]}`);

  // Half deployed: the list is new, and one file is not.
  writeFileSync(`${folder}/${files[1]}`, old);
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
  expect([outcome, await titles()]).toEqual(["redundant", [false, false]]);

  writeFileSync(`${folder}/${files[1]}`, fresh);
  const other = await context.newPage();
  await other.goto(`${site}teachers/`);
  await page.goto(`${site}offline/`);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.getByRole("button", { name: "Reload with it" }).click();
  await expect(page.locator(".update")).toContainText("other tabs");
  expect(await titles()).toEqual([false, false]);
  await other.close();
  await expect(async () => {
    // The closed tab may count for a moment longer.
    if (await page.locator(".update").count()) await button(page, "Reload with it").click({ timeout: 1000 });
    await expect(page.locator(".update")).toHaveCount(0, { timeout: 5000 });
  }).toPass({ timeout: 30_000 });
  stop();
  await expect(page.getByText("Scenes: 1.")).toBeVisible();
  expect(await titles()).toEqual([true, true]);
});

test("two copies keep their caches and their work apart, and a file carries work over", async ({
  page,
}, info) => {
  const { address, stop } = await copies(info, "a", "b");
  release(info.outputPath("b"), "glossary/index.html", "<title>", "<title>Second ");
  await buildScene(page, `${address}a/`);
  await keep(page, `${address}a/`);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save all my work" }).click();
  const text = readFileSync(await (await download).path(), "utf8");
  await keep(page, `${address}b/`);
  stop();
  await expect(page.getByText("Scenes: 0.")).toBeVisible();
  for (const added of [1, 0]) {
    await dropFiles(page.locator("main"), { "work.json": text });
    await expect(page.locator("snn-backup")).toContainText(new RegExp(`Scenes: 1\\..*Added: ${added}`));
  }
  for (const [copy, title] of [
    ["a", /^Glossary/],
    ["b", /^Second/],
  ]) {
    await page.goto(`${address}${copy}/glossary/`);
    await expect(page).toHaveTitle(title);
  }
});
