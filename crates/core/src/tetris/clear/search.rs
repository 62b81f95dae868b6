//! Runs a set of queues over a graph of fields, all at once.
//!
//! An empty hold is worth no more than one that has the queue's first piece: either way, one of the first
//! two is placed and the other waits. So with hold, a piece is always held, and each turn draws one more.

use foldhash::HashMap;

use super::error::ClearError;
use super::graph::Graph;
use super::queues::{Branch, NO_PIECE, Queues};
use super::sums::Sums;
use crate::control::Control;
use crate::memory::map_bytes;

/// Larger sets belong to the first few turns, whose positions seldom meet.
const MOST_WORDS_KEPT: usize = 512;
/// Each pass tries so many of a piece's moves, the best-looking first. The narrow ones clear most queues
/// without sinking into the consequences of one bad move; the last one misses nothing.
pub(super) const BREADTHS: [u8; 3] = [1, 3, ALL_MOVES];
const ALL_MOVES: u8 = u8::MAX;
/// The last pieces get all their moves in every pass, so what is learnt about them lasts.
const ENDGAME: usize = 4;
const VISITS_BETWEEN_CHECKS: u32 = 1 << 10;

/// A field, the held piece, and the node of what is still to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) field: u32,
    pub(super) held: u8,
    pub(super) node: u32,
}

/// Of 64 continuations, those known to clear a position, and those known not to.
#[derive(Clone, Copy, Default)]
struct Known {
    won: u64,
    lost: u64,
}

/// The transposition table, for nodes of one word of continuations and of more.
#[derive(Default)]
struct Memo {
    small: HashMap<u64, Known>,
    /// Where a position's words start in `words`.
    large: HashMap<u64, usize>,
    words: Vec<Known>,
    /// Kept only to save allocating them.
    spare_sets: Vec<Vec<u64>>,
}

pub(super) struct QueueSearch<'a, G> {
    pub(super) graph: G,
    pub(super) breadth: u8,
    queues: &'a Queues,
    memory: usize,
    control: &'a Control,
    memo: Memo,
    visits: u32,
    /// Once this is set, nothing that is found can be trusted.
    failure: Option<ClearError>,
}

impl<'a, G: Graph> QueueSearch<'a, G> {
    pub(super) fn new(graph: G, queues: &'a Queues, memory: usize, control: &'a Control) -> Self {
        let (breadth, (memo, visits, failure)) = (ALL_MOVES, Default::default());
        Self { graph, breadth, queues, memory, control, memo, visits, failure }
    }

    /// Removes from a set of queues those that clear the field at the present breadth.
    pub(super) fn strike(&mut self, field: u32, open: &mut [u64]) -> Result<(), ClearError> {
        let (queues, root) = (self.queues, self.queues.node(self.queues.root));
        self.control.check()?;
        if !queues.has_hold {
            self.strike_at(Position { field, held: NO_PIECE, node: queues.root }, open);
            return self.failure.clone().map_or(Ok(()), Err);
        }
        for branch in &root.branches {
            let position = Position { field, held: branch.piece, node: branch.node };
            if root.is_small() {
                let wanted = open[0] >> branch.offset & queues.node(branch.node).all();
                open[0] ^= self.cleared(position, wanted) << branch.offset;
            } else if !is_empty(&open[queues.words_of(branch)]) {
                self.strike_at(position, &mut open[queues.words_of(branch)]);
            }
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Whether the node's first continuation clears the field.
    pub(super) fn clears(&mut self, position: Position) -> Result<bool, ClearError> {
        let cleared = self.cleared(position, 1);
        self.failure.clone().map_or(Ok(cleared != 0), Err)
    }

    /// Those of a small node's `wanted` continuations that clear the field.
    fn cleared(&mut self, position: Position, wanted: u64) -> u64 {
        let node = self.queues.node(position.node);
        if node.length == 0 || self.graph.is_goal(position.field) {
            return wanted;
        }
        if !self.graph.sums(position.field).meets(self.supply(position.held, position.node)) {
            return 0;
        }
        // Several continuations have so many pieces among them that this seldom rules anything out.
        let is_worth_adding = node.count == 1 && node.length >= ENDGAME;
        if is_worth_adding
            && !self.graph.may_suffice(position.field, node.stock.with(position.held))
        {
            return 0;
        }
        // The last piece is quicker to try than to look up.
        let is_kept = node.length > 1;
        let known = is_kept.then(|| self.memo.small.get(&self.key(position)).copied()).flatten();
        let Known { mut won, lost } = known.unwrap_or_default();
        let open = wanted & !(won | lost);
        if open == 0 || !self.may_go_on() {
            return wanted & won;
        }
        for branch in &node.branches {
            let wanted = open >> branch.offset & self.queues.node(branch.node).all();
            if wanted != 0 {
                won |= self.cleared_after(position, branch, wanted) << branch.offset;
            }
        }
        if is_kept {
            self.memo.small.insert(self.key(position), Known { won, lost: lost | open & !won });
        }
        wanted & won
    }

    fn cleared_after(&mut self, position: Position, branch: &Branch, wanted: u64) -> u64 {
        let mut open = wanted;
        for (placed, held) in self.queues.choices(position.held, branch.piece) {
            if !self.graph.sums(position.field).meets(self.supply(held, branch.node).with(placed)) {
                continue;
            }
            for index in self.moves(position, placed) {
                let field = self.graph.target(index);
                open ^= self.cleared(Position { field, held, node: branch.node }, open);
                if open == 0 {
                    return wanted;
                }
            }
        }
        wanted ^ open
    }

    fn strike_at(&mut self, position: Position, open: &mut [u64]) {
        if self.queues.node(position.node).is_small() {
            open[0] ^= self.cleared(position, open[0]);
            return;
        }
        if self.graph.is_goal(position.field) {
            return open.fill(0);
        }
        if !self.may_go_on() {
            return;
        }
        if open.len() > MOST_WORDS_KEPT {
            return self.strike_branches(position, open);
        }
        let mut unknown = self.memo.spare_sets.pop().unwrap_or_default();
        unknown.clear();
        let known = self.known(position, open.len());
        unknown.extend(open.iter_mut().zip(known).map(|(open, known)| {
            *open &= !known.won;
            *open & !known.lost
        }));
        if !is_empty(&unknown) {
            let mut left = self.memo.spare_sets.pop().unwrap_or_default();
            left.clone_from(&unknown);
            self.strike_branches(position, &mut left);
            for (at, known) in self.known(position, open.len()).iter_mut().enumerate() {
                known.won |= unknown[at] ^ left[at];
                known.lost |= left[at];
                open[at] &= !known.won;
            }
            self.memo.spare_sets.push(left);
        }
        self.memo.spare_sets.push(unknown);
    }

    fn strike_branches(&mut self, position: Position, open: &mut [u64]) {
        'branches: for branch in &self.queues.node(position.node).branches {
            let open = &mut open[self.queues.words_of(branch)];
            if is_empty(open) {
                continue;
            }
            for (placed, held) in self.queues.choices(position.held, branch.piece) {
                for index in self.moves(position, placed) {
                    let field = self.graph.target(index);
                    self.strike_at(Position { field, held, node: branch.node }, open);
                    if is_empty(open) {
                        continue 'branches;
                    }
                }
            }
        }
    }

    /// The choices of pieces that are left to place. With hold, any one piece can stay unused.
    fn supply(&self, held: u8, node: u32) -> Sums {
        let node = self.queues.node(node);
        node.sums | node.sums_but_one.with(held)
    }

    fn breadth_at(&self, position: Position) -> u8 {
        if self.queues.node(position.node).length > ENDGAME { self.breadth } else { ALL_MOVES }
    }

    pub(super) fn moves(
        &mut self,
        position: Position,
        piece: u8,
    ) -> impl Iterator<Item = u32> + use<G> {
        self.graph.moves(position.field, piece).take(self.breadth_at(position).into())
    }

    /// A node's number has at most 21 bits.
    fn key(&self, position: Position) -> u64 {
        let rest = position.node << 11 | u32::from(self.breadth_at(position)) << 3;
        u64::from(position.field) << 32 | u64::from(rest | u32::from(position.held))
    }

    fn known(&mut self, position: Position, len: usize) -> &mut [Known] {
        let start = *self.memo.large.entry(self.key(position)).or_insert_with(|| {
            self.memo.words.resize(self.memo.words.len() + len, Known::default());
            self.memo.words.len() - len
        });
        &mut self.memo.words[start..start + len]
    }

    #[inline]
    fn may_go_on(&mut self) -> bool {
        self.visits = self.visits.wrapping_add(1);
        if self.visits.is_multiple_of(VISITS_BETWEEN_CHECKS) && self.failure.is_none() {
            self.failure = self.check_limits().err();
        }
        self.failure.is_none()
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), ClearError> {
        self.control.check()?;
        let Memo { small, large, words, .. } = &self.memo;
        let own = map_bytes(small) + map_bytes(large) + words.len() * 16;
        // A table that grows is there twice for a moment, and the second is twice as large.
        let room = self.memory / 2;
        if own + self.graph.bytes() > room {
            self.memo = Memo::default();
            if self.graph.bytes() > room / 2 {
                self.graph.shrink();
            }
            if self.graph.bytes() > room / 4 * 3 {
                return Err(ClearError::Memory);
            }
        }
        Ok(())
    }
}

fn is_empty(set: &[u64]) -> bool {
    set.iter().all(|&word| word == 0)
}
