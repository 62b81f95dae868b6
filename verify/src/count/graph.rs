//! A region's cells in reading order, and the dominoes between them with their signs.

use super::numbers::Weights;
use crate::grid::{Cell, Grid};
use crate::stop::Stop;

/// In the order of `Cell::neighbours`.
const EAST: usize = 0;
const WEST: usize = 1;
const SOUTH: usize = 2;
const NORTH: usize = 3;
const NONE: u32 = u32::MAX;

pub(super) struct Graph(Vec<Node>);

struct Node {
    neighbours: [u32; 4],
    /// Of the flat and the upright domino that start here.
    weights: [usize; 2],
    is_black: bool,
    has_odd_left: bool,
}

pub(super) struct Domino {
    pub(super) other_cell: usize,
    /// An index of `Weights::entries`.
    pub(super) weight: usize,
    pub(super) is_negative: bool,
}

impl Graph {
    /// Leaves out the dominoes of weight 0. The region has `size` cells.
    pub(super) fn new(region: &Grid, size: usize, weights: &Weights, stop: &Stop) -> Self {
        let mut nodes: Vec<Node> = Vec::with_capacity(size);
        let mut last_in_column = vec![0; region.width];
        let (mut row, mut row_start) = (0, 0);
        for (index, cell) in region.find("#", stop).enumerate() {
            if cell.row != row {
                (row, row_start) = (cell.row, index);
            }
            let mut neighbours = [NONE; 4];
            let (left, above) = (index.wrapping_sub(1), last_in_column[cell.column] as usize);
            for (side, back, other) in [(WEST, EAST, left), (NORTH, SOUTH, above)] {
                if region.at(cell.neighbours()[side]) == b'#'
                    && (side, region.points_up(cell)) != (NORTH, Some(true))
                    && weights.entries[nodes[other].weights[side / 2]].text() != "0"
                {
                    (neighbours[side], nodes[other].neighbours[back]) =
                        (other as u32, index as u32);
                }
            }
            last_in_column[cell.column] = index as u32;
            let flat_table = if region.points_up(cell) == Some(true) { 2 } else { 0 };
            nodes.push(Node {
                neighbours,
                weights: [flat_table, 1].map(|table| weights.index(cell, table)),
                is_black: is_black(cell),
                has_odd_left: (index - row_start) % 2 == 1,
            });
        }
        Self(nodes)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_black(&self, cell: usize) -> bool {
        self.0[cell].is_black
    }

    /// A domino is negative if it is upright, and an odd number of cells lie left of its upper one.
    pub(super) fn dominoes(&self, cell: usize) -> impl Iterator<Item = Domino> {
        let sides = self.0[cell].neighbours.into_iter().enumerate();
        sides.filter(|&(_, other)| other != NONE).map(move |(side, other)| {
            let first = &self.0[cell.min(other as usize)];
            Domino {
                other_cell: other as usize,
                weight: first.weights[side / 2],
                is_negative: matches!(side, SOUTH | NORTH) && first.has_odd_left,
            }
        })
    }
}

pub(super) fn is_black(cell: Cell) -> bool {
    (cell.row + cell.column).is_multiple_of(2)
}
