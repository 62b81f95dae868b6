//! The same answers as text: a letter for each piece, or a mark or a number for each cell.

use std::collections::BTreeSet;
use std::io::{self, Write};

use gridproof_core::polyomino::{Answer, Argument, Puzzle, Tiling};

use super::polyomino::Marks;
use super::terminal::{Terminal, on_colour};
use crate::argument::{reason, verdict};

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Each tile's piece's initial, if those all differ.
fn initials(puzzle: Puzzle, tiling: &Tiling) -> Option<Vec<u8>> {
    let mut seen = BTreeSet::new();
    let initial = |tile| puzzle.pieces().all()[tiling.piece(tile)].piece().name().bytes().next();
    (0..tiling.tiles())
        .map(|tile| initial(tile).filter(|&it| it.is_ascii_alphabetic() && seen.insert(it)))
        .collect()
}

/// Returns whether the region is shown, if the answer needs it. A terminal gets only the words about a large one.
pub fn write_polyomino_text(
    puzzle: Puzzle,
    answer: &Answer,
    terminal: Option<Terminal>,
    out: &mut dyn Write,
) -> io::Result<bool> {
    let (region, marks) = (puzzle.region(), Marks::new(puzzle, answer));
    let initials =
        if let Answer::Tiling(tiling) = answer { initials(puzzle, tiling) } else { None };
    let needs_region = !matches!(answer, Answer::Colouring(it) if matches!(it.argument(), Argument::Area | Argument::NoRoom(_)));
    let (digits, has_colour) = (marks.digits(), terminal.is_some_and(|terminal| terminal.colour));
    let is_wide =
        digits > 0 || terminal.is_some_and(|it| has_colour && it.fits(2 * region.width(), 0));
    let cell_width = digits.max(1) + usize::from(is_wide);
    let is_shown = needs_region
        && terminal
            .is_none_or(|terminal| terminal.fits(cell_width * region.width(), region.height()));
    let reason = reason(puzzle, answer);

    let mut text = verdict(answer)
        + match digits {
            _ if reason.is_none() || !is_shown => "\n",
            0 if matches!(answer, Answer::Cases(_)) => " Shade the cell marked x.\n\n",
            0 => " Shade each cell marked x.\n\n",
            _ => " Write these numbers on the cells.\n\n",
        };
    for row in (0..region.height()).filter(|_| is_shown) {
        for column in 0..region.width() {
            let (start, is_cell) = (text.len(), region.contains(row, column));
            match answer {
                _ if !is_cell => text.push(if has_colour { ' ' } else { '.' }),
                Answer::Tiling(tiling) => {
                    let letter = |tile: usize| {
                        initials.as_ref().map_or(
                            LETTERS[usize::from(marks.colour(tile)) % LETTERS.len()],
                            |all| all[tile],
                        )
                    };
                    text.extend(tiling.tile_at(row, column).map(|tile| char::from(letter(tile))));
                }
                Answer::Colouring(colouring) if digits > 0 => {
                    text += &colouring.cell(row, column).to_string()
                }
                Answer::Colouring(_) | Answer::Cases(_) => {
                    text.push(if marks.is_shaded(row, column) { 'x' } else { '-' })
                }
            }
            if is_wide || has_colour {
                let mark = format!("{:>cell_width$}", text.split_off(start));
                text += &if has_colour && is_cell {
                    on_colour(marks.ink(row, column, initials.is_some()), &mark)
                } else {
                    mark
                };
            }
        }
        text.push('\n');
        if text.len() >= 1 << 16 {
            out.write_all(std::mem::take(&mut text).as_bytes())?;
        }
    }
    if let Some(reason) = reason {
        let columns = terminal.map_or(100, |terminal| terminal.columns.min(100));
        text +=
            &format!("{}{}\n", if is_shown { "\n" } else { "" }, textwrap::fill(&reason, columns));
    }
    out.write_all(text.as_bytes()).map(|()| is_shown || !needs_region)
}
