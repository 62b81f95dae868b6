//! What the table reader asks of its caller: to say what an entry is, and to make a grid of rows.

use std::ops::Range;

use super::form::{Form, is_blank};
use crate::input::error::{InputError, Parsed, Place};
use crate::message::Message;

pub trait Entries {
    type Value;
    /// The grid's size gets a notice even if nothing was left out.
    const TELLS_SIZE: bool = false;

    fn is_entry(&self, field: &str) -> bool;

    /// Whether a line that looks like a word is a row like its neighbour.
    fn is_drawn(&self, _line: &str, _neighbour: &str) -> bool {
        false
    }

    /// Whether the user has `skip_rows` and `skip_columns`, so that messages may advise them.
    fn has_flags(&self) -> bool {
        false
    }

    fn grid(&self, rows: &Rows) -> Parsed<Grid<Self::Value>>;
}

/// One way to take a file: the lines that would be its grid, and what is left out of them.
#[derive(Clone, Default)]
pub struct Rows<'a> {
    /// The whole file. Lines and fields are slices of it, so they know their own places.
    pub text: &'a str,
    pub lines: Vec<&'a str>,
    pub form: Form,
    /// They can't be a drawing.
    pub is_table: bool,
    /// The lines that are left out, and what each is taken for.
    pub skipped: Vec<(&'a str, &'static str)>,
    /// Each had a label, so even a blank one is a row.
    pub has_labels: bool,
    /// The number of columns that a header names.
    pub width: Option<usize>,
    /// Where all but the last column end, by the header of a table that is aligned with spaces.
    pub ends: Vec<usize>,
}

impl<'a> Rows<'a> {
    /// Takes the lines outside `kept` for `what`, such as a remark.
    pub fn only(&self, kept: Range<usize>, what: &'static str) -> Self {
        let others = self.lines[..kept.start].iter().chain(&self.lines[kept.end..]);
        let mut rows = Self { lines: self.lines[kept].to_vec(), ..self.clone() };
        rows.skipped.extend(others.filter(|line| !is_blank(line)).map(|&line| (line, what)));
        rows
    }

    /// The number of the first row's line.
    pub fn top(&self) -> u64 {
        let first = self.lines.iter().find(|line| self.has_labels || !line.trim().is_empty());
        first.map_or(1, |first| Place::of(self.text, first).line)
    }

    /// Under an aligned header, a blank is a field too.
    pub fn fields(&self, line: &'a str) -> Vec<&'a str> {
        let fields = Vec::from_iter(self.form.fields(line));
        let ends = || self.ends.iter().map(|&end| line.floor_char_boundary(end));
        let spans = [0].into_iter().chain(ends()).zip(ends().chain([line.len()]));
        let aligned = spans.map(|(start, end)| line[start..end].trim());
        if fields.len() > self.ends.len() { fields } else { aligned.collect() }
    }

    pub fn refuse<T>(&self, at: &str, message: impl Into<Message>) -> Parsed<T> {
        Err(InputError::at(Place::of(self.text, at), message))
    }
}

/// The number of fields up to the last that isn't blank.
pub fn filled(fields: &[&str]) -> usize {
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

pub struct Grid<T> {
    pub value: T,
    /// The width and the height.
    pub size: [usize; 2],
    /// Each mark has one spelling, so nothing in it looks like a label.
    pub is_clean: bool,
    pub notices: Vec<Message>,
}
