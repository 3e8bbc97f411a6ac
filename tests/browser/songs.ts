// Patterns for `SequenceLearner`.

export type Pattern = number[][];

const spell = (tune: string, pitches: string): Pattern =>
  [...tune].map((note) => [...pitches].map((pitch) => Number(pitch === note)));

export const GAP = spell("ABC...DBE", "ABCDE");
export const FRERE_JACQUES = spell("CDECCDECEFGEFGGAGFECGAGFECCgCCgC", "gCDEFGA");
