//! A game in progress against the engine, with undo.

use std::time::Duration;

pub(crate) use super::engine::{Dealt, Landing};
use super::engine::{Engine, State, engine};
use super::solver::Clock;
pub(crate) use super::solver::Value;
use super::{Goal, Limit, Rules};
use crate::Control;

/// A position, with the piece that the engine has dealt in it.
pub(crate) struct Round {
    pub(crate) dealt: Dealt,
    pub(crate) value: Value,
    pub(crate) rows_cleared: u32,
    /// The player has reached the goal line, and the piece is not to be played.
    pub(crate) is_won: bool,
}

pub(crate) struct Session {
    pub(crate) rules: Rules,
    engine: Box<dyn Engine>,
    control: Control,
    thinking_time: Duration,
    /// The first is never undone.
    rounds: Vec<Round>,
}

impl Session {
    /// Thinks for up to `thinking_time` about the start, and about each position of a decided game. A game
    /// that it could not decide gets a tenth of that for each move, so that play stays lively.
    pub(crate) fn new(
        rules: Rules,
        memory: usize,
        thinking_time: Duration,
        control: Control,
    ) -> Result<Self, Limit> {
        let mut session = Self {
            engine: engine(&rules, memory),
            rules,
            control,
            thinking_time,
            rounds: Vec::new(),
        };
        session.enter(&State::start(&session.rules), 0)?;
        if let Value::Unknown { .. } = session.round().value {
            session.thinking_time /= 10;
        }
        Ok(session)
    }

    pub(crate) fn round(&self) -> &Round {
        &self.rounds[self.pieces_played()]
    }

    pub(crate) fn previous_value(&self) -> Option<Value> {
        Some(self.rounds[self.pieces_played().checked_sub(1)?].value)
    }

    pub(crate) fn pieces_played(&self) -> usize {
        self.rounds.len() - 1
    }

    pub(crate) fn is_over(&self) -> bool {
        self.round().is_won || self.round().dealt.landings.is_empty()
    }

    pub(crate) fn play(&mut self, landing: &Landing) -> Result<(), Limit> {
        let Round { dealt, rows_cleared, .. } = self.round();
        let cells = |rows: &[u16]| rows.iter().map(|row| row.count_ones()).sum::<u32>();
        let vanished = cells(&dealt.state.rows) + cells(&self.rules.pieces[dealt.piece].shape.rows)
            - cells(&landing.next.rows);
        let rows_cleared = rows_cleared + vanished / self.rules.width;
        if landing.clears && self.rules.goal == Goal::Line {
            let dealt =
                Dealt { state: landing.next.clone(), piece: dealt.piece, landings: Vec::new() };
            self.rounds.push(Round { dealt, value: Value::Won, rows_cleared, is_won: true });
            return Ok(());
        }
        self.enter(&landing.next, rows_cleared)
    }

    pub(crate) fn undo(&mut self) {
        self.rounds.truncate(self.pieces_played().max(1));
    }

    /// The best move known; `None` when the game is over.
    pub(crate) fn hint(&mut self) -> Result<Option<Landing>, Limit> {
        let (clock, round) =
            (Clock::start(None, &self.control), &self.rounds[self.rounds.len() - 1]);
        Ok(self
            .engine
            .choose(&round.dealt, round.value, &clock)?
            .map(|index| round.dealt.landings[index].clone()))
    }

    fn enter(&mut self, state: &State, rows_cleared: u32) -> Result<(), Limit> {
        let value =
            self.engine.value(state, &Clock::start(Some(self.thinking_time), &self.control));
        // This mostly looks up what the search has just found.
        let dealt = self.engine.deal(state, value, &Clock::start(None, &self.control))?;
        self.rounds.push(Round { dealt, value, rows_cleared, is_won: false });
        Ok(())
    }
}
