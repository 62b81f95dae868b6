//! An odd square board with three cells cut out, tiled by construction.

mod core_board;
mod stretch;
#[cfg(test)]
mod tests;

pub use stretch::CutBoardTiling;

use super::grid::{Domino, Packing, Region, RegionError};

/// The largest side: its tiling is already 13 TB of text.
const LARGEST_SIDE: u32 = 1_000_001;

/// Why a side and three cells don't make a [`CutBoard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CutBoardError {
    /// The side is even, below 3 or above 1,000,001.
    #[error("found the side {0}, expected an odd number from 3 to {LARGEST_SIDE}")]
    BadSide(u32),
    /// The board has no cell with this number.
    #[error("found the cell {found}, expected 1 to {largest}")]
    #[non_exhaustive]
    NoSuchCell {
        /// The cell's number.
        found: u64,
        /// The number of cells.
        largest: u64,
    },
    /// A cell is named twice.
    #[error("found the cell {0} twice, expected three different cells")]
    RepeatedCell(u64),
}

/// An n × n board, n odd, less three cells: the task *szachownica*. Cells are numbered row by row,
/// from 1 at the top left.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::domino::CutBoard;
///
/// let tiling = CutBoard::new(7, [17, 25, 40])?.tile().expect("two cut cells are odd");
/// assert_eq!(tiling.dominoes().count(), 23);
/// assert!(CutBoard::new(7, [25, 32, 40])?.tile().is_none());
/// # Ok::<(), gridproof::domino::CutBoardError>(())
/// ```
///
/// # Theorem
///
/// For every odd n ≥ 3, a tiling exists exactly when two of the three cut cells have odd numbers.
///
/// **Only then.** As n is odd, neighbours differ by an odd number, 1 or n. So a domino covers one
/// odd and one even cell. The whole board has one more odd cell than even ones, so the cuts must
/// take one more odd cell than even ones: two and one.
///
/// **Stretching.** Take any tiled board, and open a gap of two columns along a vertical grid line,
/// or at a border. In a row where no domino crosses the line, one new domino fills the gap. Where
/// one does, its halves and the gap are four cells in a row, and two dominoes fill them:
///
/// ```text
/// < > | ^        < > < > ^
/// x < | >   →    x < > < >
/// ```
///
/// The result is tiled, and no cell has changed colour. The same holds for two rows.
///
/// **Then always.** Let n ≥ 9. At least six columns have no cut cell, and the cut cells part them
/// into at most four groups, so two of them are adjacent. Delete those two, and two such rows. Each
/// cut cell moves by an even distance and keeps its colour, so by induction the smaller board has
/// a tiling. Stretch it back. That leaves n = 3, 5 and 7: finitely many boards, 8,176 with the right
/// colours, and the test `every_triple_agrees_with_plain_matching` tiles each one. ∎
///
/// The code follows the proof. It shrinks the board to a core of side at most 7, tiles the core by
/// search, and stretches that tiling row by row as it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CutBoard {
    side: u32,
    cuts: [u64; 3],
}

impl CutBoard {
    /// The board of this side, less the cells `cuts`.
    ///
    /// # Errors
    /// Unless `side` is odd and from 3 to 1,000,001, and `cuts` are three different cells of the board.
    pub fn new(side: u32, cuts: [u64; 3]) -> Result<Self, CutBoardError> {
        if side.is_multiple_of(2) || !(3..=LARGEST_SIDE).contains(&side) {
            return Err(CutBoardError::BadSide(side));
        }
        let largest = u64::from(side).pow(2);
        for (index, &found) in cuts.iter().enumerate() {
            if !(1..=largest).contains(&found) {
                return Err(CutBoardError::NoSuchCell { found, largest });
            }
            if cuts[..index].contains(&found) {
                return Err(CutBoardError::RepeatedCell(found));
            }
        }
        Ok(Self { side, cuts })
    }

    /// A tiling, or `None` if there is none. Takes constant time and memory.
    pub fn tile(&self) -> Option<CutBoardTiling> {
        let odd_cuts = self.cuts.iter().filter(|&cell| cell % 2 == 1).count();
        (odd_cuts == 2).then(|| CutBoardTiling::new(self.side.into(), self.cuts))
    }

    /// The tiling of [`tile`](Self::tile) laid out in memory, or else a largest packing with its proof.
    ///
    /// # Errors
    /// If the side is above 32,767.
    pub fn packing(&self) -> Result<Packing, RegionError> {
        let side = self.side as usize;
        let place = |cell: u64| ((cell - 1) as usize / side, (cell - 1) as usize % side);
        let mut region = Region::rectangle(side, side)?;
        self.cuts.map(place).into_iter().try_for_each(|(row, column)| region.cut(row, column))?;
        let Some(tiling) = self.tile() else { return Ok(region.tile()) };
        let domino =
            |(first, second)| Domino::new(place(first).0, place(first).1, second != first + 1);
        Ok(Packing::from_dominoes(side, side, tiling.dominoes().map(domino)))
    }
}
