// Writes the HTML that puts a figure or a scene into another page.

import { html, type TemplateResult } from "lit";
import { showDialog } from "../dialog.ts";
import { FRONT_PAGE } from "../site.ts";
import { typed } from "../view.ts";

type Mode = "shown" | "lock" | "hide";

/** A part that an embedding may restrict: its key, its label, and the modes that it has beside "shown". */
export type Part = [string, string, Mode[]];

const WORDS: Record<Mode, string> = { shown: "shown", lock: "locked", hide: "hidden" };

const quoted = (text: string): string =>
  `"${text.replaceAll("&", "&amp;").replace(/["<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;

/** `link` is the fragment that holds the present settings. */
export function showSnippets(title: string, link: string, parts: Part[], height: number): void {
  const modes = new Map<string, string>();
  const row = ([key, label, others]: Part): TemplateResult => {
    const choose = (event: Event): void => {
      modes.set(key, typed(event));
      update();
    };
    return html`<label>${label}<select @change=${choose}>
      ${(["shown", ...others] as Mode[]).map((mode) => html`<option value=${mode}>${WORDS[mode]}</option>`)}
    </select></label>`;
  };
  const snippet = (label: string, text: string): TemplateResult =>
    html`<label class="wide">${label}<textarea readonly rows="4" .value=${text}
      @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea></label>`;
  const update = showDialog("Embed", () => {
    const having = (mode: Mode): string =>
      [...modes].flatMap(([key, chosen]) => (chosen === mode ? [key] : [])).join(",");
    const limits = (["hide", "lock"] as const).map((mode) => [mode, having(mode)]).filter(([, keys]) => keys);
    const address = `${FRONT_PAGE}embed/${limits.length > 0 ? "?" : ""}${new URLSearchParams(limits)}#${link}`;
    const attributes = [["title", title], ["link", link], ...limits].map(
      ([name, value = ""]) => `${name}=${quoted(value)}`,
    );
    return html`<p>It opens with the present settings.</p>
      <div class="fields">
        ${parts.map(row)}
        ${snippet("As a frame, for slides and notebooks", `<iframe src=${quoted(address)} title=${quoted(title)} width="100%" height="${height}" style="border: 0" allow="fullscreen; microphone"></iframe>`)}
        ${snippet("As a script, which also fits its height", `<script src=${quoted(`${FRONT_PAGE}embed.js`)}></script>\n<snn-embed ${attributes.join(" ")}></snn-embed>`)}
      </div>`;
  });
}
