//! A weight for every domino.

use std::sync::Arc;

use num_integer::Integer;

use super::weight::{Weight, WeightError};
use crate::domino::grid::Domino;

/// A weight for each flat and each upright domino; by default, 1.
///
/// Entry (r, c) of a table is the weight of the domino whose left or upper cell is (r, c). A table
/// repeats in both directions. A weight of 0 forbids the domino.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::domino::{Weight, Weights};
///
/// let two_periodic = [1, 2, 2, 1].map(Weight::from).to_vec();
/// let weights = Weights::default().with_vertical(2, two_periodic)?;
/// # Ok::<(), gridproof::domino::WeightError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Weights {
    /// The flat dominoes', then the upright ones'.
    tables: [Table; 2],
}

#[derive(Clone, Debug)]
struct Table {
    rows: usize,
    columns: usize,
    entries: Arc<Vec<Weight>>,
    has_zero: bool,
    is_constant: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(usize);

impl Default for Table {
    fn default() -> Self {
        Self::new(1, vec![1.into()]).expect("one entry fills a row")
    }
}

impl Table {
    fn new(columns: usize, entries: Vec<Weight>) -> Result<Self, WeightError> {
        if entries.is_empty() || !entries.len().is_multiple_of(columns) {
            return Err(WeightError::Ragged);
        }
        Ok(Self {
            rows: entries.len() / columns,
            columns,
            has_zero: entries.iter().any(Weight::is_zero),
            is_constant: entries[1..].iter().all(|entry| *entry == entries[0]),
            entries: entries.into(),
        })
    }
}

impl Weights {
    /// Sets the flat dominoes' table, from its entries row by row.
    ///
    /// # Errors
    /// If the entries don't fill one or more rows.
    pub fn with_horizontal(
        mut self,
        columns: usize,
        entries: Vec<Weight>,
    ) -> Result<Self, WeightError> {
        self.tables[0] = Table::new(columns, entries)?;
        Ok(self)
    }

    /// Sets the upright dominoes' table, from its entries row by row.
    ///
    /// # Errors
    /// If the entries don't fill one or more rows.
    pub fn with_vertical(
        mut self,
        columns: usize,
        entries: Vec<Weight>,
    ) -> Result<Self, WeightError> {
        self.tables[1] = Table::new(columns, entries)?;
        Ok(self)
    }

    /// The rows of the flat dominoes' table.
    pub fn horizontal(&self) -> impl Iterator<Item = &[Weight]> {
        self.tables[0].entries.chunks(self.tables[0].columns)
    }

    /// The rows of the upright dominoes' table.
    pub fn vertical(&self) -> impl Iterator<Item = &[Weight]> {
        self.tables[1].entries.chunks(self.tables[1].columns)
    }

    /// Which entry a domino has. Dominoes with the same key have the same weight.
    pub(crate) fn key(&self, Domino { row, column, upright }: Domino) -> Key {
        let table = &self.tables[usize::from(upright)];
        let index = || row as usize % table.rows * table.columns + column as usize % table.columns;
        Key(if table.is_constant { 0 } else { 2 * index() } + usize::from(upright))
    }

    pub(crate) fn entry(&self, Key(key): Key) -> &Weight {
        &self.tables[key % 2].entries[key / 2]
    }

    pub(crate) fn of(&self, domino: Domino) -> &Weight {
        self.entry(self.key(domino))
    }

    pub(crate) fn has_zero(&self) -> bool {
        self.tables.iter().any(|table| table.has_zero)
    }

    pub(crate) fn allows(&self, domino: Domino) -> bool {
        !self.has_zero() || !self.of(domino).is_zero()
    }

    /// A shift along rows or columns that changes no weight, or `usize::MAX`.
    pub(crate) fn period(&self) -> usize {
        let varying = self.tables.iter().filter(|table| !table.is_constant);
        varying
            .flat_map(|table| [table.rows, table.columns])
            .fold(1, |period: usize, side| period.saturating_mul(side / period.gcd(&side)))
    }

    /// Whether all dominoes have the same weight, so that all tilings do.
    pub(crate) fn is_uniform(&self) -> bool {
        self.period() == 1 && self.tables[0].entries[0] == self.tables[1].entries[0]
    }
}
