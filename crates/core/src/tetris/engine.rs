//! Best play for both sides, behind one trait that hides the size of the bitboards.

use super::bits::{Bits, Widest};
use super::dealer::{Hand, members};
use super::game::{Game, Position, Reply};
use super::limits::{Clock, Limit};
use super::rules::{Goal, Move, Rules};
use super::shape::drawn;
use super::solver::{Solver, Value};
use super::table::FOR_EVER;

/// One piece in a line of play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Its index in [`Rules::pieces`].
    pub piece: usize,
    /// The player's move, or `None` if none fits.
    pub chosen: Option<Move>,
    /// The well before rows vanish, from the top: `#` is the stack, `@` the piece and `.` empty. Rows
    /// above the well have spaces for their empty cells.
    pub picture: Vec<String>,
}

/// A position in plain form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    /// A mask for each row of the well, the lowest first.
    pub(crate) rows: Vec<u16>,
    hand: Hand,
}

impl State {
    pub(super) fn start(rules: &Rules) -> Self {
        Self { rows: rules.start.clone(), hand: Hand::default() }
    }

    pub(crate) fn preview(&self, rules: &Rules) -> Vec<usize> {
        super::dealer::Dealer::new(rules).preview(self.hand)
    }
}

/// A move that doesn't lose at once, and where it leads.
#[derive(Clone, Debug)]
pub(crate) struct Landing {
    pub(crate) chosen: Move,
    /// The row on which the piece comes to rest.
    pub(crate) bottom: u32,
    pub(crate) clears: bool,
    pub(crate) next: State,
}

/// A piece to be played.
#[derive(Clone, Debug)]
pub(crate) struct Dealt {
    /// With the hand that follows the deal.
    pub(crate) state: State,
    pub(crate) piece: usize,
    pub(crate) landings: Vec<Landing>,
}

impl Dealt {
    pub(super) fn turn(&self, rules: &Rules, landing: Option<&Landing>) -> Turn {
        let mut picture = drawn(&self.state.rows, rules.width);
        if let Some(Landing { chosen, bottom, .. }) = landing {
            let shape = &rules.pieces[self.piece].shape.rotations()[usize::from(chosen.rotation)];
            picture.reverse();
            picture.resize(
                rules.height.max(bottom + shape.height()) as usize,
                " ".repeat(rules.width as usize),
            );
            for (x, y) in shape.cells() {
                let x = x as usize + usize::from(chosen.position);
                picture[(bottom + y) as usize].replace_range(x..=x, "@");
            }
            picture.reverse();
        }
        Turn { piece: self.piece, chosen: landing.map(|landing| landing.chosen), picture }
    }
}

pub(super) trait Engine: Send {
    fn value(&mut self, state: &State, clock: &Clock) -> Value;

    /// Deals the worst piece: perfectly if the value is known, and otherwise by looking a little ahead.
    fn deal(&mut self, state: &State, value: Value, clock: &Clock) -> Result<Dealt, Limit>;

    /// The index of the best landing, given the value before the deal; `None` if there are none.
    fn choose(
        &mut self,
        dealt: &Dealt,
        value: Value,
        clock: &Clock,
    ) -> Result<Option<usize>, Limit>;

    /// The proof of the start's value.
    fn proof(&mut self, value: Value, clock: &Clock) -> Result<String, Limit>;
}

/// The engine with the narrowest keys that hold the game's positions.
pub(super) fn engine(rules: &Rules, memory: usize) -> Box<dyn Engine> {
    match Game::<u64>::key_bits(rules) {
        ..=64 => Box::new(Solver::<u64>::new(rules, memory)),
        65..=128 => Box::new(Solver::<u128>::new(rules, memory)),
        bits => {
            assert!(bits as usize <= Widest::BITS, "the rules allow a key of {bits} bits");
            Box::new(Solver::<Widest>::new(rules, memory))
        }
    }
}

impl<B: Bits> Engine for Solver<B> {
    fn value(&mut self, state: &State, clock: &Clock) -> Value {
        self.solve(self.position(state), clock)
    }

    fn deal(&mut self, state: &State, value: Value, clock: &Clock) -> Result<Dealt, Limit> {
        let mut position = self.position(state);
        let piece = loop {
            let fatal = match value {
                Value::Lost(depth) => {
                    let depth = depth.unwrap_or(FOR_EVER);
                    self.search_each(&[position], depth, clock, |_, searcher, &position| {
                        searcher.fatal_piece(position, depth)
                    })?[0]
                }
                _ => None,
            };
            let played;
            (position.hand, played) = self
                .game
                .dealer
                .deal(position.hand, fatal.unwrap_or_else(|| threat(&self.game, position, 2).1));
            if let Some(piece) = played {
                break piece;
            }
        };
        let landing = |reply: &Reply<B>| Landing {
            chosen: self.game.to_move(reply),
            bottom: u32::from(reply.place) / self.game.rules.width,
            clears: reply.clears,
            next: State { rows: self.game.rows(reply.well), hand: position.hand },
        };
        let landings = self.game.replies(position.well, piece).iter().map(landing).collect();
        Ok(Dealt {
            state: State { rows: state.rows.clone(), hand: position.hand },
            piece,
            landings,
        })
    }

    fn choose(
        &mut self,
        dealt: &Dealt,
        value: Value,
        clock: &Clock,
    ) -> Result<Option<usize>, Limit> {
        let mut options: Vec<_> =
            dealt.landings.iter().map(|landing| self.position(&landing.next)).enumerate().collect();
        options.sort_by_key(|(_, next)| self.game.untidiness(next.well));
        let is_line = self.game.rules.goal == Goal::Line;
        if let Some((index, _)) = options
            .iter()
            .find(|(index, next)| is_line && dealt.landings[*index].clears || self.is_safe(*next))
        {
            return Ok(Some(*index));
        }
        let lasts = match value {
            Value::Won => FOR_EVER,
            Value::Lost(fatal) => fatal.unwrap_or(0).saturating_sub(2),
            Value::Unknown { survives, .. } => survives.saturating_sub(1),
        };
        for &(index, next) in &options {
            if !self.dies(next, lasts, clock)? {
                return Ok(Some(index));
            }
        }
        Ok(options.first().map(|option| option.0))
    }

    fn proof(&mut self, value: Value, clock: &Clock) -> Result<String, Limit> {
        super::proof::write(self, value, clock)
    }
}

impl<B: Bits> Solver<B> {
    fn position(&self, state: &State) -> Position<B> {
        Position { well: self.game.well(&state.rows), hand: state.hand }
    }
}

/// The untidiness that the adversary can force within `depth` pieces against the player's three
/// tidiest moves, and the piece to start with. A preview is treated as if the piece were played at once.
fn threat<B: Bits>(game: &Game<B>, position: Position<B>, depth: u32) -> (u32, usize) {
    let outcome = |piece: usize| {
        let hand = game.dealer.deal(position.hand, piece).0;
        let mut replies = game.replies(position.well, piece);
        replies.sort_by_cached_key(|reply| game.untidiness(reply.well));
        let after = |reply: &Reply<B>| match depth {
            1 => game.untidiness(reply.well),
            _ => game
                .untidiness(reply.well)
                .saturating_add(threat(game, Position { well: reply.well, hand }, depth - 1).0),
        };
        (replies.iter().take(3).map(after).min().unwrap_or(u32::MAX), piece)
    };
    members(game.dealer.choices(position.hand)).map(outcome).max().unwrap_or_default()
}
