//! The Super Rotation System: where a tetromino may go when it turns.

use super::shape::Shape;

/// Rightwards and upwards.
pub(crate) type Offset = (i32, i32);

/// The side of each tetromino's box, and its cells there before any turn. O looks the same after one.
const BOXES: [(i32, [Offset; 4]); 7] = [
    (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
    (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
    (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
    (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
    (3, [(1, 1), (2, 1), (0, 2), (1, 2)]),
    (3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
    (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
];

/// The box's moves to try in a clockwise turn from each state. Turning back tries their negatives.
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

/// One of a tetromino's four states. Two of them may have the same shape, and still kick differently.
pub(crate) struct State {
    pub(crate) shape: Shape,
    /// For each way to turn: the next state, and the moves of the shape's lower left corner to try.
    pub(crate) turns: [(usize, [Offset; 5]); 2],
}

/// The states of a tetromino, clockwise. Other pieces have none.
pub(crate) fn states(shape: &Shape) -> Option<[State; 4]> {
    BOXES.into_iter().map(states_in_box).find(|all| all.iter().any(|state| state.shape == *shape))
}

fn states_in_box((side, mut cells): (i32, [Offset; 4])) -> [State; 4] {
    let placed: [(Shape, Offset); 4] = std::array::from_fn(|_| {
        let (left, bottom) = cells
            .iter()
            .fold((side, side), |least, cell| (least.0.min(cell.0), least.1.min(cell.1)));
        let shape = Shape::new(cells.map(|(x, y)| ((x - left) as u32, (y - bottom) as u32)));
        cells = cells.map(|(x, y)| (y, side - 1 - x));
        (shape, (left, bottom))
    });
    let kicks = if side == 4 { KICKS_OF_I } else { KICKS };
    std::array::from_fn(|from| {
        let turn = |to: usize, kicks: [Offset; 5], sign: i32| {
            let (old, new) = (placed[from].1, placed[to].1);
            (to, kicks.map(|(x, y)| (sign * x + new.0 - old.0, sign * y + new.1 - old.1)))
        };
        let (next, previous) = ((from + 1) % 4, (from + 3) % 4);
        State {
            shape: placed[from].0.clone(),
            turns: [turn(next, kicks[from], 1), turn(previous, kicks[previous], -1)],
        }
    })
}
