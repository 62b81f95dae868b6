//! The questions about a region and some pieces, and the choice of a method for each.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;
use rand_chacha::rand_core::SeedableRng;

use super::colouring;
use super::counting::{self, Method};
use super::puzzle::{Board, GaveUp, Pieces, Symmetry, Tiling, Work};
use super::tiling::{self, Answer};
use crate::control::Control;
use crate::domino::{Count, Random, Region, uniform_below};

const MOST_SQUARES: usize = 1 << 24;
/// Samples are drawn together until they have so many cells.
const CELLS_IN_A_BATCH: usize = 1 << 20;

/// Why polyominoes can't be laid on a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadRegion {
    /// Its box has more than 2²⁴ squares.
    #[error(
        "found a box of {0} × {1} cells, expected at most {MOST_SQUARES} cells in all for polyominoes"
    )]
    TooLarge(usize, usize),
    /// Its cells are no squares.
    #[error("found triangles, expected squares for polyominoes")]
    Triangles,
}

/// A region to be tiled with some pieces.
///
/// Each question may take time and memory exponential in the region's width. It fails with [`GaveUp`] when it is stopped, or would
/// hold more than `max_bytes`.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    region: &'a Region,
    pieces: &'a Pieces,
}

impl<'a> Puzzle<'a> {
    /// # Errors
    /// If the region's box is too large, or it is one of triangles.
    pub fn new(region: &'a Region, pieces: &'a Pieces) -> Result<Self, BadRegion> {
        let (width, height) = (region.width(), region.height());
        if width.max(1) * height.max(1) > MOST_SQUARES {
            Err(BadRegion::TooLarge(width, height))
        } else if region.lattice().is_triangular() {
            Err(BadRegion::Triangles)
        } else {
            Ok(Self { region, pieces })
        }
    }

    /// The cells to be covered.
    pub fn region(self) -> &'a Region {
        self.region
    }

    /// What they may be covered with.
    pub fn pieces(self) -> &'a Pieces {
        self.pieces
    }

    /// Whether the tilings are just those of the module `domino`, whose methods are far quicker.
    pub fn is_of_dominoes(self) -> bool {
        matches!(self.pieces.all(), [only] if only.size() == 2 && only.supply().allows(self.region.cells() as u64 / 2))
    }

    /// The tiling with these tiles, each an index in [`Pieces::all`] and its cells `(row, column)`. `None` unless it is one.
    pub fn tiling(self, tiles: &[(usize, Vec<(usize, usize)>)]) -> Option<Tiling> {
        let (width, mut bare) = (self.region.width(), self.region.clone());
        let mut copies = vec![0; self.pieces.all().len()];
        for (piece, cells) in tiles {
            cells.iter().try_for_each(|&(row, column)| bare.cut(row, column)).ok()?;
            self.pieces.all().get(*piece).filter(|piece| piece.has_shape(cells))?;
            copies[*piece] += 1;
        }
        let is_whole = bare.cells() == 0
            && self
                .pieces
                .all()
                .iter()
                .zip(copies)
                .all(|(piece, copies)| piece.supply().allows(copies));
        let indexed = tiles.iter().map(|(piece, cells)| {
            (*piece, cells.iter().map(move |(row, column)| row * width + column))
        });
        is_whole.then(|| Tiling::of_tiles((width, self.region.height()), indexed))
    }

    /// A tiling, or why there is none. That is a colouring if there is one and the region has at most 640 cells.
    ///
    /// # Errors
    /// At a limit.
    pub fn tile(self, max_bytes: usize, control: &Control) -> Result<Answer, GaveUp> {
        Work::run(max_bytes, control, |work| {
            work.check(16 * self.region.width() * self.region.height())?;
            let board = Board::new(self.region, self.pieces);
            if let Some(colouring) = colouring::by_area(&board) {
                return Ok(Answer::Colouring(colouring));
            } else if !self.is_of_dominoes() {
                return tiling::answer(&board, self.pieces, work);
            }
            let packing = self.region.tile_with(control)?;
            Ok(match packing.uncovered() {
                0 => Answer::Tiling(Tiling::of_dominoes(&packing)),
                _ => Answer::Colouring(colouring::of_dominoes(&board, &packing)),
            })
        })
    }

    /// The number of tilings, or its residue.
    ///
    /// # Errors
    /// At a limit.
    pub fn count(
        self,
        modulus: Option<NonZeroU64>,
        max_bytes: usize,
        control: &Control,
    ) -> Result<Count, GaveUp> {
        Work::run(max_bytes, control, |work| {
            let board = Board::narrow(self.region, self.pieces);
            Method::choose(&board, work)?
                .map_or(Ok(BigUint::ZERO), |method| method.count(modulus, work))
        })
        .map(|count| Count(if let Some(modulus) = modulus { count % modulus.get() } else { count }))
    }

    /// The number of tilings, if those that a turn or a flip of the region maps to each other are one. With one-sided pieces, only a
    /// turn. `all` is the exact [`count`](Self::count).
    ///
    /// # Errors
    /// At a limit.
    pub fn count_up_to_symmetry(
        self,
        all: &Count,
        max_bytes: usize,
        control: &Control,
    ) -> Result<Count, GaveUp> {
        Work::run(max_bytes, control, |work| {
            counting::classes(&Board::narrow(self.region, self.pieces), &all.0, work)
        })
        .map(Count)
    }

    /// Calls `visit` with each tiling, always in the same order. With `up_to_symmetry`, it gets one of each class.
    ///
    /// # Errors
    /// At a limit.
    pub fn list(
        self,
        up_to_symmetry: bool,
        max_bytes: usize,
        control: &Control,
        visit: &mut dyn FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        Work::run(max_bytes, control, |work| {
            let board = Board::narrow(self.region, self.pieces);
            let symmetries = if up_to_symmetry { Symmetry::all(&board) } else { Vec::new() };
            counting::list(&board, &symmetries, work, &mut |tiling| {
                visit(Tiling::new(&board, tiling.iter().copied())).is_continue()
            })
        })
    }

    /// Calls `visit` with the samples that have these numbers, in a seed's endless series. Each is exactly uniform. It takes as long as
    /// a count, or a few times that. If there is no tiling, there are no calls.
    ///
    /// # Errors
    /// At a limit.
    pub fn sample(
        self,
        seed: u64,
        numbers: Range<u64>,
        max_bytes: usize,
        control: &Control,
        visit: &mut dyn FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        Work::run(max_bytes, control, |work| {
            let board = Board::narrow(self.region, self.pieces);
            let Some(mut method) = Method::choose(&board, work)? else { return Ok(()) };
            let count = method.prepare(work)?;
            let rank = |number| {
                let mut random = Random::seed_from_u64(seed);
                random.set_stream(number);
                uniform_below(&count, &mut random)
            };
            let mut numbers = numbers.take_while(|_| count != BigUint::ZERO).peekable();
            while numbers.peek().is_some() {
                let batch = numbers.by_ref().take(1 + CELLS_IN_A_BATCH / (board.cells + 256));
                let tilings = method.unrank(batch.map(rank).collect(), work)?;
                if tilings
                    .into_iter()
                    .try_for_each(|tiling| visit(Tiling::new(&board, tiling)))
                    .is_break()
                {
                    break;
                }
            }
            Ok(())
        })
    }
}
