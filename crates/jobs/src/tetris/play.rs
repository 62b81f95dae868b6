//! Starts a live game.

use std::time::Duration;

use gridproof_core::tetris::Rules;
use gridproof_core::tetris::session::{Opponent, Session};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;

use super::game::Game;
use super::live_game::LiveGame;
use crate::context::Context;
use crate::error::Error;

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum OpponentKind {
    /// It deals the worst piece that it can find.
    Adversary,
    /// It deals any piece that the rules allow, each as likely.
    Random,
}

/// A game that is found sound, and not yet studied.
pub struct Play {
    rules: Rules,
    pub opponent: Opponent,
}

impl Play {
    /// A random opponent's seed is by default a random one.
    pub fn new(
        game: &Game,
        opponent: OpponentKind,
        seed: Option<u64>,
        context: &Context,
    ) -> Result<Self, Error> {
        let rules = game.rules(context)?;
        let opponent = match (opponent, seed) {
            (OpponentKind::Random, seed) => Opponent::Random { seed: Context::seed(seed)? },
            (OpponentKind::Adversary, None) => Opponent::Adversary,
            (OpponentKind::Adversary, Some(_)) => {
                let random = Parameter::text("opponent", "random");
                return Err(message![Parameter::named("seed"), " is for ", random].into());
            }
        };
        Ok(Self { rules, opponent })
    }

    /// The opponent studies each position for up to `thinking_time`.
    pub fn run(self, thinking_time: Duration, context: &Context) -> Result<LiveGame, Error> {
        let (memory, control) = (context.search_memory(), context.control.clone());
        Ok(LiveGame::new(Session::new(self.rules, self.opponent, memory, thinking_time, control)?))
    }
}
