//! The player's searches side by side: the whole game, and easier ones whose strategies carry over to it.
//!
//! In a wide well the search of the real game finds ever more good wells, and never comes back to one. Two restrictions make it small:
//!
//! - **A lower well.** The space above a well is empty, so a strategy for a low well works in a high one.
//! - **Lanes.** The player leaves no piece across their borders, so few stacks arise. If pieces fall straight, the order of like lanes doesn't matter.
//!
//! The searches take turns by counted steps, so the same one closes first on any number of threads.

use std::sync::Arc;

use super::closed_set::{ClosedSet, PlayerSearch, Status};
use super::lanes;
use crate::control::Control;
use crate::tetris::bitboard::{Bits, FOR_EVER, Game, Lane, Position, State, Widest, bits_needed};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::rules::{Moves, Rules, stack_height};

/// The moves that a restricted search picks in a round. The free one takes about half as long as all of them together.
const STEPS: usize = 256;
/// Most small games are settled in so many rounds, before any restricted search is set up.
const FREE_ROUNDS: u64 = 16;
/// A well is lowered to make its bitboards smaller only if so many rows remain.
const FEWEST_ROWS: u32 = 8;
/// Wells with so many free rows are tried too.
const LOW_ROWS: [u32; 3] = [4, 6, 8];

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
            free: ClosedSet::new(game.clone(), root, horizon, MoveOrdering::CLOSING),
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
        let (is_worth_threads, free_steps) =
            (!restricted.is_empty(), steps * shares.div_ceil(if B::IS_WIDE { 12 } else { 2 }));
        let (first, second) = restricted.split_at_mut(shares / 3);
        let grow = |part: &mut [Box<dyn PlayerSearch>]| {
            part.iter_mut().for_each(|it| it.grow(steps, each))
        };
        let mut with_the_free = || {
            free.grow(free_steps, free_bytes);
            grow(first);
        };
        control.join(is_worth_threads, &mut with_the_free, &mut || grow(second));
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
    let stack = stack_height(&root.rows) as u32;
    let lowered = |height| Rules { height, ..rules.clone() };
    let heights = (stack + FEWEST_ROWS..=rules.height).rev().filter(|_| horizon == FOR_EVER);
    let narrowed =
        &heights.map(lowered).find(|lower| bits_needed(lower) <= 128).unwrap_or(rules.clone());
    let search = |rules: &Rules, lanes: &[Lane]| match bits_needed(rules) {
        ..=64 => boxed::<u64>(rules, lanes, root, horizon),
        65..=128 => boxed::<u128>(rules, lanes, root, horizon),
        _ => boxed::<Widest>(rules, lanes, root, horizon),
    };
    let dropping = Rules { moves: Moves::Drop, ..narrowed.clone() };
    let mut all = Vec::from_iter(lanes::open(rules).iter().map(|lanes| search(&dropping, lanes)));
    if horizon == FOR_EVER {
        let heights = LOW_ROWS.iter().map(|rows| stack + rows).filter(|&it| it < narrowed.height);
        let heights = heights.chain([narrowed.height]);
        all.extend(heights.map(|height| search(&lowered(height), &[Lane::open(rules.width)])));
        all.extend(lanes::with_own_pieces(rules).iter().map(|lanes| search(narrowed, lanes)));
    }
    all
}

fn boxed<B: Bits>(
    rules: &Rules,
    lanes: &[Lane],
    root: &State,
    horizon: u16,
) -> Box<dyn PlayerSearch> {
    let game = Game::<B>::in_lanes(rules, lanes);
    let root = game.position(root);
    let ordering =
        if horizon == FOR_EVER { MoveOrdering::CLOSING_STEEP } else { MoveOrdering::CLOSING };
    Box::new(ClosedSet::new(Arc::new(game), root, horizon, ordering))
}
