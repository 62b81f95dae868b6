//! `gridproof tetris play`: the keys, and what they do.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::Paragraph;

use super::rules::RulesArguments;
use super::{MemoryLimit, screen};
use crate::cli::values::parse_seconds;
use crate::cli::{Failure, Outcome, interrupt};
use crate::tetris::session::{Landing, Session, Value};
use crate::tetris::{Limit, Move};
use crate::{Control, counted};

/// In watch mode, each move is shown for this long before it is made.
const WATCH_PACE: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(50);

/// Play in the terminal against an opponent that deals the worst piece
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris play
  gridproof tetris play --well 10x20 --pieces tetromino
  gridproof tetris play --well 5x4 --watch

Keys: left and right move, up turns, down or space drops; u undoes, h hints, w watches, q quits.")]
pub(in crate::cli) struct Play {
    /// Start with the strategy playing
    #[arg(long)]
    watch: bool,

    /// The opponent's time for a position; a tenth of it if the game is too large to decide
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Duration,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    rules: RulesArguments,
}

impl Play {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        let rules = self.rules.load()?;
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(Failure::new(
                "tetris play needs a terminal; tetris decide works without one",
            ));
        }
        // A signal must end the loop rather than the process, so that the terminal is restored.
        interrupt::stop_first(control);
        let played = ratatui::try_init().map_err(Failure::from).and_then(|mut terminal| {
            terminal.draw(|frame| {
                frame.render_widget(Paragraph::new("Studying the game…"), frame.area())
            })?;
            let session =
                Session::new(rules, self.memory.bytes(), self.max_seconds, control.clone())?;
            Table::new(session, self.watch)?.run(&mut terminal, control)
        });
        let _ = ratatui::try_restore();
        played.map(|()| Outcome::Answered)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::GaveUp(limit.to_string())
    }
}

/// The game, and what the person at the keyboard is doing with it.
pub(super) struct Table {
    pub(super) session: Session,
    pub(super) aim: Move,
    pub(super) message: String,
    /// In watch mode, when the next move is due.
    pub(super) next_move: Option<Instant>,
}

impl Table {
    fn new(session: Session, watch: bool) -> Result<Self, Limit> {
        let aim = Move { position: 0, rotation: 0 };
        let mut table =
            Self { session, aim, message: String::new(), next_move: watch.then(Instant::now) };
        table.take_aim()?;
        Ok(table)
    }

    fn run(&mut self, terminal: &mut DefaultTerminal, control: &Control) -> Result<(), Failure> {
        loop {
            control.check()?;
            terminal.draw(|frame| screen::draw(frame, self))?;
            if event::poll(POLL)? {
                match event::read()? {
                    Event::Key(key) if key.is_press() && quits(key) => return Ok(()),
                    Event::Key(key) if key.is_press() => self.press(key.code)?,
                    _ => {}
                }
            } else if self.next_move.is_some_and(|due| Instant::now() >= due) {
                self.drop_piece()?;
            }
        }
    }

    fn press(&mut self, key: KeyCode) -> Result<(), Limit> {
        let was_watching = self.next_move.take().is_some();
        let Move { position, rotation } = self.aim;
        match key {
            KeyCode::Left => self.steer(position.saturating_sub(1), rotation),
            KeyCode::Right => self.steer(position + 1, rotation),
            KeyCode::Up => self.steer(position, rotation + 1),
            KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => self.drop_piece()?,
            KeyCode::Backspace | KeyCode::Char('u' | 'U') => {
                self.session.undo();
                self.message.clear();
                self.take_aim()?;
            }
            KeyCode::Char('h' | 'H' | '?') if !self.session.is_over() => {
                self.aim = self.session.hint()?.map_or(self.aim, |landing| landing.chosen);
                self.message = "Hint: drop it here.".to_owned();
            }
            KeyCode::Char('w' | 'W') if !was_watching => {
                self.next_move = Some(Instant::now());
                self.take_aim()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps the piece between the walls, skipping rotations that are wider than the well.
    fn steer(&mut self, position: u8, rotation: u8) {
        let (rules, piece) = (&self.session.rules, self.session.round().dealt.piece);
        let shapes = rules.pieces[piece].shape.rotations();
        let mut turns = (0..shapes.len()).map(|more| (usize::from(rotation) + more) % shapes.len());
        let rotation = turns.find(|&rotation| shapes[rotation].width() <= rules.width).unwrap_or(0);
        self.aim = Move {
            position: position.min(rules.width.saturating_sub(shapes[rotation].width()) as u8),
            rotation: rotation as u8,
        };
    }

    /// Where a new piece starts: in the middle, or in watch mode where the strategy wants it.
    fn take_aim(&mut self) -> Result<(), Limit> {
        self.steer((self.session.rules.width.saturating_sub(2) / 2) as u8, 0);
        if self.next_move.is_some() {
            let hint = self.session.hint()?;
            self.next_move = hint.is_some().then(|| Instant::now() + WATCH_PACE);
            self.aim = hint.map_or(self.aim, |landing| landing.chosen);
        }
        Ok(())
    }

    pub(super) fn landing(&self) -> Option<&Landing> {
        self.session.round().dealt.landings.iter().find(|landing| landing.chosen == self.aim)
    }

    fn drop_piece(&mut self) -> Result<(), Limit> {
        let Some(landing) = self.landing().cloned() else {
            if !self.session.is_over() {
                self.message = "It doesn't fit there.".to_owned();
            }
            return Ok(());
        };
        self.session.play(&landing)?;
        self.message = match (self.session.previous_value(), self.session.round().value) {
            (Some(Value::Won), Value::Lost(_)) => {
                "That move threw the game away. Press u to take it back.".to_owned()
            }
            (Some(Value::Lost(Some(before))), Value::Lost(Some(after))) if after + 1 < before => {
                format!(
                    "That move cost you {}.",
                    counted((before - after - 1).into(), "piece", "pieces")
                )
            }
            _ => String::new(),
        };
        self.take_aim()
    }
}

fn quits(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Esc | KeyCode::Char('q' | 'Q'))
        || key.modifiers.contains(KeyModifiers::CONTROL)
            && matches!(key.code, KeyCode::Char('c' | 'd'))
}
