//! A weight for every domino.

use std::sync::Arc;

use super::weight::{Weight, WeightError};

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
    pub(super) tables: [Table; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) columns: usize,
    pub(super) entries: Arc<Vec<Weight>>,
}

impl Default for Table {
    fn default() -> Self {
        Self { columns: 1, entries: Arc::new(vec![1.into()]) }
    }
}

impl Table {
    fn new(columns: usize, entries: Vec<Weight>) -> Result<Self, WeightError> {
        if entries.is_empty() || !entries.len().is_multiple_of(columns) {
            return Err(WeightError::Ragged);
        }
        Ok(Self { columns, entries: entries.into() })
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
}
