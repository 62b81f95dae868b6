//! A field for a perfect clear, drawn as text or as a fumen.

use super::error::{InputError, Parsed, Place, refuse};
use super::fumen::{is_fumen, read_fumen};

const WIDTH: usize = 10;
const MOST_ROWS: usize = 100;

pub struct Field {
    /// The cells `(x, y)`, from 0 at the bottom left.
    pub filled: Vec<(usize, usize)>,
    /// The lines to clear, if a number stands above the drawing, as in solution-finder's files.
    pub lines: Option<usize>,
}

/// A drawing's last line is the bottom row.
pub fn read_field(text: &str) -> Parsed<Field> {
    if is_fumen(text) {
        return Ok(Field { filled: read_fumen(text)?, lines: None });
    }
    let rows = text.trim_end().lines().zip(1..).skip_while(|row| row.0.trim().is_empty());
    let mut rows: Vec<_> = rows.take(MOST_ROWS + 1).collect();
    let Some((top, _)) = rows.first() else {
        return refuse!("found nothing, expected a fumen, or rows such as XXXX______");
    };
    if rows.len() > MOST_ROWS {
        return refuse!("found more than {MOST_ROWS} rows, expected a field");
    }
    let lines = top.trim().parse().ok().filter(|_| top.trim().len() <= 2);
    rows.drain(..usize::from(lines.is_some()));
    let mut filled = Vec::new();
    for (index, &(row, line)) in rows.iter().enumerate() {
        let (marks, indent) = (row.trim(), row.chars().take_while(|c| c.is_whitespace()).count());
        let refused = |x: usize, message: String| {
            Err(InputError::at(Place { line, column: (indent + x + 1) as u64 }, message))
        };
        for (x, mark) in marks.chars().enumerate().take(WIDTH) {
            match mark {
                '_' | '.' => {}
                '#' | 'a'..='z' | 'A'..='Z' => filled.push((x, rows.len() - 1 - index)),
                _ => {
                    return refused(
                        x,
                        format!(
                            "found {mark:?}, expected _ or . for an empty cell, or a letter or # for a filled one"
                        ),
                    );
                }
            }
        }
        let width = marks.chars().count();
        if width != WIDTH {
            return refused(
                width.min(WIDTH),
                format!("found a row {width} wide, expected {WIDTH}"),
            );
        }
    }
    Ok(Field { filled, lines })
}
