//! A field for a perfect clear, drawn as text or as a fumen.

use super::error::{Notices, Parsed, refuse};
use super::fumen::{is_fumen, read_fumen};
use super::marks::Marks;
use super::pieces::filled;
use super::table;

const WIDTH: usize = 10;
const MOST_ROWS: usize = 100;

pub struct Field {
    /// The cells `(x, y)`, from 0 at the bottom left.
    pub filled: Vec<(usize, usize)>,
    /// The lines to clear, if a number stands above the drawing, as in solution-finder's files.
    pub lines: Option<usize>,
}

/// A drawing's last line is the bottom row.
pub fn read_field(text: &str, notices: Notices) -> Parsed<Field> {
    // `#` is a filled cell too, so it always starts a comment only beside a fumen, or above the number of lines.
    let is_comment = |line: &str| line.is_empty() || line.starts_with('#');
    let mut rows = Vec::from_iter(text.trim().lines().map(str::trim));
    let uncommented = String::from_iter(rows.iter().copied().filter(|line| !is_comment(line)));
    if is_fumen(&uncommented) {
        return Ok(Field { filled: read_fumen(&uncommented)?, lines: None });
    }
    if rows.is_empty() {
        return refuse!("found nothing, expected a fumen, or rows such as XXXX______");
    }
    let first = rows.iter().take_while(|line| is_comment(line)).count();
    let number = rows.get(first).map_or("", |line| line.trim_end_matches([',', ';']));
    let is_height = number.len() <= 2 && (first == 0 || first + 1 < rows.len());
    let lines = number.parse().ok().filter(|_| is_height);
    rows.drain(..if lines.is_some() { first + 1 } else { 0 });
    if rows.len() > MOST_ROWS {
        return refuse!("found more than {MOST_ROWS} rows, expected a field");
    }
    if rows.is_empty() {
        return Ok(Field { filled: Vec::new(), lines });
    }
    let drawing = table::read(text, rows, &Marks::Well(Some(WIDTH)), false, notices)?;
    Ok(Field { filled: filled(&drawing), lines })
}
