import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { button, openFigure, pixels } from "./figure.ts";
import {
  control,
  downloaded,
  field,
  firstSpikes,
  openSandbox,
  outline,
  placeOf,
  savedScene,
  sharedLink,
} from "./sandbox.ts";
import { openLibrary, readScene } from "./site.ts";

const linkTo = (scene) => `sandbox/#scene=${gzipSync(JSON.stringify(scene)).toString("base64url")}&v=1`;
const message = (page) => page.locator(".message");

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

async function rename(page, title) {
  await field(page, "Title").fill(title);
  await field(page, "Title").press("Enter");
}

/** A chain of three, driven at 0.2 nA, fires at the closed form and then one delay apart. */
async function expectChainInAFreshBrowser(page, playwright, launchOptions) {
  const spikes = await firstSpikes(page);
  const times = spikes.map((line) => line.split(",")).map(([name, , time]) => `${name} at ${time}`);
  expect(times.filter((_, at) => at === 0 || !times[at - 1].startsWith(times[at].slice(0, 8)))).toEqual([
    "neuron 1 at 13.9",
    "neuron 2 at 18.9",
    "neuron 3 at 23.9",
  ]);
  const link = await sharedLink(page);
  const browser = await playwright.chromium.launch(launchOptions);
  const fresh = await browser.newPage();
  await openSandbox(fresh, link);
  expect(await firstSpikes(fresh)).toEqual(spikes);
  await browser.close();
}

test("a circuit built by pointer gives the same spikes in a fresh browser", async ({
  page,
  playwright,
  launchOptions,
}) => {
  await openSandbox(page);
  for (const name of ["Nothing", "Current source", "Neuron", "Neuron"]) await control(page, name).click();
  const [x, y] = await placeOf(page, 1);
  await drag(page, [x, y], [x, y + 90]);
  expect(await placeOf(page, 1)).toEqual([x, y + 90]);
  // Once from the arrow of the selected neuron, and once with the tool.
  await drag(page, [x + 40, y + 90], await placeOf(page, 2));
  await control(page, "Connect").click();
  await drag(page, await placeOf(page, 0), await placeOf(page, 1));
  await expectChainInAFreshBrowser(page, playwright, launchOptions);
});

test("so does one built by keyboard alone", async ({ page, playwright, launchOptions }) => {
  const use = async (target, ...keys) => {
    for (let tabs = 0; !(await target.evaluate((one) => one === document.activeElement)); tabs++) {
      expect(tabs).toBeLessThan(120);
      await page.keyboard.press("Tab");
    }
    for (const key of keys) await page.keyboard.press(key);
  };
  await openSandbox(page);
  await use(control(page, "Nothing"), "Enter");
  await use(control(page, "Current source"), "Enter");
  await use(control(page, "Neuron"), "Enter", "Enter", "Enter", "Control+z");
  for (const from of [0, 1]) {
    await use(outline(page).nth(from), "Enter");
    await use(field(page, "Target"), "Home", ...Array(from + 1).fill("ArrowDown"), "Shift+Tab", "Enter");
  }
  await expectChainInAFreshBrowser(page, playwright, launchOptions);
});

test("a finger connects, and a key fires by touch and by its letter", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL, hasTouch: true, viewport: { width: 390, height: 800 } });
  await openSandbox(page);
  for (const name of ["Nothing", "Key", "Neuron", "Connect"]) await control(page, name).tap();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
  await touch("touchStart", await placeOf(page, 0));
  await touch("touchMove", await placeOf(page, 1));
  await touch("touchEnd");
  await expect(outline(page).last()).toHaveText("key 1 → neuron 1");
  await control(page, "Move").click();
  await outline(page).nth(1).click();
  await page.keyboard.press("a");
  await expect(page.locator("output")).not.toHaveText("0.0 Hz");
  await control(page, "Restart").click();
  await expect(page.locator("output")).toHaveText("0.0 Hz");
  await page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  await page.touchscreen.tap(...(await placeOf(page, 0)));
  await expect(page.getByRole("heading", { name: "key 1" })).toBeVisible();
  await expect(page.locator("output")).not.toHaveText("0.0 Hz");
});

test("work survives a reload, a lost worker, a link and a bad file", async ({ page }) => {
  await openSandbox(page);
  await rename(page, "Mine");
  await control(page, "Neuron").click();
  await field(page, "Threshold").fill("-90");
  await field(page, "Threshold").press("Enter");
  await expect(page.getByText("it must be below where the neuron fires")).toBeVisible();
  // A value that is typed counts also without Enter.
  await field(page, "Threshold").fill("-55");
  await page.mouse.click(...(await placeOf(page, 0)));
  const mine = await savedScene(page);
  expect(mine.populations.map(({ model }) => model.v_thresh)).toEqual([-50, -50, -50, -50, -55]);

  await page.reload();
  await page.locator("snn-sandbox[ready]").waitFor();
  await expect(page.locator(".clock")).toContainText(", at ");
  await page.workers()[0].evaluate(() => setTimeout(() => reportError(new Error("crash"))));
  await control(page, "Run again").click();
  const before = await pixels(page.locator(".board"));
  await expect.poll(() => pixels(page.locator(".board"))).not.toBe(before);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), control(page, "Open").click()]);
  await chooser.setFiles({ name: "bad.json", mimeType: "text/plain", buffer: Buffer.from("{ oops") });
  await expect(message(page)).toContainText("not JSON");
  await page.goto("sandbox/#scene=abc&v=1");
  await expect(message(page)).toContainText("damaged");
  expect(await savedScene(page)).toEqual(mine);

  await page.goto(linkTo(readScene("lif")));
  await expect(outline(page)).toHaveCount(1);
  await control(page, "Mine").click();
  expect(await savedScene(page)).toEqual(mine);
});

test("two tabs do not overwrite each other, and an autosave of version 1 opens", async ({
  page,
  context,
}) => {
  await openSandbox(page);
  const kept = {
    version: 1,
    title: "Shared",
    saved: 1,
    scene: JSON.stringify({ ...readScene("lif"), title: "Shared" }),
  };
  await page.evaluate(
    (text) => localStorage.setItem("snn-playground:/some/course/:sandbox:1-2", text),
    JSON.stringify(kept),
  );
  const tabs = [await context.newPage(), await context.newPage()];
  for (const tab of tabs) await openSandbox(tab);
  for (const [at, tab] of tabs.entries()) {
    await expect(field(tab, "Title")).toHaveValue("Shared");
    await rename(tab, `Tab ${at}`);
  }
  for (const [at, tab] of tabs.entries()) {
    await tab.reload();
    await expect(field(tab, "Title")).toHaveValue(`Tab ${at}`);
  }
});

test("without storage it says so, and still loses nothing", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await openSandbox(page);
  await rename(page, "Fragile");
  await expect(message(page)).toContainText("Save it as a file");
  await control(page, "Reservoir").click();
  await expect(field(page, "Title")).toHaveValue("Reservoir");
  await control(page, "Fragile").click();
  await expect(field(page, "Title")).toHaveValue("Fragile");
});

test("a large linked scene waits, its text stays text, and a long link becomes a file", async ({ page }) => {
  const text = "<img src=x onerror=alert(1)>";
  const scene = { ...readScene("cuba"), title: text, notes: [{ text, at: [0, -200] }] };
  for (const population of scene.populations) population.size *= 15;
  await openSandbox(page, linkTo(scene));
  await expect(message(page)).toContainText(/needs about \d{3} MB/);
  await expect(control(page, "Play")).toBeVisible();
  await expect(page.locator(".note")).toHaveText(text);
  await expect(page.locator("img")).toHaveCount(0);

  await page.goto(
    linkTo({
      ...readScene("lif"),
      notes: [0, 1].map(() => ({
        text: Array.from({ length: 100 }, Math.random).join("").slice(0, 2000),
        at: [0, 0],
      })),
    }),
  );
  await expect(outline(page)).toHaveCount(3);
  await page.getByText("Share", { exact: true }).click();
  expect(
    JSON.parse(await downloaded(page, () => control(page, "Save as a file").click())).notes,
  ).toHaveLength(2);
});

test("a lesson's figure opens in the sandbox, where a neuron can be heard", async ({ page }) => {
  await page.addInitScript(() => {
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => {
      window.isHeard = true;
    };
  });
  await button(await openFigure(page, "spike-propagation", "two-neurons"), "Sandbox").click();
  await expect(outline(page)).toHaveText([/A/, /B/, /A → .*B/]);
  await outline(page).first().click();
  await page.getByLabel("Speed", { exact: true }).selectOption("1");
  await control(page, "Listen").click();
  await expect.poll(() => page.evaluate("window.isHeard")).toBe(true);
});

test("exportScene writes a script, or names what its target cannot do", async ({ page, baseURL }) => {
  await openLibrary(page, baseURL);
  const results = await page.evaluate(
    (scene) =>
      ["brian2", "nest", "neuron"].map((target) => {
        try {
          return snn.exportScene(scene, target);
        } catch (error) {
          return error.message;
        }
      }),
    readScene("stdp_neuron"),
  );
  expect(results[0]).toContain("import brian2 as b2");
  expect(results[1]).toMatch(/^projections\[0\]\.plasticity: /);
  expect(results[2]).toBe('target: got "neuron", but it must be "brian2" or "nest"');
});
