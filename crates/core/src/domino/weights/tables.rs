//! A weight for every domino.

use std::sync::Arc;

use foldhash::HashMap;
use num_integer::Integer;

use super::weight::{Weight, WeightError};
use crate::domino::grid::{Domino, Lattice, Way};

/// One for each way.
const TABLES: usize = Way::Below as usize + 1;
static ONE: [Weight; 1] = [Weight::whole(1)];
static ZERO: Weight = Weight::whole(0);

/// A weight for each domino and each lozenge, in a table for each [`Way`]; by default, 1.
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
    tables: [Option<Table>; TABLES],
    /// That of the region, once they are given to one.
    lattice: Lattice,
    /// By cell: the one domino that may cover it.
    given: Option<Arc<HashMap<(usize, usize), Domino>>>,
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

const FORBIDDEN: Key = Key(usize::MAX);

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
    /// Sets one way's table, from its entries row by row.
    ///
    /// # Errors
    /// If the entries don't fill one or more rows.
    pub fn with(
        mut self,
        way: Way,
        columns: usize,
        entries: Vec<Weight>,
    ) -> Result<Self, WeightError> {
        self.tables[way as usize] = Some(Table::new(columns, entries)?);
        Ok(self)
    }

    /// [`with`](Self::with), for the flat dominoes.
    pub fn with_horizontal(
        self,
        columns: usize,
        entries: Vec<Weight>,
    ) -> Result<Self, WeightError> {
        self.with(Way::Horizontal, columns, entries)
    }

    /// [`with`](Self::with), for the upright dominoes.
    pub fn with_vertical(self, columns: usize, entries: Vec<Weight>) -> Result<Self, WeightError> {
        self.with(Way::Vertical, columns, entries)
    }

    /// The rows of one way's table.
    pub fn rows(&self, way: Way) -> impl Iterator<Item = &[Weight]> {
        let table = self.tables[way as usize].as_ref();
        table.map_or(ONE.chunks(1), |table| table.entries.chunks(table.columns))
    }

    /// The rows of the flat dominoes' table.
    pub fn horizontal(&self) -> impl Iterator<Item = &[Weight]> {
        self.rows(Way::Horizontal)
    }

    /// The rows of the upright dominoes' table.
    pub fn vertical(&self) -> impl Iterator<Item = &[Weight]> {
        self.rows(Way::Vertical)
    }

    pub(crate) fn on(self, lattice: Lattice) -> Self {
        Self { lattice, ..self }
    }

    /// Forbids every other domino that shares a cell with one of these.
    pub(crate) fn given(mut self, dominoes: &[Domino]) -> Self {
        let covers = dominoes.iter().flat_map(|&domino| domino.cells().map(|cell| (cell, domino)));
        Arc::make_mut(self.given.get_or_insert_default()).extend(covers);
        self
    }

    /// Which entry a domino has. Dominoes with the same key have the same weight.
    pub(crate) fn key(&self, domino: Domino) -> Key {
        let (row, column) = (domino.row as usize, domino.column as usize);
        let is_ousted = self.given.as_ref().is_some_and(|given| {
            domino.cells().iter().any(|cell| given.get(cell).is_some_and(|&own| own != domino))
        });
        let Some(way) = self.lattice.way(row, column, domino.upright).filter(|_| !is_ousted) else {
            return FORBIDDEN;
        };
        let varying = self.tables[way as usize].as_ref().filter(|table| !table.is_constant);
        let index = |table: &Table| row % table.rows * table.columns + column % table.columns;
        Key(TABLES * varying.map_or(0, index) + way as usize)
    }

    pub(crate) fn entry(&self, key: Key) -> &Weight {
        match &self.tables[key.0 % TABLES] {
            _ if key == FORBIDDEN => &ZERO,
            Some(table) => &table.entries[key.0 / TABLES],
            None => &ONE[0],
        }
    }

    pub(crate) fn of(&self, domino: Domino) -> &Weight {
        self.entry(self.key(domino))
    }

    /// Whether some domino is forbidden.
    pub fn has_zero(&self) -> bool {
        self.given.is_some() || self.tables.iter().flatten().any(|table| table.has_zero)
    }

    /// Whether no table was given.
    pub(crate) fn is_plain(&self) -> bool {
        self.tables.iter().all(Option::is_none)
    }

    pub(crate) fn allows(&self, domino: Domino) -> bool {
        !self.has_zero() || !self.of(domino).is_zero()
    }

    pub(crate) fn given_cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.given.iter().flat_map(|given| given.keys().copied())
    }

    pub(crate) fn without_given(&self) -> Self {
        Self { given: None, ..self.clone() }
    }

    /// A shift along rows or columns that changes no weight, or `usize::MAX`.
    pub(crate) fn period(&self) -> usize {
        if self.given.is_some() { usize::MAX } else { self.tables_period() }
    }

    pub(crate) fn tables_period(&self) -> usize {
        let varying = self.tables.iter().flatten().filter(|table| !table.is_constant);
        varying
            .flat_map(|table| [table.rows, table.columns])
            .fold(1, |period: usize, side| period.saturating_mul(side / period.gcd(&side)))
    }

    /// Whether all tilings have the same weight. A region's tilings all have as many lozenges of each way.
    pub(crate) fn is_uniform(&self) -> bool {
        let first = |way: Way| self.entry(Key(way as usize));
        self.period() == 1
            && (self.lattice.is_triangular() || first(Way::Horizontal) == first(Way::Vertical))
    }
}
