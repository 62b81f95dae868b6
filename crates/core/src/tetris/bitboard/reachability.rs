//! Where a piece can come to rest, found for all its positions at once.
//!
//! A stack has the bit `y * width + x` for each filled cell. A set of positions has that bit for the lower
//! left corner of the shape's box. A step or a kick of every position is then one shift, and the reachable
//! set grows until no step adds to it. The walls go on above the well, and every position up there is reachable.

use super::bits::Bits;
use crate::tetris::rules::{Kicks, Moves, Offset, Shape};

/// No kick of SRS lowers a shape's corner by more than this, so higher positions lead to nothing new.
pub(crate) const ROWS_ABOVE: u32 = 4;

/// One piece's moves in one well.
pub(crate) struct Mover<B> {
    width: u32,
    height: u32,
    moves: Moves,
    rotations: Vec<Rotation<B>>,
    /// Empty unless turns on the way can matter.
    states: Vec<State<B>>,
    /// The positions that can step left.
    off_left_wall: B,
}

struct Rotation<B> {
    /// The bits of the cells that can be in the well, for a corner at bit 0.
    cells: Vec<u32>,
    between_walls: B,
}

struct State<B> {
    rotation: usize,
    turns: [(usize, Vec<Kick<B>>); 3],
}

struct Kick<B> {
    shift: i32,
    /// The positions that it leaves between the walls and above the floor.
    from: B,
}

fn shifted<B: Bits>(bits: B, by: i32) -> B {
    if by < 0 { bits.down(by.unsigned_abs()) } else { bits.up(by as u32) }
}

impl<B: Bits> Mover<B> {
    /// `B` must have bits for the well, and for as many rows above it as the deepest kick. There is none for a piece that has no such moves.
    pub(crate) fn new(
        shape: &Shape,
        (width, height): (u32, u32),
        moves: Moves,
        kicks: &Kicks,
    ) -> Option<Self> {
        let bits = width * (height + ROWS_ABOVE.max(kicks.deepest));
        assert!(height > 0 && bits as usize <= 64 * B::WORDS);
        let positions = |is_in: &dyn Fn(i32, i32) -> bool| {
            (0..bits)
                .filter(|bit| is_in((bit % width) as i32, (bit / width) as i32))
                .fold(B::ZERO, |all, bit| all | B::from_word(1).up(bit))
        };
        let inside_after = |shape: &Shape, (right, up): Offset| {
            let columns = 0..=width as i32 - shape.width() as i32;
            positions(&|x, y| columns.contains(&(x + right)) && y + up >= 0)
        };
        let shapes = shape.rotations();
        let rotations = shapes.iter().map(|shape| Rotation {
            cells: (shape.cells().filter(|&(x, y)| x < width && y < height))
                .map(|(x, y)| y * width + x)
                .collect(),
            between_walls: inside_after(shape, (0, 0)),
        });
        let mut states = Vec::new();
        if moves.has_kicks() {
            let all = kicks.states(shape)?;
            // An O that turns in place goes nowhere.
            let mut firsts =
                all.iter().flat_map(|state| &state.turns).filter_map(|turn| turn.1.first());
            let is_idle = shapes.len() == 1 && firsts.all(|&first| first == (0, 0));
            for state in all.iter().filter(|_| !is_idle) {
                let turns = state.turns.clone().map(|(to, offsets)| {
                    let kick = |&offset: &Offset| Kick {
                        shift: offset.1 * width as i32 + offset.0,
                        from: inside_after(&all[to].shape, offset),
                    };
                    (to, offsets.iter().map(kick).collect())
                });
                let rotation = shapes.iter().position(|shape| *shape == state.shape)?;
                states.push(State { rotation, turns });
            }
        }
        let (rotations, off_left_wall) = (rotations.collect(), positions(&|x, _| x > 0));
        Some(Self { width, height, moves, rotations, states, off_left_wall })
    }

    /// Those of the `wanted` positions at which the piece can be left, for each of [`Shape::rotations`].
    /// They may stick out of the well.
    pub(crate) fn resting_places(&self, stack: B, wanted: [B; 4]) -> [B; 4] {
        let [mut blocked, mut free, mut resting, mut reached] = [[B::ZERO; 4]; 4];
        for (index, rotation) in self.rotations.iter().enumerate() {
            blocked[index] = rotation.cells.iter().fold(B::ZERO, |all, &bit| all | stack.down(bit));
            free[index] = rotation.between_walls & !blocked[index];
            resting[index] = free[index] & !free[index].up(self.width) & wanted[index];
            reached[index] = free[index] & !self.shadow(blocked[index]);
        }
        let is_done = |reached: &[B; 4]| (0..4).all(|at| !(resting[at] & !reached[at]).any());
        if !self.moves.is_straight() && !is_done(&reached) {
            for index in 0..self.rotations.len() {
                reached[index] = self.slid(reached[index], free[index]);
            }
            if !self.states.is_empty() && !is_done(&reached) {
                reached = self.turned(reached, &blocked, &free);
            }
        }
        std::array::from_fn(|index| resting[index] & reached[index])
    }

    /// These positions and all below them.
    fn shadow(&self, mut positions: B) -> B {
        let mut rows = 1;
        while rows < self.height {
            positions = positions | positions.down(rows * self.width);
            rows *= 2;
        }
        positions
    }

    fn slid(&self, mut reached: B, free: B) -> B {
        loop {
            let sideways =
                (reached & self.off_left_wall).down(1) | reached.up(1) & self.off_left_wall;
            let more = reached | (sideways | reached.down(self.width)) & free;
            if more == reached {
                return reached;
            }
            reached = more;
        }
    }

    fn turned(&self, by_sliding: [B; 4], blocked: &[B; 4], free: &[B; 4]) -> [B; 4] {
        let mut reached: [B; 4] = std::array::from_fn(|at| by_sliding[self.states[at].rotation]);
        let mut tried = [B::ZERO; 4];
        while let Some(from) = (0..4).find(|&state| reached[state] != tried[state]) {
            let fresh = reached[from] & !tried[from];
            tried[from] = reached[from];
            for (to, kicks) in &self.states[from].turns {
                let rotation = self.states[*to].rotation;
                let (mut unturned, mut arrived) = (fresh, B::ZERO);
                for kick in kicks {
                    let fitting = unturned & kick.from & !shifted(blocked[rotation], -kick.shift);
                    arrived = arrived | shifted(fitting, kick.shift);
                    unturned = unturned ^ fitting;
                }
                let new = arrived & free[rotation] & !reached[*to];
                if new.any() {
                    reached[*to] = self.slid(reached[*to] | new, free[rotation]);
                }
            }
        }
        let mut merged = [B::ZERO; 4];
        for (state, reached) in self.states.iter().zip(reached) {
            merged[state.rotation] = merged[state.rotation] | reached;
        }
        merged
    }
}
