//! Why rules don't make a game.

pub(crate) const MOST_PIECES: usize = 64;
pub(crate) const MOST_PREVIEW: usize = 8;

/// Why rules don't make a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is 0, or the well is too large.
    #[error("found a well of {width}x{height}, expected 1 to 16 columns and 1 to 256 cells")]
    #[non_exhaustive]
    WellSize {
        /// The well's columns.
        width: usize,
        /// The well's rows.
        height: usize,
    },
    /// There are no pieces, or too many.
    #[error("found {0} pieces, expected 1 to {MOST_PIECES}")]
    PieceCount(usize),
    /// No piece or set has this name.
    #[error(
        "found the unknown piece {0:?}, expected I2, I3, L3, I, O, T, S, Z, J, L, mini, tetromino or pentomino"
    )]
    UnknownPiece(String),
    /// The named piece is empty, or too large.
    #[error("the piece {0:?} must span from 1 to 16 rows and columns")]
    PieceSize(String),
    /// The named piece falls apart.
    #[error("the piece {0:?} is disconnected: its cells must be joined by their sides")]
    DisconnectedPiece(String),
    /// The preview is too long.
    #[error("found a preview of {0}, expected 0 to {MOST_PREVIEW}")]
    Preview(usize),
    /// The start has a cell outside the well.
    #[error("the start doesn't fit the well: it has a cell in column {}, row {} from the bottom", x + 1, y + 1)]
    #[non_exhaustive]
    StartOutside {
        /// The column, from 0.
        x: usize,
        /// The row, from 0 at the bottom.
        y: usize,
    },
    /// The start has a full row; the number counts from 0 at the bottom.
    #[error("row {} of the start, from the bottom, is full, so it would have vanished", .0 + 1)]
    StartRowFull(usize),
    /// The named piece is no tetromino, so [`Moves::Srs`](crate::tetris::Moves::Srs) has no kicks for it.
    #[error("SRS turns only tetrominoes, and the piece {0:?} is not one")]
    NoKicks(String),
}
