//! Pieces, and the ones that have names.

use super::error::RulesError;
use super::shape::{Shape, drawn};

/// Rows from the top, with `/` between them.
const NAMED: [(&str, &str); 28] = [
    ("I3", "###"),
    ("I2", "##"),
    ("L3", "#./##"),
    ("I", "####"),
    ("O", "##/##"),
    ("T", ".#./###"),
    ("S", ".##/##."),
    ("Z", "##./.##"),
    ("J", "#../###"),
    ("L", "..#/###"),
    // The twelve pentominoes, each chiral one followed by its mirror image.
    ("F5", ".##/##./.#."),
    ("F5M", "##./.##/.#."),
    ("I5", "#####"),
    ("L5", "...#/####"),
    ("L5M", "#.../####"),
    ("N5", "##../.###"),
    ("N5M", "..##/###."),
    ("P5", "##./###"),
    ("P5M", ".##/###"),
    ("T5", ".#./.#./###"),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", "..#./####"),
    ("Y5M", ".#../####"),
    ("Z5", "##./.#./.##"),
    ("Z5M", ".##/.#./##."),
];
const SETS: [(&str, std::ops::Range<usize>); 3] =
    [("mini", 0..3), ("tetromino", 3..10), ("pentomino", 10..28)];

/// A polyomino with a name. It turns, but is never mirrored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    name: String,
    pub(crate) shape: Shape,
}

impl Piece {
    /// The piece with these cells `(row, column)`, rows counting from the top.
    ///
    /// # Errors
    /// Unless the cells are joined by their sides, and span from 1 to 16 rows and columns.
    pub fn new(
        name: &str,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, RulesError> {
        let (rows, columns): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let span = |lines: &[usize]| {
            Some((*lines.iter().min()?, *lines.iter().max()?))
                .filter(|(least, most)| most - least < 16)
        };
        let ((_, bottom), (left, _)) = span(&rows)
            .zip(span(&columns))
            .ok_or_else(|| RulesError::PieceSize(name.to_owned()))?;
        let cell = |(row, column)| ((column - left) as u32, (bottom - row) as u32);
        let shape = Shape::new(rows.into_iter().zip(columns).map(cell));
        if !shape.is_connected() {
            return Err(RulesError::DisconnectedPiece(name.to_owned()));
        }
        Ok(Self { name: name.to_owned(), shape })
    }

    /// The pieces in a list of [`names`](Self::names), in any letter case, with commas or spaces
    /// between them.
    ///
    /// ```
    /// # use gridproof_core as gridproof;
    /// # use gridproof::tetris::Piece;
    /// assert_eq!(Piece::list("mini,S,Z")?.len(), 5);
    /// # Ok::<(), gridproof::tetris::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// At the first unknown name.
    pub fn list(names: &str) -> Result<Vec<Self>, RulesError> {
        let mut pieces = Vec::new();
        for name in names.split([',', ' ']).filter(|name| !name.is_empty()) {
            let singles = NAMED.iter().zip(0..).map(|(piece, at)| (piece.0, at..at + 1));
            let set = SETS.into_iter().chain(singles).find(|set| set.0.eq_ignore_ascii_case(name));
            let (_, range) = set.ok_or_else(|| RulesError::UnknownPiece(name.to_owned()))?;
            for &(name, picture) in &NAMED[range] {
                let rows = picture.split('/').zip(0..);
                let cells = rows.flat_map(|(row, y)| row.match_indices('#').map(move |x| (y, x.0)));
                pieces.push(Self::new(name, cells)?);
            }
        }
        Ok(pieces)
    }

    /// The sets `mini`, `tetromino` and `pentomino`, and then each of their pieces.
    pub fn names() -> impl Iterator<Item = &'static str> {
        SETS.iter().map(|set| set.0).chain(NAMED.iter().map(|piece| piece.0))
    }

    /// The piece's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rows from the top, as `#` and `.`.
    pub fn picture(&self) -> Vec<String> {
        drawn(&self.shape.rows, self.shape.width())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_sets_hold_every_one_sided_polyomino_once() {
        // OEIS A001168 counts the polyominoes with their rotations told apart.
        for (set, cells, orientations) in [("tetromino", 4, 19), ("pentomino", 5, 63)] {
            let shapes: Vec<Shape> = Piece::list(set)
                .unwrap()
                .iter()
                .flat_map(|piece| piece.shape.rotations())
                .collect();
            assert!(shapes.iter().all(|shape| shape.cells().count() == cells));
            assert_eq!(
                (shapes.len(), shapes.iter().collect::<HashSet<_>>().len()),
                (orientations, orientations)
            );
        }
    }
}
