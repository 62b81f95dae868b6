//! The player's searches side by side: the whole game, and easier ones whose portfolio carry over to it.
//!
//! In a wide well the free search drowns in tidy wells that never repeat. Two restrictions make it small:
//!
//! - **A lower well.** The space above a well is empty, so a strategy for a low well works in a high one.
//! - **Lanes.** The player leaves no piece across certain fences. Pieces fall straight, so the order of lanes doesn't matter, and few stacks arise.
//!
//! The searches take turns by counted steps, so the same one closes first on any number of threads.

use super::closed_set::{ClosedSet, Status};
use crate::control::Control;
use crate::tetris::bitboard::{Bits, FOR_EVER, Game, Position, State, Widest, bits_needed};
use crate::tetris::rules::{Moves, Rules};

/// The moves that a restricted search picks in a round. The free one picks as many as all of them together.
const STEPS: usize = 256;
/// Most small games are settled in so many rounds, before any restricted search is set up.
const FREE_ROUNDS: u64 = 16;
/// A well is lowered to make its bitboards smaller only if so many rows remain.
const FEWEST_ROWS: u32 = 8;

trait PlayerSearch: Send + Sync {
    fn grow(&mut self, steps: usize, most_bytes: usize);
    fn status(&self) -> Status;
    fn bytes(&self) -> usize;
    fn visit(&self, visit: &mut dyn FnMut(State, u16));
}

struct Restricted<B> {
    game: Game<B>,
    set: ClosedSet<B>,
}

impl<B: Bits> Restricted<B> {
    fn boxed(rules: &Rules, fences: u32, root: &State, horizon: u16) -> Box<dyn PlayerSearch> {
        let game = Game::<B>::in_lanes(rules, fences);
        Box::new(Self { set: ClosedSet::new(&game, game.position(root), horizon), game })
    }
}

impl<B: Bits> PlayerSearch for Restricted<B> {
    fn grow(&mut self, steps: usize, most_bytes: usize) {
        self.set.grow(&self.game, steps, most_bytes);
    }

    fn status(&self) -> Status {
        self.set.status
    }

    fn bytes(&self) -> usize {
        self.set.bytes()
    }

    fn visit(&self, visit: &mut dyn FnMut(State, u16)) {
        self.set.positions().for_each(|(position, lasts)| visit(self.game.state(position), lasts));
    }
}

pub(crate) struct Portfolio<B> {
    root: Position<B>,
    horizon: u16,
    free: ClosedSet<B>,
    restricted: Vec<Box<dyn PlayerSearch>>,
    rounds: u64,
}

impl<B: Bits> Portfolio<B> {
    /// For placing `horizon` pieces, or [`FOR_EVER`].
    pub(crate) fn new(game: &Game<B>, root: Position<B>, horizon: u16) -> Self {
        Self {
            root,
            horizon,
            free: ClosedSet::new(game, root, horizon),
            restricted: Vec::new(),
            rounds: 0,
        }
    }

    /// [`Status::Lost`] if the free search has run out of moves, though with a horizon that proves nothing.
    pub(crate) fn status(&self) -> Status {
        let any = |status| self.restricted.iter().any(|search| search.status() == status);
        match self.free.status {
            _ if any(Status::Closed) => Status::Closed,
            Status::OutOfMemory if any(Status::Growing) || self.rounds <= FREE_ROUNDS => {
                Status::Growing
            }
            status => status,
        }
    }

    /// One round.
    pub(crate) fn grow(&mut self, game: &Game<B>, most_bytes: usize, control: &Control) {
        if self.rounds == FREE_ROUNDS {
            self.restricted = restricted(&game.rules, &game.state(self.root), self.horizon);
        }
        self.rounds += 1;
        self.restricted.retain(|search| search.status() == Status::Growing);
        let Self { free, restricted, .. } = self;
        let steps = STEPS * (1 + self.rounds.ilog2() as usize / 2);
        let (shares, used) = (
            restricted.len().max(1),
            restricted.iter().map(|search| search.bytes()).sum::<usize>(),
        );
        // Whichever side has grown too large gives up.
        let free_bytes = most_bytes.saturating_sub(used).max(most_bytes / 2);
        let restricted_bytes = most_bytes.saturating_sub(free.bytes()).max(most_bytes / 2);
        control.join(
            !restricted.is_empty(),
            &mut || free.grow(game, steps * shares, free_bytes),
            &mut || {
                restricted
                    .iter_mut()
                    .for_each(|search| search.grow(steps, restricted_bytes / shares))
            },
        );
    }

    /// The positions of the first closed set, each with the pieces that the player can place from there.
    pub(crate) fn visit(&self, game: &Game<B>, mut visit: impl FnMut(Position<B>, u16)) {
        match self.restricted.iter().find(|search| search.status() == Status::Closed) {
            Some(search) => search.visit(&mut |state, lasts| visit(game.position(&state), lasts)),
            None => self.free.positions().for_each(|(position, lasts)| visit(position, lasts)),
        }
    }
}

fn restricted(rules: &Rules, root: &State, horizon: u16) -> Vec<Box<dyn PlayerSearch>> {
    let stack = root.rows.iter().rposition(|&row| row != 0).map_or(0, |top| top as u32 + 1);
    let heights = (stack + FEWEST_ROWS..rules.height).rev().filter(|_| horizon == FOR_EVER);
    let lower = heights
        .map(|height| Rules { height, ..rules.clone() })
        .find(|lower| bits_needed(lower) <= 128);
    let lower = lower.filter(|_| bits_needed(rules) > 128);
    let fences = fences(rules.width).into_iter().chain(lower.is_some().then_some(0));
    let rules = lower.as_ref().unwrap_or(rules);
    let search = |fences| {
        let moves = if fences == 0 { rules.moves } else { Moves::Drop };
        let rules = &Rules { moves, ..rules.clone() };
        match bits_needed(rules) {
            ..=64 => Restricted::<u64>::boxed(rules, fences, root, horizon),
            65..=128 => Restricted::<u128>::boxed(rules, fences, root, horizon),
            _ => Restricted::<Widest>::boxed(rules, fences, root, horizon),
        }
    };
    fences.map(search).collect()
}

/// Lanes of one width, after a first that takes what is left over or more.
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
