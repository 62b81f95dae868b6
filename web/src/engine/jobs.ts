// The jobs of crates/wasm, each as its question and its answer.

export interface DominoQuestion {
  region: string;
  horizontal: string;
  vertical: string;
}

export interface Viewing {
  question: DominoQuestion;
  view: "tiling" | "heat" | "heights";
  seed: string | null;
}

interface Packing {
  width: number;
  height: number;
  verdict: string;
  reason: string | null;
  isNumbered: boolean;
  isFloat: boolean;
  squares: ArrayBuffer;
}

export interface Shading {
  layer: "heat" | "heights";
  /** Floats: for heat, each square's flat and upright domino; for heights, each corner. */
  numbers: ArrayBuffer;
  inks: ArrayBuffer;
  colours: ArrayBuffer;
  contours: ArrayBuffer;
  bar: number[];
  ticks: string[];
  caption: string;
}

export type DominoView = Packing & ({ layer: "none" } | Shading);
export type SavedFormat = "png" | "svg" | "pdf" | "proof" | "region";

export interface Reading {
  name: string;
  cell: string | null;
  skipRows: number;
  skipColumns: number;
  block: number | null;
}

export interface SpiralForm {
  side: number;
  heading: "north" | "east" | "south" | "west";
  turn: "right" | "left";
  outward: boolean;
}

export interface ClearQuestion {
  rows: string[];
  queue: string;
  moves: string;
  hold: boolean;
}

export type CaptionedField = [caption: string, rows: string[]];

export interface ClearChance {
  headline: string;
  cleared: number;
  queues: number;
  failing: string[];
  steps: CaptionedField[] | null;
}

export interface TetrisRules {
  width: number;
  height: number;
  pieces: string;
  drawn: string;
  start: string;
  goal: string;
  deal: string;
  preview: number;
  top: string;
  moves: string;
  hold: boolean;
}

export interface TetrisGame {
  rules: TetrisRules;
  seed: number | null;
}

export interface TetrisPosition {
  /** The well is the last `height` of these. */
  rows: string[];
  height: number;
  /** The piece in hand and its place, for those who can't see them. */
  description: string;
  next: CaptionedField[];
  held: CaptionedField | null;
  played: number;
  cleared: number;
  isOver: boolean;
  prospect: "won" | "lost" | "unknown";
  outlook: string;
  message: string;
  /** The milliseconds for which the strategy shows each of its moves. */
  pace: number;
  /** The move that turned a won game into a lost one, and how much of `play` came before it. */
  blunder: { piece: number; letters: number; rows: string[] } | null;
}

export interface TetrisDecision {
  verdict: string;
  playerWins: boolean;
  turns: CaptionedField[];
}

export interface Verification {
  valid: boolean;
  claims: string[];
  reason: string | null;
  packed: string | null;
  text: string | null;
}

export type Pair = [number, number];
type Saved = { file: ArrayBuffer };

interface Jobs {
  "region.paint": [
    { region: string; squares: Pair[]; adds: boolean | null },
    { region: string; x: number; y: number; adds: boolean },
  ];
  "region.read": [Reading, { region: string; notices: string[] }];
  "domino.check": [
    DominoQuestion,
    { width: number; height: number; cells: number; notices: string[] },
  ];
  "domino.view": [Viewing, DominoView];
  "domino.count": [DominoQuestion, { count: string } & Saved];
  "domino.save": [{ viewing: Viewing; format: SavedFormat }, Saved];
  "spiral.cells": [{ form: SpiralForm; xs: number[]; ys: number[] }, { values: ArrayBuffer }];
  "spiral.at": [{ form: SpiralForm; x: number; y: number }, { value: string }];
  "spiral.find": [{ form: SpiralForm; value: string }, { x: number; y: number }];
  "spiral.window": [{ form: SpiralForm; xs: Pair; ys: Pair }, Saved];
  "tetris.check": [TetrisRules, { notices: string[] }];
  "tetris.play": [{ game: TetrisGame; play: string }, TetrisPosition];
  "tetris.decide": [TetrisRules, TetrisDecision];
  "tetris.proof": [TetrisRules, Saved];
  "clear.field": [{ name: string }, { rows: string[] }];
  "clear.check": [ClearQuestion, object];
  "clear.chance": [ClearQuestion, ClearChance];
  "clear.solutions": [ClearQuestion, { count: number; fields: CaptionedField[] }];
  "proof.check": [{ name: string; packed: string | null }, Verification];
}

export type JobName = keyof Jobs;
export type Question<J extends JobName> = Jobs[J][0];
export type Answer<J extends JobName> = Jobs[J][1];
