//! A game in progress against the engine: the piece in hand, hints and undo.

#![allow(missing_docs, reason = "`gridproof` doesn't export it")]

use std::ops::ControlFlow;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::falling::{Falling, headroom};
use crate::control::Control;
use crate::tetris::bitboard::{Choice, State};
use crate::tetris::decide::{Dealt, Engine, engine};
use crate::tetris::rules::{Piece, Rules};
pub use crate::tetris::search::Value;
use crate::tetris::search::{Clock, Limit};

/// Who deals the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// The worst piece that the engine can find.
    Adversary,
    /// Each piece that may be dealt is as likely. The pieces depend on the seed alone, not on the moves.
    Random { seed: u64 },
}

/// What a square of the well, or of the space above it, shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Stack,
    /// Where the piece in hand would come to rest.
    Landing,
    InHand {
        fits: bool,
    },
    Empty,
    Above,
}

/// A position, and the piece that was dealt in it. A stored piece ends a round too.
struct Round {
    state: State,
    piece: usize,
    value: Value,
    score: Score,
}

/// What has happened so far.
#[derive(Clone, Copy, Default)]
struct Score {
    deals: u64,
    pieces: usize,
    rows: u32,
    /// The number of the piece that turned a won game into a lost one.
    blunder: Option<usize>,
}

pub struct Session {
    rules: Rules,
    opponent: Opponent,
    engine: Box<dyn Engine>,
    control: Control,
    thinking_time: Duration,
    /// The first is never undone.
    rounds: Vec<Round>,
    /// Of the last round.
    dealt: Dealt,
    falling: Falling,
}

impl Session {
    /// Thinks for up to `thinking_time` about the start, and about each position of a decided game. Random pieces need no
    /// study, so against them it takes a twentieth of that, which still settles a small game.
    ///
    /// If the start is left undecided, each move gets a tenth of the time, so that play stays lively, or against random pieces none.
    pub fn new(
        rules: Rules,
        opponent: Opponent,
        memory: usize,
        thinking_time: Duration,
        control: Control,
    ) -> Result<Self, Limit> {
        let thinking_time = thinking_time / if opponent == Opponent::Adversary { 1 } else { 20 };
        let start = State::start(&rules);
        let mut session = Self {
            engine: engine(&rules, memory),
            dealt: Dealt::with_no_choice(start.clone(), 0),
            falling: Falling::new(&rules, 0),
            rules,
            opponent,
            control,
            thinking_time,
            rounds: Vec::new(),
        };
        session.enter(start, Score::default())?;
        if let Value::Unknown { .. } = session.value() {
            session.thinking_time =
                if opponent == Opponent::Adversary { thinking_time / 10 } else { Duration::ZERO };
        }
        Ok(session)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn opponent(&self) -> Opponent {
        self.opponent
    }

    /// Against the worst pieces, from before the last deal.
    pub fn value(&self) -> Value {
        self.round().value
    }

    /// The one in hand.
    pub fn piece(&self) -> &Piece {
        &self.rules.pieces[self.falling.piece]
    }

    pub fn held(&self) -> Option<&Piece> {
        let held =
            if self.is_swapped() { Some(self.dealt.piece) } else { self.dealt.state.hand.held() };
        held.map(|piece| &self.rules.pieces[piece])
    }

    pub fn preview(&self) -> impl Iterator<Item = &Piece> {
        self.dealt.state.preview(&self.rules).into_iter().map(|piece| &self.rules.pieces[piece])
    }

    pub fn pieces_played(&self) -> usize {
        self.round().score.pieces
    }

    pub fn rows_cleared(&self) -> u32 {
        self.round().score.rows
    }

    /// The number of the piece with which the player threw away a won game.
    pub fn blunder(&self) -> Option<usize> {
        self.round().score.blunder
    }

    /// Whether the goal line is reached.
    pub fn is_won(&self) -> bool {
        self.rules.goal.ends_at_a_clear() && self.rows_cleared() > 0
    }

    pub fn is_over(&self) -> bool {
        self.dealt.choices.is_empty()
    }

    /// The well, and room above it for any piece; the top row first.
    pub fn squares(&self) -> Vec<Vec<Square>> {
        let (rules, rows) = (&self.rules, &self.dealt.state.rows);
        let square = |x: u32, y: u32| match rows.get(y as usize) {
            Some(row) if row >> x & 1 == 1 => Square::Stack,
            Some(_) => Square::Empty,
            None => Square::Above,
        };
        let row = |y| (0..rules.width).map(|x| square(x, y)).collect();
        let mut squares: Vec<Vec<_>> = (0..rules.height + headroom(rules)).map(row).collect();
        let (fits, dropped) = (self.aimed_choice().is_some(), self.falling.dropped((rules, rows)));
        let landing = dropped.cells().filter(|_| fits).map(|cell| (cell, Square::Landing));
        let in_hand = self.falling.cells().map(|cell| (cell, Square::InHand { fits }));
        let in_hand = in_hand.filter(|_| !self.is_won());
        for ((x, y), shown) in landing.chain(in_hand).filter(|((x, _), _)| *x < rules.width) {
            squares[y as usize][x as usize] = shown;
        }
        squares.reverse();
        squares
    }

    /// Moves the piece in hand by a step, if it can go there.
    pub fn step(&mut self, right: i32, down: i32) {
        self.falling.step((&self.rules, &self.dealt.state.rows), right, down);
    }

    pub fn turn(&mut self, is_clockwise: bool) {
        self.falling.turn((&self.rules, &self.dealt.state.rows), is_clockwise);
    }

    /// Swaps the piece in hand for the held one, or back, or stores it. Returns whether the rules allow that.
    pub fn hold(&mut self) -> Result<bool, Limit> {
        if !self.dealt.may_swap {
            return Ok(false);
        }
        if let Some(held) = self.dealt.state.hand.held() {
            self.falling =
                Falling::new(&self.rules, if self.is_swapped() { self.dealt.piece } else { held });
        } else if let Some(stored) = self.dealt.choices.iter().find(|choice| choice.swaps) {
            self.enter(stored.next.clone(), self.round().score)?;
        }
        Ok(true)
    }

    /// Steers to the best move known, using the hold if that is best.
    pub fn aim_at_best(&mut self) -> Result<(), Limit> {
        let (clock, value) = (Clock::start(None, &self.control), self.value());
        let Some(index) = self.engine.choose(&self.dealt, value, &clock)? else { return Ok(()) };
        match self.dealt.choices[index].landing {
            Some(landing) => {
                self.falling = Falling::aimed((&self.rules, &self.dealt.state.rows), landing)
            }
            None => return self.hold().and_then(|_| self.aim_at_best()),
        }
        Ok(())
    }

    /// Drops the piece in hand, and returns whether it fitted. If not, nothing changes.
    pub fn drop_piece(&mut self) -> Result<bool, Limit> {
        let Some(Choice { next, .. }) = self.aimed_choice().cloned() else { return Ok(false) };
        let cells = |rows: &[u16]| rows.iter().map(|row| row.count_ones()).sum::<u32>();
        let vanished =
            cells(&self.dealt.state.rows) + cells(&self.piece().shape.rows) - cells(&next.rows);
        let Round { mut score, piece, .. } = *self.round();
        score.pieces += 1;
        score.rows += vanished / self.rules.width;
        if vanished > 0 && self.rules.goal.ends_at_a_clear() {
            self.dealt = Dealt::with_no_choice(next.clone(), self.falling.piece);
            self.rounds.push(Round { state: next, piece, value: Value::Won, score });
        } else {
            self.enter(next, score)?;
        }
        Ok(true)
    }

    /// Takes back up to so many moves.
    pub fn undo(&mut self, moves: usize) {
        self.rounds.truncate(self.rounds.len().saturating_sub(moves).max(1));
        let Round { state, piece, .. } = self.round();
        if let ControlFlow::Break(dealt) = self.engine.deal(state, *piece) {
            self.take(dealt);
        }
    }

    fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    fn is_swapped(&self) -> bool {
        self.falling.piece != self.dealt.piece
    }

    fn aimed_choice(&self) -> Option<&Choice<State>> {
        let dropped = self.falling.dropped((&self.rules, &self.dealt.state.rows));
        let is_aimed = |choice: &&Choice<State>| {
            choice.landing.is_some_and(|landing| dropped.is_at(&self.rules, landing))
        };
        self.dealt.choices.iter().find(is_aimed)
    }

    fn take(&mut self, dealt: Dealt) {
        self.falling = Falling::new(&self.rules, dealt.piece);
        self.dealt = dealt;
    }

    fn enter(&mut self, mut state: State, mut score: Score) -> Result<(), Limit> {
        let value =
            self.engine.value(&state, &Clock::start(Some(self.thinking_time), &self.control));
        score.blunder = match (self.rounds.last(), value) {
            (Some(last), Value::Lost(_)) if last.value == Value::Won => Some(last.score.pieces + 1),
            (_, Value::Won) => None,
            _ => score.blunder,
        };
        loop {
            let piece = self.next_piece(&state, value, score.deals)?;
            score.deals += 1;
            match self.engine.deal(&state, piece) {
                ControlFlow::Continue(next) => state = next,
                ControlFlow::Break(dealt) => {
                    self.rounds.push(Round { state, piece, value, score });
                    self.take(dealt);
                    return Ok(());
                }
            }
        }
    }

    fn next_piece(&mut self, state: &State, value: Value, deals: u64) -> Result<usize, Limit> {
        let pieces = self.engine.pieces(state);
        let (seed, weights) = match (self.opponent, value) {
            (Opponent::Random { seed }, _) => (seed, vec![1; pieces.len()]),
            // No piece is the worst, so it varies them, and prefers those that are easy to get wrong.
            (Opponent::Adversary, Value::Won) if deals > 0 => {
                let clock = Clock::start(Some(self.thinking_time / 10), &self.control);
                (
                    0,
                    pieces
                        .iter()
                        .map(|&piece| 1 + self.danger(state, piece, &clock).pow(2))
                        .collect(),
                )
            }
            // This mostly looks up what the search has just found.
            _ => return self.engine.worst_piece(state, value, &Clock::start(None, &self.control)),
        };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(deals);
        let mut left = random.next_u64() % weights.iter().sum::<u64>();
        let is_drawn = |&weight: &u64| left.checked_sub(weight).map(|less| left = less).is_none();
        Ok(pieces[weights.iter().position(is_drawn).unwrap_or(0)])
    }

    /// The tenths of the answers to a deal that are found to lose.
    fn danger(&mut self, state: &State, piece: usize, clock: &Clock) -> u64 {
        let ControlFlow::Break(Dealt { choices, .. }) = self.engine.deal(state, piece) else {
            return 0;
        };
        let loses = |choice: &&Choice<State>| {
            !(choice.clears() && self.rules.goal.ends_at_a_clear())
                && clock.check().is_ok()
                && matches!(self.engine.value(&choice.next, clock), Value::Lost(_))
        };
        (10 * choices.iter().filter(loses).count() / choices.len().max(1)) as u64
    }
}
