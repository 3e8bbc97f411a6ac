// `SequenceLearner` through the JavaScript API. Each run has a fresh page, so nothing is warmed up.

import type { Browser } from "@playwright/test";
import { FRERE_JACQUES, GAP, type Pattern } from "../tests/browser/songs.ts";
import type { SequenceOptions } from "../www/pkg/snn_wasm.js";
import { brief, median, table, verdict, withLibrary } from "./lab.ts";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

type Course = [song: Pattern, options: SequenceOptions, presentations: number];

/** The ms of training, and the share of 1,000 recalls that are perfect. */
function learn([song, options, presentations]: Course): [number, number] {
  const start = performance.now();
  const learner = new snn.SequenceLearner(options);
  learner.train([song], presentations);
  const ms = performance.now() - start;
  const recalls = Array.from({ length: 1000 }, () => String(learner.recall(song[0] ?? [], song.length)));
  return [ms, recalls.filter((recall) => recall === String(song)).length / 1000];
}

export async function sequences(browser: Browser): Promise<void> {
  const courses: [string, Course, number?][] = [
    ["Gap, batch", [GAP, {}, 20_000], 50],
    ["Gap, online", [GAP, { rule: "online" }, 20_000]],
    ["Gap, batch, 80 hidden", [GAP, { hidden: 80 }, 20_000]],
    [
      "Frère Jacques, adam, 48 hidden",
      [FRERE_JACQUES, { visible: 7, hidden: 48, rule: "adam" }, 50_000],
      10_000,
    ],
    ["Frère Jacques, batch, 48 hidden", [FRERE_JACQUES, { visible: 7, hidden: 48 }, 50_000]],
  ];
  const rows = [];
  for (const [task, [song, options, presentations], mostMs] of courses) {
    const runs: [number, number][] = [];
    for (const seed of SEEDS) {
      const course: Course = [song, { ...options, seed }, presentations];
      runs.push(await withLibrary(browser, (page) => page.evaluate(learn, course)));
    }
    const solved = runs.filter(([, recall]) => recall >= 0.9);
    const inTime = solved.filter(([ms]) => ms < (mostMs ?? 0));
    rows.push({
      task,
      presentations: String(presentations),
      "median ms": brief(median(runs.map(([ms]) => ms))),
      "median recall": brief(median(runs.map(([, recall]) => recall))),
      "seeds at 90%": String(solved.length),
      target: mostMs ? verdict(inTime.length >= 8, `8 seeds in under ${mostMs} ms`) : "",
    });
  }
  table(`sequences: ${SEEDS.length} seeds`, rows);
}
