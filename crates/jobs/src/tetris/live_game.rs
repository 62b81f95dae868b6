//! A live game of Tetris, as any front end shows it: the player's actions, and the game's words.

use std::time::Duration;

use gridproof_core::tetris::session::{Opponent, Session, Value};
use gridproof_core::tetris::{Goal, Limit};
use gridproof_formats::wording::counted;

use crate::error::Error;

/// The strategy shows each move for this long at first.
const SLOWEST_PACE: Duration = Duration::from_millis(400);
/// Against random pieces it speeds up with the rows cleared, up to this many times.
const MOST_SPEED: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    TurnClockwise,
    TurnCounterClockwise,
    /// One row down. The piece stays in hand.
    SoftDrop,
    HardDrop,
    Hold,
    Undo,
    /// Back to the first piece.
    Restart,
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
    pub(super) fn new(session: Session) -> Self {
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

    pub fn act(&mut self, action: Action) -> Result<(), Error> {
        self.is_watching = action == Action::Watch && !self.is_watching;
        self.message.clear();
        match action {
            Action::Left => self.session.step(-1, 0),
            Action::Right => self.session.step(1, 0),
            Action::TurnClockwise => self.session.turn(true),
            Action::TurnCounterClockwise => self.session.turn(false),
            Action::SoftDrop => self.session.step(0, 1),
            Action::HardDrop => self.play(Session::drop_piece, "It doesn't fit there.")?,
            Action::Hold if self.session.rules().has_hold() => {
                self.play(Session::hold, "This piece must be placed.")?;
            }
            Action::Hold => self.message = "This game has no hold.".to_owned(),
            Action::Undo => self.session.undo(1),
            Action::Restart => self.session.undo(usize::MAX),
            Action::Hint if self.session.is_over() => {}
            Action::Hint => {
                self.session.aim_at_best()?;
                self.message = "Hint: drop it here.".to_owned();
            }
            Action::Watch => self.aim_if_watching()?,
        }
        Ok(())
    }

    /// While the strategy plays, a front end shows each move for this long, and then calls [`tick`](Self::tick).
    pub fn pace(&self) -> Duration {
        match self.session.opponent() {
            Opponent::Adversary => SLOWEST_PACE,
            Opponent::Random { .. } => {
                SLOWEST_PACE / MOST_SPEED.min(1 + self.session.rows_cleared() / 4)
            }
        }
    }

    /// Makes the strategy's next move, if it is playing.
    pub fn tick(&mut self) -> Result<(), Error> {
        if self.is_watching {
            self.play(Session::drop_piece, "")?;
        }
        Ok(self.aim_if_watching()?)
    }

    /// What is known of the game from here.
    pub fn outlook(&self) -> String {
        let session = &self.session;
        let pieces = |count: u16| counted(count.into(), "more piece", "more pieces");
        let is_random = session.opponent() != Opponent::Adversary;
        let outlook = match (session.value(), session.rules().goal()) {
            _ if session.is_won() => "You cleared a row, and win.".to_owned(),
            _ if session.is_over() => {
                format!("Game over: piece {} fits nowhere.", session.pieces_played() + 1)
            }
            (Value::Won, Goal::Line) => "With best play you clear a row.".to_owned(),
            (Value::Won, _) => "With best play you last for ever.".to_owned(),
            (Value::Lost(_), _) if is_random => {
                "The worst pieces would beat you; these are random.".to_owned()
            }
            (Value::Unknown { .. }, _) if is_random => "The pieces are random.".to_owned(),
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
        };
        match session.blunder() {
            Some(piece) => format!("{outlook} The game was safe until piece {piece}."),
            None => outlook,
        }
    }

    fn aim_if_watching(&mut self) -> Result<(), Limit> {
        self.is_watching &= !self.session.is_over();
        if self.is_watching { self.session.aim_at_best() } else { Ok(()) }
    }

    /// Makes a move, and says what it cost.
    fn play(
        &mut self,
        make: fn(&mut Session) -> Result<bool, Limit>,
        refusal: &str,
    ) -> Result<(), Limit> {
        if self.session.is_over() {
            return Ok(());
        }
        // Pieces are numbered from the start of the game.
        let standing = |session: &Session| match session.value() {
            Value::Lost(Some(fatal)) => Some(session.pieces_played() + usize::from(fatal)),
            _ => None,
        };
        let (was_won, fatal) = (self.session.value() == Value::Won, standing(&self.session));
        let is_made = make(&mut self.session)?;
        self.message = match (fatal, standing(&self.session)) {
            _ if !is_made => refusal.to_owned(),
            _ if was_won && matches!(self.session.value(), Value::Lost(_)) => {
                "That move threw the game away. Undo takes it back.".to_owned()
            }
            (Some(before), Some(after)) if after < before => {
                format!(
                    "That move cost you {}.",
                    counted((before - after) as u64, "piece", "pieces")
                )
            }
            _ => String::new(),
        };
        Ok(())
    }
}
