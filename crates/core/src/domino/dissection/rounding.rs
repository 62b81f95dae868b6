//! The tiling nearest to a guess at the probabilities.
//!
//! Send each joint's probability from its dark cell to its light one, and the known tiling's dominoes back.
//! That flow has no sources, so it is the difference of a *height* across each joint, on the faces of the
//! graph, holes included. Rounding the heights to whole numbers gives a tiling whose heights are everywhere
//! within 1 of the guess's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::control::{Control, Stopped};
use crate::domino::graph::{DARK, Graph, LIGHT, NONE};

/// A joint, as walked from one of its cells: (2 · cell + colour) · 4 + direction.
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

    /// For each joint round a face: the face beyond, the dark cell and its direction, and whether the
    /// dark cell has this face on its left.
    fn round(&self, face: usize) -> impl Iterator<Item = (usize, usize, usize, bool)> {
        let first = self.firsts[face];
        let darts = std::iter::successors(Some(first), move |&dart| {
            Some(self.next(dart)).filter(|&next| next != first)
        });
        darts.map(|dart| {
            let (back, is_from_dark) = (self.reversed(dart), dart / 4 % 2 == DARK);
            let from_dark = if is_from_dark { dart } else { back };
            (self.left[back] as usize, from_dark / 8, from_dark % 4, is_from_dark)
        })
    }
}

/// Each dark cell's direction. It is a tiling however poor the guess is.
pub(super) fn nearest_tiling(
    graph: &Graph,
    chances: &[[f64; 4]],
    control: &Control,
) -> Result<Vec<u8>, Stopped> {
    let faces = Faces::new(graph);
    let is_laid = |dark: usize, way: usize| usize::from(graph.tiling[dark]) == way;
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
            for (beyond, dark, way, is_from_dark) in faces.round(face) {
                if guesses[beyond].is_none() {
                    let flow = chances[dark][way] - f64::from(is_laid(dark, way));
                    let height: f64 = if is_from_dark { height + flow } else { height - flow };
                    guesses[beyond] = Some(height);
                    queue.push((beyond, height));
                }
            }
        }
    }
    // The offset keeps round guesses away from ties.
    let mut heights: Vec<i64> =
        guesses.iter().flatten().map(|h| (h + 0.47).floor() as i64).collect();

    // Lowers the heights until each joint holds no domino or one.
    let mut lowest: BinaryHeap<_> = heights.iter().map(|&h| Reverse(h)).zip(0usize..).collect();
    while let Some((Reverse(height), face)) = lowest.pop() {
        control.check()?;
        for (beyond, dark, way, is_from_dark) in faces.round(face) {
            let most = height + i64::from(is_from_dark != is_laid(dark, way));
            if heights[beyond] > most {
                heights[beyond] = most;
                lowest.push((Reverse(most), beyond));
            }
        }
    }
    let direction = |dark: usize| {
        let holds = |&(way, light): &(usize, usize)| {
            let darts = [8 * dark + 4 * DARK + way, 8 * light + 4 * LIGHT + (way ^ 2)];
            let [left, right] = darts.map(|dart| heights[faces.left[dart] as usize]);
            i64::from(is_laid(dark, way)) + right - left == 1
        };
        graph.joints(dark).find(holds).expect("a cell's joints hold one domino in all").0 as u8
    };
    Ok((0..graph.len()).map(direction).collect())
}
