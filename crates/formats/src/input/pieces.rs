//! Pieces and start wells, drawn as text.

use std::fmt::Display;

use gridproof_core::domino::Region;
use gridproof_core::polyomino::{PiecesError, Supply};
use gridproof_core::tetris::Piece;

use super::error::{InputError, Notices, Parsed, refuse};
use super::fumen::{is_fumen, read_page};
use super::marks::Marks;
use super::table::{self, form::is_blank};
use crate::wording::{harmless, quoted};

const MOST_PIECES: usize = 64;

/// Drawings with blank lines between them, each under an optional line with its name.
pub fn read_pieces(text: &str, notices: Notices) -> Parsed<Vec<Piece>> {
    read_drawings(text, notices, |title, _| Ok((title, ())))
        .map(|all| all.into_iter().map(|it| it.0).collect())
}

/// The same, where a name may be followed by a supply, as in `T:15`.
pub fn read_polyominoes(text: &str, notices: Notices) -> Parsed<Vec<(Piece, Supply)>> {
    read_drawings(text, notices, |title, notices| {
        let Some((name, supply)) = title.rsplit_once(':') else {
            if let Some((name, number)) = title
                .rsplit_once([' ', '\t', ',', ';', '='])
                .filter(|it| it.1.parse::<Supply>().is_ok())
            {
                let (title, name) = (quoted(title), harmless(name));
                notices.push(
                    format!("read {title} as a name; to give a supply, write {name}:{number}")
                        .into(),
                );
            }
            return Ok((title, Supply::ANY));
        };
        Ok((name.trim_end(), supply.parse().map_err(|why: PiecesError| why.to_string())?))
    })
}

/// `split` parts a title into the name and whatever else it says.
fn read_drawings<T: PartialEq>(
    text: &str,
    notices: Notices,
    split: impl for<'a> Fn(&'a str, Notices) -> Result<(&'a str, T), String>,
) -> Parsed<Vec<(Piece, T)>> {
    let at_line = |number: u64, why: &dyn Display| InputError::new(format!("line {number}: {why}"));
    let trimmed = [' ', '\t', '#', ':', ',', ';', '"'];
    let lines = Vec::from_iter((1..).zip(text.lines()));
    let mut pieces = Vec::new();
    for block in lines.split(|(_, line)| is_blank(line)) {
        let texts = || block.iter().map(|line| line.1);
        let row = texts().find(|line| marks(line).count() > 1 && !is_name(line, None));
        let mark = row.or(texts().next_back()).and_then(|row| marks(row).next());
        let is_name = |line: &(u64, &str)| is_name(line.1, mark);
        for drawing in block.chunk_by(|above, below| is_name(above) || !is_name(below)) {
            let (names, rows) = drawing.split_at(drawing.partition_point(is_name));
            // A supply that was passed over would change the answer.
            for &(number, line) in names.iter().rev().skip(usize::from(!rows.is_empty())) {
                let [own, none] = [line.trim_matches(trimmed), ""]
                    .map(|title| split(title, &mut Vec::new()).map(|it| it.1));
                if own.is_ok() && own != none {
                    return refuse!("line {number}: found a supply with no drawing under it");
                }
            }
            let Some(&(number, top)) = rows.first() else {
                notices.push(format!("skipped line {}, which has no drawing", names[0].0).into());
                continue;
            };
            if pieces.len() == MOST_PIECES {
                return refuse!("line {number}: found more than {MOST_PIECES} pieces");
            }
            let is_letter = top.trim_end().len() == 1 && top.contains(char::is_alphanumeric);
            if names.is_empty() && rows.len() > 1 && is_letter {
                let advice = "if it is a name, end it with a colon";
                notices.push(format!("read line {number} as a row of the piece; {advice}").into());
            }
            let unnamed = format!("P{}", pieces.len() + 1);
            let (line, title) = names.last().copied().unwrap_or((number, &unnamed));
            let (name, more) =
                split(title.trim_matches(trimmed), notices).map_err(|why| at_line(line, &why))?;
            let rows = rows.iter().map(|row| row.1).collect();
            let shape = table::read(text, rows, &Marks::Piece, true, notices)?;
            let piece = Piece::new(&String::from_iter(name.chars().take(20)), cells(&shape));
            pieces.push((piece.map_err(|why| at_line(number, &why))?, more));
        }
    }
    if pieces.is_empty() {
        return refuse!("found no pieces, expected drawings made of #, between blank lines");
    }
    Ok(pieces)
}

/// What is neither a gap nor punctuation.
fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|c| !" \t.0_-,;|[]{}\"'".contains(*c)).map(|c| c.to_ascii_uppercase())
}

/// Whether a line is a name. A lone letter or digit is one if the piece is `drawn` with another mark.
fn is_name(line: &str, drawn: Option<char>) -> bool {
    let (text, first) = (line.trim(), marks(line).next());
    // A row with a stray letter must not pass for a name.
    let looks_drawn =
        text.starts_with(['#', '.', '*']) && !text.contains(' ') || text.ends_with(['#', '*']);
    let is_mixed = marks(line).any(|mark| Some(mark) != first);
    let is_other = marks(line).count() == 1 && drawn.is_some() && drawn != first;
    text.ends_with(':')
        || text.contains(char::is_alphanumeric) && !looks_drawn && (is_mixed || is_other)
}

/// The filled cells `(x, y)` of a fumen, or of a well whose last line is its bottom row.
pub fn read_start(text: &str, well_width: usize, notices: Notices) -> Parsed<Vec<(usize, usize)>> {
    if is_fumen(text) {
        return Ok(read_page(text, None, notices)?.filled);
    }
    let drawing = table::read(text, text.lines().collect(), &Marks::Well(None), false, notices)?;
    let (width, filled) = (drawing.width(), filled(&drawing));
    if width > well_width {
        return refuse!("the start is too wide: it has {width} columns, and the well {well_width}");
    }
    if filled.last().is_some_and(|&(_, y)| y > 0) {
        notices.push("the bottom row is empty, so the stack floats; draw no floor".into());
    }
    Ok(filled)
}

/// A drawing's cells `(x, y)`, from 0 at the bottom left.
pub(super) fn filled(drawing: &Region) -> Vec<(usize, usize)> {
    cells(drawing).map(|(row, column)| (column, drawing.height() - 1 - row)).collect()
}

fn cells(drawing: &Region) -> impl Iterator<Item = (usize, usize)> {
    let row = |row| (0..drawing.width()).map(move |column| (row, column));
    let squares = (0..drawing.height()).flat_map(row);
    squares.filter(|&(row, column)| drawing.contains(row, column))
}
