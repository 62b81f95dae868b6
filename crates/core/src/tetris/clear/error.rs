//! Why a perfect clear's question has no answer.

use crate::control::Stopped;

pub(super) const MOST_LINES: usize = 12;
pub(super) const MOST_QUEUES: u64 = 50_000_000;
pub(super) const MOST_SOLUTIONS: usize = 1_000_000;
pub(super) const MOST_PARTS: usize = 30;
pub(super) const MOST_ROWS: usize = 26;

/// A question that can't be asked, or a limit that was reached in answering it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClearError {
    /// The number of rows is out of range.
    #[error("found {0} lines to clear, expected 1 to {MOST_LINES}")]
    Lines(usize),
    /// A filled cell is beside or above the rows to clear.
    #[error("the cell in column {}, row {} from the bottom is filled, and lies outside the 10 columns and {lines} lines to clear", x.saturating_add(1), y.saturating_add(1))]
    Outside {
        /// From 0 on the left.
        x: usize,
        /// From 0 at the bottom.
        y: usize,
        /// The rows to clear.
        lines: usize,
    },
    /// No whole number of pieces has so many cells.
    #[error("found {0} empty cells in the lines to clear, expected a positive multiple of 4")]
    EmptyCells(usize),
    /// The letter names no tetromino.
    #[error("found {0:?}, expected one of the pieces I, O, T, S, Z, J and L")]
    UnknownPiece(char),
    /// A set can't give so many different pieces.
    #[error(
        "can't draw {count} from a set of {pieces}; expected at least 1 piece, and at most all"
    )]
    Draw {
        /// The pieces asked for.
        count: usize,
        /// The pieces in the set.
        pieces: usize,
    },
    /// A queue can't fill the field.
    #[error("the queue is too short: its length is {found}, and the field needs {needed}")]
    ShortQueue {
        /// The pieces in the shortest queue.
        found: usize,
        /// The pieces that fill the field.
        needed: usize,
    },
    /// Shares of queues that differ in length are no chance of anything.
    #[error("found queues of {0} and of {1} pieces, expected patterns of one length")]
    UnequalQueues(usize, usize),
    /// A setup has no pieces, or too many.
    #[error("found {0} pieces in a setup, expected 1 to {MOST_PARTS}")]
    SetupPieces(usize),
    /// This piece of a setup, counting from 1, has no room or the wrong shape.
    #[error(
        "piece {0} of the setup is no tetromino within the empty cells of 10 columns and {MOST_ROWS} rows, cleared ones included"
    )]
    Misplaced(usize),
    /// The patterns give too many queues.
    #[error("the pattern gives more than {MOST_QUEUES} queues, which is the limit")]
    TooManyQueues,
    /// The patterns take too long to merge.
    #[error("the patterns overlap in too many ways; join fewer of them")]
    TooIntricate,
    /// There are too many solutions to list.
    #[error("there are more than {MOST_SOLUTIONS} solutions, which is the most that are listed")]
    TooManySolutions,
    /// The search needs more memory than it may use.
    #[error("the search reached its limit of memory")]
    Memory,
    /// The caller stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
