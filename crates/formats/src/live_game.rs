//! A live game of Tetris, as any front end shows it: the player's actions, and the game's words.

use std::time::Duration;

use gridproof_core::tetris::session::{Session, Value};
use gridproof_core::tetris::{Goal, Limit};

use crate::wording::counted;

/// While the strategy plays, a front end shows each move for this long, and then calls [`LiveGame::tick`].
pub const WATCH_PACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Turn,
    Drop,
    Undo,
    Hint,
    /// Lets the strategy play, or stops it. So does every other action.
    Watch,
}

pub struct LiveGame {
    session: Session,
    message: String,
    is_watching: bool,
}

impl LiveGame {
    pub fn new(session: Session) -> Self {
        Self { session, message: String::new(), is_watching: false }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// About the last action.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn is_watching(&self) -> bool {
        self.is_watching
    }

    pub fn act(&mut self, action: Action) -> Result<(), Limit> {
        self.is_watching = action == Action::Watch && !self.is_watching;
        match action {
            Action::Left => self.session.shift(-1),
            Action::Right => self.session.shift(1),
            Action::Turn => self.session.turn(),
            Action::Drop => self.drop_piece()?,
            Action::Undo => {
                self.session.undo();
                self.message.clear();
            }
            Action::Hint if self.session.is_over() => {}
            Action::Hint => {
                self.session.aim_at_best()?;
                self.message = "Hint: drop it here.".to_owned();
            }
            Action::Watch => self.aim_if_watching()?,
        }
        Ok(())
    }

    /// Makes the strategy's next move, if it is playing.
    pub fn tick(&mut self) -> Result<(), Limit> {
        if self.is_watching {
            self.drop_piece()?;
        }
        self.aim_if_watching()
    }

    /// What is known of the game from here.
    pub fn outlook(&self) -> String {
        let session = &self.session;
        let pieces = |count: u16| counted(count.into(), "more piece", "more pieces");
        match (session.value(), session.rules().goal()) {
            _ if session.is_won() => "You cleared a row, and win.".to_owned(),
            _ if session.is_over() => {
                format!("Game over: piece {} fits nowhere.", session.pieces_played() + 1)
            }
            (Value::Won, Goal::Line) => "With best play you clear a row.".to_owned(),
            (Value::Won, _) => "With best play you last for ever.".to_owned(),
            (Value::Lost(Some(fatal)), _) => {
                format!("Lost: with best play you place {}.", pieces(fatal - 1))
            }
            (Value::Lost(None), _) => "Lost: the opponent can stop every row.".to_owned(),
            (Value::Unknown { .. }, Goal::Line) => {
                "Undecided: the game is too large to see to its end.".to_owned()
            }
            (Value::Unknown { survives, .. }, _) => {
                format!("Undecided: with best play you place at least {}.", pieces(survives))
            }
        }
    }

    fn aim_if_watching(&mut self) -> Result<(), Limit> {
        self.is_watching &= !self.session.is_over();
        if self.is_watching { self.session.aim_at_best() } else { Ok(()) }
    }

    fn drop_piece(&mut self) -> Result<(), Limit> {
        if self.session.is_over() {
            return Ok(());
        }
        let before = self.session.value();
        let fitted = self.session.drop_piece()?;
        self.message = match (before, self.session.value()) {
            _ if !fitted => "It doesn't fit there.".to_owned(),
            (Value::Won, Value::Lost(_)) => {
                "That move threw the game away. Press u to take it back.".to_owned()
            }
            (Value::Lost(Some(before)), Value::Lost(Some(after))) if after + 1 < before => {
                format!(
                    "That move cost you {}.",
                    counted((before - after - 1).into(), "piece", "pieces")
                )
            }
            _ => String::new(),
        };
        Ok(())
    }
}
