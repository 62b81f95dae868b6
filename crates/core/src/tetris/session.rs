//! A game in progress against the engine: the piece in hand, hints and undo. Internal to gridproof.

use std::time::Duration;

use super::engine::{Dealt, Engine, Landing, State, engine};
use super::limits::{Clock, Limit};
use super::piece::Piece;
use super::rules::{Goal, Move, Rules};
pub use super::solver::Value;
use crate::control::Control;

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

/// A position, with the piece that the engine has dealt in it.
struct Round {
    dealt: Dealt,
    value: Value,
    rows_cleared: u32,
    /// The player has reached the goal line, and the piece is not to be played.
    is_won: bool,
}

pub struct Session {
    rules: Rules,
    engine: Box<dyn Engine>,
    control: Control,
    thinking_time: Duration,
    /// The first is never undone.
    rounds: Vec<Round>,
    aim: Move,
}

impl Session {
    /// Thinks for up to `thinking_time` about the start, and about each position of a decided game. A game
    /// that it could not decide gets a tenth of that for each move, so that play stays lively.
    pub fn new(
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
            aim: Move { position: 0, rotation: 0 },
        };
        session.enter(&State::start(&session.rules), 0)?;
        if let Value::Unknown { .. } = session.value() {
            session.thinking_time /= 10;
        }
        Ok(session)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn value(&self) -> Value {
        self.round().value
    }

    pub fn piece(&self) -> &Piece {
        &self.rules.pieces[self.round().dealt.piece]
    }

    pub fn preview(&self) -> impl Iterator<Item = &Piece> {
        let shown = self.round().dealt.state.preview(&self.rules);
        shown.into_iter().map(|piece| &self.rules.pieces[piece])
    }

    pub fn pieces_played(&self) -> usize {
        self.rounds.len() - 1
    }

    pub fn rows_cleared(&self) -> u32 {
        self.round().rows_cleared
    }

    pub fn is_won(&self) -> bool {
        self.round().is_won
    }

    pub fn is_over(&self) -> bool {
        self.round().dealt.landings.is_empty()
    }

    /// The well, and room above it for any piece; the top row first.
    pub fn squares(&self) -> Vec<Vec<Square>> {
        let (rules, landing) = (&self.rules, self.landing());
        let shape = &self.piece().shape.rotations()[usize::from(self.aim.rotation)];
        let covers = |bottom: u32, x: u32, y: u32| {
            shape
                .cells()
                .any(|cell| (cell.0 + u32::from(self.aim.position), cell.1 + bottom) == (x, y))
        };
        let spans = rules.pieces.iter().map(|piece| piece.shape.width().max(piece.shape.height()));
        let top = rules.height + spans.max().unwrap_or(0);
        let square = |x: u32, y: u32| match self.round().dealt.state.rows.get(y as usize) {
            Some(row) if row >> x & 1 == 1 => Square::Stack,
            _ if landing.is_some_and(|landing| covers(landing.bottom, x, y)) => Square::Landing,
            _ if !self.is_won() && covers(top - shape.height(), x, y) => {
                Square::InHand { fits: landing.is_some() }
            }
            Some(_) => Square::Empty,
            None => Square::Above,
        };
        (0..top).rev().map(|y| (0..rules.width).map(|x| square(x, y)).collect()).collect()
    }

    /// Moves the piece in hand to the right by so many columns, as far as the walls allow.
    pub fn shift(&mut self, columns: i8) {
        self.steer(self.aim.position.saturating_add_signed(columns), self.aim.rotation);
    }

    pub fn turn(&mut self) {
        self.steer(self.aim.position, self.aim.rotation + 1);
    }

    /// Steers the piece in hand to the best move known.
    pub fn aim_at_best(&mut self) -> Result<(), Limit> {
        let (clock, round) =
            (Clock::start(None, &self.control), &self.rounds[self.rounds.len() - 1]);
        if let Some(index) = self.engine.choose(&round.dealt, round.value, &clock)? {
            self.aim = round.dealt.landings[index].chosen;
        }
        Ok(())
    }

    /// Drops the piece in hand, and returns whether it fitted. If not, nothing changes.
    pub fn drop_piece(&mut self) -> Result<bool, Limit> {
        let Some(landing) = self.landing().cloned() else { return Ok(false) };
        let Round { dealt, rows_cleared, .. } = self.round();
        let cells = |rows: &[u16]| rows.iter().map(|row| row.count_ones()).sum::<u32>();
        let vanished =
            cells(&dealt.state.rows) + cells(&self.piece().shape.rows) - cells(&landing.next.rows);
        let rows_cleared = rows_cleared + vanished / self.rules.width;
        if landing.clears && self.rules.goal == Goal::Line {
            let dealt = Dealt { state: landing.next, piece: dealt.piece, landings: Vec::new() };
            self.rounds.push(Round { dealt, value: Value::Won, rows_cleared, is_won: true });
        } else {
            self.enter(&landing.next, rows_cleared)?;
        }
        Ok(true)
    }

    pub fn undo(&mut self) {
        self.rounds.truncate(self.pieces_played().max(1));
        self.centre();
    }

    fn round(&self) -> &Round {
        &self.rounds[self.pieces_played()]
    }

    fn landing(&self) -> Option<&Landing> {
        self.round().dealt.landings.iter().find(|landing| landing.chosen == self.aim)
    }

    fn centre(&mut self) {
        self.steer((self.rules.width.saturating_sub(2) / 2) as u8, 0);
    }

    /// Keeps the piece between the walls, skipping rotations that are wider than the well.
    fn steer(&mut self, position: u8, rotation: u8) {
        let (width, shapes) = (self.rules.width, self.piece().shape.rotations());
        let mut turns = (0..shapes.len()).map(|more| (usize::from(rotation) + more) % shapes.len());
        let rotation = turns.find(|&rotation| shapes[rotation].width() <= width).unwrap_or(0);
        self.aim = Move {
            position: position.min(width.saturating_sub(shapes[rotation].width()) as u8),
            rotation: rotation as u8,
        };
    }

    fn enter(&mut self, state: &State, rows_cleared: u32) -> Result<(), Limit> {
        let value =
            self.engine.value(state, &Clock::start(Some(self.thinking_time), &self.control));
        // This mostly looks up what the search has just found.
        let dealt = self.engine.deal(state, value, &Clock::start(None, &self.control))?;
        self.rounds.push(Round { dealt, value, rows_cleared, is_won: false });
        self.centre();
        Ok(())
    }
}
