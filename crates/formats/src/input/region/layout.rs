//! How a line of a text grid divides into marks: drawn, or as a table.

use super::marks::{Marks, field_mark, is_wrapping};
use crate::input::error::{InputError, Place};
use crate::wording::quoted;

/// A line and its number.
pub(in crate::input) type Line<'a> = (u64, &'a str);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each character is a mark.
    Drawn,
    /// Fields between separators; an empty one is a gap.
    Separated(char),
    /// Fields between runs of spaces.
    Spaced,
}

impl Layout {
    pub(super) fn of(
        lines: &[Line],
        marks: &Marks,
        notices: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        let texts = || lines.iter().map(|line| line.1);
        for separator in
            [';', '\t', ','].into_iter().filter(|&separator| !marks.is_chosen(separator))
        {
            let within =
                texts().any(|text| text.trim_end_matches([separator, ' ']).contains(separator));
            if within
                || texts().any(|text| text.contains(separator))
                    && Self::Separated(separator).reads(lines)
            {
                return Ok(Self::Separated(separator));
            }
        }
        if marks.is_chosen(' ') || !Self::Spaced.reads(lines) {
            return Ok(Self::Drawn);
        }
        // No two marks touch. Spaces are either what separates a table, or a drawing's gaps.
        let fields = || texts().flat_map(str::split_whitespace);
        let several_in_a_line = texts().any(|text| text.split_whitespace().nth(1).is_some());
        if fields().any(|field| field.chars().count() > 1) {
            return Ok(Self::Spaced);
        }
        if !several_in_a_line {
            return Ok(Self::Drawn);
        }
        let mut filled = texts().filter(|text| !text.trim().is_empty());
        let indent = |text: &str| text.len() - text.trim_start().len();
        let first = filled.next().unwrap_or_default();
        let same_indent = filled.clone().all(|text| indent(text) == indent(first));
        let same_count =
            filled.all(|text| text.split_whitespace().count() == first.split_whitespace().count());
        let single_spaced = same_indent && texts().all(|text| !text.trim().contains("  "));
        let writes_gaps = fields().any(|field| !field.starts_with(|mark| marks.is_cell(mark)));
        if writes_gaps && (same_count || single_spaced) || single_spaced && first.contains('1') {
            return Ok(Self::Spaced);
        }
        if marks.lone_spaces_are_gaps && !writes_gaps {
            return Ok(Self::Drawn);
        }
        if single_spaced {
            notices.push(
                "read the spaces as a table's separators; if they are gaps, draw them as \".\""
                    .to_owned(),
            );
            return Ok(Self::Spaced);
        }
        let in_step =
            |text: &str| text.chars().skip(1 - indent(first) % 2).step_by(2).all(|c| c == ' ');
        let has_pair = |text: &str| {
            text.trim().split(' ').collect::<Vec<_>>().windows(2).any(|pair| !pair.contains(&""))
        };
        match lines.iter().find(|line| has_pair(line.1)) {
            Some(&(line, _)) if writes_gaps || texts().all(in_step) => {
                Err(InputError::new(format_args!(
                    "line {line}: found spaces that may be gaps or a table's separators; write every gap as \".\""
                )))
            }
            _ => Ok(Self::Drawn),
        }
    }

    fn reads(self, lines: &[Line]) -> bool {
        lines.iter().all(|&line| self.for_each_mark(line, |_, _| ()).is_ok())
    }

    /// Calls `visit` with each mark and its column of the text, from 1.
    pub(super) fn for_each_mark(
        self,
        (line, text): Line,
        mut visit: impl FnMut(char, u64),
    ) -> Result<(), InputError> {
        let separator = match self {
            Self::Drawn => {
                unwrapped(text)
                    .trim_end_matches('\t')
                    .chars()
                    .zip(1..)
                    .for_each(|(mark, column)| visit(mark, column));
                return Ok(());
            }
            Self::Separated(separator) => separator,
            Self::Spaced => ' ',
        };
        // A printed list's comma between rows ends no field.
        let text = text.trim_end().strip_suffix("],").unwrap_or(text);
        let mut column = 1;
        for field in text.split(separator) {
            let expected =
                || format!("found {}, expected one mark in each field of the table", quoted(field));
            let mark = field_mark(field.trim_matches('\t'))
                .ok_or_else(|| InputError::at(Place { line, column }, expected()))?;
            if mark != ' ' || self != Self::Spaced {
                visit(mark, column);
            }
            column += field.chars().count() as u64 + 1;
        }
        Ok(())
    }
}

/// A drawn row, without the quotes that a list of strings puts around it.
fn unwrapped(text: &str) -> &str {
    let inner = text.trim_matches([' ', '[', ']', ',']);
    if inner.len() > 1 && inner.starts_with(is_wrapping) && inner.ends_with(is_wrapping) {
        &inner[1..inner.len() - 1]
    } else {
        text
    }
}
