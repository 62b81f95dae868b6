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
pub fn read_field(text: &str, _notices: super::error::Notices) -> Parsed<Field> {
    // `#` is a filled cell too, so it starts a comment only beside a fumen, or above the number of lines.
    let is_blank = |line: &str| line.trim().is_empty();
    let is_comment = |line: &str| is_blank(line) || line.trim_start().starts_with('#');
    let uncommented = Vec::from_iter(text.lines().filter(|line| !is_comment(line)));
    let joined = uncommented.join("\n");
    if is_fumen(&joined) {
        return Ok(Field { filled: read_fumen(&joined)?, lines: None });
    }
    let number = |line: &str| line.trim().parse().ok().filter(|_| line.trim().len() <= 2);
    let has_footer = text.trim().rsplit_once('\n').is_some_and(|(_, last)| number(last).is_some());
    let lines = uncommented.first().and_then(|line| number(line)).filter(|_| !has_footer);
    let is_skipped = |line| if lines.is_some() { is_comment(line) } else { is_blank(line) };
    let rows = text.trim_end().lines().zip(1..).skip_while(|row| is_skipped(row.0));
    let mut rows: Vec<_> = rows.take(MOST_ROWS + 1).collect();
    if rows.is_empty() {
        return refuse!("found nothing, expected a fumen, or rows such as XXXX______");
    }
    if rows.len() > MOST_ROWS {
        return refuse!("found more than {MOST_ROWS} rows, expected a field");
    }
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
