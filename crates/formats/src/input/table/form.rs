//! How a line parts into fields.

use crate::input::error::offset;

/// A table's separator. A space stands for any run of blanks, and is the form of drawings too.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form(pub char);

impl Form {
    pub const BLANKS: Self = Self(' ');

    /// The forms that these lines may have. A separator that `is_mark` parts nothing.
    pub fn all(lines: &[&str], is_mark: impl Fn(&str) -> bool) -> Vec<Self> {
        let rows = || lines.iter().filter(|line| !is_blank(line));
        let occurs = |separator: &&str| match *separator {
            // Mazes are drawn with these, but not in every row.
            "|" | "&" => rows().all(|row| row.contains(separator)),
            _ => rows().any(|row| row.trim_end().contains(separator)),
        };
        let separators = [";", "\t", ",", "|", "&"].into_iter().filter(|own| !is_mark(own));
        let mut forms = Vec::from_iter(separators.filter(occurs).flat_map(str::chars).map(Self));
        // Blanks may part numbers that have decimal commas.
        let has_blanks = forms.is_empty() || rows().any(|row| row.trim().contains(' '));
        forms.extend(has_blanks.then_some(Self::BLANKS));
        forms
    }

    /// A line without Markdown's outer bars, or LaTeX's `\\`.
    pub fn unframed(self, line: &str) -> &str {
        match self.0 {
            '|' => between(line.trim(), '|', '|').unwrap_or(line),
            '&' => line.trim_end().trim_end_matches('\\'),
            _ => line,
        }
    }

    /// The lines unframed, less the rule under a header in Markdown; and whether there is one.
    pub fn rows<'a>(self, lines: &[&'a str]) -> (Vec<&'a str>, bool) {
        let mut rows = Vec::from_iter(lines.iter().map(|line| self.unframed(line)));
        // `| - | - |` is a row of gaps.
        let is_joined = |row: &str| ["--", ":", "-|-"].iter().any(|own| row.contains(own));
        let is_rule = |row: &&str| row.chars().all(|c| "|-: ".contains(c)) && is_joined(row);
        let rule = rows.iter().position(|row| self.0 == '|' && is_rule(row));
        let has_header = rule.is_some_and(|rule| !rows[..rule].iter().all(|row| is_blank(row)));
        rule.map(|rule| rows.drain(if has_header { rule } else { 0 }..=rule));
        (rows, has_header)
    }

    fn quoted_fields(self, line: &str) -> impl Iterator<Item = &str> {
        let (mut is_quoted, has_blanks) = (false, self == Self::BLANKS);
        let parts = move |c: char| {
            is_quoted ^= c == '"';
            !is_quoted && (c == self.0 || has_blanks && c.is_ascii_whitespace())
        };
        line.split(parts).filter(move |field| !has_blanks || !field.is_empty())
    }

    pub fn fields(self, line: &str) -> impl Iterator<Item = &str> {
        let fields = self.quoted_fields(line).map(str::trim_ascii);
        fields.map(|own| between(own, '"', '"').or(between(own, '\'', '\'')).unwrap_or(own))
    }

    /// The fields that aren't empty.
    pub fn names(self, line: &str) -> impl Iterator<Item = &str> {
        self.fields(line).filter(|field| !field.is_empty())
    }

    /// The lines less their first `count` fields. Rows that were aligned with spaces stay so.
    pub fn cut<'a>(self, lines: &[&'a str], count: usize) -> Vec<&'a str> {
        let end = |line: &str| match self.quoted_fields(line).nth(count - 1) {
            Some(last) => line.len().min(offset(line, last) + last.len() + 1),
            None => line.len(),
        };
        let start = |line: &&str| Some(end(line) + line[end(line)..].find(|c| c != ' ')?);
        let common = lines.iter().filter_map(start).min().unwrap_or(0);
        lines.iter().map(|line| &line[end(line).max(common).min(line.len())..]).collect()
    }
}

pub fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// A spreadsheet writes an empty row as its separators.
pub fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;|\"".contains(&byte))
}
