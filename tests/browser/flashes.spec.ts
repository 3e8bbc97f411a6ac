import { expect, test } from "@playwright/test";

/** The pictures that move over much of their area. */
const PAGES = [
  "",
  ...["cuba", "waves", "brunel", "synfire-chain", "draw-digit", "image-codes", "stdp-training"].map(
    (name) => `embed/#figure=${name}&v=1`,
  ),
  "sandbox/#preset=waves",
];

// WCAG 2.3.1: in no window of 341 by 256 pixels may over a quarter flash more than three times a second.
// A flash is a rise and a fall of relative luminance by 0.1. Cells of 4 pixels stand for the eye's blur.
async function flashingShare(canvas) {
  const [CELL, SECONDS] = [4, 2];
  const [width, height] = [canvas.offsetWidth, canvas.offsetHeight].map((side) => Math.floor(side / CELL));
  const small = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const [turns, extremes, ways] = [0, 1, 2].map(() => new Float32Array(width * height));
  const linear = Float32Array.from({ length: 256 }, (_, level) => (level / 255) ** 2.2);
  let frames = 0;
  for (const start = performance.now(); performance.now() - start < SECONDS * 1000; frames++) {
    await new Promise(requestAnimationFrame);
    small.imageSmoothingQuality = "medium";
    small.drawImage(canvas, 0, 0, width, height);
    const { data } = small.getImageData(0, 0, width, height);
    for (let cell = 0; cell < turns.length; cell++) {
      const light =
        0.2126 * linear[data[4 * cell]] +
        0.7152 * linear[data[4 * cell + 1]] +
        0.0722 * linear[data[4 * cell + 2]];
      const change = light - extremes[cell];
      const turned =
        frames > 0 &&
        Math.abs(change) >= 0.1 &&
        Math.sign(change) !== ways[cell] &&
        Math.min(light, extremes[cell]) < 0.8;
      if (turned) [turns[cell], ways[cell]] = [turns[cell] + 1, Math.sign(change)];
      if (frames === 0 || Math.sign(change) === ways[cell]) extremes[cell] = light;
    }
  }
  const [across, down] = [341 / CELL, 256 / CELL].map(Math.floor);
  let most = 0;
  for (let top = 0; top < height; top += 8) {
    for (let left = 0; left < width; left += 8) {
      let flashing = 0;
      for (let row = top; row < Math.min(height, top + down); row++)
        for (let column = left; column < Math.min(width, left + across); column++)
          flashing += turns[row * width + column] > 6 * SECONDS;
      most = Math.max(most, flashing / (across * down));
    }
  }
  return most;
}

test("the measure finds a flash", async ({ page }) => {
  await page.setContent(`<canvas width="400" height="300"></canvas><script>const c = document.querySelector("canvas").getContext("2d");
    let n = 0; setInterval(() => { c.fillStyle = n++ % 2 ? "#000" : "#888"; c.fillRect(0, 0, 400, 300) }, 70)</script>`);
  expect(await page.locator("canvas").evaluate(flashingShare)).toBeGreaterThan(0.9);
});

for (const path of PAGES) {
  test(`/${path} does not flash`, async ({ page }) => {
    await page.goto(path || ".");
    await page.waitForSelector("snn-figure[drawn], snn-sandbox[ready] canvas[style]");
    expect(await page.locator("canvas").evaluate(flashingShare)).toBeLessThan(0.25);
  });
}
