//! Tables of weights, as the package hands them over.

use std::fmt::Display;

use gridproof_core::Control;
use gridproof_core::domino::{Weight, WeightError, Weights};
use gridproof_formats::input::{WeightTable, parse_written_weights};
use gridproof_formats::wording::quoted;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::{bad_value, stopped};
use crate::work::require_memory;

/// NumPy's code for the entries' type, the number of columns, and the entries row by row.
///
/// `d`, `f` and `q` are doubles, floats and 64-bit integers. `U` is a line of text for each entry, in which a
/// leading `d` marks a double. `S` is a whole table as the command takes it, with any number of columns.
#[derive(FromPyObject)]
pub(crate) struct Table(char, usize, PyBackedBytes);

impl Table {
    pub(crate) fn bytes(&self) -> usize {
        self.2.len()
    }

    fn read(&self, argument: &str, control: &Control) -> PyResult<WeightTable> {
        let Self(code, columns, ref bytes) = *self;
        let reader = Reader { argument, columns: columns.max(1), control };
        let (fours, eights) = (bytes.as_chunks().0.iter(), bytes.as_chunks().0.iter());
        let text = || std::str::from_utf8(bytes).map_err(bad_value);
        match code {
            'd' => reader.read(eights.map(|&bytes| f64::from_ne_bytes(bytes)), Weight::try_from),
            'f' => reader.read(fours.map(|&bytes| f32::from_ne_bytes(bytes)), Weight::try_from),
            'q' => reader.read(eights.map(|&bytes| i64::from_ne_bytes(bytes)), |whole| {
                u64::try_from(whole).map(Weight::from).map_err(|_| WeightError::Negative)
            }),
            'U' => reader.read(text()?.split('\n').map(Entry), Entry::weight),
            _ => parse_written_weights(text()?)
                .map_err(|error| bad_value(format_args!("{argument}: {error}"))),
        }
    }
}

#[derive(Clone, Copy)]
struct Entry<'a>(&'a str);

impl Entry<'_> {
    fn double(self) -> Option<f64> {
        self.0.strip_prefix('d')?.parse().ok()
    }

    fn weight(self) -> Result<Weight, WeightError> {
        self.double().map_or_else(|| self.0.parse(), Weight::try_from)
    }
}

impl Display for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.double() {
            Some(double) => double.fmt(f),
            None => quoted(self.0.trim()).fmt(f),
        }
    }
}

struct Reader<'a> {
    argument: &'a str,
    columns: usize,
    control: &'a Control,
}

impl Reader<'_> {
    fn read<T: Copy + Display>(
        self,
        values: impl Iterator<Item = T> + Clone,
        weight: impl Fn(T) -> Result<Weight, WeightError>,
    ) -> PyResult<WeightTable> {
        let (Self { argument, columns, control }, len) = (self, values.clone().count());
        require_memory((len * size_of::<Weight>()) as f64)?;
        let mut entries = Vec::with_capacity(len);
        for (index, value) in values.enumerate() {
            control.check().map_err(stopped)?;
            entries.push(weight(value).map_err(|error| {
                let (row, column) = (index / columns, index % columns);
                bad_value(format_args!("{argument}[{row}, {column}]: found {value}, {error}"))
            })?);
        }
        Ok(WeightTable { columns, entries })
    }
}

pub(crate) fn read_weights(tables: &[Option<Table>; 2], control: &Control) -> PyResult<Weights> {
    let mut weights = Weights::default();
    if let Some(table) = &tables[0] {
        let WeightTable { columns, entries } = table.read("horizontal", control)?;
        weights = weights.with_horizontal(columns, entries).map_err(bad_value)?;
    }
    if let Some(table) = &tables[1] {
        let WeightTable { columns, entries } = table.read("vertical", control)?;
        weights = weights.with_vertical(columns, entries).map_err(bad_value)?;
    }
    Ok(weights)
}
