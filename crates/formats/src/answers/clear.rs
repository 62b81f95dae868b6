//! The chance of a perfect clear, its solutions, and one queue's moves.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::iter::{repeat_n, zip};

use fumen::{CellColor, Fumen};
use gridproof_core::tetris::{Chance, Solution, Step};
use serde_json::json;

use crate::draw::{CaptionedField, FieldsPicture, Style, wells_in_bands};
use crate::json::write_json_array;
use crate::wording::counted;

const FAILING_SHOWN: usize = 20;
const SOLUTIONS_IN_TEXT: usize = 12;
const SOLUTIONS_IN_A_PICTURE: usize = 200;
/// The order in which solution-finder sorts pieces.
const CSV_ORDER: [char; 7] = ['T', 'I', 'L', 'J', 'S', 'Z', 'O'];

/// Rows from the bottom: `.` is empty, `#` is filled, and a letter is that piece.
type Grid = Vec<[char; 10]>;

pub struct ClearAnswer<'a> {
    /// The field, as the engine accepted it.
    pub filled: &'a [(usize, usize)],
    pub lines: usize,
    pub chance: &'a Chance,
    pub solutions: Option<&'a [Solution]>,
    pub steps: Option<&'a [Step]>,
}

impl ClearAnswer<'_> {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (cleared, queues) = (self.chance.cleared(), self.chance.queues());
        write!(out, r#"{{"cleared":{cleared},"queues":{queues},"failing":"#)?;
        write_json_array(out, self.chance.failing(), |out, queue| write!(out, "\"{queue}\""))?;
        if let Some(solutions) = self.solutions {
            out.write_all(br#","solutions":"#)?;
            write_json_array(out, solutions, |out, solution| {
                let fumen = self.solution_fumen(solution);
                write!(out, "{}", json!({"fumen": fumen, "queues": solution.queues()}))
            })?;
        }
        if let Some(steps) = self.steps {
            let step = |step: &Step| json!({"piece": step.piece, "hold": step.uses_hold, "cells": step.cells});
            let moves = json!(Vec::from_iter(steps.iter().map(step)));
            write!(out, r#","moves":{moves},"fumen":"{}""#, self.moves_fumen(steps))?;
        }
        writeln!(out, "}}")
    }

    /// A row for each queue, in the columns of solution-finder's `path -f csv -k pattern`: the queue, how many
    /// solutions it can build, the pieces that they use, those that they leave, and their fumens.
    pub fn write_csv(
        &self,
        rows: impl Iterator<Item = (String, Vec<usize>)>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let solutions = self.solutions.unwrap_or_default();
        let fumens = Vec::from_iter(solutions.iter().map(|solution| self.solution_fumen(solution)));
        let supplies =
            Vec::from_iter(solutions.iter().map(|it| supply(it.pieces().map(|piece| piece.0))));
        writeln!(out, "ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜")?;
        for (queue, built) in rows {
            let all = supply(queue.chars());
            let used = BTreeSet::from_iter(built.iter().map(|&index| supplies[index]));
            let left = used.iter().map(|used| std::array::from_fn(|at| all[at] - used[at]));
            let (left, used) = (spelled(left), spelled(used.iter().copied()));
            let fumens = Vec::from_iter(built.iter().map(|&index| &*fumens[index])).join(";");
            writeln!(out, "{queue},{},{used},{left},{fumens}", built.len())?;
        }
        Ok(())
    }

    /// The first part of the text, which is known long before the solutions. It is laid out in so many columns.
    pub fn write_chance(&self, columns: usize, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.headline())?;
        let failing = self.chance.queues() - self.chance.cleared();
        if failing > 0 {
            let shown = Vec::from_iter(self.chance.failing().take(FAILING_SHOWN));
            let cut = if shown.len() as u64 == failing { "" } else { "; the first are" };
            let list = textwrap::fill(&shown.join(" "), columns.max(24));
            writeln!(out, "\n{}{cut}:\n{list}", counted(failing, "queue fails", "queues fail"))?;
        }
        if let Some(steps) = self.steps {
            let fumen = self.moves_fumen(steps);
            let fields = wells_in_bands(&self.step_fields(steps), self.lines, columns);
            writeln!(out, "\nThe moves:\n{fields}\n{fumen}")?;
        }
        Ok(())
    }

    pub fn write_solutions(&self, columns: usize, out: &mut dyn Write) -> io::Result<()> {
        let Some(solutions @ [best, ..]) = self.solutions else { return Ok(()) };
        let count = counted(solutions.len() as u64, "solution", "solutions");
        let fields = self.solution_fields(solutions, SOLUTIONS_IN_TEXT);
        let fields = wells_in_bands(&fields, self.lines, columns);
        writeln!(out, "\n{count}, by the share of queues that can build each:\n{fields}")?;
        let (places, digits) = (solutions.len().to_string().len(), best.queues().to_string().len());
        for (solution, number) in solutions.iter().zip(1..) {
            let (queues, fumen) = (solution.queues(), self.solution_fumen(solution));
            writeln!(out, "{number:places$}: {:>7} {queues:digits$} {fumen}", self.share(queues))?;
        }
        Ok(())
    }

    /// The solutions if there are any, else the moves, else the field.
    pub fn picture(&self, style: Style) -> FieldsPicture {
        let mut title = self.headline();
        let fields = match (self.solutions, self.steps) {
            (Some(solutions @ [_, ..]), _) => {
                let count = solutions.len();
                if count > SOLUTIONS_IN_A_PICTURE {
                    title += &format!(" The first {SOLUTIONS_IN_A_PICTURE} of {count} solutions:");
                }
                self.solution_fields(solutions, SOLUTIONS_IN_A_PICTURE)
            }
            (_, Some(steps)) => self.step_fields(steps),
            _ => vec![(String::new(), drawn(&self.start()))],
        };
        FieldsPicture { title, fields, style }
    }

    pub fn solution_fumen(&self, solution: &Solution) -> String {
        fumen(&[self.solved(solution)])
    }

    /// A page for each move.
    pub fn moves_fumen(&self, steps: &[Step]) -> String {
        fumen(&self.played(steps))
    }

    pub fn headline(&self) -> String {
        let (cleared, queues) = (self.chance.cleared(), self.chance.queues());
        let (all, lines) =
            (counted(queues, "queue", "queues"), counted(self.lines as u64, "line", "lines"));
        format!("{}: {cleared} of {all} can clear {lines}.", self.share(cleared))
    }

    /// Only none is 0.00%, and only all is 100.00%.
    fn share(&self, count: u64) -> String {
        let all = self.chance.queues();
        let rounded = (20_000 * count + all) / (2 * all);
        let hundredths = rounded.clamp(count.min(1), 10_000 - (all - count).min(1));
        format!("{}.{:02}%", hundredths / 100, hundredths % 100)
    }

    fn start(&self) -> Grid {
        let mut grid = vec![['.'; 10]; self.lines];
        paint(&mut grid, self.filled, '#');
        grid
    }

    fn solved(&self, solution: &Solution) -> Grid {
        let mut grid = self.start();
        solution.pieces().for_each(|(piece, cells)| paint(&mut grid, &cells, piece));
        grid
    }

    /// The field at each move, with the new piece as its letter.
    fn played(&self, steps: &[Step]) -> Vec<Grid> {
        let mut grid = self.start();
        let play = |step: &Step| {
            grid.retain(|row| row.contains(&'.'));
            let mut shown = grid.clone();
            paint(&mut shown, &step.cells, step.piece);
            paint(&mut grid, &step.cells, '#');
            shown
        };
        steps.iter().map(play).collect()
    }

    fn step_fields(&self, steps: &[Step]) -> Vec<CaptionedField> {
        let field = |((step, grid), number): ((&Step, Grid), u32)| {
            let hold = if step.uses_hold { "hold, " } else { "" };
            (format!("{number}: {hold}{}", step.piece), drawn(&grid))
        };
        steps.iter().zip(self.played(steps)).zip(1..).map(field).collect()
    }

    fn solution_fields(&self, solutions: &[Solution], most: usize) -> Vec<CaptionedField> {
        let field = |(solution, number): (&Solution, usize)| {
            (format!("{number}: {}", self.share(solution.queues())), drawn(&self.solved(solution)))
        };
        solutions.iter().zip(1..=most).map(field).collect()
    }
}

/// How many there are of each piece.
fn supply(pieces: impl Iterator<Item = char>) -> [usize; 7] {
    let pieces = Vec::from_iter(pieces);
    CSV_ORDER.map(|letter| pieces.iter().filter(|&&piece| piece == letter).count())
}

fn spelled(supplies: impl Iterator<Item = [usize; 7]>) -> String {
    let word = |supply| zip(CSV_ORDER, supply).flat_map(|(piece, count)| repeat_n(piece, count));
    Vec::from_iter(supplies.map(word).map(String::from_iter)).join(";")
}

fn paint(grid: &mut Grid, cells: &[(usize, usize)], mark: char) {
    cells.iter().for_each(|&(x, y)| grid[y][x] = mark);
}

fn drawn(grid: &Grid) -> Vec<String> {
    grid.iter().rev().map(String::from_iter).collect()
}

/// A page for each grid.
fn fumen(grids: &[Grid]) -> String {
    let colour = |mark| match mark {
        '.' => CellColor::Empty,
        'I' => CellColor::I,
        'O' => CellColor::O,
        'T' => CellColor::T,
        'S' => CellColor::S,
        'Z' => CellColor::Z,
        'J' => CellColor::J,
        'L' => CellColor::L,
        _ => CellColor::Grey,
    };
    let mut fumen = Fumen::default();
    for grid in grids {
        fumen.add_page().field =
            std::array::from_fn(|y| grid.get(y).unwrap_or(&['.'; 10]).map(colour));
    }
    fumen.encode()
}
