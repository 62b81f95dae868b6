// Classic olympiad puzzles. Only the questions are written here; the engine finds each argument.

import { defaults } from "../app/address";
import type { ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import type { Pair } from "../engine/jobs";
import { Button, Chips, Section } from "../ui/controls";
import { keys, type State } from "./state";

interface Puzzle {
  name: string;
  question: string;
  board: string;
  cut?: Pair[];
  pieces: string;
}

const PUZZLES: Puzzle[] = [
  {
    name: "Two corners",
    question: "A chessboard lacks two opposite corners. Can 31 dominoes cover it?",
    board: "8x8",
    cut: [
      [0, 0],
      [7, 7],
    ],
    pieces: "I2",
  },
  {
    name: "One corner",
    question: "A chessboard lacks one corner. Can 21 straight trominoes cover it?",
    board: "8x8",
    cut: [[0, 0]],
    pieces: "I3",
  },
  {
    name: "25 bars",
    question: "Can 25 bars of 1 × 4 cover a board of 10 × 10?",
    board: "10x10",
    pieces: "I",
  },
  {
    name: "25 Ts",
    question: "Can 25 T-tetrominoes cover a board of 10 × 10?",
    board: "10x10",
    pieces: "T",
  },
  {
    name: "Ls and a square",
    question: "Can 15 L-tetrominoes and one square of 2 × 2 cover a chessboard?",
    board: "8x8",
    pieces: "L:15,O:1",
  },
];

function regionOf({ board, cut = [] }: Puzzle): string {
  return ask("region.paint", { region: board, squares: cut, adds: false }).region;
}

/** The question of the puzzle that is on the board, if one is. */
export function puzzleOf({ region, pieces, drawn }: State): string | undefined {
  return PUZZLES.find((it) => it.pieces === pieces && !drawn && regionOf(it) === region)?.question;
}

export function Puzzles({ change }: Pick<ScreenProps<State>, "change">) {
  const pose = (puzzle: Puzzle) =>
    change({ ...defaults(keys), region: regionOf(puzzle), pieces: puzzle.pieces, hidden: "yes" });
  return (
    <Section title="Olympiad puzzles">
      <Chips label="Puzzles">
        {PUZZLES.map((puzzle) => (
          <Button key={puzzle.name} onPress={() => pose(puzzle)}>
            {puzzle.name}
          </Button>
        ))}
      </Chips>
    </Section>
  );
}
