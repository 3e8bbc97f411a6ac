// The page inside a frame: one figure, from the address.

import { html, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import "../theme.ts";
import { guestFigure } from "../figure/element.ts";
import { messageOf, ready } from "../wasm.ts";
import { reportHeight } from "./height.ts";

const main = document.querySelector("main div") as HTMLElement;
const limits = new URLSearchParams(location.search);

async function show(): Promise<void> {
  const link = location.hash.slice(1);
  if (/^(scene|preset)=/.test(link)) return location.replace(`../sandbox/?embed&${limits}#${link}`);
  await ready;
  try {
    const figure = link ? guestFigure(link, limits.get("hide") ?? "", limits.get("lock") ?? "") : undefined;
    render(
      keyed(
        link,
        figure ?? html`<p>To get a figure for this frame, press its Share button, and then Embed.</p>`,
      ),
      main,
    );
  } catch (error) {
    render(
      html`<div class="message" role="alert"><p>This figure’s link is damaged (${messageOf(error)}).</p></div>`,
      main,
    );
  }
}

addEventListener("hashchange", show);
reportHeight();
void show();
