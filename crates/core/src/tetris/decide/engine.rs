//! Best play for both sides, behind one trait that hides the size of the bitboards.

use std::ops::ControlFlow;

use super::proof::{self, fatal_piece};
use crate::ones::ones;
use crate::tetris::bitboard::{Answer, Bits, Choice, FOR_EVER, State, Widest, bits_needed};
use crate::tetris::evaluation::{evaluate, threat};
use crate::tetris::rules::Rules;
use crate::tetris::search::{Clock, Limit, Solver, Value};

/// A piece to be played.
#[derive(Clone, Debug)]
pub(crate) struct Dealt {
    /// With the hand that follows the deal, and no swap.
    pub(crate) state: State,
    pub(crate) piece: usize,
    pub(crate) may_swap: bool,
    /// Those that don't lose at once.
    pub(crate) choices: Vec<Choice<State>>,
}

impl Dealt {
    pub(crate) fn with_no_choice(state: State, piece: usize) -> Self {
        Self { state, piece, may_swap: false, choices: Vec::new() }
    }
}

pub(crate) trait Engine: Send + Sync {
    fn value(&mut self, state: &State, clock: &Clock) -> Value;

    /// For the goal line: searches for a moment, and returns the value if that settles it.
    fn turn(&mut self, state: &State, players_share: f64, clock: &Clock) -> Option<Value>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// The worst piece to deal: perfectly if the value is known, and otherwise by looking a little ahead.
    fn worst_piece(&mut self, state: &State, value: Value, clock: &Clock) -> Result<usize, Limit>;

    /// The pieces that may be dealt.
    fn pieces(&self, state: &State) -> Vec<usize>;

    /// Deals a piece. While the preview is filling, that leads only to another deal.
    fn deal(&self, state: &State, piece: usize) -> ControlFlow<Dealt, State>;

    /// The index of the best choice, given the value before the deal; `None` if there are none.
    fn choose(&mut self, of: &Dealt, value: Value, clock: &Clock) -> Result<Option<usize>, Limit>;

    /// The proof of the start's value. If the player wins, the `claimed` well may be taller.
    fn proof(&mut self, claimed: &Rules, value: Value, clock: &Clock) -> Result<String, Limit>;
}

/// The engine with the narrowest keys that hold the game's positions.
pub(crate) fn engine(rules: &Rules, memory: usize) -> Box<dyn Engine> {
    match bits_needed(rules) {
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
        self.solve(self.game.position(state), clock)
    }

    fn turn(&mut self, state: &State, players_share: f64, clock: &Clock) -> Option<Value> {
        self.turn_for_a_line(self.game.position(state), players_share, clock)
    }

    fn bytes(&self) -> usize {
        self.memory - self.spare_memory()
    }

    fn worst_piece(&mut self, state: &State, value: Value, clock: &Clock) -> Result<usize, Limit> {
        let position = self.game.position(state);
        let mut fatal = None;
        if let Value::Lost(depth) = value {
            let depth = depth.unwrap_or(FOR_EVER);
            if let Some(counting) = self.counting(position).filter(|by| by.most_pieces < depth) {
                return Ok(counting.piece);
            }
            fatal = self.search_each(&[(position, depth)], depth, clock, &fatal_piece)?[0];
        }
        Ok(fatal.unwrap_or_else(|| threat(&self.game, &self.ordering, position, 2).1))
    }

    fn pieces(&self, state: &State) -> Vec<usize> {
        ones(self.game.dealer.choices(state.hand)).collect()
    }

    fn deal(&self, state: &State, piece: usize) -> ControlFlow<Dealt, State> {
        let (hand, played) = self.game.dealer.deal(state.hand, piece);
        let next = State { rows: state.rows.clone(), hand };
        let Some(played) = played else { return ControlFlow::Continue(next) };
        let answers = self.game.answers(self.game.position(state), piece);
        let choices = answers.iter().map(|at| at.leading_to(self.game.state(at.next))).collect();
        let may_swap = self.game.rules.hold && !state.hand.is_locked();
        ControlFlow::Break(Dealt { state: next, piece: played, may_swap, choices })
    }

    fn choose(&mut self, of: &Dealt, value: Value, clock: &Clock) -> Result<Option<usize>, Limit> {
        let answer = |choice: &Choice<State>| choice.leading_to(self.game.position(&choice.next));
        let mut answers: Vec<_> = of.choices.iter().map(answer).enumerate().collect();
        answers.sort_by_cached_key(|(_, answer)| evaluate(&self.game, answer));
        let lasts = match value {
            Value::Won => FOR_EVER,
            Value::Lost(fatal) => fatal.unwrap_or(0).saturating_sub(1),
            Value::Unknown { survives, .. } => survives,
        };
        let is_line = self.game.rules.goal.ends_at_a_clear();
        let is_sure = |answer: &Answer<B>| {
            is_line && answer.clears() || self.is_safe(answer.next, answer.leaves(lasts))
        };
        if let Some(&(index, _)) = answers.iter().find(|(_, answer)| is_sure(answer)) {
            return Ok(Some(index));
        }
        for &(index, answer) in &answers {
            if !self.dies(answer.next, answer.leaves(lasts), clock)? {
                return Ok(Some(index));
            }
        }
        Ok(answers.first().map(|&(index, _)| index))
    }

    fn proof(&mut self, claimed: &Rules, value: Value, clock: &Clock) -> Result<String, Limit> {
        proof::write(self, claimed, value, clock)
    }
}
