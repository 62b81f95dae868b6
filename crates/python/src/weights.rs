//! Tables of weights, as the package hands them over.

use std::fmt::Display;

use gridproof_core::domino::{Weight, WeightError};
use gridproof_formats::input::WeightTable;
use gridproof_formats::wording::quoted;
use gridproof_jobs::domino::written_weights;
use gridproof_jobs::{Context, Error};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// NumPy's code for the entries' type, the number of columns, and the entries row by row.
///
/// `d`, `f` and `q` are doubles, floats and 64-bit integers. `U` is a line of text for each entry, in which a
/// leading `d` or `f` marks a double or a float. `S` is a whole table as the command takes it, with any number of columns.
#[derive(FromPyObject)]
pub(crate) struct Table(char, usize, PyBackedBytes);

impl Table {
    pub(crate) fn bytes(&self) -> usize {
        self.2.len()
    }

    pub(crate) fn read(
        &self,
        argument: &'static str,
        context: &Context,
    ) -> Result<WeightTable, Error> {
        let Self(code, columns, ref bytes) = *self;
        let reader = Reader { argument, columns: columns.max(1), context };
        let (fours, eights) = (bytes.as_chunks().0.iter(), bytes.as_chunks().0.iter());
        let text = || std::str::from_utf8(bytes).map_err(Error::input);
        match code {
            'd' => reader.read(eights.map(|&bytes| f64::from_ne_bytes(bytes)), Weight::try_from),
            'f' => reader.read(fours.map(|&bytes| f32::from_ne_bytes(bytes)), Weight::try_from),
            'q' => reader.read(eights.map(|&bytes| i64::from_ne_bytes(bytes)), |whole| {
                u64::try_from(whole).map(Weight::from).map_err(|_| WeightError::Negative)
            }),
            'U' => reader.read(text()?.split('\n').map(Entry), Entry::weight),
            _ => written_weights(argument, text()?),
        }
    }
}

#[derive(Clone, Copy)]
struct Entry<'a>(&'a str);

impl Entry<'_> {
    fn weight(self) -> Result<Weight, WeightError> {
        match self.0.split_at_checked(1) {
            Some(("d", double)) => double.parse::<f64>().unwrap_or(f64::NAN).try_into(),
            Some(("f", single)) => single.parse::<f32>().unwrap_or(f32::NAN).try_into(),
            _ => self.0.parse(),
        }
    }
}

impl Display for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.strip_prefix(['d', 'f']).and_then(|float| float.parse::<f64>().ok()) {
            Some(float) => float.fmt(f),
            None => quoted(self.0.trim()).fmt(f),
        }
    }
}

struct Reader<'a> {
    argument: &'a str,
    columns: usize,
    context: &'a Context,
}

impl Reader<'_> {
    fn read<T: Copy + Display>(
        self,
        values: impl Iterator<Item = T> + Clone,
        weight: impl Fn(T) -> Result<Weight, WeightError>,
    ) -> Result<WeightTable, Error> {
        let (Self { argument, columns, context }, len) = (self, values.clone().count());
        context.require_memory((len * size_of::<Weight>()) as u64)?;
        let mut entries = Vec::with_capacity(len);
        for (index, value) in values.enumerate() {
            context.check()?;
            entries.push(weight(value).map_err(|error| {
                let (row, column) = (index / columns, index % columns);
                Error::input(format_args!("{argument}[{row}, {column}]: found {value}, {error}"))
            })?);
        }
        Ok(WeightTable { columns, entries })
    }
}
