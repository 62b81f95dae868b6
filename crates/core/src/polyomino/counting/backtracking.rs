//! Covers the first free cell in every way, and remembers recent counts. For pieces that are mostly used once each.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::bitboard::{Bitboard, Position};
use crate::control::{Control, Stoppable};
use crate::domino::Random;
use crate::polyomino::puzzle::{Board, Cause, Known, Limited, Placement, Work};

/// Each piece is a level of recursion.
const MOST_CELLS: usize = 512;
/// The search is cut into at least so many branches, for the threads and the progress.
const BRANCHES: usize = 512;
/// With so many pieces left, counting again is quicker than looking up.
const LAST_PIECES: usize = 8;
/// Those last pieces are placed for so many positions at a time.
const BATCH: usize = 64;
const PROBES: u32 = 2000;

pub(crate) trait Backtracker {
    /// Knuth's estimate of the positions in the whole search, from random paths.
    fn positions(&self) -> f64;

    /// With `by_symmetry` it may be quicker, but nothing else may follow.
    fn count(&mut self, by_symmetry: bool, work: &Work) -> Limited<u128>;

    /// After a count, the tilings that have these ranks.
    fn unrank(&self, ranks: Vec<u128>, work: &Work) -> Stoppable<Vec<Vec<Placement>>>;

    /// Calls `visit` with each tiling, until it returns false.
    fn list(&self, work: &Work, visit: &mut dyn FnMut(&[Placement]) -> bool) -> Stoppable<()>;
}

/// Whether most cells are covered by pieces that have one or two copies.
pub(crate) fn has_rare_pieces(board: &Board) -> bool {
    let rare = board.kinds.iter().filter(|kind| kind.most <= 2);
    4 * rare.map(|kind| kind.most * kind.size).sum::<u64>() >= 3 * board.cells as u64
}

/// For a board whose cells add up. `None` if it is too large.
pub(crate) fn backtracker(board: &Board) -> Option<Box<dyn Backtracker + '_>> {
    fn with_words<const N: usize>(board: &Board) -> Option<Box<dyn Backtracker + '_>> {
        let last_cells = LAST_PIECES * board.kinds.iter().map(|kind| kind.size as usize).min()?;
        Some(Box::new(Search::<N> {
            bitboard: Bitboard::new(board)?,
            last_cells,
            branches: Vec::new(),
        }))
    }
    with_words::<1>(board)
        .or_else(|| with_words::<4>(board))
        .filter(|_| (1..=MOST_CELLS).contains(&board.cells))
}

/// The first pieces of some tilings, and where they lead.
type Branch<const N: usize> = (Vec<Placement>, Position<N>);

struct Search<'a, const N: usize> {
    bitboard: Bitboard<'a, N>,
    last_cells: usize,
    /// Once counted, the branches with their counts.
    branches: Vec<(Branch<N>, u128)>,
}

impl<const N: usize> Search<'_, N> {
    fn children(&self, (placed, at): &Branch<N>) -> Vec<Branch<N>> {
        let mut children = Vec::new();
        self.bitboard.each_move(at, |placement, next, is_open| {
            children.extend(is_open.then(|| ([placed, &[placement][..]].concat(), next)))
        });
        children
    }

    /// The tilings that a position stands for, up to `u128::MAX`. Once the work is stopped, the result means nothing.
    fn ways(&self, mut at: Position<N>, memo: &mut Memo<N>) -> u128 {
        if at.free_cells == 0 {
            return at.weight.into();
        } else if usize::from(at.free_cells) <= self.last_cells {
            return self.last_ways(&[at], &mut memo.batches, memo.control).into();
        }
        let weight = std::mem::replace(&mut at.weight, 1);
        let ways = memo.get(&at).unwrap_or_else(|| {
            let mut all = 0u128;
            self.bitboard.each_move(&at, |_, next, is_open| {
                all = all.saturating_add(if is_open { self.ways(next, memo) } else { 0 })
            });
            memo.set(&at, all);
            all
        });
        ways.saturating_mul(weight.into())
    }

    /// Breadth first within a batch, so that positions are kept or dropped without a branch.
    fn last_ways(
        &self,
        positions: &[Position<N>],
        batches: &mut [Vec<Position<N>>],
        control: &Control,
    ) -> u64 {
        let Some((batch, deeper)) = batches.split_first_mut().filter(|_| control.check().is_ok())
        else {
            return 0;
        };
        batch.resize(BATCH + 64 * N, positions[0]);
        let (mut len, mut ways) = (0, 0);
        for (index, at) in positions.iter().enumerate() {
            self.bitboard.each_move(at, |_, next, is_open| {
                batch[len] = next;
                len += usize::from(is_open & (next.free_cells > 0));
                ways += u64::from(is_open & (next.free_cells == 0)) * u64::from(next.weight);
            });
            if len >= BATCH || len > 0 && index + 1 == positions.len() {
                ways += self.last_ways(&batch[..std::mem::take(&mut len)], deeper, control);
            }
        }
        ways
    }

    /// False once the listing has ended.
    fn walk(
        &self,
        at: Position<N>,
        placed: &mut Vec<Placement>,
        memo: &mut Memo<N>,
        visit: &mut dyn FnMut(&[Placement]) -> bool,
    ) -> bool {
        if at.free_cells == 0 {
            return visit(placed);
        } else if memo.control.check().is_err() {
            return false;
        } else if usize::from(at.free_cells) > self.last_cells && memo.get(&at).is_some() {
            return true;
        }
        let (mut goes_on, mut is_dead) = (true, true);
        let mut noted = |tiling: &[Placement]| {
            is_dead = false;
            visit(tiling)
        };
        self.bitboard.each_move(&at, |placement, next, is_open| {
            if is_open && goes_on {
                placed.push(placement);
                goes_on = self.walk(next, placed, memo, &mut noted);
                placed.pop();
            }
        });
        if is_dead && usize::from(at.free_cells) > self.last_cells {
            memo.set(&at, 0);
        }
        goes_on
    }
}

impl<const N: usize> Backtracker for Search<'_, N> {
    fn positions(&self) -> f64 {
        let (mut random, mut sum, mut children) = (Random::seed_from_u64(0), 0.0, Vec::new());
        for _ in 0..PROBES {
            let (mut at, mut alike) = (self.bitboard.start(), 1.0);
            while at.free_cells > 0 {
                children.clear();
                self.bitboard
                    .each_move(&at, |_, next, is_open| children.extend(is_open.then_some(next)));
                let Some(index) = (random.next_u32() as usize).checked_rem(children.len()) else {
                    break;
                };
                (at, alike) = (children[index], alike * children.len() as f64);
                sum += alike;
            }
        }
        sum / f64::from(PROBES)
    }

    fn count(&mut self, by_symmetry: bool, work: &Work) -> Limited<u128> {
        if by_symmetry {
            self.bitboard.use_symmetry();
        }
        let mut branches = vec![(Vec::new(), self.bitboard.start())];
        while (1..BRANCHES).contains(&branches.len())
            && branches.iter().all(|branch| branch.1.free_cells > 0)
        {
            branches = branches.iter().flat_map(|branch| self.children(branch)).collect();
        }
        let (control, taken, bytes) =
            (work.control, AtomicUsize::new(0), work.max_bytes / work.control.threads());
        control.report(0, branches.len() as u64);
        let take_turns = |(): &()| {
            let (mut memo, mut counts) = (Memo::new(bytes, control), Vec::new());
            while let Some(branch) = branches.get(taken.fetch_add(1, Relaxed)) {
                let ways = self.ways(branch.1, &mut memo);
                if control.check().is_err() {
                    break;
                }
                counts.push((branch.clone(), ways));
                control.advance(1);
            }
            Limited::Ok(counts)
        };
        self.branches = control.map(true, &vec![(); control.threads()], take_turns)?.concat();
        self.branches.sort_by(|a, b| a.0.0.cmp(&b.0.0));
        let total = self.branches.iter().fold(0, |all: u128, branch| all.saturating_add(branch.1));
        work.known.set(Known::AtLeast(total));
        control.check()?;
        if total < u128::MAX { Ok(total) } else { Err(Cause::TooWide) }
    }

    fn unrank(&self, ranks: Vec<u128>, work: &Work) -> Stoppable<Vec<Vec<Placement>>> {
        let mut memo = Memo::new(work.max_bytes, work.control);
        let tiling = |mut rank: u128| {
            let mut has_it = |ways: u128| rank.checked_sub(ways).map(|rest| rank = rest).is_none();
            let mut branch =
                self.branches.iter().find(|branch| has_it(branch.1)).map(|branch| branch.0.clone());
            while let Some(at) = branch.take_if(|branch| branch.1.free_cells > 0) {
                branch = self
                    .children(&at)
                    .into_iter()
                    .find(|child| has_it(self.ways(child.1, &mut memo)));
            }
            work.control.check().map(|()| branch.expect("the rank is below the count").0)
        };
        ranks.into_iter().map(tiling).collect()
    }

    fn list(&self, work: &Work, visit: &mut dyn FnMut(&[Placement]) -> bool) -> Stoppable<()> {
        self.walk(
            self.bitboard.start(),
            &mut Vec::new(),
            &mut Memo::new(work.max_bytes, work.control),
            visit,
        );
        work.control.check()
    }
}

/// One thread's counts of recent positions. A new one replaces whatever has its slot.
struct Memo<'a, const N: usize> {
    slots: Vec<([u64; 3], u128)>,
    stored: usize,
    most_slots: usize,
    batches: Vec<Vec<Position<N>>>,
    control: &'a Control,
}

impl<'a, const N: usize> Memo<'a, N> {
    fn new(bytes: usize, control: &'a Control) -> Self {
        let most_slots = bytes.min(64 << 20) / size_of::<([u64; 3], u128)>();
        Self {
            slots: vec![([0; 3], 0); 1 << 12],
            stored: 0,
            most_slots,
            batches: vec![Vec::new(); LAST_PIECES],
            control,
        }
    }

    fn slot(&self, at: &Position<N>) -> usize {
        FixedState::default().hash_one(at.key()) as usize & (self.slots.len() - 1)
    }

    /// Once the work is stopped every count is 0, which ends the search.
    fn get(&self, at: &Position<N>) -> Option<u128> {
        let (key, count) = self.slots[self.slot(at)];
        if self.control.check().is_err() { Some(0) } else { (key == at.key()).then_some(count) }
    }

    fn set(&mut self, at: &Position<N>, count: u128) {
        self.stored += 1;
        if self.stored > self.slots.len() && 4 * self.slots.len() <= self.most_slots {
            self.slots = vec![([0; 3], 0); 4 * self.slots.len()];
        }
        let slot = self.slot(at);
        self.slots[slot] = (at.key(), count);
    }
}
