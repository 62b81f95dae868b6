//! A field for a perfect clear, drawn as text or as a fumen.

use gridproof_core::tetris::Moves;

use super::error::{Notices, Parsed, refuse};
use super::fumen::{Cells, Page, is_fumen, read_page};
use super::marks::Marks;
use super::pieces::filled;
use super::table;
use crate::wording::quoted;

const WIDTH: usize = 10;
const MOST_ROWS: usize = 100;

#[derive(Default)]
pub struct Field {
    pub filled: Cells,
    /// What the field says of the question, as for solution-finder: by a number above a drawing, or in a fumen's comment.
    pub lines: Option<usize>,
    pub queue: Option<String>,
    pub hold: Option<bool>,
    pub moves: Option<Moves>,
}

/// A drawing's last line is the bottom row.
pub fn read_field(text: &str, page: Option<usize>, notices: Notices) -> Parsed<Field> {
    // `#` is a filled cell too, so it always starts a comment only beside a fumen, or above the number of lines.
    let is_comment = |line: &str| line.is_empty() || line.starts_with('#');
    let mut rows = Vec::from_iter(text.trim().lines().map(str::trim).map(before_comment));
    let uncommented = String::from_iter(rows.iter().copied().filter(|line| !is_comment(line)));
    if is_fumen(&uncommented) {
        let Page { filled, comment, .. } = read_page(&uncommented, page, notices)?;
        return Ok(Field { filled, ..read_options(&comment, notices)? });
    }
    if page.is_some_and(|page| page != 1) {
        return refuse!("found a drawing, which has only one page");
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
        return Ok(Field { lines, ..Field::default() });
    }
    let drawing = table::read(text, rows, &Marks::Well(Some(WIDTH)), false, notices)?;
    Ok(Field { filled: filled(&drawing), lines, ..Field::default() })
}

/// A comment may follow a number or a whole row, after a space unless the row has no `#` of its own.
fn before_comment(line: &str) -> &str {
    let length = line.find(|c: char| !c.is_ascii_digit()).filter(|digits| (1..=2).contains(digits));
    let Some((row, rest)) = line.split_at_checked(length.unwrap_or(WIDTH)) else { return line };
    let is_parted = rest.starts_with(char::is_whitespace) || !row.contains('#');
    let is_row = !row.contains([' ', '\t', ',', ';']);
    if is_row && is_parted && rest.trim_start().starts_with('#') { row } else { line }
}

/// A comment may be a quiz, or solution-finder's options, where a number in front is the lines.
fn read_options(comment: &str, notices: Notices) -> Parsed<Field> {
    let mut words = comment.split_whitespace().peekable();
    let lines = words.peek().and_then(|first| first.parse().ok());
    let queue = comment.trim().starts_with("#Q=").then(|| comment.trim().to_owned());
    let mut field = Field { lines, queue, ..Field::default() };
    while let Some(word) = words.next() {
        // A value may also be joined to its option, as in `--hold=avoid` and `-Havoid`.
        let is_short = ["-H", "-K", "-c", "-d"].iter().any(|it| word.starts_with(it))
            || word.starts_with("-p") && word != "-pp";
        let joined = word
            .split_once('=')
            .or(word.split_at_checked(2).filter(|it| is_short && !it.1.is_empty()));
        let (option, value) = joined.unwrap_or((word, words.peek().copied().unwrap_or("")));
        let value = value.trim_matches('"').to_ascii_lowercase();
        let is_one_of = |all: &str| all.split(' ').any(|word| word == value);
        match option {
            "-c" | "--clear-line" if value.parse::<usize>().is_ok() => {
                field.lines = value.parse().ok()
            }
            "-p" | "--patterns" => field.queue = Some(value),
            "-H" | "--hold" if is_one_of("use yes y true t ok on allow enable visible") => {
                field.hold = Some(true)
            }
            "-H" | "--hold" if is_one_of("avoid no n false f ng off disable hidden") => {
                field.hold = Some(false)
            }
            "-d" | "--drop" if is_one_of("hard harddrop") => field.moves = Some(Moves::Drop),
            "-d" | "--drop" if is_one_of("soft softdrop") => field.moves = Some(Moves::Srs),
            "-c" | "--clear-line" | "-H" | "--hold" => {
                return refuse!(
                    "in the fumen's comment: found {} after {option}, expected a value as in -c 4 -H avoid",
                    quoted(&value)
                );
            }
            "-d" | "--drop" | "-K" | "--kicks" => {
                notices.push(
                    format!("left out {option} {} of the fumen's comment", quoted(&value)).into(),
                );
            }
            _ => {}
        }
    }
    Ok(field)
}
