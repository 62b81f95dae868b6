//! Chooses between backtracking and the sweep. The choice depends on the puzzle alone, and so do a seed's samples.

use std::num::NonZeroU64;

use num_bigint::BigUint;

use super::backtracking::{Backtracker, backtracker, has_rare_pieces};
use super::listing::{count_by_listing, unrank_by_listing};
use super::stocks::Stocks;
use super::sweep::Sweep;
use crate::polyomino::colouring;
use crate::polyomino::puzzle::{Board, Cause, Limited, Placement, Symmetry, Work};

/// With so many stocks of rare pieces, or so few positions, backtracking is over before the sweep would have its fronts.
const MANY_STOCKS: usize = 1024;
const FEW_POSITIONS: f64 = 3e6;
/// With more, no sweep has room.
const MOST_STOCKS: usize = 1 << 22;
/// A position takes as long as so many of the sweep's counts.
const COUNTS_PER_POSITION: f64 = 10.0;
/// The counts of a larger search might not fit 128 bits.
const MOST_POSITIONS: f64 = 1e24;

pub(crate) enum Method<'a> {
    Backtracking(Box<dyn Backtracker + 'a>),
    Sweep(Box<Sweep<'a>>),
    Listing(&'a Board),
}

impl<'a> Method<'a> {
    /// `None` if there turns out to be no tiling.
    pub(crate) fn choose(board: &'a Board, work: &Work) -> Limited<Option<Self>> {
        if colouring::by_area(board).is_some() {
            return Ok(None);
        }
        let stocks = Stocks::new(board).len;
        let estimated = backtracker(board).filter(|_| stocks > 1).map(|it| (it.positions(), it));
        let mut rival = estimated.filter(|it| it.0 < MOST_POSITIONS);
        if let Some((_, clear)) = rival
            .take_if(|it| it.0 < FEW_POSITIONS || stocks >= MANY_STOCKS && has_rare_pieces(board))
        {
            return Ok(Some(Self::Backtracking(clear)));
        } else if stocks > MOST_STOCKS {
            return Ok(Some(rival.map_or(Self::Listing(board), |it| Self::Backtracking(it.1))));
        }
        let sweep = match Sweep::new(board, Symmetry::IDENTITY, work) {
            // A colouring may settle it where the fronts are too many.
            Err(Cause::TooWide | Cause::Memory)
                if colouring::shading(board, work.control)?.is_some() =>
            {
                None
            }
            sweep => sweep?,
        };
        Ok(sweep.map(|sweep| match rival {
            Some((positions, rival)) if positions * COUNTS_PER_POSITION < sweep.cost() as f64 => {
                Self::Backtracking(rival)
            }
            _ => Self::Sweep(Box::new(sweep)),
        }))
    }

    #[cfg(test)]
    pub(crate) fn all(board: &'a Board, work: &Work) -> Limited<Vec<Self>> {
        let sweep =
            Sweep::new(board, Symmetry::IDENTITY, work)?.map(|sweep| Self::Sweep(Box::new(sweep)));
        Ok([sweep, backtracker(board).map(Self::Backtracking), Some(Self::Listing(board))]
            .into_iter()
            .flatten()
            .collect())
    }

    /// The count, or some number that has its residue.
    pub(crate) fn count(self, modulus: Option<NonZeroU64>, work: &Work) -> Limited<BigUint> {
        match self {
            Self::Backtracking(mut backtracker) => backtracker.count(true, work).map(BigUint::from),
            Self::Sweep(mut sweep) => sweep.count(modulus, work),
            Self::Listing(board) => count_by_listing(board, &[], work).map(BigUint::from),
        }
    }

    /// The count, after which tilings can be asked for by their ranks.
    pub(crate) fn prepare(&mut self, work: &Work) -> Limited<BigUint> {
        match self {
            Self::Backtracking(backtracker) => backtracker.count(false, work).map(BigUint::from),
            Self::Sweep(sweep) => sweep.prepare(work),
            Self::Listing(board) => count_by_listing(board, &[], work).map(BigUint::from),
        }
    }

    pub(crate) fn unrank(
        &mut self,
        ranks: Vec<BigUint>,
        work: &Work,
    ) -> Limited<Vec<Vec<Placement>>> {
        let small = || ranks.iter().flat_map(u128::try_from).collect();
        match self {
            Self::Backtracking(backtracker) => Ok(backtracker.unrank(small(), work)?),
            Self::Sweep(sweep) => sweep.unrank(ranks, work),
            Self::Listing(board) => unrank_by_listing(board, small(), work),
        }
    }
}

/// Counts the classes of `all` tilings under the board's symmetries. By Burnside's lemma, that is the mean number that a symmetry keeps.
pub(crate) fn classes(board: &Board, all: &BigUint, work: &Work) -> Limited<BigUint> {
    let (symmetries, mut kept) = (Symmetry::all(board), all.clone());
    for &symmetry in symmetries[1..].iter().filter(|_| *all != BigUint::ZERO) {
        match Sweep::new(board, symmetry, work)? {
            Some(_) if Stocks::new(board).len > MOST_STOCKS => {
                return count_by_listing(board, &symmetries, work).map(BigUint::from);
            }
            Some(mut sweep) => kept += sweep.count(None, work)?,
            None => {}
        }
    }
    Ok(kept / symmetries.len())
}
