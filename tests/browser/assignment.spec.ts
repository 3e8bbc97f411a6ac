import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { expectAccessible } from "./access.ts";
import { button, dropFiles, showFigure, type, typedValue } from "./figure.ts";
import { openLibrary, ROOT } from "./site.ts";

const ESSAY = '=1+1 <img src=x onerror="document.title=0"> is text, with “Ω”';

async function saved(page, label) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: label }).click();
  return readFileSync(await (await download).path(), "utf8");
}

const question = (page, number) => page.getByRole("group", { name: `Question ${number}`, exact: true });

test("an assignment is composed, answered on two computers, and marked among a hundred", async ({
  page,
  browser,
  baseURL,
}) => {
  await page.goto("assign/");
  await page.getByRole("textbox", { name: "Title" }).fill("Week <1>");
  const ready = page.getByLabel("A ready exercise");
  await ready.selectOption("0 0");
  for (const [index, kind] of ["A choice", "Free text", "Hand in a figure", "Hand in a scene"].entries()) {
    await button(page, kind).click();
    await question(page, index + 2)
      .getByRole("textbox", { name: "Text", exact: true })
      .fill(`${kind}: $x^2$ <b>`);
  }
  await expect(page.getByText("Not yet. Question 2, choices")).toBeVisible();
  await question(page, 2).getByLabel("Choices").fill("down\nup");
  await question(page, 2).getByLabel("The right one").selectOption("up");
  await page.reload();
  await expectAccessible(page);
  const link = await page.getByLabel("The students’ link").inputValue();
  const assignment = await saved(page, "Save as a file");

  const home = await browser.newPage({ viewport: { width: 360, height: 800 } });
  await home.goto(link);
  await home.getByLabel("Your student ID").fill("S 042");
  await button(home, "Begin").click();
  const [, resistance, threshold] = (await question(home, 1).innerText()).match(
    /= (\d+) MΩ and a threshold (\d+) mV/,
  );
  for (const [answer, verdict] of [
    ["9", "Not yet"],
    [`${(threshold / resistance).toFixed(4)} nA`, "Right"],
  ]) {
    await question(home, 1).getByLabel("Your answer").fill(answer);
    await button(question(home, 1), "Check").click();
    await expect(question(home, 1).getByRole("status")).toContainText(verdict);
  }
  await question(home, 2).getByLabel("up").check();
  await question(home, 3).getByLabel("Your answer").fill(ESSAY);
  await type(await showFigure(home, "leaky-neuron"), "Current", "0.33");
  await home.reload();
  await expect(home.getByText("Still to answer: 5.")).toBeVisible();
  await showFigure(home, "leaky-neuron");
  await expectAccessible(home);
  const unfinished = await saved(home, "Save my answers");

  const library = await browser.newPage({ baseURL });
  await library.goto("assignment/");
  await expect(button(library, "Open an assignment or my answers")).toBeVisible();
  await dropFiles(library.locator("main"), { "mine.json": unfinished });
  await expect(question(library, 3).getByLabel("Your answer")).toHaveValue(ESSAY);
  await expect(typedValue(await showFigure(library, "leaky-neuron"), "Current")).toHaveValue("0.33 nA");
  const chooser = library.waitForEvent("filechooser");
  await button(library, "Or its file").click();
  await (await chooser).setFiles(`${ROOT}scenes/lif.json`);
  await expect(library.getByText("Every question has an answer.")).toBeVisible();
  const finished = await saved(library, "Save my answers");

  await openLibrary(library, baseURL);
  const others = await library.evaluate(
    (text) =>
      Array.from({ length: 98 }, (_, id) => {
        const answers = snn.Classroom.begin(JSON.parse(text), `t${id}`);
        answers.replies[0].given = String(
          answers.replies[0].numbers.theta / answers.replies[0].numbers.R + (id % 2),
        );
        return [`t${id}.json`, JSON.stringify(answers)];
      }),
    assignment,
  );
  await page.goto("mark/");
  await dropFiles(page.locator("main"), {
    ...Object.fromEntries(others),
    "old.json": unfinished,
    "new.json": `\ufeff${finished}`,
    "cut.json": finished.slice(0, 99),
  });
  await expect(page.locator("tbody tr")).toHaveCount(100);
  await expect(page.getByRole("listitem")).toContainText("cut.json: it is not a whole file");
  await expect(page.locator("main img")).toHaveCount(0);
  await page.setViewportSize({ width: 360, height: 800 });
  await expectAccessible(page);
  const lines = (await saved(page, "Save the marks")).split("\n");
  expect(lines[1]).toMatch(
    /^S 042,2,2,duplicate: the latest of 2 files with this ID,new.json,1,.*"'=1\+1 .*embed\/#figure=leaky-neuron.*current=0.33.*embed\/#scene=/,
  );
  expect(lines.filter((line) => /^t\d+,1,2,,/.test(line))).toHaveLength(49);
  expect(lines.filter((line) => /^t\d+,0,2,,/.test(line))).toHaveLength(49);

  await dropFiles(page.locator("main"), { "other.json": assignment.replace('"2%"', '"5"') });
  await expect(page.locator("tbody tr")).toHaveCount(0);
  await page.getByLabel("Mark with").selectOption("the file other.json");
  await expect(page.locator("tbody td:first-of-type", { hasText: "1" })).toHaveCount(98);
});

test("two tabs share one figure, and the next student is asked for an ID", async ({ page, context }) => {
  const [first, second] = [page, await context.newPage()];
  for (const tab of [first, second]) {
    await tab.goto(
      `assignment/#${readFileSync(`${ROOT}crates/snn-classroom/tests/link-v1.txt`, "utf8").trim()}`,
    );
    await tab.getByLabel("Your student ID").fill("ann");
    await button(tab, "Begin").click();
  }
  await type(await showFigure(first, "leaky-neuron"), "Current", "0.33");
  await expect(typedValue(second.locator("snn-figure"), "Current")).toHaveValue("0.33 nA");
  await first.getByRole("button", { name: "Someone else" }).click();
  await first.reload();
  await expect(first.getByLabel("Your student ID")).toBeVisible();
});

test("without feedback nothing tells right from wrong, and denied storage is said", async ({ page }) => {
  const stored = JSON.parse(readFileSync(`${ROOT}crates/snn-classroom/tests/answers-v1.json`, "utf8"));
  stored.assignment.feedback = false;
  await page.addInitScript("Storage.prototype.setItem = () => { throw new Error('full') }");
  await page.goto("assignment/");
  await expect(button(page, "Open an assignment or my answers")).toBeVisible();
  await dropFiles(page.locator("main"), { "mine.json": JSON.stringify(stored) });
  await expect(question(page, 2).getByLabel("up")).toBeChecked();
  await expect(page.locator(".message")).toContainText("cannot keep your work");
  await expect(button(page, "Check")).toHaveCount(0);
  await expect(page.getByText("Right.")).toHaveCount(0);
});
