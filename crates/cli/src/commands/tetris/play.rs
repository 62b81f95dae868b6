//! `gridproof tetris play`: the keys, and what they do.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use gridproof_core::Control;
use gridproof_core::tetris::session::{Opponent, Session};
use gridproof_formats::live_game::{Action, LiveGame};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::Paragraph;

use super::screen;
use crate::arguments::memory_limit::MemoryLimit;
use crate::arguments::rules::RulesArguments;
use crate::arguments::seed::random_seed;
use crate::arguments::values::parse_seconds;
use crate::process::failure::{Failure, Outcome};
use crate::process::interrupt;

const POLL: Duration = Duration::from_millis(50);

/// Play in the terminal against an opponent that deals the worst piece, or random ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris play
  gridproof tetris play --well 10x20 --pieces tetromino --moves srs --hold --preview 3
  gridproof tetris play --well 10x20 --pieces tetromino --opponent random --watch

Keys: left and right move; up or x turns clockwise, z the other way; down is a soft drop, space a hard one; c holds;
u undoes, h hints, w watches, q quits.")]
pub(crate) struct Play {
    /// Start with the strategy playing
    #[arg(long)]
    watch: bool,

    /// Who deals the pieces
    #[arg(long, default_value = "adversary", ignore_case = true)]
    opponent: OpponentName,

    /// The same seed gives the same random pieces [default: a random one, which is printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The opponent's time for a position; a tenth of it if the game is too large to decide
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Duration,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    rules: RulesArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum OpponentName {
    /// The worst piece that it can find
    Adversary,
    /// Any piece that the deal allows, each as likely
    Random,
}

impl Play {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        let rules = self.rules.load()?;
        if let (OpponentName::Adversary, Some(_)) = (self.opponent, self.seed) {
            return Err(Failure::new("--seed is for --opponent random"));
        }
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(Failure::new(
                "tetris play needs a terminal; tetris decide works without one",
            ));
        }
        let opponent = match self.opponent {
            OpponentName::Adversary => Opponent::Adversary,
            OpponentName::Random => {
                Opponent::Random { seed: self.seed.map_or_else(random_seed, Ok)? }
            }
        };
        // A signal must end the loop rather than the process, so that the terminal is restored.
        interrupt::stop_first(control);
        let played = ratatui::try_init().map_err(Failure::from).and_then(|mut terminal| {
            terminal.draw(|frame| {
                frame.render_widget(Paragraph::new("Studying the game…"), frame.area())
            })?;
            let session = Session::new(
                rules,
                opponent,
                self.memory.bytes(),
                self.max_seconds,
                control.clone(),
            )?;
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
        let wait = if game.is_watching() {
            game.pace().saturating_sub(shown_since.elapsed())
        } else {
            POLL
        };
        if event::poll(wait.min(POLL))? {
            match event::read()? {
                Event::Key(key) if key.is_press() && quits(key) => return Ok(()),
                Event::Key(key) if key.is_press() => {
                    action(key.code).map_or(Ok(()), |action| game.act(action))?
                }
                _ => continue,
            }
        } else if shown_since.elapsed() >= game.pace() {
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
        KeyCode::Up | KeyCode::Char('x' | 'X') => Action::TurnClockwise,
        KeyCode::Char('z' | 'Z') => Action::TurnCounterClockwise,
        KeyCode::Down => Action::SoftDrop,
        KeyCode::Enter | KeyCode::Char(' ') => Action::HardDrop,
        KeyCode::Char('c' | 'C') => Action::Hold,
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
