//! Rows of fields to a table, with a point or a comma as the decimal mark.

use gridproof_core::domino::Weight;

use super::table::{Spot, WeightTable, admit_size};
use crate::input::error::{InputError, Parsed};
use crate::wording::{counted, quoted};

/// A line's fields without their quotes. A space as the separator stands for any run of blanks.
pub(super) fn fields(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |c| {
        is_quoted ^= c == '"';
        !is_quoted && (c == separator || separator == ' ' && c == '\t')
    })
    .filter(move |field| separator != ' ' || !field.is_empty())
    .map(str::trim_ascii)
    .map(|field| field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field))
}

/// What the entries show of the point, or of the comma.
#[derive(Default)]
struct Mark {
    is_used: bool,
    /// It stands somewhere where it can't be parting thousands.
    is_decimal: bool,
    doubt: Option<InputError>,
}

pub(super) struct Entries {
    table: WeightTable,
    separator: char,
    point: Mark,
    comma: Mark,
}

impl Entries {
    pub fn new(rows: usize, columns: usize, separator: char) -> Parsed<Self> {
        admit_size(rows as u64, columns as u64)?;
        let table = WeightTable { columns, entries: Vec::new() };
        Ok(Self { table, separator, point: Mark::default(), comma: Mark::default() })
    }

    /// Empty fields may follow the row's last entry.
    pub fn push_row<'a>(
        &mut self,
        line: Option<u64>,
        mut fields: impl Iterator<Item = &'a str>,
    ) -> Parsed<()> {
        let columns = self.table.columns;
        let row = self.table.entries.len() / columns;
        let ragged = |column, found: usize| {
            let found = counted(found as u64, "entry", "entries");
            Spot { line, row, column }.blame(format_args!(
                "found {found} in this row, expected {columns} as in the first"
            ))
        };
        for column in 0..columns {
            let field = fields.next().ok_or_else(|| ragged(column, column))?;
            let weight = self.weight(field, Spot { line, row, column })?;
            self.table.entries.push(weight);
        }
        match filled(fields) {
            0 => Ok(()),
            more => Err(ragged(columns, columns + more)),
        }
    }

    fn weight(&mut self, field: &str, spot: Spot) -> Parsed<Weight> {
        let blame = |rest: &str| {
            let found = if field.is_empty() { "an empty field".into() } else { quoted(field) };
            spot.blame(format_args!("found {found}, {rest}"))
        };
        let mark = field.bytes().position(|byte| matches!(byte, b'.' | b','));
        let has_comma = mark.is_some_and(|at| field.as_bytes()[at] == b',');
        let weight = if has_comma { field.replace(',', ".").parse() } else { field.parse() };
        let weight = weight.map_err(|error| blame(&format!("{error}")))?;
        if matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..])
            && matches!(self.separator, ',' | ' ')
            && spot.column > 0
        {
            return Err(blame("which looks like the end of a number; write 1000 or 1.05"));
        }
        let Some(at) = mark else { return Ok(weight) };
        let (own, other) =
            if has_comma { (&mut self.comma, &self.point) } else { (&mut self.point, &self.comma) };
        if other.is_used {
            return Err(blame("expected decimal points or decimal commas, not both"));
        }
        own.is_used = true;
        let may_part_thousands = (1..=3).contains(&at)
            && !field.starts_with('0')
            && field.len() == at + 4
            && field[at + 1..].bytes().all(|byte| byte.is_ascii_digit());
        // Semicolons go with decimal commas, and the other separators with points.
        own.is_decimal |= !may_part_thousands || has_comma == (self.separator == ';');
        if !own.is_decimal && own.doubt.is_none() {
            own.doubt =
                Some(blame("which may be a decimal or thousands; add a 0, or drop the mark"));
        }
        Ok(weight)
    }

    pub fn finish(self) -> Parsed<WeightTable> {
        let mut open = [self.point, self.comma].into_iter().filter(|mark| !mark.is_decimal);
        open.find_map(|mark| mark.doubt).map_or(Ok(self.table), Err)
    }
}

/// The number of fields up to the last that isn't empty.
pub(super) fn filled<'a>(fields: impl Iterator<Item = &'a str>) -> usize {
    (1..).zip(fields).filter(|(_, field)| !field.is_empty()).last().map_or(0, |(count, _)| count)
}
