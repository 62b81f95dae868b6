//! A proof's count and weights, which stay in decimal.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::gcd::are_coprime;
use super::prime::Prime;
use crate::claim::{Error, require_memory, unreadable};
use crate::grid::Cell;
use crate::stop::Stop;
use crate::wording::require;

/// `P` or `P/Q`, once it has passed `check`.
#[derive(Deserialize)]
pub(super) struct Number<'a>(#[serde(borrow)] Cow<'a, str>);

impl Number<'_> {
    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn is_whole(&self) -> bool {
        !self.0.contains('/')
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let is_positive = |text: &str| {
            text.starts_with(|first| first != '0') && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        let (above, below) = self.parts();
        require!(
            self.0 == "0" || is_positive(above) && is_positive(below),
            "is \"{:.40}\", expected a number such as 0, 12 or 3/4, with no sign or leading zero",
            self.0.chars().take(40).flat_map(char::escape_debug).collect::<String>()
        );
        Ok(())
    }

    /// The numerator's, and the denominator's.
    pub(super) fn residues(&self, prime: Prime) -> (u64, u64) {
        let (above, below) = self.parts();
        (prime.reduce(above), prime.reduce(below))
    }

    /// For a fraction, this takes time quadratic in its length.
    pub(super) fn is_in_lowest_terms(&self, stop: &Stop) -> bool {
        let (above, below) = self.parts();
        self.is_whole() || below != "1" && are_coprime(above, below, stop)
    }

    /// With the middle of a long number left out.
    pub(super) fn abridged(&self) -> String {
        let abridge = |digits: &str| match digits.len() {
            ..=100 => digits.to_owned(),
            len => format!("{}…{} ({len} digits)", &digits[..20], &digits[len - 20..]),
        };
        self.0.split('/').map(abridge).collect::<Vec<_>>().join("/")
    }

    fn parts(&self) -> (&str, &str) {
        self.0.split_once('/').unwrap_or((&self.0, "1"))
    }
}

/// The flat dominoes' table, and the upright ones'. Flat lozenges that start at a `^` have a third.
pub(super) struct Weights<'a> {
    pub(super) entries: Vec<Number<'a>>,
    tables: Vec<Table>,
}

struct Table {
    first_entry: usize,
    height: usize,
    width: usize,
}

impl<'a> Weights<'a> {
    pub(super) fn parse(tables: &[(&str, &'a RawValue)]) -> Result<Self, Error> {
        let mut weights = Self { entries: Vec::new(), tables: Vec::new() };
        for (name, json) in tables.iter().map(|&(name, json)| (name, json.get())) {
            require_memory(json.matches(',').count().saturating_mul(200))?;
            let rows = serde_json::from_str(json).map_err(unreadable)?;
            weights.add_table(name, rows).map_err(Error::Wrong)?;
        }
        Ok(weights)
    }

    /// Which entry of a table is the weight of the domino with this left or upper cell.
    pub(super) fn index(&self, Cell { row, column }: Cell, table: usize) -> usize {
        let Table { first_entry, height, width } = self.tables[table];
        first_entry + row % height * width + column % width
    }

    fn add_table(&mut self, name: &str, rows: Vec<Vec<Number<'a>>>) -> Result<(), String> {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        require!(
            width > 0 && rows.iter().all(|row| row.len() == width),
            "the {name} weights are not one or more rows of equal length"
        );
        self.tables.push(Table { first_entry: self.entries.len(), height, width });
        for (index, weight) in rows.into_iter().flatten().enumerate() {
            let cell = Cell { row: index / width, column: index % width };
            weight.check().map_err(|fault| format!("{cell}: the {name} weight {fault}"))?;
            self.entries.push(weight);
        }
        Ok(())
    }
}
