//! Each way to fill a field, and the queues that can build it. The fillings are found first, and most then fail within a piece or two.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashSet;

use super::cuts::{Cut, Cuts, Node};
use super::error::{ClearError, MOST_LINES, MOST_SOLUTIONS};
use super::fillings::Part;
use super::gaps::{self, Cells};
use super::orders;
use super::queues::{self, NO_PIECE};
use super::search::Position;
use super::setting::Setting;
use super::steps::coordinates;
use crate::ones::ones;
use crate::tetris::rules::LETTERS;

/// The fillings are shared out in at least so many tasks, by their first cuts.
const TASKS: usize = 1 << 11;

/// A way to fill the field with pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Each piece, and the bits of its cells.
    parts: Box<[(u8, [u8; 4])]>,
    queues: u64,
}

impl Solution {
    /// The number of queues that can build it.
    pub fn queues(&self) -> u64 {
        self.queues
    }

    /// Each piece's letter, and its cells `(x, y)` from 0 at the bottom left of the field as it was given.
    /// A piece is in two parts if a row between them vanishes before it is placed.
    pub fn pieces(&self) -> impl Iterator<Item = (char, Vec<(usize, usize)>)> {
        self.parts().map(|(piece, cells)| (LETTERS[usize::from(piece)], coordinates(cells)))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Part> {
        self.parts.iter().map(|(piece, bits)| (*piece, bits.iter().map(|bit| 1 << bit).sum()))
    }
}

/// For each row, a mask of the rows that must vanish before it.
#[derive(Clone, Copy, Default)]
struct RowOrder([u16; MOST_LINES]);

impl RowOrder {
    /// A cut's own rows vanish after those that it skips. `None` if that goes round in a circle.
    fn with(mut self, cut: &Cut) -> Option<Self> {
        if cut.skipped != 0 {
            let earlier = ones(cut.skipped.into()).fold(cut.skipped, |all, row| all | self.0[row]);
            if earlier & cut.rows != 0 {
                return None;
            }
            for (row, own) in self.0.iter_mut().enumerate() {
                *own |= if (*own | 1 << row) & cut.rows != 0 { earlier } else { 0 };
            }
        }
        Some(self)
    }
}

/// The fillings that begin with some cuts.
struct Task<'a> {
    setting: &'a Setting<'a>,
    cuts: &'a Cuts,
    chosen: Vec<Cut>,
    /// For each piece, a mask of its places among the chosen.
    of_piece: [u32; 7],
    /// For the filling at hand: the cuts placed, the held piece and the queues' node.
    tried: HashSet<(u32, u8, u32)>,
    solutions: Vec<Solution>,
    found_by_all: &'a AtomicUsize,
}

impl Setting<'_> {
    pub(super) fn list(&self) -> Result<Vec<Solution>, ClearError> {
        self.control.report(0, 0);
        let (cuts, found_by_all) = (&Cuts::new(self)?, &AtomicUsize::new(0));
        let mut starts = vec![(Vec::new(), cuts.root)];
        for _ in 0..self.gaps.count_ones() / 4 {
            let longer = starts.iter().flat_map(|(chosen, node): &(Vec<Cut>, Node)| {
                cuts.edges(*node).map(|(cut, next)| ([&chosen[..], &[*cut]].concat(), next))
            });
            starts = longer.collect();
            if starts.len() >= TASKS {
                break;
            }
        }
        self.control.report(0, starts.len() as u64);
        let lists = self.control.map(starts.len() > 64, &starts, |(start, node)| {
            let (chosen, of_piece, tried, solutions) = Default::default();
            let mut task =
                Task { setting: self, cuts, chosen, of_piece, tried, solutions, found_by_all };
            start.iter().for_each(|cut| task.push(cut));
            if let Some(order) = start.iter().try_fold(RowOrder::default(), RowOrder::with) {
                task.fill(*node, order)?;
            }
            self.control.advance(1);
            Ok::<_, ClearError>(task.solutions)
        })?;
        let mut solutions = Vec::from_iter(lists.into_iter().flatten());
        solutions.sort_by_key(|solution| std::cmp::Reverse(solution.queues));
        Ok(solutions)
    }

    /// The queues that can build a filling.
    pub(super) fn builders(&self, cuts: &[Cut]) -> Result<Vec<u64>, ClearError> {
        let can_place = |placed: u32, part: usize| {
            let gaps = ones(placed.into()).fold(self.gaps, |gaps, at| gaps ^ cuts[at].cells);
            self.can_place(gaps, &cuts[part])
        };
        let pieces = Vec::from_iter(cuts.iter().map(|cut| cut.piece));
        let memory = self.memory / 2 / self.control.threads();
        orders::builders(&pieces, &can_place, self.queues, memory, self.control)
    }

    /// The gaps are in the rows of the start.
    #[inline]
    fn can_place(&self, gaps: Cells, cut: &Cut) -> bool {
        gaps & cut.between == 0
            && self.placer.can_leave(
                gaps::fallen(gaps, gaps),
                cut.piece,
                gaps::fallen(cut.cells, gaps),
            )
    }
}

impl Task<'_> {
    fn push(&mut self, cut: &Cut) {
        self.of_piece[usize::from(cut.piece)] |= 1 << self.chosen.len();
        self.chosen.push(*cut);
    }

    fn fill(&mut self, node: Node, order: RowOrder) -> Result<(), ClearError> {
        self.setting.control.check()?;
        if node.0 == node.1 {
            return if self.can_be_built() { self.keep() } else { Ok(()) };
        }
        for (cut, next) in self.cuts.edges(node) {
            let Some(order) = order.with(cut) else { continue };
            self.push(cut);
            self.fill(next, order)?;
            self.chosen.pop();
            self.of_piece[usize::from(cut.piece)] ^= 1 << self.chosen.len();
        }
        Ok(())
    }

    /// By any queue at all, which is far quicker to tell than by which.
    fn can_be_built(&mut self) -> bool {
        let Setting { queues, gaps, .. } = *self.setting;
        self.tried.clear();
        if !queues.has_hold {
            return self.can_finish(gaps, Position { field: 0, held: NO_PIECE, node: queues.root });
        }
        let mut firsts = queues.node(queues.root).branches.iter();
        firsts.any(|first| {
            self.can_finish(gaps, Position { field: 0, held: first.piece, node: first.node })
        })
    }

    fn can_finish(&mut self, gaps: Cells, Position { field, held, node }: Position) -> bool {
        let queues = self.setting.queues;
        for branch in &queues.node(node).branches {
            for (piece, held) in queues.choices(held, branch.piece) {
                for index in ones((self.of_piece[usize::from(piece)] & !field).into()) {
                    let (cut, field, node) = (&self.chosen[index], field | 1 << index, branch.node);
                    if self.setting.can_place(gaps, cut)
                        && self.tried.insert((field, held, node))
                        && self.setting.control.check().is_ok()
                        && self.can_finish(gaps ^ cut.cells, Position { field, held, node })
                    {
                        return true;
                    }
                }
            }
        }
        gaps == 0
    }

    fn keep(&mut self) -> Result<(), ClearError> {
        let Setting { queues, memory, .. } = *self.setting;
        let packed = |cut: &Cut| {
            let mut bits = gaps::each_bit(cut.cells);
            (cut.piece, std::array::from_fn(|_| bits.next().unwrap_or(0) as u8))
        };
        let queues = if queues.count() == 1 {
            1
        } else {
            queues::count(&self.setting.builders(&self.chosen)?)
        };
        self.solutions.push(Solution { parts: self.chosen.iter().map(packed).collect(), queues });
        match self.found_by_all.fetch_add(1, Relaxed) {
            MOST_SOLUTIONS.. => Err(ClearError::TooManySolutions),
            count if count * 160 > memory / 2 => Err(ClearError::Memory),
            _ => Ok(()),
        }
    }
}
