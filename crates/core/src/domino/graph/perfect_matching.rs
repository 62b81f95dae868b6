//! Completes a tiling of a graph, for what the grid's own search doesn't suit: regions that are nearly all
//! gaps, and forbidden dominoes.
//!
//! Each round grows a tree of alternating paths from every bare dark cell at once, breadth first, and
//! slides the dominoes along the first path in each tree that ends at a bare light cell.

use super::kasteleyn::{BARE, DARK, Graph, NONE};
use crate::control::{Control, Stopped};

/// Returns whether the graph has a tiling.
pub(crate) fn complete(graph: &mut Graph, control: &Control) -> Result<bool, Stopped> {
    let mut mates = graph.mates_of_lights();
    let mut bare: Vec<u32> = (0..graph.len() as u32).collect();
    // By light cell: the latest round that reached it, and from which dark cell in which direction.
    let mut reached = vec![(0u32, NONE, BARE); graph.len()];
    for round in 1.. {
        bare.retain(|&dark| graph.tiling[dark as usize] == BARE);
        let mut queue: Vec<(u32, u32)> = bare.iter().map(|&root| (root, root)).collect();
        let (mut done, mut gained) = (0, 0);
        while let Some(&(dark, root)) = queue.get(done) {
            control.check()?;
            done += 1;
            for way in 0..4 {
                let mut light = graph.neighbours[DARK][dark as usize][way];
                let is_open = light != NONE && reached[light as usize].0 != round;
                if !is_open || graph.tiling[root as usize] != BARE {
                    continue;
                }
                reached[light as usize] = (round, dark, way as u8);
                if mates[light as usize] != NONE {
                    queue.push((mates[light as usize], root));
                    continue;
                }
                while let Some(&(_, dark, way)) = reached.get(light as usize) {
                    mates[light as usize] = dark;
                    let old = std::mem::replace(&mut graph.tiling[dark as usize], way);
                    light = *graph.neighbours[DARK][dark as usize]
                        .get(usize::from(old))
                        .unwrap_or(&NONE);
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
