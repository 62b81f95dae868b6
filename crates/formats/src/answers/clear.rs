//! The chance of a perfect clear, its solutions, and one queue's moves.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::iter::{repeat_n, zip};

use gridproof_core::tetris::{Builders, Chance, Minimal, Solution, Step, tetromino};
use serde_json::json;

use super::fumen::{self, Grid};
use crate::draw::{CaptionedField, FieldsPicture, Style, wells_in_bands};
use crate::json::write_json_array;
use crate::wording::{counted, percentage};

const FAILING_SHOWN: usize = 20;
const SOLUTIONS_IN_TEXT: usize = 12;
const SOLUTIONS_IN_A_PICTURE: usize = 200;
const SAVES: &str = "The queues that can clear and save a piece:";
/// The order in which solution-finder sorts pieces.
const CSV_ORDER: [char; 7] = ['T', 'I', 'L', 'J', 'S', 'Z', 'O'];

pub struct ClearAnswer<'a> {
    /// The field, as the engine accepted it.
    pub filled: &'a [(usize, usize)],
    pub lines: usize,
    pub chance: &'a Chance,
    pub solutions: Option<&'a [Solution]>,
    pub steps: Option<&'a [Step]>,
    pub builders: Option<&'a Builders>,
    pub saves: Option<[(char, u64); 7]>,
    /// With the solutions that it is of.
    pub minimal: Option<(&'a Minimal, &'a [Solution])>,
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
        if let Some(saves) = self.saves {
            let counts = saves.map(|(piece, count)| format!(r#""{piece}":{count}"#));
            write!(out, r#","saves":{{{}}}"#, counts.join(","))?;
        }
        if let Some((minimal, _)) = self.minimal {
            let fumens = json!(Vec::from_iter(self.least().map(|it| self.solution_fumen(it.0))));
            let adds = json!(Vec::from_iter(self.least().map(|it| it.1)));
            write!(out, r#","minimal":{fumens},"minimal_adds":{adds}"#)?;
            write!(
                out,
                r#","minimal_at_least":{},"minimal_fumen":{}"#,
                minimal.at_least,
                json!(self.minimal_fumen())
            )?;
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
    pub fn write_csv(&self, may_go_on: &dyn Fn() -> bool, out: &mut dyn Write) -> io::Result<()> {
        let solutions = self.solutions.unwrap_or_default();
        let fumens = Vec::from_iter(solutions.iter().map(|solution| self.solution_fumen(solution)));
        let supplies =
            Vec::from_iter(solutions.iter().map(|it| supply(it.pieces().map(|piece| piece.0))));
        writeln!(out, "ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜")?;
        for (queue, built) in
            self.builders.iter().flat_map(|it| it.by_queue()).take_while(|_| may_go_on())
        {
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

    /// The rest of the text.
    pub fn write_lists(&self, columns: usize, out: &mut dyn Write) -> io::Result<()> {
        self.write_solutions(columns, out)?;
        if let Some(saves) = self.saves {
            writeln!(out, "\n{SAVES}")?;
            for (piece, count) in saves {
                writeln!(out, "{piece}: {:>7} {count}", self.share(count))?;
            }
        }
        if let Some(fumen) = self.minimal_fumen() {
            let fields = wells_in_bands(&self.minimal_fields(), self.lines, columns);
            writeln!(out, "\n{}\n{fields}\n{fumen}", self.minimal_title())?;
        }
        Ok(())
    }

    /// The solutions of the minimal set, each with the queues that it adds.
    pub fn least(&self) -> impl Iterator<Item = (&Solution, u64)> {
        let all = self.minimal.iter();
        all.flat_map(|(minimal, all)| minimal.solutions.iter().map(|&(at, adds)| (&all[at], adds)))
    }

    /// For a screen: the saves, else the minimal set, else the solutions, under a title.
    pub fn list(&self) -> (String, Vec<CaptionedField>) {
        if let Some(saves) = self.saves {
            let field = |(piece, count): (char, u64)| {
                let cells = tetromino(piece, 0).unwrap_or_default();
                let mark = |x, y| if cells.contains(&(x, y)) { piece } else { ' ' };
                let rows = [1, 0].map(|y| (-1..9).map(|x| mark(x, y)).collect());
                (format!("{piece}: {}", self.share(count)), rows.to_vec())
            };
            return (SAVES.into(), saves.map(field).to_vec());
        }
        if self.minimal.is_some() {
            return (self.minimal_title(), self.minimal_fields());
        }
        let all = self.solutions.unwrap_or_default();
        let fields = self.solution_fields(all, SOLUTIONS_IN_A_PICTURE);
        let cut = if fields.len() < all.len() {
            format!("The first {} of ", fields.len())
        } else {
            String::new()
        };
        (cut + &solutions_title(all), fields)
    }

    fn minimal_title(&self) -> String {
        let (size, at_least) = (self.least().count(), self.minimal.map_or(0, |it| it.0.at_least));
        let has = counted(size as u64, "solution", "solutions");
        match size == at_least {
            true => format!("A minimal set has {has}, here with the share that each adds:"),
            false => format!("The best set so far has {has}; none has fewer than {at_least}:"),
        }
    }

    fn minimal_fields(&self) -> Vec<CaptionedField> {
        let field = |((solution, adds), number): ((&Solution, u64), usize)| {
            (format!("{number}: +{}", self.share(adds)), drawn(&self.solved(solution)))
        };
        self.least().zip(1..).map(field).collect()
    }

    /// A page for each solution, if there are any.
    pub fn minimal_fumen(&self) -> Option<String> {
        let page =
            |(solution, adds)| (self.solved(solution), Some(format!("+{}", self.share(adds))));
        self.least().next().map(|_| fumen::of_grids(self.least().map(page)))
    }

    fn write_solutions(&self, columns: usize, out: &mut dyn Write) -> io::Result<()> {
        let Some(solutions @ [best, ..]) = self.solutions else { return Ok(()) };
        let fields = self.solution_fields(solutions, SOLUTIONS_IN_TEXT);
        let fields = wells_in_bands(&fields, self.lines, columns);
        writeln!(out, "\n{}\n{fields}", solutions_title(solutions))?;
        let (places, digits) = (solutions.len().to_string().len(), best.queues().to_string().len());
        for (solution, number) in solutions.iter().zip(1..) {
            let (queues, fumen) = (solution.queues(), self.solution_fumen(solution));
            writeln!(out, "{number:places$}: {:>7} {queues:digits$} {fumen}", self.share(queues))?;
        }
        Ok(())
    }

    /// The minimal set if there is one, else the solutions, else the moves, else the field.
    pub fn picture(&self, style: Style) -> FieldsPicture {
        let mut title = self.headline();
        let fields = match (self.solutions, self.steps) {
            _ if self.least().next().is_some() => {
                title += &format!(" {}", self.minimal_title());
                self.minimal_fields()
            }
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
        fumen::of_grids([(self.solved(solution), None)])
    }

    /// A page for each move.
    pub fn moves_fumen(&self, steps: &[Step]) -> String {
        let remaining = self.start().into_iter().filter(|row| row.contains(&'.')).zip(0..);
        let filled = remaining
            .flat_map(|(row, y)| (0..10).filter(move |&x| row[x] != '.').map(move |x| (x, y)));
        let pieces = Vec::from_iter(steps.iter().map(|step| (step.piece, step.cells.clone())));
        fumen::of_moves(&Vec::from_iter(filled), &pieces)
    }

    pub fn headline(&self) -> String {
        let (cleared, queues) = (self.chance.cleared(), self.chance.queues());
        let (all, lines) =
            (counted(queues, "queue", "queues"), counted(self.lines as u64, "line", "lines"));
        format!("{}: {cleared} of {all} can clear {lines}.", self.share(cleared))
    }

    fn share(&self, count: u64) -> String {
        percentage(count, self.chance.queues())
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

fn solutions_title(solutions: &[Solution]) -> String {
    let count = counted(solutions.len() as u64, "solution", "solutions");
    format!("{count}, by the share of queues that can build each:")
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
