//! What the marks of a text grid mean.

use std::collections::BTreeMap;

use crate::input::error::{InputError, Place};
use crate::wording::quoted;

const CELL_MARKS: &str = "#XO1*";
const GAP_MARKS: &str = ".0_- ";

pub(super) struct Marks {
    /// From `--cell`, in capitals.
    chosen: Option<String>,
    /// Whether `# #` is a drawing. In a region it would be useless, but in a well it is common.
    pub(super) lone_spaces_are_gaps: bool,
}

impl Marks {
    pub(super) fn new(chosen: Option<&str>) -> Self {
        Self { chosen: chosen.map(str::to_ascii_uppercase), lone_spaces_are_gaps: false }
    }

    pub(super) fn is_chosen(&self, mark: char) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| chosen.contains(mark.to_ascii_uppercase()))
    }

    pub(super) fn is_known(&self, mark: char) -> bool {
        CELL_MARKS.contains(mark.to_ascii_uppercase())
            || GAP_MARKS.contains(mark)
            || self.is_chosen(mark)
    }

    pub(super) fn is_cell(&self, mark: char) -> bool {
        if self.chosen.is_some() {
            self.is_chosen(mark)
        } else {
            CELL_MARKS.contains(mark.to_ascii_uppercase())
        }
    }

    /// Fails unless the marks that a grid uses, each with its first place, leave no doubt.
    pub(super) fn check(
        &self,
        used: &BTreeMap<char, Place>,
        notices: &mut Vec<String>,
    ) -> Result<(), InputError> {
        let list = |marks: &[char]| {
            marks
                .iter()
                .take(8)
                .map(|mark| quoted(&mark.to_string()))
                .collect::<Vec<_>>()
                .join(" and ")
        };
        let mut marks: Vec<char> = used.keys().copied().collect();
        marks.sort_by_key(|mark| (used[mark].line, used[mark].column));
        let unknown: Vec<char> =
            marks.iter().copied().filter(|&mark| !self.is_known(mark)).collect();
        marks.retain(|&mark| self.is_cell(mark));
        if self.chosen.is_some() {
            notices
                .extend((!unknown.is_empty()).then(|| format!("read {} as gaps", list(&unknown))));
            notices.extend(
                (marks.is_empty() && !self.is_chosen(' '))
                    .then(|| "the grid has none of the marks given with --cell".to_owned()),
            );
        } else if let Some(mark) = unknown.first() {
            let expected = "one of # X O 1 * for a cell, or . 0 _ - for a gap; --cell CHARS names other cell marks";
            return Err(InputError::at(
                used[mark],
                format_args!("found {}, expected {expected}", list(&[*mark])),
            ));
        } else if let [_, second, ..] = marks[..] {
            let message = format!(
                "found the marks {}, expected one for cells; say which are cells with --cell CHARS",
                list(&marks)
            );
            return Err(InputError::at(used[&second], message));
        }
        Ok(())
    }
}

/// The one mark that a table's field stands for: itself, a space if empty, or 0 or 1 however a
/// spreadsheet or NumPy spells them.
pub(super) fn field_mark(field: &str) -> Option<char> {
    let field = field.trim_matches(|c: char| c == ' ' || is_wrapping(c));
    let mut chars = field.chars();
    match (chars.next(), chars.next()) {
        (mark, None) => Some(mark.unwrap_or(' ')),
        _ if field.eq_ignore_ascii_case("true") => Some('1'),
        _ if field.eq_ignore_ascii_case("false") => Some('0'),
        (Some(digit @ ('0' | '1')), Some('.' | ',' | 'e' | 'E')) => {
            let value: f64 = field.replace(',', ".").parse().ok()?;
            (value == f64::from(u8::from(digit == '1'))).then_some(digit)
        }
        _ => None,
    }
}

/// Quotes and brackets, as around a printed list.
pub(super) fn is_wrapping(c: char) -> bool {
    matches!(c, '"' | '\'' | '[' | ']')
}
