//! The tiling nearest to a guess at the probabilities.
//!
//! The probabilities give heights on the graph's faces, as a tiling does. Rounding those to whole numbers gives a tiling whose
//! heights are everywhere within 1 of the guess's.

use crate::control::{Control, Stoppable};
use crate::domino::graph::{Faces, Graph};

/// Each black cell's direction. It is a tiling however poor the guess is.
pub(super) fn nearest_tiling(
    graph: &Graph,
    chances: &[[f64; 4]],
    control: &Control,
) -> Stoppable<Vec<u8>> {
    let faces = Faces::new(graph);
    let is_laid = |black: usize, way: usize| usize::from(graph.tiling[black]) == way;
    let (mut guesses, mut queue) = (vec![None; faces.len()], Vec::new());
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
    let heights = guesses.iter().flatten().map(|height| (height + 0.47).floor() as i64);
    faces.highest_below(heights.collect(), true, control)
}
