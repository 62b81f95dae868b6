//! Tilings as spanning forests (Temperley), drawn by Wilson's algorithm in close to linear time.
//!
//! Take the cells of one parity of row and of column as *nodes*. A node's domino points at the node, or the gap, two steps on. With
//! no holes, those arrows make no cycle, so they are a forest that leads to the gaps. The other cells of the nodes' colour then point
//! along what is left, in at most one way. So a uniform forest, if it can be completed at all, gives a uniform tiling.
//!
//! ```text
//!     N → N → .      N are the nodes, and o the other cells of their colour.
//!       o ← o        The cells between hold the arrows.
//!     N ← N
//! ```
//!
//! It always can be when the gaps of the nodes' kind lie along one stretch of the border, and those of the other kind along the rest:
//! in every rectangle, and in an odd one less a corner.

use rand_chacha::rand_core::RngCore;

use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::Component;
use crate::domino::grid::{Domino, Region, Tiling};
use crate::domino::numbers::Random;

/// Walks that take more steps than this for each cell are given up. Their length says nothing about the forest, so that is fair.
const MOST_STEPS_PER_CELL: usize = 200;

// A square is one of these, or the direction in which the latest walk left it.
const GAP: u8 = 4;
const BARE: u8 = 5;
const COVERED: u8 = 6;

/// The parities of the nodes' rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Nodes(usize, usize);

pub(super) fn cost(component: &Component) -> Cost {
    Cost::new(40.0, 24.0) * component.tiling.len() as f64
        + Cost::new(1.0, 1.0) * (component.width * component.height) as f64
}

impl Nodes {
    /// The nodes whose forests can always be completed, in a component with no holes, if there are such.
    pub(super) fn of(component: &Component, region: &Region) -> Option<Self> {
        // By colour: the corners at which the border passes from one kind of gap to the other. By kind: the gaps.
        let (mut changes, mut gaps) = ([0; 2], [0; 4]);
        for (row, column) in component.cells() {
            let has = |down: isize, right: isize| {
                region.contains(row.wrapping_add_signed(down), column.wrapping_add_signed(right))
            };
            for (down, right) in
                [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|way| !has(way.0, way.1))
            {
                gaps[(row + down.unsigned_abs()) % 2 * 2 + (column + right.unsigned_abs()) % 2] +=
                    1;
                // The next direction clockwise.
                let (on, across) = (right, -down);
                if !has(on, across) {
                    changes[1 - (row + column) % 2] += 1;
                } else if has(down + on, right + across) {
                    changes[(row + column) % 2] += 1;
                }
            }
        }
        // The walks are shortest where the nodes have the most gaps to end in.
        let suited = (0..4).filter(|kind| changes[(kind / 2 + kind) % 2] <= 2);
        suited.max_by_key(|&kind| gaps[kind]).map(|kind| Self(kind / 2, kind % 2))
    }

    /// `None` if the walks take too long, or the forest can't be completed.
    pub(super) fn draw(
        self,
        component: &Component,
        rng: &mut Random,
        control: &Control,
    ) -> Stoppable<Option<Tiling>> {
        let stride = component.width + 2;
        let mut grid = Grid {
            squares: vec![GAP; stride * (component.height + 4)],
            steps: [1, stride as isize, -1, -(stride as isize)],
            tiling: Vec::with_capacity(component.tiling.len()),
        };
        let index = |(row, column): (usize, usize)| (row + 2) * stride + column;
        component.cells().for_each(|cell| grid.squares[index(cell)] = BARE);
        let of_kind = |shift: usize| {
            let rows = ((self.0 + shift) % 2..component.height).step_by(2);
            rows.flat_map(move |row| {
                ((self.1 + shift) % 2..component.width).step_by(2).map(move |at| index((row, at)))
            })
        };
        let (mut steps, mut coins, most) = (0, 0, MOST_STEPS_PER_CELL * 2 * component.tiling.len());
        for start in of_kind(0) {
            let mut at = start;
            while !matches!(grid.squares[at], GAP | COVERED) {
                if steps % 32 == 0 {
                    control.check()?;
                    coins = rng.next_u64();
                    if steps > most {
                        return Ok(None);
                    }
                }
                let way = (coins >> (2 * (steps % 32)) & 3) as u8;
                steps += 1;
                if grid.squares[grid.step(at, way, 1)] != GAP {
                    grid.squares[at] = way;
                    at = grid.step(at, way, 2);
                }
            }
            // Only the last way out of each node counts, which erases the walk's loops.
            let mut at = start;
            while let way @ 0..4 = grid.squares[at] {
                grid.lay(at, way);
                at = grid.step(at, way, 2);
            }
        }
        of_kind(1).for_each(|start| grid.complete_from(start));
        control.advance(cost(component).nanoseconds as u64);
        Ok((grid.tiling.len() == component.tiling.len()).then_some(grid.tiling))
    }
}

/// The component's box, with two gaps on every side.
struct Grid {
    squares: Vec<u8>,
    steps: [isize; 4],
    tiling: Vec<Domino>,
}

impl Grid {
    #[inline]
    fn step(&self, at: usize, way: u8, times: isize) -> usize {
        at.wrapping_add_signed(self.steps[usize::from(way % 4)] * times)
    }

    fn lay(&mut self, at: usize, way: u8) {
        let (other, stride) = (self.step(at, way, 1), self.steps[1] as usize);
        (self.squares[at], self.squares[other]) = (COVERED, COVERED);
        let first = at.min(other);
        self.tiling.push(Domino::new(first / stride - 2, first % stride, way % 2 == 1));
    }

    /// If this cell can point at a gap, lays the whole tree that ends there.
    fn complete_from(&mut self, start: usize) {
        let is_bare = |grid: &Self, at: usize| grid.squares[at] == BARE;
        let leads_out = |&way: &u8| {
            is_bare(self, self.step(start, way, 1)) && self.squares[self.step(start, way, 2)] == GAP
        };
        let mut pending = Vec::from_iter((0..4).find(leads_out).map(|way| (start, way)));
        while let Some((at, way)) = pending.pop() {
            if is_bare(self, at) {
                self.lay(at, way);
                let onward = (0..4).filter(|&way| is_bare(self, self.step(at, way, 1)));
                pending.extend(onward.map(|way| (self.step(at, way, 2), way ^ 2)));
            }
        }
    }
}
