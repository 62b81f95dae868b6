//! Every way to cut the gaps into the pieces of some queue, as the paths of a graph with no dead ends.
//!
//! The first gap is always cut off next. Ways that have left the same gaps, and used the same pieces, meet.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::error::ClearError;
use super::gaps::{self, Cells, Key, ROW, WIDTH};
use super::setting::Setting;
use crate::memory::map_bytes;
use crate::ones::ones;

/// A piece in its place, in the rows of the start.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) piece: u8,
    pub(super) cells: Cells,
    /// All cells of the rows between its own, which must vanish first.
    pub(super) between: Cells,
    /// Masks of its own rows, and of those.
    pub(super) rows: u16,
    pub(super) skipped: u16,
}

impl Cut {
    pub(super) fn new(piece: u8, cells: Cells) -> Self {
        let rows: u16 = gaps::each_bit(cells).fold(0, |rows, bit| rows | 1 << (bit / WIDTH));
        let skipped = ((2 << rows.ilog2()) - (1 << rows.trailing_zeros())) & !rows;
        let between = ones(skipped.into()).map(|y| ROW << (WIDTH as usize * y)).sum();
        Self { piece, cells, between, rows, skipped }
    }
}

/// A run of edges. At the end of a path there is none.
pub(super) type Node = (u32, u32);

#[derive(Default)]
pub(super) struct Cuts {
    pub(super) root: Node,
    cuts: Vec<Cut>,
    /// A cut, and what follows it.
    edges: Vec<(u32, Node)>,
}

struct Maker<'a> {
    setting: &'a Setting<'a>,
    supplies: HashSet<u64>,
    graph: Cuts,
    /// By gaps: the cuts that leave gaps which any pieces could fill.
    by_gaps: HashMap<Key, Node>,
    /// For each cut, those that follow it.
    after: Vec<Node>,
    /// By the first of those cuts, and the pieces used.
    nodes: HashMap<(u32, u64), Node>,
}

fn range((start, end): Node) -> Range<usize> {
    start as usize..end as usize
}

impl Cuts {
    /// There must be gaps. The root has no edges if they can't be cut.
    pub(super) fn new(setting: &Setting) -> Result<Self, ClearError> {
        let (graph, by_gaps, after, nodes) = Default::default();
        let supplies = setting.queues.supplies();
        let mut maker = Maker { setting, supplies, graph, by_gaps, after, nodes };
        let first = maker.cuts(setting.gaps)?;
        if first.0 < first.1 {
            maker.graph.root = maker.node(first, 0)?;
        }
        Ok(maker.graph)
    }

    pub(super) fn edges(&self, node: Node) -> impl Iterator<Item = (&Cut, Node)> {
        self.edges[range(node)].iter().map(|&(cut, next)| (&self.cuts[cut as usize], next))
    }
}

impl Maker<'_> {
    fn check_limits(&self) -> Result<(), ClearError> {
        let maps = 2 * (map_bytes(&self.by_gaps) + map_bytes(&self.nodes));
        let lists = 56 * self.graph.cuts.capacity() + 12 * self.graph.edges.capacity();
        self.setting.control.check()?;
        if maps + lists > self.setting.memory { Err(ClearError::Memory) } else { Ok(()) }
    }

    fn cuts(&mut self, gaps: Cells) -> Result<Node, ClearError> {
        if gaps == 0 || gaps::is_badly_split(gaps) {
            return Ok((0, 0));
        }
        if let Some(&known) = self.by_gaps.get(&Key::of(gaps)) {
            return Ok(known);
        }
        self.check_limits()?;
        let mut found = Vec::new();
        for (piece, cells) in self.setting.parts.at_first(gaps) {
            if self.supplies.contains(&(1 << (8 * piece))) {
                let next = self.cuts(gaps ^ cells)?;
                found.extend(
                    (cells == gaps || next.0 < next.1).then(|| (Cut::new(piece, cells), next)),
                );
            }
        }
        let start = self.after.len() as u32;
        for (cut, next) in found {
            self.graph.cuts.push(cut);
            self.after.push(next);
        }
        Ok(*self.by_gaps.entry(Key::of(gaps)).or_insert((start, self.after.len() as u32)))
    }

    /// `used` has a byte for the number of each piece.
    fn node(&mut self, cuts: Node, used: u64) -> Result<Node, ClearError> {
        if let Some(&known) = self.nodes.get(&(cuts.0, used)) {
            return Ok(known);
        }
        self.check_limits()?;
        let mut found = Vec::new();
        for cut in range(cuts) {
            let (used, after) = (used + (1 << (8 * self.graph.cuts[cut].piece)), self.after[cut]);
            if self.supplies.contains(&used) {
                let is_last = after.0 == after.1;
                let next = if is_last { (0, 0) } else { self.node(after, used)? };
                found.extend((is_last || next.0 < next.1).then_some((cut as u32, next)));
            }
        }
        let start = self.graph.edges.len() as u32;
        self.graph.edges.extend(found);
        Ok(*self.nodes.entry((cuts.0, used)).or_insert((start, self.graph.edges.len() as u32)))
    }
}
