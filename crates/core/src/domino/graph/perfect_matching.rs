//! Completes a tiling of a graph, for what the grid's own search doesn't suit: regions that are nearly all
//! gaps, and forbidden dominoes.
//!
//! Each round grows a tree of alternating paths from every bare black cell at once, breadth first, and
//! slides the dominoes along the first path in each tree that ends at a bare white cell.

use super::kasteleyn::{BARE, BLACK, Graph, NONE};
use crate::control::{Control, Stoppable};

/// Returns whether the graph has a tiling.
pub(crate) fn complete(graph: &mut Graph, control: &Control) -> Stoppable<bool> {
    let mut mates = graph.mates_of_whites();
    let mut bare: Vec<u32> = (0..graph.len() as u32).collect();
    // By white cell: the latest round that reached it, and from which black cell in which direction.
    let mut reached = vec![(0u32, NONE, BARE); graph.len()];
    for round in 1.. {
        bare.retain(|&black| graph.tiling[black as usize] == BARE);
        let mut queue: Vec<(u32, u32)> = bare.iter().map(|&root| (root, root)).collect();
        let (mut done, mut gained) = (0, 0);
        while let Some(&(black, root)) = queue.get(done) {
            control.check()?;
            done += 1;
            for way in 0..4 {
                let mut white = graph.neighbours[BLACK][black as usize][way];
                let is_open = white != NONE && reached[white as usize].0 != round;
                if !is_open || graph.tiling[root as usize] != BARE {
                    continue;
                }
                reached[white as usize] = (round, black, way as u8);
                if mates[white as usize] != NONE {
                    queue.push((mates[white as usize], root));
                    continue;
                }
                while let Some(&(_, black, way)) = reached.get(white as usize) {
                    mates[white as usize] = black;
                    let old = std::mem::replace(&mut graph.tiling[black as usize], way);
                    let around = graph.neighbours[BLACK][black as usize];
                    white = *around.get(usize::from(old)).unwrap_or(&NONE);
                }
                gained += 1;
            }
        }
        if gained == 0 {
            break;
        }
    }
    Ok(bare.is_empty())
}
