import { expect, test } from "@playwright/test";
import { openFirefox } from "./firefox.ts";
import { lessonPaths, pagePaths } from "./site.ts";

/** In the page: brings each figure into view until it is drawn, and returns all that went wrong. */
async function faults() {
  const said = () =>
    [...document.querySelectorAll(".message, #obstacle:not([hidden])")].map((one) => one.textContent);
  for (const part of document.querySelectorAll("snn-figure, snn-sandbox")) {
    while (!part.querySelector("canvas[style]") && said().length === 0) {
      part.scrollIntoView({ behavior: "instant" });
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  return [...said(), ...(scrollWidth > clientWidth ? ["it scrolls sideways"] : [])];
}

test("every page draws its figures in Firefox", async ({ baseURL }) => {
  test.setTimeout(400_000);
  const firefox = await openFirefox();
  try {
    for (const path of ["", ...pagePaths(), ...lessonPaths()]) {
      await firefox.send("/url", { url: baseURL + path });
      expect(await firefox.send("/execute/sync", { script: `return (${faults})()`, args: [] }), path).toEqual(
        [],
      );
    }
  } finally {
    await firefox.quit();
  }
});
