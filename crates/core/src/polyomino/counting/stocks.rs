//! The copies that have been used of the limited pieces, as one number with a digit for each. A sweep keeps a count for each such stock.

use crate::polyomino::puzzle::Board;

/// What a move takes: 8 times a digit's place, plus the copies. It is 0 for a move that changes no digit.
pub(super) type Spending = u32;

struct Digit {
    piece: usize,
    least: usize,
    most: usize,
    unit: usize,
}

pub(super) struct Stocks {
    digits: Vec<Digit>,
    /// Up to `usize::MAX`.
    pub(super) len: usize,
}

/// A spending adds `by` to a stock. In each `period` of stocks, only the first `allowed` can afford it.
pub(super) struct Shift {
    pub(super) by: usize,
    pub(super) period: usize,
    pub(super) allowed: usize,
}

impl Stocks {
    /// For a board whose cells add up.
    pub(super) fn new(board: &Board) -> Self {
        let slack = board.slack();
        let limited =
            board.kinds.iter().enumerate().filter(|it| it.1.is_limited()).map(|(piece, kind)| {
                Digit {
                    piece,
                    least: kind.least as usize,
                    most: kind.most.min(kind.least + slack / kind.size) as usize,
                    unit: 0,
                }
            });
        let (mut digits, mut len) = (Vec::from_iter(limited), 1usize);
        // The first digit's runs are the shortest, so it should have the most values.
        digits.sort_by_key(|digit| std::cmp::Reverse(digit.most));
        // If all supplies are exact, any one follows from the others.
        if !digits.is_empty() && board.kinds.iter().all(|kind| kind.least == kind.most) {
            digits.remove(0);
        }
        for digit in &mut digits {
            (digit.unit, len) = (len, len.saturating_mul(digit.most + 1));
        }
        Self { digits, len }
    }

    /// `None` if there are not so many copies.
    pub(super) fn spending(&self, piece: usize, copies: u32) -> Option<Spending> {
        let Some(place) = self.digits.iter().position(|digit| digit.piece == piece) else {
            return Some(0);
        };
        (copies as usize <= self.digits[place].most).then_some(8 * place as u32 + copies)
    }

    pub(super) fn shift(&self, spending: Spending) -> Option<Shift> {
        let (&Digit { most, unit, .. }, copies) =
            (self.digits.get(spending as usize / 8)?, spending as usize % 8);
        (copies > 0).then_some(Shift {
            by: copies * unit,
            period: (most + 1) * unit,
            allowed: (most + 1 - copies) * unit,
        })
    }

    pub(super) fn after(&self, stock: usize, spending: Spending) -> Option<usize> {
        self.shift(spending).map_or(Some(stock), |shift| {
            (stock % shift.period < shift.allowed).then_some(stock + shift.by)
        })
    }

    /// Whether a tiling may end with this stock.
    pub(super) fn is_enough(&self, stock: usize) -> bool {
        self.digits.iter().all(|digit| stock / digit.unit % (digit.most + 1) >= digit.least)
    }
}
