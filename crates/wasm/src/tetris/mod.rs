//! The jobs about games of Tetris.

mod command;
mod play;

use gridproof_core::tetris::Winner;
use gridproof_formats::answers::tetris::decision_picture;
use gridproof_formats::draw::{CaptionedField, Style};
use gridproof_jobs::Error;
use gridproof_jobs::tetris::{Decide, Decided, Game};
use serde::Serialize;
use ts_rs::TS;

use self::command::refuse;
pub(crate) use self::play::play;
use crate::call::Call;
use crate::failure::Failure;
use crate::host::Bytes;
use crate::memo::{Memo, recall};

thread_local!(static DECIDED: Memo<Game, Decided> = Memo::default());

/// The readers' notices.
pub(crate) fn check(game: Game, call: &Call) -> Result<Vec<String>, Failure> {
    Ok(game.rules(&call.context).map(|_| call.notices())?)
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TetrisDecision {
    verdict: String,
    player_wins: bool,
    turns: Vec<CaptionedField>,
}

pub(crate) fn decide(game: Game, call: &Call) -> Result<TetrisDecision, Failure> {
    with_decision(&game, "decide", call, |Decided { rules, decision }| {
        let picture = decision_picture(rules, decision, Style::default());
        let player_wins = decision.winner() == Some(Winner::Player);
        Ok(TetrisDecision { verdict: picture.title, player_wins, turns: picture.fields })
    })
}

pub(crate) fn proof(game: Game, call: &Call) -> Result<Bytes, Failure> {
    with_decision(&game, "decide --proof game.json", call, |decided| {
        Ok(Bytes(decided.proof()?.into()))
    })
}

fn with_decision<T>(
    game: &Game,
    verb: &str,
    call: &Call,
    work: impl FnOnce(&mut Decided) -> Result<T, Error>,
) -> Result<T, Failure> {
    let refuse = |error| refuse(error, verb, game);
    let decide = || Decide(game).run(&call.context).and_then(Decided::settled).map_err(refuse);
    DECIDED.with_borrow_mut(|memo| work(recall(memo, game, decide)?).map_err(refuse))
}
