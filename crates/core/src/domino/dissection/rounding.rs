//! The tiling nearest to a guess at the probabilities.
//!
//! Send each edge's probability from its black cell to its white one, and the known tiling's dominoes back.
//! That flow has no sources, so it is the difference of a *height* across each edge, on the faces of the
//! graph, holes included. Rounding the heights to whole numbers gives a tiling whose heights are everywhere
//! within 1 of the guess's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::control::{Control, Stoppable};
use crate::domino::graph::{BLACK, Graph, NONE, WHITE};

/// An edge, as walked from one of its cells: (2 · cell + colour) · 4 + direction.
type Dart = usize;

struct Faces<'a> {
    graph: &'a Graph,
    /// By dart: the face on its left.
    left: Vec<u32>,
    /// By face: one of its darts.
    firsts: Vec<Dart>,
}

impl<'a> Faces<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut faces = Self { graph, left: vec![NONE; 8 * graph.len()], firsts: Vec::new() };
        for first in 0..faces.left.len() {
            if faces.left[first] == NONE && faces.end(first) != NONE {
                let mut dart = first;
                while faces.left[dart] == NONE {
                    faces.left[dart] = faces.firsts.len() as u32;
                    dart = faces.next(dart);
                }
                faces.firsts.push(first);
            }
        }
        faces
    }

    fn end(&self, dart: Dart) -> u32 {
        self.graph.neighbours[dart / 4 % 2][dart / 8][dart % 4]
    }

    fn reversed(&self, dart: Dart) -> Dart {
        8 * self.end(dart) as usize + ((dart % 8) ^ 6)
    }

    /// The sharpest turn to the left.
    fn next(&self, dart: Dart) -> Dart {
        let back = self.reversed(dart);
        let turns = (1..4).map(|turn| back / 4 * 4 + (back + turn) % 4);
        turns.into_iter().find(|&dart| self.end(dart) != NONE).unwrap_or(back)
    }

    /// For each edge round a face: the face beyond, the black cell and its direction, and whether the
    /// black cell has this face on its left.
    fn round(&self, face: usize) -> impl Iterator<Item = (usize, usize, usize, bool)> {
        let first = self.firsts[face];
        let darts = std::iter::successors(Some(first), move |&dart| {
            Some(self.next(dart)).filter(|&next| next != first)
        });
        darts.map(|dart| {
            let (back, is_from_black) = (self.reversed(dart), dart / 4 % 2 == BLACK);
            let from_black = if is_from_black { dart } else { back };
            (self.left[back] as usize, from_black / 8, from_black % 4, is_from_black)
        })
    }
}

/// Each black cell's direction. It is a tiling however poor the guess is.
pub(super) fn nearest_tiling(
    graph: &Graph,
    chances: &[[f64; 4]],
    control: &Control,
) -> Stoppable<Vec<u8>> {
    let faces = Faces::new(graph);
    let is_laid = |black: usize, way: usize| usize::from(graph.tiling[black]) == way;
    let (mut guesses, mut queue) = (vec![None; faces.firsts.len()], Vec::new());
    let mut done = 0;
    for start in 0..guesses.len() {
        if guesses[start].is_none() {
            guesses[start] = Some(0.0);
            queue.push((start, 0.0));
        }
        while let Some(&(face, height)) = queue.get(done) {
            control.check()?;
            done += 1;
            for (beyond, black, way, is_from_black) in faces.round(face) {
                if guesses[beyond].is_none() {
                    let flow = chances[black][way] - f64::from(is_laid(black, way));
                    let height: f64 = if is_from_black { height + flow } else { height - flow };
                    guesses[beyond] = Some(height);
                    queue.push((beyond, height));
                }
            }
        }
    }
    // The offset keeps round guesses away from ties.
    let mut heights: Vec<i64> =
        guesses.iter().flatten().map(|h| (h + 0.47).floor() as i64).collect();

    // Lowers the heights until each edge holds no domino or one.
    let mut lowest: BinaryHeap<_> = heights.iter().map(|&h| Reverse(h)).zip(0usize..).collect();
    while let Some((Reverse(height), face)) = lowest.pop() {
        control.check()?;
        for (beyond, black, way, is_from_black) in faces.round(face) {
            let most = height + i64::from(is_from_black != is_laid(black, way));
            if heights[beyond] > most {
                heights[beyond] = most;
                lowest.push((Reverse(most), beyond));
            }
        }
    }
    let direction = |black: usize| {
        let holds = |&(way, white): &(usize, usize)| {
            let darts = [8 * black + 4 * BLACK + way, 8 * white + 4 * WHITE + (way ^ 2)];
            let [left, right] = darts.map(|dart| heights[faces.left[dart] as usize]);
            i64::from(is_laid(black, way)) + right - left == 1
        };
        graph.edges(black).find(holds).expect("a cell's edges hold one domino in all").0 as u8
    };
    Ok((0..graph.len()).map(direction).collect())
}
