//! The covering equations for cells in classes, and the exact test of a colouring.

use std::collections::BTreeSet;

use num_integer::Integer;

use crate::polyomino::puzzle::{Board, Kind};

/// Sums of a piece's numbers fit 64 bits, and JSON's readers keep them exact.
pub(super) const LARGEST: i64 = 1 << 44;

pub(super) struct Equations<'a> {
    pub(super) kinds: &'a [Kind],
    /// The cells in each class.
    pub(super) totals: Vec<i64>,
    /// Each different placement, as its piece and its cells' classes.
    pub(super) placements: Vec<(usize, Vec<usize>)>,
}

/// A colouring that holds.
#[derive(Clone)]
pub(super) struct Numbers {
    pub(super) classes: Vec<i64>,
    pub(super) pieces: Vec<i64>,
    pub(super) modulus: Option<i64>,
}

impl Numbers {
    /// Lower for fewer colours, and then for smaller numbers.
    pub(super) fn intricacy(&self) -> (usize, i64) {
        let largest = self.classes.iter().map(|number| number.abs()).chain(self.modulus).max();
        (BTreeSet::from_iter(&self.classes).len(), largest.unwrap_or(0))
    }
}

/// What the numbers under one piece add up to: the least sum, and the gcd of the sums' differences.
type Sums = Option<(i64, i64)>;

impl<'a> Equations<'a> {
    /// With a class for each cell, in reading order.
    pub(super) fn of_cells(board: &'a Board) -> Self {
        let cells = Vec::from_iter(board.all_cells());
        let class = |square| cells.partition_point(|&cell| cell < square);
        let placements = cells.iter().flat_map(|&cell| board.starting_at(cell));
        let placements =
            placements.map(|it| (board.piece(it), board.squares(it).map(class).collect()));
        Self { kinds: &board.kinds, totals: vec![1; cells.len()], placements: placements.collect() }
    }

    fn sums(&self, numbers: &[i64]) -> Vec<Sums> {
        let mut sums: Vec<Sums> = vec![None; self.kinds.len()];
        for (piece, classes) in &self.placements {
            let sum: i64 = classes.iter().map(|&class| numbers[class]).sum();
            let (least, step) = sums[*piece].unwrap_or((sum, 0));
            sums[*piece] =
                Some((least.min(sum), if step == 1 { 1 } else { step.gcd(&(sum - least)) }));
        }
        sums
    }

    fn total(&self, numbers: &[i64]) -> i128 {
        self.totals
            .iter()
            .zip(numbers)
            .map(|(&cells, &number)| i128::from(cells) * i128::from(number))
            .sum()
    }

    /// The colouring with these numbers and no modulus, if there is one. Each piece gets the least number that will do.
    pub(super) fn bounded(&self, numbers: &[i64]) -> Option<Numbers> {
        let (mut total, mut pieces) = (self.total(numbers), Vec::new());
        for (kind, sums) in self.kinds.iter().zip(self.sums(numbers)) {
            let number = -sums.map_or(0, |sums| sums.0);
            let copies = match number {
                ..=0 => kind.least,
                _ if kind.most == u64::MAX => return None,
                _ => kind.most,
            };
            total += i128::from(number) * i128::from(copies);
            pieces.push(if copies == 0 && number < 0 { 0 } else { number });
        }
        (total < 0).then(|| Numbers { classes: numbers.to_vec(), pieces, modulus: None })
    }

    /// The colouring with these numbers and the least modulus that will do, if there is one.
    pub(super) fn modular(&self, numbers: &[i64]) -> Option<Numbers> {
        let sums = self.sums(numbers);
        let common = self.kinds.iter().zip(&sums).fold(0, |all, (kind, sums)| {
            let (least, step) = sums.unwrap_or((0, 0));
            step.gcd(&all).gcd(if kind.is_limited() { &0 } else { &least })
        });
        let small = (2..if common == 0 { 64 } else { common.min(1 << 10) })
            .filter(|modulus| common % modulus == 0);
        small.chain((common > 1).then_some(common)).find_map(|modulus| {
            let pieces = Vec::from_iter(
                sums.iter().map(|sums| sums.map_or(0, |sums| (-sums.0).rem_euclid(modulus))),
            );
            self.every_total_fails(self.total(numbers), &pieces, modulus.into()).then(|| {
                let classes = numbers.iter().map(|number| number.rem_euclid(modulus)).collect();
                Numbers { classes, pieces, modulus: Some(modulus) }
            })
        })
    }

    /// Whether no allowed copies make the total a multiple of the modulus. If there are too many totals to try, it says no.
    fn every_total_fails(&self, of_cells: i128, pieces: &[i64], modulus: i128) -> bool {
        let supplies = self.kinds.iter().zip(pieces).map(|(kind, &number)| {
            (i128::from(kind.least), i128::from(kind.most), i128::from(number))
        });
        // Copies that run through a whole period reach every multiple of a divisor.
        let (long, short): (Vec<_>, Vec<_>) =
            supplies.partition(|(least, most, _)| most - least >= modulus);
        let modulus = long.iter().fold(modulus, |modulus, (.., number)| modulus.gcd(number));
        let mut totals = vec![of_cells.rem_euclid(modulus)];
        for (least, most, number) in short.into_iter().filter(|supply| supply.2 % modulus != 0) {
            if (most - least + 1) * totals.len() as i128 > 1 << 12 {
                return false;
            }
            totals = totals
                .iter()
                .flat_map(|total| {
                    (least..=most).map(move |copies| (total + copies * number) % modulus)
                })
                .collect();
            totals.sort_unstable();
            totals.dedup();
        }
        totals[0] != 0
    }
}
