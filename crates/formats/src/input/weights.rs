//! Reads a table of weights from a NumPy array, from a text file, or from an argument such as `1,2;2,1`.

use std::io::Read;

use gridproof_core::domino::{Weight, WeightError};

use super::error::{InputError, Notices, Parsed, Place, refuse};
use super::npy::{Array, Number};
use super::table;
use super::table::form::{Form, is_blank};
use super::table::rows::{Entries, Grid, Rows, filled};
use super::text::read_text;
use crate::wording::{counted, dimensions, quoted};

const MOST_ENTRIES: usize = 1 << 25;

/// One or more rows of equal length.
#[derive(Debug, PartialEq, Eq)]
pub struct WeightTable {
    pub columns: usize,
    /// Row by row.
    pub entries: Vec<Weight>,
}

impl WeightTable {
    /// Drops what lies outside a region's box, and points out a table that nearly fills it.
    pub fn within(mut self, size: [usize; 2], is_upright: bool, notices: Notices) -> Self {
        let ([width, height], [columns, rows]) = (size.map(|side| side.max(1)), self.size());
        let sizes = format!("found {} for a box of {}", dimensions(self.size()), dimensions(size));
        // No flat domino starts in the last column, and no upright one in the last row.
        let is_short = |own, side, spare| own + usize::from(spare) < side && 4 * own >= 3 * side;
        if is_short(columns, width, !is_upright) || is_short(rows, height, is_upright) {
            notices.push(format!("{sizes}, so the table repeats").into());
        }
        if columns > width || rows > height {
            notices.push(format!("{sizes}; skipped what lies outside the region's box").into());
            let mut is_inside = (0..columns).map(|column| column < width).cycle();
            self.entries.truncate(height * columns);
            self.entries.retain(|_| is_inside.next() == Some(true));
            self.entries.shrink_to_fit();
            self.columns = width.min(columns);
        }
        self
    }

    fn size(&self) -> [usize; 2] {
        [self.columns, self.entries.len() / self.columns]
    }
}

/// The table's size, and whatever is left out, go to `notices`.
pub fn read_weights(mut source: impl Read, as_is: bool, notices: Notices) -> Parsed<WeightTable> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let whole: &mut dyn Read = &mut start.as_slice().chain(source);
    let table = match start[..] {
        [0x93, b'N', b'U', b'M'] => read_array(Array::open(whole)?)?,
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, _] => {
            refuse!("found a workbook, expected CSV or .npy")?
        }
        _ => match read_text(whole)? {
            text if is_pair(text.trim().trim_end_matches(';')) => parse_written_weights(&text)?,
            text => {
                let lines = text.lines().filter(|line| !is_comment(line)).collect();
                return table::read(&text, lines, &Weights, as_is, notices);
            }
        },
    };
    notices.push(format!("read {}", dimensions(table.size())).into());
    Ok(table)
}

/// A comment may stand anywhere. A spreadsheet's `#N/A`, and a column headed `#`, are none.
fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim_start_matches([' ', '"']).strip_prefix('#') else { return false };
    let word = rest.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_error = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    !is_error && !rest.starts_with([',', ';', '\t', '"'])
}

fn read_array(array: Array) -> Parsed<WeightTable> {
    let (rows, columns, is_fortran) = (array.rows, array.columns, array.is_fortran);
    admit([columns, rows])?;
    // It grows with what the file holds, not with what its header claims.
    let mut entries = Vec::new();
    array.each(|row, column, number| {
        let weight = match number {
            Number::Whole(..0) => Err(WeightError::Negative),
            Number::Whole(whole) => Ok(Weight::from(whole as u64)),
            Number::Single(float) => float.try_into(),
            Number::Double(float) => float.try_into(),
        };
        let blame = |why| refuse!("row {}, column {}: found {number}, {why}", row + 1, column + 1);
        weight.or_else(blame).map(|weight| entries.push(weight))
    })?;
    if is_fortran {
        let stored = (0..rows * columns).map(|at| at % columns * rows + at / columns);
        entries = stored.map(|at| entries[at].clone()).collect();
    }
    Ok(WeightTable { columns, entries })
}

fn admit(size: [usize; 2]) -> Parsed<()> {
    match size[0].saturating_mul(size[1]) {
        0 => refuse!("found no weights, expected one or more rows of them"),
        1..=MOST_ENTRIES => Ok(()),
        _ => refuse!("found {}, expected at most {MOST_ENTRIES} weights", dimensions(size)),
    }
}

/// Whether an argument is meant as a table, well formed or not, rather than as a file's name.
/// Numbers alone are a table even if a file has that name, which `./` then reaches.
pub fn is_written_weights(text: &str, is_file: impl FnOnce() -> bool) -> bool {
    if text == "-" || ["/", "./", "../"].iter().any(|start| text.starts_with(start)) {
        return false;
    }
    let is_numbers = text.chars().all(|c| c.is_ascii_digit() || " .,;/+-−eE".contains(c))
        && !text.starts_with(['e', 'E']);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    let is_attempt = text.contains([',', ';']) || text.parse::<f64>().is_ok();
    is_numbers || is_attempt && !has_extension && !is_file()
}

/// Semicolons part the rows, and commas or else spaces the entries. There are no labels.
pub fn parse_written_weights(text: &str) -> Parsed<WeightTable> {
    let (text, form) = (text.trim(), Form(if text.contains(',') { ',' } else { ' ' }));
    if is_pair(text) {
        let advice = format!("write {}, or {text}; for a row of two", text.replace(',', "."));
        return refuse!("found {text}, which may be a decimal or two weights: {advice}");
    }
    let text = text.replace('\n', " ").replace(';', "\n");
    let lines = text.lines().collect();
    let rows = Rows { text: &text, lines, form, has_labels: true, ..Rows::default() };
    let by_row = |error: InputError| InputError::new(error.to_string().replacen("line", "row", 1));
    Ok(Weights.grid(&rows).map_err(by_row)?.value)
}

/// Two whole numbers and a comma.
fn is_pair(text: &str) -> bool {
    let is_whole = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(',').is_some_and(|(first, second)| is_whole(first) && is_whole(second))
}

struct Weights;

/// A comma between digits is a decimal point.
fn weight(field: &str) -> Result<Weight, WeightError> {
    let has_comma = field.trim_matches(',').contains(',');
    if has_comma { field.replace(',', ".").parse() } else { field.parse() }
}

impl Entries for Weights {
    type Value = WeightTable;
    // Any number can be a weight, so a label would not show.
    const TELLS_SIZE: bool = true;

    fn is_entry(&self, field: &str) -> bool {
        weight(field).err() != Some(WeightError::Malformed)
    }

    fn grid(&self, rows: &Rows) -> Parsed<Grid<WeightTable>> {
        let is_row = |line: &&str| rows.has_labels || !is_blank(line);
        let first = rows.lines.iter().position(is_row).unwrap_or(0);
        let lines = &rows.lines[first..rows.lines.iter().rposition(is_row).map_or(0, |at| at + 1)];
        let width = lines.first().map_or(0, |first| filled(&rows.fields(first)).max(1));
        let (height, separator) = (lines.iter().copied().filter(is_row).count(), rows.form.0);
        admit([width, height])?;
        // A weight's column is that of the table, not of the text.
        let refuse = |field: &str, column: usize, rest: &str| {
            let found = if field.is_empty() { "an empty field".into() } else { quoted(field) };
            let place = Place { column: column as u64 + 1, ..Place::of(rows.text, field) };
            Err(InputError::at(place, format!("found {found}, {rest}")))
        };
        // The first entry with a point or a comma, and whether any shows that mark to be decimal.
        let (mut entries, mut marked, mut is_decimal) = (Vec::new(), None, false);
        // In one column, a blank line is a missing weight.
        let is_padding = |line: &&str| !is_row(line) && width > 1 && line.trim().is_empty();
        for line in lines.iter().filter(|line| !is_padding(line)) {
            let fields = rows.fields(line);
            let filled = filled(&fields);
            if separator == ';' && line.contains(',') && width.min(height) == 1 {
                let advice = "whose commas may part entries or mark decimals; write no semicolons";
                return refuse(line, width + 1, advice);
            }
            if fields.len() < width || filled > width {
                let found = counted(filled as u64, "entry", "entries");
                return refuse(line, filled.min(width), &format!("with {found}, expected {width}"));
            }
            for (at, &field) in fields[..width].iter().enumerate() {
                match weight(field) {
                    Ok(weight) => entries.push(weight),
                    Err(error) => return refuse(field, at, &error.to_string()),
                }
                let is_padded = matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..]);
                if is_padded && at > 0 && [',', ' '].contains(&separator) {
                    return refuse(field, at, "which looks like the end of a number, as in 1,000");
                }
                if field.contains(['.', ',']) {
                    if marked.get_or_insert((field, at)).0.contains(',') != field.contains(',') {
                        return refuse(field, at, "expected decimal points or commas, not both");
                    }
                    is_decimal |= !may_part_thousands(field, separator);
                }
            }
        }
        if let Some((field, at)) = marked.filter(|_| !is_decimal) {
            return refuse(field, at, "a decimal or thousands; add a 0, or drop the mark");
        }
        let notices = Vec::from_iter((height < lines.len()).then(|| "skipped blank lines".into()));
        let value = WeightTable { columns: width, entries };
        Ok(Grid { value, size: [width, height], is_clean: false, notices })
    }
}

/// As in `1,500`. But semicolons go with decimal commas, and the other separators with points.
fn may_part_thousands(field: &str, separator: char) -> bool {
    let parts = field.split_once(if separator == ';' { '.' } else { ',' });
    let (high, low) = parts.unwrap_or_default();
    let is_short = matches!(high.parse(), Ok(1..1000u16)) && !high.starts_with('0');
    is_short && low.len() == 3 && low.parse::<u16>().is_ok()
}
