// A figure's own menus, whose options come from the reader's files.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Menu } from "../../pkg/snn_wasm.js";
import { handOver } from "./actions.ts";
import type { Player } from "./player.ts";

export function menus(player: Player, report: (error: unknown) => void): TemplateResult | typeof nothing {
  const all = player.frame?.menus ?? [];
  if (all.length === 0) return nothing;
  const menu = ({ label, options, chosen }: Menu): TemplateResult => {
    const choose = (event: Event): void => {
      const option = (event.target as HTMLSelectElement).selectedIndex;
      handOver(player, (host) => host.choose(player.id, label, option)).catch(report);
    };
    return html`<label><span>${label}</span><select @change=${choose}>
      ${options.map((text, index) => html`<option .selected=${live(index === chosen)}>${text}</option>`)}
    </select></label>`;
  };
  const group = (name: string): TemplateResult =>
    html`<fieldset><legend>${name}</legend>${all.filter((one) => one.group === name).map(menu)}</fieldset>`;
  return html`<div class="menus">${[...new Set(all.map((one) => one.group))].map(group)}</div>`;
}
