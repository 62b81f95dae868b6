//! `gridproof tetris play`: the keys, and what they do.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use gridproof_core::Control;
use gridproof_core::tetris::session::Session;
use gridproof_formats::live_game::{Action, LiveGame, WATCH_PACE};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::Paragraph;

use super::memory_limit::MemoryLimit;
use super::rules::RulesArguments;
use super::screen;
use crate::failure::{Failure, Outcome};
use crate::interrupt;
use crate::values::parse_seconds;

const POLL: Duration = Duration::from_millis(50);

/// Play in the terminal against an opponent that deals the worst piece
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris play
  gridproof tetris play --well 10x20 --pieces tetromino
  gridproof tetris play --well 5x4 --watch

Keys: left and right move, up turns, down or space drops; u undoes, h hints, w watches, q quits.")]
pub(crate) struct Play {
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
            play(LiveGame::new(session), self.watch, &mut terminal, control)
        });
        let _ = ratatui::try_restore();
        played.map(|()| Outcome::Answered)
    }
}

fn play(
    mut game: LiveGame,
    watch: bool,
    terminal: &mut DefaultTerminal,
    control: &Control,
) -> Result<(), Failure> {
    if watch {
        game.act(Action::Watch)?;
    }
    let mut shown_since = Instant::now();
    loop {
        control.check()?;
        terminal.draw(|frame| screen::draw(frame, &game))?;
        if event::poll(POLL)? {
            match event::read()? {
                Event::Key(key) if key.is_press() && quits(key) => return Ok(()),
                Event::Key(key) if key.is_press() => {
                    action(key.code).map_or(Ok(()), |action| game.act(action))?
                }
                _ => continue,
            }
        } else if shown_since.elapsed() >= WATCH_PACE {
            game.tick()?;
        } else {
            continue;
        }
        shown_since = Instant::now();
    }
}

fn action(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Left => Action::Left,
        KeyCode::Right => Action::Right,
        KeyCode::Up => Action::Turn,
        KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => Action::Drop,
        KeyCode::Backspace | KeyCode::Char('u' | 'U') => Action::Undo,
        KeyCode::Char('h' | 'H' | '?') => Action::Hint,
        KeyCode::Char('w' | 'W') => Action::Watch,
        _ => return None,
    })
}

fn quits(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Esc | KeyCode::Char('q' | 'Q'))
        || key.modifiers.contains(KeyModifiers::CONTROL)
            && matches!(key.code, KeyCode::Char('c' | 'd'))
}
