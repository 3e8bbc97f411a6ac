// A figure draws only in view, so before printing each is asked to, in the light theme.

import type { FigureElement } from "./figure/element.ts";
import { withTheme } from "./theme.ts";

/** In ms. A figure that needs longer prints as far as it has come. */
const PATIENCE = 15_000;

const button = document.querySelector<HTMLButtonElement>("button.print");
const wait = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function draw(figure: FigureElement, deadline: number): Promise<void> {
  const player = await figure.started;
  const endsByItself = player.isTask || player.description.about.clock?.pace === "job";
  for (await player.settled(); performance.now() < deadline && !player.problem; await player.settled()) {
    if (player.frame?.wants.length) await wait(100);
    else if (endsByItself && !player.frame?.is_finished) await player.skip(100 * player.speed);
    else return;
  }
}

async function printPage(): Promise<void> {
  if (!button || button.disabled) return;
  Object.assign(button, { disabled: true, textContent: "Drawing the figures…" });
  await withTheme("light", async () => {
    const deadline = performance.now() + PATIENCE;
    await Promise.allSettled(
      [...document.querySelectorAll<FigureElement>("main snn-figure")].map((figure) =>
        draw(figure, deadline),
      ),
    );
    await wait(100);
    print();
  });
  Object.assign(button, { disabled: false, textContent: "Print" });
}

button?.addEventListener("click", printPage);
addEventListener("keydown", (event) => {
  if (!button || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  void printPage();
});
