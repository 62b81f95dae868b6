//! The Super Rotation System.

use super::shape::{Shape, corner, marked};

/// To the right, and up.
type Offset = (isize, isize);

/// Each tetromino in state N, in the box that it turns in.
const BOXES: [&[&str]; 7] = [
    &["....", "####", "....", "...."],
    &["##", "##"],
    &[".#.", "###", "..."],
    &[".##", "##.", "..."],
    &["##.", ".##", "..."],
    &["#..", "###", "..."],
    &["..#", "###", "..."],
];

/// For the turns N → E, E → S, S → W and W → N. A turn back tries their negatives.
const KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const KICKS_OF_I: [[Offset; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// No turn lowers a shape's corner further: by 2 within the box, and by 2 with a kick.
pub(super) const DEEPEST_TURN: usize = 4;

/// A turn between two states. It moves the shape's corner by the first offset that fits.
pub(super) struct Turn {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) offsets: [Offset; 5],
}

/// For a tetromino: which of its rotations each of the states N, E, S and W is, and the eight turns.
pub(super) fn states_and_turns(rotations: &[Shape]) -> Option<(Vec<usize>, Vec<Turn>)> {
    BOXES.iter().find_map(|drawing| {
        let side = drawing.len();
        let mut cells = marked(drawing, (side, side), "a tetromino").ok()?;
        let (mut states, mut turns) = (Vec::new(), Vec::new());
        for (from, kicks) in if side == 4 { KICKS_OF_I } else { KICKS }.into_iter().enumerate() {
            states.push(rotations.iter().position(|shape| *shape == Shape::new(&cells))?);
            let before = corner(&cells);
            cells = cells.iter().map(|&(x, y)| (y, side - 1 - x)).collect();
            let after = corner(&cells);
            let (right, up) =
                (after.0 as isize - before.0 as isize, after.1 as isize - before.1 as isize);
            let (to, offsets) = ((from + 1) % 4, kicks.map(|(x, y)| (x + right, y + up)));
            turns.push(Turn { from, to, offsets });
            turns.push(Turn { from: to, to: from, offsets: offsets.map(|(x, y)| (-x, -y)) });
        }
        Some((states, turns))
    })
}
