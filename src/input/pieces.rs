//! Pieces and start wells, drawn as text.

use super::InputError;
use super::region::{Line, read_drawing};
use crate::domino::Region;
use crate::tetris::Piece;

/// Drawings with blank lines between them, each under an optional line with its name.
pub(crate) fn read_pieces(text: &str, notices: &mut Vec<String>) -> Result<Vec<Piece>, InputError> {
    let lines: Vec<Line> = (1..).zip(text.lines()).collect();
    let mut pieces = Vec::new();
    let is_blank = |line: &Line| line.1.trim_matches([' ', '\t', ',', ';']).is_empty();
    for block in lines.split(is_blank) {
        let draws_with_hashes = block.iter().any(|line| line.1.contains('#'));
        let is_name = |line: &Line| {
            let could_be_marks = |c: char| !draws_with_hashes && "xXoO1".contains(c) || c == '0';
            line.1.trim_end().ends_with(':')
                || line.1.contains(|c: char| c.is_alphanumeric() && !could_be_marks(c))
        };
        for drawing in block.chunk_by(|above, below| is_name(above) || !is_name(below)) {
            let (names, rows) =
                drawing.split_at(drawing.iter().take_while(|line| is_name(line)).count());
            // A row with a stray letter must not pass for a name.
            if let Some(line) = names.iter().find(|line| {
                line.1.trim().starts_with(['#', '.', '*']) && !line.1.contains(' ')
                    || line.1.ends_with(['#', '*'])
            }) {
                read_drawing(&[*line], notices)?;
            }
            let name =
                names.last().map(|line| line.1.trim_matches([' ', '\t', '#', ':', ',', ';']));
            if rows.is_empty() {
                notices
                    .push(format!("skipped line {}, which has no drawing under it", drawing[0].0));
                continue;
            }
            let name: String = name
                .map_or(format!("P{}", pieces.len() + 1), |name| name.chars().take(20).collect());
            let piece = Piece::new(&name, cells(&read_drawing(rows, notices)?));
            pieces.push(
                piece.map_err(|error| {
                    InputError::new(format_args!("line {}: {error}", rows[0].0))
                })?,
            );
        }
    }
    if pieces.is_empty() {
        return Err(InputError::new(
            "found no pieces, expected drawings such as ##/#. with blank lines between them",
        ));
    }
    Ok(pieces)
}

/// The filled cells `(x, y)` of a well whose last line is its bottom row.
pub(crate) fn read_start(
    text: &str,
    well_width: usize,
    notices: &mut Vec<String>,
) -> Result<Vec<(usize, usize)>, InputError> {
    let drawing = read_drawing(&(1..).zip(text.lines()).collect::<Vec<_>>(), notices)?;
    if drawing.width() > well_width {
        return Err(InputError::new(format_args!(
            "the start doesn't fit the well: it has {} columns, expected at most {well_width}",
            drawing.width()
        )));
    }
    Ok(cells(&drawing).map(|(row, column)| (column, drawing.height() - 1 - row)).collect())
}

fn cells(drawing: &Region) -> impl Iterator<Item = (usize, usize)> {
    let squares =
        (0..drawing.height()).flat_map(|row| (0..drawing.width()).map(move |column| (row, column)));
    squares.filter(|&(row, column)| drawing.contains(row, column))
}
