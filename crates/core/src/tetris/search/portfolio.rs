//! The player's searches side by side: the whole game, and easier ones whose portfolio carry over to it.
//!
//! In a wide well the search of the real game finds ever more good wells, and never comes back to one. Two restrictions make it small:
//!
//! - **A lower well.** The space above a well is empty, so a strategy for a low well works in a high one.
//! - **Lanes.** The player leaves no piece across certain fences. Pieces fall straight, so the order of lanes doesn't matter, and few stacks arise.
//!
//! The searches take turns by counted steps, so the same one closes first on any number of threads.

use std::sync::Arc;

use super::closed_set::{ClosedSet, PlayerSearch, Status};
use crate::control::Control;
use crate::tetris::bitboard::{Bits, FOR_EVER, Game, Position, State, Widest, bits_needed};
use crate::tetris::rules::{Moves, Rules};

/// The moves that a restricted search picks in a round. The free one picks as many as all of them together.
const STEPS: usize = 256;
/// Most small games are settled in so many rounds, before any restricted search is set up.
const FREE_ROUNDS: u64 = 16;
/// A well is lowered to make its bitboards smaller only if so many rows remain.
const FEWEST_ROWS: u32 = 8;

pub(crate) struct Portfolio<B> {
    /// The search of the real game.
    free: ClosedSet<B>,
    restricted: Vec<Box<dyn PlayerSearch>>,
    rounds: u64,
}

impl<B: Bits> Portfolio<B> {
    /// For placing `horizon` pieces, or [`FOR_EVER`].
    pub(crate) fn new(game: &Arc<Game<B>>, root: Position<B>, horizon: u16) -> Self {
        Self {
            free: ClosedSet::new(game.clone(), root, horizon),
            restricted: Vec::new(),
            rounds: 0,
        }
    }

    /// [`Status::Lost`] if the free search has run out of moves, though with a horizon that proves nothing.
    pub(crate) fn status(&self) -> Status {
        let any = |status| self.restricted.iter().any(|search| search.status() == status);
        match self.free.status() {
            _ if any(Status::Closed) => Status::Closed,
            Status::OutOfMemory if any(Status::Growing) || self.rounds <= FREE_ROUNDS => {
                Status::Growing
            }
            status => status,
        }
    }

    /// One round.
    pub(crate) fn grow(&mut self, most_bytes: usize, control: &Control) {
        if self.rounds == FREE_ROUNDS {
            let ClosedSet { game, root, horizon, .. } = &self.free;
            self.restricted = restricted(&game.rules, &game.state(*root), *horizon);
        }
        self.rounds += 1;
        self.restricted.retain(|search| search.status() == Status::Growing);
        let Self { free, restricted, .. } = self;
        let steps = STEPS * (1 + self.rounds.ilog2() as usize / 2);
        let shares = restricted.len().max(1);
        let used: usize = restricted.iter().map(|search| search.bytes()).sum();
        // Whichever side has grown too large gives up.
        let free_bytes = most_bytes.saturating_sub(used).max(most_bytes / 2);
        let each = most_bytes.saturating_sub(free.bytes()).max(most_bytes / 2) / shares;
        control.join(
            !restricted.is_empty(),
            &mut || free.grow(steps * shares, free_bytes),
            &mut || restricted.iter_mut().for_each(|search| search.grow(steps, each)),
        );
    }

    /// The positions of the first closed set, each with the pieces that the player can place from there.
    pub(crate) fn visit(&self, mut visit: impl FnMut(Position<B>, u16)) {
        match self.restricted.iter().find(|search| search.status() == Status::Closed) {
            Some(search) => {
                search.visit(&mut |state, lasts| visit(self.free.game.position(&state), lasts))
            }
            None => self.free.positions().for_each(|(position, lasts)| visit(position, lasts)),
        }
    }
}

fn restricted(rules: &Rules, root: &State, horizon: u16) -> Vec<Box<dyn PlayerSearch>> {
    let stack = root.rows.iter().rposition(|&row| row != 0).map_or(0, |top| top as u32 + 1);
    let heights = (stack + FEWEST_ROWS..rules.height).rev().filter(|_| horizon == FOR_EVER);
    let mut lowered = heights.map(|height| Rules { height, ..rules.clone() });
    let lower =
        lowered.find(|lower| bits_needed(lower) <= 128).filter(|_| bits_needed(rules) > 128);
    let fences = fences(rules.width).into_iter().chain(lower.is_some().then_some(0));
    let rules = lower.as_ref().unwrap_or(rules);
    let search = |fences| {
        let moves = if fences == 0 { rules.moves } else { Moves::Drop };
        let rules = &Rules { moves, ..rules.clone() };
        match bits_needed(rules) {
            ..=64 => boxed::<u64>(rules, fences, root, horizon),
            65..=128 => boxed::<u128>(rules, fences, root, horizon),
            _ => boxed::<Widest>(rules, fences, root, horizon),
        }
    };
    fences.map(search).collect()
}

fn boxed<B: Bits>(rules: &Rules, fences: u32, root: &State, horizon: u16) -> Box<dyn PlayerSearch> {
    let game = Game::<B>::in_lanes(rules, fences);
    let root = game.position(root);
    Box::new(ClosedSet::new(Arc::new(game), root, horizon))
}

/// Each way to fence the well, as a mask. It has lanes of one width, after a first that takes what is left over or more.
fn fences(width: u32) -> Vec<u32> {
    let mut all = Vec::new();
    for lane in 2..=5 {
        for first in (1..=6).filter(|&first| first < width && (width - first).is_multiple_of(lane))
        {
            all.push((first..width).step_by(lane as usize).map(|x| 1 << (x - 1)).sum());
        }
    }
    all.sort_unstable_by_key(|fences: &u32| (std::cmp::Reverse(fences.count_ones()), *fences));
    all.dedup();
    all
}
