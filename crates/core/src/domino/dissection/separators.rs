//! Separators: where to cut a set of black cells in two, so that the cut is shortest for the sizes of its sides.
//!
//! A black cell takes its edges with it, so the two sides share only white cells, which are the separator. A diagonal has fewer
//! of them for its length than a row has. In a maze any straight cut crosses many corridors, so there the levels of a
//! breadth-first search are tried too.

use foldhash::{HashMap, HashMapExt};

use crate::control::{Control, Stoppable};
use crate::domino::graph::{Graph, NONE, WHITE};

/// The numbers of the two diagonals through a black cell, and its own.
pub(super) type Black = ([u32; 2], u32);

/// A straight cut this short is good enough.
const SHORT: u32 = 8;

/// Of a cut of so many cells, with so many of all on one side.
fn cost(width: u32, side: usize, all: usize) -> f64 {
    f64::from(width + 1) / (side as f64 * (all - side) as f64)
}

/// For two or more cells. Time: linear in them, and in their extent.
pub(super) fn halve<'a>(
    graph: &Graph,
    blacks: &'a mut [Black],
    may_wind: bool,
    control: &Control,
) -> Stoppable<[&'a mut [Black]; 2]> {
    let (least, width, axis, line) = best_diagonal(blacks);
    let on_boundary = || graph.share_on_boundary(blacks.iter().map(|black| black.1 as usize));
    let inside = (may_wind && width > SHORT && on_boundary() > 0.125)
        .then(|| best_branch(graph, blacks, control))
        .transpose()?
        .and_then(|(cost, inside)| (cost < least).then_some(inside));
    let mut before = 0;
    for at in 0..blacks.len() {
        if inside.as_ref().map_or(blacks[at].0[axis] <= line, |inside| inside[at]) {
            blacks.swap(before, at);
            before += 1;
        }
    }
    Ok(blacks.split_at_mut(before).into())
}

/// The cost and the width of the best, its axis, and the last diagonal before it.
fn best_diagonal(blacks: &[Black]) -> (f64, u32, usize, u32) {
    let mut best = (f64::INFINITY, 0, 0, 0);
    for axis in 0..2 {
        let lines = || blacks.iter().map(|black| black.0[axis]);
        let (least, most) =
            lines().fold((u32::MAX, 0), |ends, at| (ends.0.min(at), ends.1.max(at)));
        let mut counts = vec![0u32; (most - least + 1) as usize];
        lines().for_each(|line| counts[(line - least) as usize] += 1);
        let mut before = 0;
        for (pair, line) in counts.windows(2).zip(least..) {
            before += pair[0] as usize;
            let width = pair[0].min(pair[1]);
            let cost = cost(width, before, blacks.len());
            if cost < best.0 {
                best = (cost, width, axis, line);
            }
        }
    }
    best
}

/// A *branch* is a connected set of the cells at or beyond some distance from a start. Returns the best one's cost, and
/// which cells it has.
fn best_branch(graph: &Graph, blacks: &[Black], control: &Control) -> Stoppable<(f64, Vec<bool>)> {
    let mut places = HashMap::with_capacity(blacks.len());
    for (at, black) in blacks.iter().enumerate() {
        control.check()?;
        places.insert(black.1, at);
    }
    let near = |at: usize| {
        let own = blacks[at].1;
        let beyond = graph.edges(own as usize).flat_map(|edge| graph.neighbours[WHITE][edge.1]);
        beyond.filter(move |&to| to != NONE && to != own).filter_map(|to| places.get(&to).copied())
    };
    // Each connected set's distances begin after the last one's.
    let (mut distances, mut order) = (vec![0u32; blacks.len()], Vec::<usize>::new());
    for start in 0..blacks.len() {
        let mut done = order.len();
        if distances[start] == 0 {
            distances[start] = order.last().map_or(0, |&last| distances[last]) + 1;
            order.push(start);
        }
        while let Some(&at) = order.get(done) {
            control.check()?;
            for next in near(at) {
                if distances[next] == 0 {
                    distances[next] = distances[at] + 1;
                    order.push(next);
                }
            }
            done += 1;
        }
    }
    // From far to near, branches grow and join.
    let (mut branches, mut widths) = (Branches::new(blacks.len()), vec![0; blacks.len()]);
    let mut best = (f64::INFINITY, 0, 0);
    for level in order.chunk_by(|&a, &b| distances[a] == distances[b]).rev() {
        control.check()?;
        for &at in level {
            let further = near(at).filter(|&other| distances[other] >= distances[at]);
            further.for_each(|other| branches.join(at, other));
        }
        level.iter().for_each(|&at| widths[branches.root(at)] += 1);
        for &at in level {
            let root = branches.root(at);
            // Levels run along rows and columns, where a black cell stands for two white ones.
            let width = 2 * std::mem::take(&mut widths[root]);
            let cost = cost(width, branches.sizes[root], blacks.len());
            if width > 0 && cost < best.0 {
                best = (cost, at, distances[at]);
            }
        }
    }
    let (cost, start, distance) = best;
    let (mut inside, mut pending) = (vec![false; blacks.len()], vec![start]);
    while let Some(at) = pending.pop() {
        control.check()?;
        if distances[at] >= distance && !std::mem::replace(&mut inside[at], true) {
            pending.extend(near(at));
        }
    }
    Ok((cost, inside))
}

/// Disjoint sets.
struct Branches {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Branches {
    fn new(len: usize) -> Self {
        Self { parents: (0..len).collect(), sizes: vec![1; len] }
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a] = b;
            self.sizes[b] += self.sizes[a];
        }
    }
}
