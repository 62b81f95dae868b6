//! Where a piece can come to rest.

use super::kicks::{DEEPEST_TURN, Turn, states_and_turns};
use super::shape::Shape;
use super::well::Well;

#[derive(Clone, Copy)]
pub(super) enum Moves {
    Drop,
    Slide,
    Srs,
}

/// A rotation, and the column and row of its corner.
pub(super) type Place = (usize, usize, usize);

pub(super) struct Piece {
    pub(super) rotations: Vec<Shape>,
    /// The rotation in each state. Under SRS, two states with one shape still turn differently.
    states: Vec<usize>,
    turns: Vec<Turn>,
}

impl Piece {
    pub(super) fn new(rows: &[String], moves: Moves) -> Result<Self, String> {
        let rotations = Shape::rotations(rows)?;
        let (states, turns) = match moves {
            Moves::Srs => states_and_turns(&rotations).ok_or("srs is only for tetrominoes")?,
            Moves::Drop | Moves::Slide => ((0..rotations.len()).collect(), Vec::new()),
        };
        Ok(Self { rotations, states, turns })
    }
}

/// Its lists are kept from one search to the next, only to save allocating them.
#[derive(Default)]
pub(super) struct Reachability {
    places: Vec<Place>,
    /// By row and state, a bit for each column: where the corner can be, and where it can get to.
    /// The last row is the first above the stack, and stands for all higher ones too.
    free: Vec<[u32; 4]>,
    reached: Vec<[u32; 4]>,
}

impl Reachability {
    /// Every resting place, in ascending order. The well's height plays no part.
    pub(super) fn places(&mut self, well: &Well, piece: &Piece, moves: Moves) -> &[Place] {
        self.places.clear();
        match moves {
            Moves::Drop => self.drop(well, piece),
            Moves::Slide | Moves::Srs => {
                self.start_above(well, piece);
                self.slide();
                while self.turn(&piece.turns) {
                    self.slide();
                }
                self.rest(piece);
            }
        }
        &self.places
    }

    /// The piece stops as soon as one of its cells is on top of a column.
    fn drop(&mut self, well: &Well, piece: &Piece) {
        let (mut heights, mut covered) = ([0; 16], 0);
        for y in (0..well.rows.len()).rev() {
            columns(well.row(y) & !covered).for_each(|x| heights[x] = y + 1);
            covered |= well.row(y);
        }
        for (rotation, shape) in piece.rotations.iter().enumerate() {
            for left in 0..(well.width + 1).saturating_sub(shape.width) {
                let stops = shape.cells.iter().map(|&(x, y)| heights[left + x].saturating_sub(y));
                self.places.push((rotation, left, stops.fold(0, usize::max)));
            }
        }
    }

    fn start_above(&mut self, well: &Well, piece: &Piece) {
        let top = well.rows.len();
        self.free.clear();
        self.free.resize(top + 1, [0; 4]);
        for (bottom, free) in self.free.iter_mut().enumerate() {
            for (free, &rotation) in free.iter_mut().zip(&piece.states) {
                let empty = |&(x, y)| (well.full_row() ^ well.row(bottom + y)) >> x;
                *free = piece.rotations[rotation].cells.iter().map(empty).fold(!0, |a, b| a & b);
            }
        }
        self.reached.clear();
        self.reached.resize(top, [0; 4]);
        self.reached.push(self.free[top]);
    }

    /// Takes all steps down, left and right.
    fn slide(&mut self) {
        for y in (0..self.free.len() - 1).rev() {
            for (state, free) in self.free[y].into_iter().enumerate() {
                let (mut old, mut new) = (0, self.reached[y][state] | self.reached[y + 1][state]);
                new &= free;
                while new != old {
                    (old, new) = (new, (new | new << 1 | new >> 1) & free);
                }
                self.reached[y][state] = new;
            }
        }
    }

    /// Tries each turn from everywhere. True if that reaches something new.
    fn turn(&mut self, turns: &[Turn]) -> bool {
        let shifted = |bits: u32, by: isize| if by < 0 { bits >> -by } else { bits << by };
        let (top, mut is_new) = (self.free.len() - 1, false);
        for turn in turns {
            for from in 0..top + DEEPEST_TURN {
                let mut turning = self.reached[from.min(top)][turn.from];
                for (right, up) in turn.offsets {
                    let Some(to) = from.checked_add_signed(up) else { continue };
                    let turned = shifted(turning, right) & self.free[to.min(top)][turn.to];
                    let reached = &mut self.reached[to.min(top)][turn.to];
                    is_new |= turned & !*reached != 0;
                    *reached |= turned;
                    turning &= !shifted(turned, -right);
                }
            }
        }
        is_new
    }

    /// Lists what is reached and can't step down.
    fn rest(&mut self, piece: &Piece) {
        let mut below = [0; 4];
        for (y, (reached, free)) in self.reached.iter().zip(&self.free).enumerate() {
            for (state, &rotation) in piece.states.iter().enumerate() {
                let resting = columns(reached[state] & !below[state]);
                self.places.extend(resting.map(|x| (rotation, x, y)));
            }
            below = *free;
        }
        self.places.sort_unstable();
        self.places.dedup();
    }
}

fn columns(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(lowest)
    })
}
