//! `gridproof tetris play`: the keys, and what they do.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use gridproof_core::tetris::session::Opponent;
use gridproof_jobs::Context;
use gridproof_jobs::tetris::{self, Action, LiveGame, OpponentKind};

use super::screen::Screen;
use crate::arguments::budget::{Job, MemoryLimit};
use crate::arguments::rules::RulesArguments;
use crate::arguments::values::{named, parse_seconds};
use crate::process::failure::{Failure, Outcome, notice};
use crate::process::interrupt;

const POLL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris play
  gridproof tetris play --well 10x20 --pieces tetromino --moves srs --hold --preview 3
  gridproof tetris play --well 10x20 --pieces tetromino --opponent random --watch

Keys: left and right move; up or x turns clockwise, z the other way; down is a soft drop, space a hard one; c holds;
u undoes, r restarts, h hints, w watches, q quits.")]
pub(crate) struct Play {
    /// Start with the strategy playing
    #[arg(long)]
    watch: bool,

    /// Who deals: the worst piece that it can find, or any that the deal allows, each as likely
    #[arg(long, default_value = "adversary", value_parser = named::<OpponentKind>(&[]), ignore_case = true)]
    opponent: OpponentKind,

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

impl Job for Play {
    fn max_memory(&self) -> Option<u32> {
        self.memory.max_memory
    }

    fn file_names(&self) -> Vec<(&'static str, String)> {
        self.rules.file_names()
    }

    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let request = tetris::Play::new(&self.rules.load()?, self.opponent, self.seed, context)?;
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(Failure::new(
                "tetris play needs a terminal; tetris decide works without one",
            ));
        }
        if let (Opponent::Random { seed }, None) = (request.opponent, self.seed) {
            notice(format_args!("seed: {seed}"));
        }
        // A signal must end the loop rather than the process, so that the terminal is restored.
        interrupt::stop_first(&context.control);
        let mut screen = Screen::open()?;
        screen.show(vec!["Studying the game…".into()])?;
        play(request.run(self.max_seconds, context)?, self.watch, &mut screen, context)?;
        Ok(Outcome::Answered)
    }
}

fn play(
    mut game: LiveGame,
    watch: bool,
    screen: &mut Screen,
    context: &Context,
) -> Result<(), Failure> {
    if watch {
        game.act(Action::Watch)?;
    }
    let mut shown_since = Instant::now();
    loop {
        context.check()?;
        screen.draw(&game)?;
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
        KeyCode::Char('r' | 'R') => Action::Restart,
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
