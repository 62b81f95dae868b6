//! Stretches a core's tiling over the whole board, one row at a time.

use std::io::{self, Write};

use super::core_board::{self, CORE, Core};
use crate::decimal::writer::DecimalWriter;
use crate::domino::grid::Cover;

/// A tiling from [`CutBoard::tile`](super::CutBoard::tile). Its size is the same for every board.
#[derive(Clone, Debug)]
pub struct CutBoardTiling {
    side: u64,
    /// The board's rows and columns that make the core, from 0, each list ending in `side`.
    rows: Vec<u64>,
    columns: Vec<u64>,
    core: Core,
}

/// Dominoes that start in one row, by their first cell's number.
enum Strip {
    Flat { first: u64, cells: u64 },
    Upright { top: u64 },
}

impl CutBoardTiling {
    pub(super) fn new(side: u64, cuts: [u64; 3]) -> Self {
        let cuts = cuts.map(|cell| ((cell - 1) / side, (cell - 1) % side));
        let rows = kept_lines(side, cuts.map(|cut| cut.0));
        let columns = kept_lines(side, cuts.map(|cut| cut.1));
        let core_cuts = cuts.map(|(row, column)| (rank(&rows, row), rank(&columns, column)));
        let core = core_board::tile(rows.len() - 1, core_cuts);
        Self { side, rows, columns, core }
    }

    /// Each domino as its two cells' numbers, the smaller first, in ascending order.
    pub fn dominoes(&self) -> impl Iterator<Item = (u64, u64)> {
        self.strips().flat_map(|strip| {
            let (first, count, reach) = match strip {
                Strip::Flat { first, cells } => (first, cells / 2, 1),
                Strip::Upright { top } => (top, 1, self.side),
            };
            (0..count).map(move |index| (first + 2 * index, first + 2 * index + reach))
        })
    }

    /// Writes [`dominoes`](Self::dominoes) as lines of two numbers, in constant memory. It buffers
    /// by itself, and is many times as fast as formatting them.
    ///
    /// # Errors
    /// If `sink` fails.
    pub fn write_text(&self, mut sink: impl Write) -> io::Result<()> {
        self.write_strips(DecimalWriter::new(&mut sink))
    }

    fn write_strips(&self, mut out: DecimalWriter) -> io::Result<()> {
        self.strips().try_for_each(|strip| match strip {
            Strip::Flat { first, cells } => out.count(first, cells, false, *b" \n"),
            Strip::Upright { top } => {
                out.number(top, b' ')?;
                out.number(top + self.side, b'\n')
            }
        })?;
        out.finish()
    }

    fn strips(&self) -> impl Iterator<Item = Strip> {
        (0..self.side).flat_map(|row| self.strips_in(row))
    }

    /// Stretches the core's columns over one row: all but the upright and cut cells lie flat.
    fn strips_in(&self, row: u64) -> Vec<Strip> {
        let mut strips = Vec::new();
        let mut first = row * self.side + 1;
        for (half, column) in self.core_columns_in(row).into_iter().zip(&self.columns) {
            if matches!(half, Cover::Left | Cover::Right) {
                continue;
            }
            let cell = row * self.side + column + 1;
            strips.push(Strip::Flat { first, cells: cell - first });
            if half == Cover::Top {
                strips.push(Strip::Upright { top: cell });
            }
            first = cell + 1;
        }
        strips
    }

    /// Stretches the core's rows: what covers the core's columns in any row of the board.
    fn core_columns_in(&self, row: u64) -> [Cover; CORE + 1] {
        let next = rank(&self.rows, row);
        let distance = self.rows[next] - row;
        let mut halves = self.core[next];
        if distance > 0 {
            for half in &mut halves[..self.columns.len() - 1] {
                // Upright dominoes fill the gap, out of step in a column where one crossed it.
                let crossed = *half == Cover::Bottom;
                *half = if crossed == (distance % 2 == 1) { Cover::Top } else { Cover::Bottom };
            }
        }
        halves
    }
}

fn rank(lines: &[u64], line: u64) -> usize {
    lines.partition_point(|&other| other < line)
}

/// The `min(side, 7)` lines that are left when pairs of adjacent uncut lines are deleted, then `side`.
fn kept_lines(side: u64, mut cut_lines: [u64; 3]) -> Vec<u64> {
    cut_lines.sort_unstable();
    let mut surplus = side.saturating_sub(CORE as u64);
    let mut kept = Vec::new();
    let mut next = 0;
    for line in cut_lines.into_iter().chain([side]) {
        let deleted = surplus.min(line.saturating_sub(next) / 2 * 2);
        surplus -= deleted;
        kept.extend(next + deleted..=line);
        next = line + 1;
    }
    kept
}
