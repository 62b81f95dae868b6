//! The faces of a component's graph, holes included, and tilings as *heights* on them.
//!
//! Send a flow along one tiling's dominoes from black to white, and back along the known tiling's. It has no sources, so it is the
//! difference of a height across each edge. Any whole heights that give each edge no domino or one are a tiling.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::kasteleyn::{BLACK, EAST, Graph, NONE, WHITE};
use crate::control::{Control, Stoppable};

/// An edge, as walked from one of its cells: (2 · cell + colour) · 4 + direction.
type Dart = usize;

pub(crate) struct Faces<'a> {
    graph: &'a Graph,
    /// By dart: the face on its left.
    left: Vec<u32>,
    /// By face: one of its darts. The outer face is the first.
    firsts: Vec<Dart>,
}

impl Graph {
    fn end(&self, dart: Dart) -> u32 {
        self.neighbours[dart / 4 % 2][dart / 8][dart % 4]
    }

    fn reversed(&self, dart: Dart) -> Dart {
        8 * self.end(dart) as usize + ((dart % 8) ^ 6)
    }

    /// The darts round the face on this one's left. Each is the sharpest turn to the left.
    fn walk(&self, first: Dart) -> impl Iterator<Item = Dart> {
        std::iter::successors(Some(first), move |&dart| {
            let back = self.reversed(dart);
            let mut turns = (1..4).map(|turn| back / 4 * 4 + (back + turn) % 4);
            Some(turns.find(|&dart| self.end(dart) != NONE).unwrap_or(back))
                .filter(|&next| next != first)
        })
    }

    /// Nothing lies above the first cell or on its left. In a component, each cell has two edges or more.
    fn outer_dart(&self) -> Dart {
        4 * usize::from(self.places[WHITE][0] < self.places[BLACK][0]) + EAST
    }

    /// Roughly how far the heights rise along the outer border, in flips. It is about 1 in a rectangle, and half the order in a diamond.
    pub(crate) fn border_rise(&self) -> f64 {
        let (mut height, mut low, mut high, sides) = (0, 0, 0, self.lattice.sides());
        for dart in self.walk(self.outer_dart()) {
            let lacking = sides - (0..4).filter(|way| self.end(dart / 4 * 4 + way) != NONE).count();
            height += lacking as i64 * if dart / 4 % 2 == BLACK { 1 } else { -1 };
            (low, high) = (height.min(low), height.max(high));
        }
        (high - low) as f64 / sides as f64
    }
}

impl<'a> Faces<'a> {
    pub(crate) fn new(graph: &'a Graph) -> Self {
        let (mut left, mut firsts) = (vec![NONE; 8 * graph.len()], Vec::new());
        for first in [graph.outer_dart()].into_iter().chain(0..left.len()) {
            if left[first] == NONE && graph.end(first) != NONE {
                graph.walk(first).for_each(|dart| left[dart] = firsts.len() as u32);
                firsts.push(first);
            }
        }
        Self { graph, left, firsts }
    }

    pub(crate) fn len(&self) -> usize {
        self.firsts.len()
    }

    /// For each edge round a face: the face beyond, the black cell and its direction, and whether the
    /// black cell has this face on its left.
    pub(crate) fn round(&self, face: usize) -> impl Iterator<Item = (usize, usize, usize, bool)> {
        self.graph.walk(self.firsts[face]).map(|dart| {
            let (back, is_from_black) = (self.graph.reversed(dart), dart / 4 % 2 == BLACK);
            let from_black = if is_from_black { dart } else { back };
            (self.left[back] as usize, from_black / 8, from_black % 4, is_from_black)
        })
    }

    /// A black cell and one of its edges beside a hole, if there is one.
    pub(crate) fn hole(&self) -> Option<(usize, usize)> {
        let round_a_corner = if self.graph.lattice.is_triangular() { 6 } else { 4 };
        let edge = (1..self.len()).find_map(|face| self.round(face).nth(round_a_corner))?;
        Some((edge.1, edge.2))
    }

    /// The highest tiling or the lowest, if there are no holes.
    pub(crate) fn extreme(&self, is_highest: bool, control: &Control) -> Stoppable<Vec<u8>> {
        let mut heights = vec![i64::MAX; self.len()];
        heights[0] = 0;
        self.highest_below(heights, is_highest, control)
    }

    /// Each black cell's direction in the highest tiling that is nowhere above these heights, or the same upside down.
    pub(crate) fn highest_below(
        &self,
        mut heights: Vec<i64>,
        is_upright: bool,
        control: &Control,
    ) -> Stoppable<Vec<u8>> {
        let graph = self.graph;
        let is_laid = |black: usize, way: usize| usize::from(graph.tiling[black]) == way;
        let known = heights.iter().zip(0usize..).filter(|face| *face.0 < i64::MAX);
        let mut lowest: BinaryHeap<_> =
            known.map(|(&height, face)| (Reverse(height), face)).collect();
        while let Some((Reverse(height), face)) = lowest.pop() {
            control.check()?;
            for (beyond, black, way, is_from_black) in self.round(face) {
                let most = height + i64::from((is_from_black != is_laid(black, way)) == is_upright);
                if heights[beyond] > most {
                    heights[beyond] = most;
                    lowest.push((Reverse(most), beyond));
                }
            }
        }
        let direction = |black: usize| {
            let holds = |&(way, white): &(usize, usize)| {
                let darts = [8 * black + 4 * BLACK + way, 8 * white + 4 * WHITE + (way ^ 2)];
                let [left, right] = darts.map(|dart| heights[self.left[dart] as usize]);
                i64::from(is_laid(black, way))
                    + if is_upright { right - left } else { left - right }
                    == 1
            };
            graph.edges(black).find(holds).expect("a cell's edges hold one domino in all").0 as u8
        };
        Ok((0..graph.len()).map(direction).collect())
    }
}
