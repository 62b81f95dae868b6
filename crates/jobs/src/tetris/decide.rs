//! Who wins a game.

use gridproof_core::tetris::{Decision, Limits, Rules};
use gridproof_formats::wording::counted;

use super::game::Game;
use crate::context::Context;
use crate::error::Error;

pub struct Decide<'a>(pub &'a Game);

/// A search that has ended, perhaps at a limit. What is left of the budget covers its proof and its line of play.
pub struct Decided {
    pub rules: Rules,
    pub decision: Decision,
}

impl Decide<'_> {
    pub fn run(self, context: &Context) -> Result<Decided, Error> {
        let (rules, mut limits) = (self.0.rules(context)?, Limits::default());
        (limits.time, limits.memory) = (context.time_left(), context.search_memory());
        Ok(Decided { decision: rules.decide(&limits, &context.control), rules })
    }
}

impl Decided {
    /// Turns an undecided game into an error that says what is known.
    pub fn settled(self) -> Result<Self, Error> {
        match (self.decision.limit().map(Error::from), self.decision.survives_at_least()) {
            (None, _) => Ok(self),
            (Some(error), None) => Err(error),
            (Some(error), Some(pieces)) => {
                let pieces = counted(pieces.into(), "piece", "pieces");
                Err(error.noting(format_args!("the player survives at least {pieces}")))
            }
        }
    }

    pub fn proof(&mut self) -> Result<String, Error> {
        let unproved =
            |limit| Error::from(limit).noting("the game is decided, but there is no proof");
        self.decision.proof().map_err(unproved)
    }
}
