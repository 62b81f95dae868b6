//! The ways in which a piece can take four gaps.

use super::gaps::{self, Cells, ROW, WIDTH, each_bit, height, rows_below};
use crate::tetris::bitboard::{Bits, Mover, ROWS_ABOVE, Widest};
use crate::tetris::rules::{Kicks, Moves, Shape};

/// A shape's cells with its corner at bit 0, and its height.
type Rotation = (Cells, u32);

/// The tetrominoes' moves.
pub(super) struct Placer {
    rotations: Vec<Vec<Rotation>>,
    /// For fields of up to `low_rows`. Taller ones need more bits.
    low: Vec<Mover<Cells>>,
    low_rows: u32,
    tall: Vec<Mover<Widest>>,
}

pub(super) fn movers<B: Bits>(rows: u32, moves: Moves, kicks: &Kicks) -> Vec<Mover<B>> {
    let mover = |shapes: &Vec<Shape>| Mover::new(&shapes[0], (WIDTH, rows), moves, kicks);
    gaps::shapes().iter().map(|it| mover(it).expect("a tetromino has all moves")).collect()
}

impl Placer {
    pub(super) fn new(moves: Moves, kicks: &Kicks, lines: u32) -> Self {
        let cells = |shape: &Shape| shape.cells().map(|(x, y)| 1 << (WIDTH * y + x)).sum();
        let rotations =
            |shapes: &Vec<Shape>| shapes.iter().map(|it| (cells(it), it.height())).collect();
        let low_rows = lines.min(Cells::BITS / WIDTH - ROWS_ABOVE.max(kicks.deepest));
        Self {
            rotations: gaps::shapes().iter().map(rotations).collect(),
            low: movers(low_rows, moves, kicks),
            low_rows,
            tall: if lines > low_rows { movers(lines, moves, kicks) } else { Vec::new() },
        }
    }

    /// The cells of each place within the gaps at which the piece can be left. No row may be full.
    pub(super) fn places(&self, gaps: Cells, piece: u8) -> impl Iterator<Item = Cells> {
        let (rotations, mut low_enough) = (&self.rotations[usize::from(piece)], [0; 4]);
        for (corners, (_, own)) in low_enough.iter_mut().zip(rotations) {
            *corners = rows_below((height(gaps) + 1).saturating_sub(*own));
        }
        (rotations.iter().zip(self.reached(gaps, piece, low_enough)))
            .flat_map(|(&(cells, _), corners)| each_bit(corners).map(move |bit| cells << bit))
    }

    /// Whether these cells are one of the piece's [`places`](Self::places). They must have its shape, and lie within the gaps.
    pub(super) fn can_leave(&self, gaps: Cells, piece: u8, cells: Cells) -> bool {
        if cells & ROW == 0 && cells >> WIDTH & !gaps == 0 {
            return false;
        }
        let stack = rows_below(height(gaps)) & !gaps;
        let shadow = [1, 2, 4, 8].iter().fold(stack, |all, rows| all | all >> (rows * WIDTH));
        if cells & shadow == 0 {
            return true;
        }
        let mut wanted = [0; 4];
        for (corner, &(own, _)) in wanted.iter_mut().zip(&self.rotations[usize::from(piece)]) {
            let bit = cells.trailing_zeros().saturating_sub(own.trailing_zeros());
            *corner = Cells::from(own << bit == cells) << bit;
        }
        self.reached(gaps, piece, wanted) != [0; 4]
    }

    #[inline]
    fn reached(&self, gaps: Cells, piece: u8, wanted: [Cells; 4]) -> [Cells; 4] {
        let (stack, piece) = (rows_below(height(gaps)) & !gaps, usize::from(piece));
        if height(gaps) <= self.low_rows {
            return self.low[piece].resting_places(stack, wanted);
        }
        let corners =
            self.tall[piece].resting_places(Widest::from(stack), wanted.map(Widest::from));
        corners.map(|corners| corners.to())
    }
}
