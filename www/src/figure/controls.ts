// A figure's controls and read-outs, made from its parameters.

import { html, nothing, type TemplateResult } from "lit";
import { type Control, Figures, type Parameter } from "../../pkg/snn_wasm.js";
import { messageOf } from "../wasm.ts";
import type { Player } from "./player.ts";

type Slider = Extract<Control, { type: "slider" }>;

export function controls(player: Player): TemplateResult {
  const inTier = (tier: Parameter["tier"]): TemplateResult[] =>
    player.description.parameters
      .filter((one) => one.tier === tier && !player.limits.hidden.includes(one.name))
      .map((one) => control(player, one));
  return html`
    ${inTier("main")}
    <details class="more">
      <summary>More</summary>
      ${inTier("more")}
      <button type="button" @click=${() => player.set(player.defaults().values, player.defaults().seed)}>Back to the defaults</button>
    </details>
    <dl class="readouts">
      ${player.frame?.readouts.filter(() => !player.limits.hidden.includes("readouts")).map(([label, text]) => html`<div><dt>${label}</dt><dd>${text}</dd></div>`)}
    </dl>
  `;
}

function control(player: Player, parameter: Parameter): TemplateResult {
  const { name, label, control, ink } = parameter;
  const value = player.setup.values[name];
  const field = (event: Event): HTMLInputElement => event.target as HTMLInputElement;
  const isLocked = player.limits.locked.includes(name);
  const tint = `--tint: var(--${ink})`;
  if (control.type === "slider") return slider(player, parameter, control, Number(value));
  if (control.type === "choice") {
    return html`<label class="control choice">
      <span>${label}</span>
      <select ?disabled=${isLocked} @change=${(event: Event) => player.set({ [name]: field(event).value })}>
        ${control.options.map(([key, text]) => html`<option value=${key} .selected=${key === value}>${text}</option>`)}
      </select>
    </label>`;
  }
  return html`<label class="control toggle" style=${tint}>
    <span>${label}</span>
    <input type="checkbox" role="switch" ?disabled=${isLocked} .checked=${value === true}
      @change=${(event: Event) => player.set({ [name]: field(event).checked })} />
  </label>`;
}

function slider(player: Player, parameter: Parameter, range: Slider, value: number): TemplateResult {
  const { name, label, symbol, unit, ink } = parameter;
  const rounded = value.toFixed(range.decimals);
  const text = `${Number(rounded) === value ? rounded : value} ${unit}`.trim().replace("-", "−");
  const [letter, subscript] = symbol.split("_");
  const isLocked = player.limits.locked.includes(name);
  const share = (value - range.min) / (range.max - range.min);

  const complain = (input: HTMLInputElement, message: string): void => {
    input.ariaInvalid = String(message !== "");
    input.closest(".control")?.querySelector(".complaint")?.replaceChildren(message);
  };
  const typed = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    try {
      player.set({ [name]: Figures.parse(player.description.name, name, input.value) });
      complain(input, "");
    } catch (error) {
      complain(input, messageOf(error));
    }
    // A refused value gives way to the one in force; an accepted one is rewritten on the next render.
    input.value = text;
  };
  const slid = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    player.set({ [name]: input.valueAsNumber });
    const box = input.parentElement?.querySelector<HTMLInputElement>(".value");
    if (box) complain(box, "");
  };

  return html`<div class="control slider" style="--tint: var(--${ink}); --share: ${share}">
    <span>${label} ${letter ? html`<var>${letter}<sub>${subscript}</sub></var>` : nothing}</span>
    <input class="value" ?disabled=${isLocked} aria-label="${label}, typed" autocomplete="off" spellcheck="false"
      style="width: ${text.length + 2.2}ch" .value=${text} @change=${typed}
      @focus=${(event: Event) => (event.target as HTMLInputElement).select()} />
    <input type="range" ?disabled=${isLocked} aria-label=${label} aria-valuetext=${text} min=${range.min} max=${range.max}
      step=${range.step} .value=${String(value)} @input=${slid} />
    <p class="complaint" role="alert"></p>
  </div>`;
}
