// Asks what to vary, and hands that plan to the figure "sweep".

import { html, nothing, type TemplateResult } from "lit";
import { Classroom, Figures, type Knob, type Subject, type SweepPlan } from "../../pkg/snn_wasm.js";
import { showDialog } from "../dialog.ts";
import { messageOf } from "../wasm.ts";
import { handOver } from "./actions.ts";
import type { FigureElement } from "./element.ts";

export function showSweep(subject: Subject): void {
  const knobs = Classroom.knobs(subject);
  const about = "figure" in subject ? Figures.describe(subject.figure[0]).about : undefined;
  const [wide, narrow] = Figures.describe("sweep").about.heights;
  const [isRandom, isEndless] = [about?.is_random ?? true, !about || about.clock?.pace === "live"];
  let knob: Knob | undefined = knobs[0];

  const choose = (event: Event): void => {
    knob = knobs[(event.target as HTMLSelectElement).selectedIndex];
    update();
  };
  const run = async (event: Event): Promise<void> => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const [fields, figure] = [new FormData(form), form.nextElementSibling as FigureElement];
    const number = (name: string, isWhole = false): number => {
      const value = Figures.parseNumber(String(fields.get(name) ?? 1));
      if (value === undefined || (isWhole && !(Number.isInteger(value) && value >= 0 && value < 1e9)))
        throw new Error(`${name}: type a ${isWhole ? "whole " : ""}number.`);
      return value;
    };
    try {
      const plan: SweepPlan = {
        subject,
        key: knob?.key ?? "",
        range: [number("From"), number("To")],
        steps: number("Values", true),
        seeds: number("Seeds", true),
        ms: number("Duration, ms"),
      };
      const player = await figure.started;
      await player.settled();
      await handOver(player, (host) => host.open(player.id, "", [new File([JSON.stringify(plan)], "plan")]));
    } catch (error) {
      figure.tell(messageOf(error));
    }
  };
  const field = (name: string, value: number | undefined): TemplateResult =>
    html`<label>${name}<input name=${name} size="7" autocomplete="off" .value=${String(value)} /></label>`;
  const form = (): TemplateResult => html`<form class="fields" @submit=${run}>
      <label>Vary<select @change=${choose}>${knobs.map(({ label, unit }) => html`<option>${label}${unit && ` (${unit})`}</option>`)}</select></label>
      ${field("From", knob?.range[0])} ${field("To", knob?.range[1])} ${field("Values", 9)}
      ${isRandom ? field("Seeds", 5) : nothing} ${isEndless ? field("Duration, ms", about?.clock ? 5000 * about.clock.speed : 1000) : nothing}
      <button class="primary">Run</button>
    </form>
    <snn-figure name="sweep" guest hide="tools" style="--wide: ${wide}px; --narrow: ${narrow}px"></snn-figure>`;
  const update = showDialog("Sweep", knob ? form : () => html`<p>There is no number here to vary.</p>`);
}
