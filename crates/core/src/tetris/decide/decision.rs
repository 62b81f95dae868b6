//! Deciding a game, and what comes of it.

use std::fmt;
use std::ops::ControlFlow;

use super::engine::Engine;
use super::lower_wells;
use super::turn::Turn;
use crate::control::Control;
use crate::tetris::bitboard::State;
use crate::tetris::rules::{Goal, Rules};
use crate::tetris::search::{Clock, Limit, Limits, Value};

/// The side that wins under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// The player reaches the goal, whatever is dealt.
    Player,
    /// The adversary can force a loss.
    Adversary,
}

/// The outcome of [`Rules::decide`]. It keeps the search's memory, from which it can draw a proof.
pub struct Decision {
    rules: Rules,
    engine: Box<dyn Engine>,
    /// The engine's. Its well may be lower.
    played: Rules,
    value: Value,
    clock: Clock,
}

impl Rules {
    /// Finds who wins. The cost is exponential in the well's size; wells of about 50 cells take seconds.
    ///
    /// The control's progress counts the pieces that the player is known to survive, or for the goal line
    /// the positions settled, with a total of 0.
    pub fn decide(&self, limits: &Limits, control: &Control) -> Decision {
        let clock = Clock::start(limits.time, control);
        let (value, engine, played) = lower_wells::solve(self, limits.memory, &clock);
        Decision { rules: self.clone(), engine, played, value, clock }
    }
}

impl Decision {
    /// Who wins; `None` if a [`limit`](Self::limit) was reached first.
    pub fn winner(&self) -> Option<Winner> {
        match self.value {
            Value::Won => Some(Winner::Player),
            Value::Lost(_) => Some(Winner::Adversary),
            Value::Unknown { .. } => None,
        }
    }

    /// If the player can't survive: the number of the fatal piece under best play, the first being 1.
    pub fn loses_on(&self) -> Option<u32> {
        if let Value::Lost(fatal) = self.value { fatal.map(u32::from) } else { None }
    }

    /// For the goal survive, unless the player wins: how many pieces it is known to survive.
    pub fn survives_at_least(&self) -> Option<u32> {
        match self.value {
            Value::Unknown { survives, .. } => match self.rules.goal {
                Goal::Survive => Some(survives.into()),
                Goal::Line => None,
            },
            Value::Won | Value::Lost(_) => self.loses_on().map(|fatal| fatal - 1),
        }
    }

    /// The limit that left the game undecided.
    pub fn limit(&self) -> Option<Limit> {
        if let Value::Unknown { limit, .. } = self.value { Some(limit) } else { None }
    }

    /// The winner's strategy, and for a loss on piece k the player's until then, as one line of JSON in the format
    /// `gridproof.tetris/2`. The crate `gridproof-verify` checks it. It costs a few times as much as the decision did.
    /// It is the same for any number of threads, unless the loss follows from counting, or it is a long search for a line.
    ///
    /// # Errors
    /// If a limit is reached, now or before.
    pub fn proof(&mut self) -> Result<String, Limit> {
        self.engine.proof(&self.rules, self.value, &self.clock)
    }

    /// Up to `most_turns` of best play by both sides. It ends early with the game, or at a limit.
    pub fn best_play(&mut self, most_turns: usize) -> Vec<Turn> {
        let (mut state, mut value, mut turns) =
            (State::start(&self.played), self.value, Vec::new());
        while turns.len() < most_turns && self.winner().is_some() {
            // Turns that need no search never look at the clock themselves.
            if turns.len() % 256 == 255 && self.clock.check().is_err() {
                break;
            }
            let Ok(piece) = self.engine.worst_piece(&state, value, &self.clock) else { break };
            let dealt = match self.engine.deal(&state, piece) {
                ControlFlow::Break(dealt) => dealt,
                ControlFlow::Continue(next) => {
                    state = next;
                    continue;
                }
            };
            let Ok(chosen) = self.engine.choose(&dealt, value, &self.clock) else { break };
            let Some(choice) = chosen.map(|index| &dealt.choices[index]) else {
                turns.push(Turn::fatal(&self.rules, &dealt.state, dealt.piece));
                break;
            };
            state = choice.next.clone();
            let Some(landing) = choice.landing else { continue };
            let mut rows = dealt.state.rows;
            rows.resize(self.rules.height as usize, 0);
            turns.push(Turn::placing(&self.rules, &rows, landing, state.hand.held()));
            if landing.clears && self.rules.goal.ends_at_a_clear() {
                break;
            }
            if let Value::Lost(Some(fatal)) = &mut value {
                *fatal -= 1;
            }
        }
        turns
    }
}

impl fmt::Debug for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decision")
            .field("rules", &self.rules)
            .field("value", &self.value)
            .finish_non_exhaustive()
    }
}
