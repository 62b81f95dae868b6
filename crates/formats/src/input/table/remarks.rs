//! Titles, comments and footers: the lines of words above and below a grid.

use std::ops::Range;

use super::form::is_blank;
use super::labels::count;
use super::rows::Entries;

pub const REMARK: &str = "a remark";
const COMMENT_SIGNS: [&str; 5] = ["#", "%", "!", "//", ";"];
/// What programs write in place of a number.
const NOT_WORDS: [&str; 8] = ["true", "false", "nan", "inf", "na", "n/a", "null", "none"];

/// The lines between the remarks at either end.
pub fn trim(lines: &[&str], entries: &impl Entries) -> Range<usize> {
    let filled = |span: Range<usize>| span.filter(|&at| !is_blank(lines[at]));
    let line = |at: Option<usize>| at.map_or("", |at| lines[at]);
    let is_head =
        |&at: &usize| is_remark(lines[at], line(filled(at + 1..lines.len()).next()), entries);
    let start = filled(0..lines.len()).take_while(is_head).last().map_or(0, |last| last + 1);
    let is_foot = |&at: &usize| is_remark(lines[at], line(filled(start..at).next_back()), entries);
    start..filled(start..lines.len()).rev().take_while(is_foot).last().unwrap_or(lines.len())
}

pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '|', '"', '\'']).filter(|token| !token.is_empty())
}

/// A word is mostly letters: two kinds that are no marks, or three of which one is none.
pub fn is_word(token: &str, entries: &impl Entries) -> bool {
    let mut letters =
        Vec::from_iter(token.matches(|c: char| c.is_alphabetic() || c == '\u{FFFD}').take(99));
    // Such as a spreadsheet's #VALUE!.
    let is_error = token.starts_with('#') && !token.contains(char::is_lowercase);
    let is_value = is_error || NOT_WORDS.iter().any(|own| own.eq_ignore_ascii_case(token));
    let is_wordy = 2 * letters.len() > token.chars().take(199).count();
    letters.sort_by_key(|letter| letter.chars().next().map(|c| c.to_ascii_lowercase()));
    letters.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    let foreign = letters.iter().filter(|letter| !entries.is_entry(letter)).count();
    is_wordy && !is_value && (foreign > 1 || foreign == 1 && letters.len() > 2)
}

/// A comment, a line that sets others off, or words that are no part of a row like `neighbour`.
pub fn is_remark(line: &str, neighbour: &str, entries: &impl Entries) -> bool {
    // A spreadsheet pads and quotes a remark like any row.
    let text = line.trim_matches([' ', '\t', ',', '"']).trim_end_matches(';');
    let words = || tokens(text).filter(|token| is_word(token, entries)).count();
    let values = || tokens(text).filter(|token| entries.is_entry(token)).count();
    is_comment(text, neighbour, entries)
        || text.starts_with("===")
        || text.starts_with("```")
        || words() > 0 && words() >= values() && !is_row(line, text, neighbour, entries)
}

/// A comment sign alone or before text. But `#` is a mark too, so `# . #` is a row.
fn is_comment(text: &str, neighbour: &str, entries: &impl Entries) -> bool {
    if text == "#" {
        let is_numbers = neighbour.len() > 3 && neighbour.starts_with(['0', '1']);
        return is_numbers || neighbour.starts_with("# ") && is_remark(neighbour, "", entries);
    }
    let (sign, rest) = text.split_once(' ').unwrap_or((text, ""));
    let is_drawn = |token| is_drawn(token, entries);
    let is_mark = |token| is_drawn(token) && !str::starts_with(token, char::is_numeric);
    let is_row = rest.contains(sign) || rest.starts_with(' ') || tokens(rest).take(1).any(is_mark);
    COMMENT_SIGNS.contains(&sign) && !is_row && (rest.is_empty() || !tokens(rest).all(is_drawn))
}

/// Whether a line is a row in spite of its words. To leave it out would change the grid.
fn is_row(line: &str, text: &str, neighbour: &str, entries: &impl Entries) -> bool {
    // `1,missing,0` has a word in place of an entry, and `row1 #.#` has one for a label.
    let fields = |line| str::split(line, [',', ';', '\t', '|']);
    let is_in_table = fields(line).count() == fields(neighbour).count()
        && fields(line).any(|field| entries.is_entry(field.trim_matches([' ', '"'])));
    let labels = [text, neighbour].map(|line| tokens(line).next().unwrap_or_default());
    let is_labelled = is_word(labels[0], entries) && count(&labels);
    // `##. top row` has words after it. One mark, a number or a bullet only starts a sentence.
    let starts_as_row = match Vec::from_iter(tokens(text).take(2))[..] {
        [lead, _] if !is_drawn(lead, entries) || lead.starts_with("--") => false,
        [_, next] if is_drawn(next, entries) || COMMENT_SIGNS.contains(&next) => true,
        [lead, _] if lead.len() == neighbour.trim().len() => lead.len() > 1,
        [lead, _] => lead.trim_matches(['#', '*']).len() > 1 && lead.parse::<f64>().is_err(),
        _ => false,
    };
    is_in_table || is_labelled || starts_as_row || entries.is_drawn(line, neighbour)
}

/// An entry, or entries that touch.
fn is_drawn(token: &str, entries: &impl Entries) -> bool {
    entries.is_entry(token) || token.split_inclusive(|_| true).all(|own| entries.is_entry(own))
}
