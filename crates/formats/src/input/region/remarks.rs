//! Titles, comments and footers: the lines of words above and below a grid.

use std::collections::BTreeSet;
use std::ops::Range;

use super::fields::{Line, value};
use super::labels::count;
use super::marks::Marks;
use super::size;

/// The lines between the remarks at either end, and the first remark among them if there is one.
pub fn trim(lines: &[Line], marks: Marks) -> (Range<usize>, Option<usize>) {
    let text = |index: usize| lines.get(index).map_or("", |line| line.text.trim_end());
    let (all, beside) = (0..lines.len(), |index: usize| [index.wrapping_sub(1), index + 1]);
    let mut words = Vec::from_iter(all.clone().map(|index| first_word(text(index), marks)));
    let plain = all.clone().filter(|&index| words[index].is_none() && text(index) != "#");
    let mut plain = plain
        .map(text)
        .filter(|text| text.contains(|c| marks.is_cell(c) || c.is_ascii_digit()))
        .peekable();
    plain.next_if(|first| size::numbers(first).is_some());
    let sample = plain.next_back();
    for index in all.clone().filter(|&index| words[index].is_some()).collect::<Vec<_>>() {
        // Labels such as "row7" are no words. Nor, where any letter may be a mark, is a block of letters.
        let (own, first) = (text(index), |at| tokens(text(at)).next().unwrap_or_default());
        let is_solid = |text: &str| {
            text.len() == sample.unwrap_or(own).len() && !text.contains([' ', ',', ';', '\t'])
        };
        let is_alike = |c: char| {
            !marks.is_known(c)
                && c.is_alphabetic()
                && c.is_lowercase() == own.contains(char::is_lowercase)
        };
        let is_drawn = 2 * kinds(own, |_| true) <= own.len()
            || marks == Marks::Well && own.contains(['_', '.']);
        let is_block = |at| {
            is_solid(own)
                && is_solid(text(at))
                && (is_drawn
                    || text(at) != own && value(text(at)).is_none() && text(at).contains(is_alike))
        };
        if beside(index).into_iter().any(|at| {
            count([first(index), first(at)]) && words[index] == own.find(first(index))
                || marks != Marks::Usual && is_block(at)
        }) {
            words[index] = None;
        }
    }
    let is_remark =
        |&index: &usize| is_remark(lines[index].text, words[index], sample.unwrap_or("#"), marks);
    let is_row = |index: &usize| !lines[*index].is_blank() && !is_remark(index);
    // A lone # is no row if more comments follow it.
    let is_sure = |index: &usize| is_row(index) && text(*index) != "#";
    let first = all.clone().find(is_sure).or(all.clone().find(is_row)).unwrap_or(0);
    let last = all.clone().rfind(is_sure).unwrap_or(first);
    let start = (0..first).rfind(is_remark).map_or(0, |above| above + 1);
    let end = (last..lines.len()).find(is_remark).unwrap_or(lines.len());
    (start..end, (first..last).find(is_remark))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"', '\'']).filter(|token| !token.is_empty())
}

/// How many different letters and digits of some sort a text has.
fn kinds(text: &str, is_counted: impl Fn(char) -> bool) -> usize {
    let letters =
        text.chars().filter(|&c| (c.is_alphanumeric() || c == '\u{FFFD}') && is_counted(c));
    BTreeSet::from_iter(letters.map(|c| c.to_ascii_lowercase())).len()
}

/// A word is mostly letters: two that are no marks, or three of which one is none.
pub fn first_word(text: &str, marks: Marks) -> Option<usize> {
    let is_word = |token: &&str| {
        let (foreign, signs) =
            (kinds(token, |c| !marks.is_known(c)), token.matches(['#', '.', '_', '0', '1']));
        let is_wordy = foreign > 1 || foreign == 1 && kinds(token, |_| true) > 2;
        is_wordy
            && 2 * signs.count() < token.len()
            && token.contains(char::is_alphabetic)
            && value(token).is_none()
            && token.parse::<f64>().ok().is_none_or(|number| !number.is_finite())
    };
    // Most lines are rows, and show it at a glance.
    let is_letter = |byte: u8| (byte | 32 >= b'a') & (byte | 32 != b'x') & (byte != b'_');
    let word = text
        .bytes()
        .fold(false, |any, byte| any | is_letter(byte))
        .then(|| tokens(text).find(is_word))??;
    Some(word.as_ptr() as usize - text.as_ptr() as usize)
}

/// A comment whose sign can't start a row like `sample`, or words that neither follow a row nor lie among marks.
fn is_remark(line: &str, word: Option<usize>, sample: &str, marks: Marks) -> bool {
    let (text, is_mark) = (line.trim_matches([' ', '\t', ',', ';', '"']), |c| marks.is_known(c));
    let Some(lead) = word.map(|word| line[..word].trim_end_matches([' ', '"'])) else {
        let (sign, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_comment = ["%", "!", "//"].contains(&sign)
            || sign == "#"
                && !rest.contains('#')
                && !(sample.contains('#') && rest.chars().all(is_mark));
        return text == "!"
            || text.starts_with("===")
            || is_comment && !matches!(marks, Marks::Chosen(_));
    };
    let commented = [" #", " %", " //", " !"].iter().find_map(|sign| lead.strip_suffix(sign));
    let is_prefix =
        lead.trim().trim_matches(['#', '*', '-']).is_empty() || lead.parse::<f64>().is_ok();
    let is_row = lead.len() > 1
        && lead.contains(|c| marks.is_cell(c))
        && lead.chars().all(is_mark)
        && (!is_prefix || lead.len() == sample.len());
    let values = tokens(text).filter(|token| value(token).is_some_and(is_mark)).count();
    let is_among_marks =
        2 * values + usize::from(text == line && !text.contains(' ')) > tokens(text).count();
    let follows_row =
        is_row || commented.is_some_and(|row| !row.trim().is_empty() && row.chars().all(is_mark));
    !follows_row && (is_prefix && !lead.is_empty() || !is_among_marks)
}
