// Opens the figure that the address names.

import { Figures } from "../../pkg/snn_wasm.js";
import { messageOf, ready } from "../wasm.ts";
import { type FigureElement, findFigure } from "./element.ts";

export function followLinks(): void {
  addEventListener("hashchange", follow);
  void follow();
}

async function follow(): Promise<void> {
  const fragment = location.hash.slice(1);
  const name = new URLSearchParams(fragment).get("figure");
  if (name === null) return;
  await ready;
  const named = findFigure(name);
  const figure = named ?? document.querySelector<FigureElement>("snn-figure");
  try {
    const link = Figures.readLink(fragment);
    if (!named) throw new Error("figure: it is not on this page");
    await named.open(link);
  } catch (error) {
    figure?.tell(`This link is damaged (${messageOf(error)}). The figure keeps the settings that it had.`);
  }
  await figure?.updateComplete;
  figure?.scrollIntoView({ block: "start", behavior: "instant" });
}
