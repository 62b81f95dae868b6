//! Pieces and start wells, drawn as text.

use gridproof_core::domino::Region;
use gridproof_core::tetris::Piece;

use super::error::InputError;
use super::region::fields::{Line, lines};
use super::region::grid;
use super::region::marks::Marks;

/// Drawings with blank lines between them, each under an optional line with its name.
pub fn read_pieces(
    text: &str,
    notices: &mut Vec<crate::message::Message>,
) -> Result<Vec<Piece>, InputError> {
    let lines: Vec<Line> = lines(text).collect();
    let mut pieces = Vec::new();
    for block in lines.split(Line::is_blank) {
        let is_name = |line: &Line| {
            // A lone O or X is a name if the drawing is made of something else.
            let could_be_mark = |c: char| {
                let others = || block.iter().filter(|other| other.number != line.number);
                c == '0'
                    || "xXoO1".contains(c)
                        && (others().any(|other| other.text.contains(c))
                            || !others().any(|other| {
                                other.text.contains(['#', '*', 'x', 'X', 'o', 'O', '1'])
                            }))
            };
            line.text.trim_end().ends_with(':')
                || line.text.contains(|c: char| c.is_alphanumeric() && !could_be_mark(c))
        };
        for drawing in block.chunk_by(|above, below| is_name(above) || !is_name(below)) {
            let (names, rows) =
                drawing.split_at(drawing.iter().take_while(|line| is_name(line)).count());
            // A row with a stray letter, or drawn with one, must not pass for a name; reading it gives the error.
            if let Some(line) = names.iter().find(|line| looks_drawn(line.text.trim())) {
                grid::read(&[*line], 0, Marks::Piece, notices)?;
            }
            if let ([], [Line { number, text: top, .. }, _, ..]) = (names, rows)
                && ["O", "X", "1"].contains(&top.trim_end())
            {
                notices.push(format!(
                    "read line {number} as a row of the piece; if it is a name, end it with a colon"
                ).into());
            }
            let name =
                names.last().map(|line| line.text.trim_matches([' ', '\t', '#', ':', ',', ';']));
            if rows.is_empty() {
                notices.push(
                    format!("skipped line {}, which has no drawing under it", drawing[0].number)
                        .into(),
                );
                continue;
            }
            let name: String = name
                .map_or(format!("P{}", pieces.len() + 1), |name| name.chars().take(20).collect());
            let piece = Piece::new(&name, cells(&grid::read(rows, 0, Marks::Piece, notices)?));
            pieces.push(piece.map_err(|error| {
                InputError::new(format_args!("line {}: {error}", rows[0].number))
            })?);
        }
    }
    if pieces.is_empty() {
        return Err(InputError::new(
            "found no pieces, expected drawings made of #, with blank lines between them",
        ));
    }
    Ok(pieces)
}

fn looks_drawn(text: &str) -> bool {
    let marks: Vec<char> = text.chars().filter(|c| !" .,;_-".contains(*c)).collect();
    marks.len() > 1 && marks.iter().all(|&mark| mark == marks[0])
        || text.starts_with(['#', '.', '*']) && !text.contains(' ')
        || text.ends_with(['#', '*'])
}

/// The filled cells `(x, y)` of a well whose last line is its bottom row.
pub fn read_start(
    text: &str,
    well_width: usize,
    notices: &mut Vec<crate::message::Message>,
) -> Result<Vec<(usize, usize)>, InputError> {
    let drawing = grid::read(&lines(text).collect::<Vec<_>>(), 0, Marks::Well, notices)?;
    if drawing.width() > well_width {
        return Err(InputError::new(format_args!(
            "the start doesn't fit the well: it has {} columns, expected at most {well_width}",
            drawing.width()
        )));
    }
    if cells(&drawing).last().is_some_and(|(row, _)| row + 1 < drawing.height()) {
        notices.push(
            "the bottom row is empty, so the stack floats; if that line is the floor, leave it out"
                .to_owned()
                .into(),
        );
    }
    Ok(cells(&drawing).map(|(row, column)| (column, drawing.height() - 1 - row)).collect())
}

fn cells(drawing: &Region) -> impl Iterator<Item = (usize, usize)> {
    let squares =
        (0..drawing.height()).flat_map(|row| (0..drawing.width()).map(move |column| (row, column)));
    squares.filter(|&(row, column)| drawing.contains(row, column))
}
