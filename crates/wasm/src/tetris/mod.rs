//! The jobs about games of Tetris.

mod play;
mod rules;

use std::cell::RefCell;

use gridproof_core::tetris::{Decision, Limits, Rules, Winner};
use gridproof_formats::answers::tetris::{captions, line_of_best_play, verdict};
use serde_json::json;

pub(crate) use self::play::play;
use self::rules::Question;
pub(crate) use self::rules::moves_named;
use crate::budget::MEMORY;
use crate::host;
use crate::memo::Memo;
use crate::reply::{Answer, Reply};

thread_local! {
    static DECIDED: RefCell<Memo<Question, (Rules, Decision)>> = const { RefCell::new(Memo::EMPTY) };
}

pub(crate) fn check(question: Question) -> Answer {
    let mut notices = Vec::new();
    question.read(&mut notices)?;
    Ok(Reply::new(json!({"notices": notices})))
}

pub(crate) fn decide(question: Question) -> Answer {
    with_decision(&question, |rules, decision| {
        let turns = line_of_best_play(rules, decision);
        let fields = captions(rules, &turns).zip(turns.iter().map(|turn| &turn.picture));
        Ok(Reply::new(json!({
            "verdict": verdict(rules, decision),
            "playerWins": decision.winner() == Some(Winner::Player),
            "turns": Vec::from_iter(fields),
        })))
    })
}

pub(crate) fn proof(question: Question) -> Answer {
    with_decision(&question, |_, decision| {
        let refuse = |limit| question.refuse(limit, "decide --proof game.json");
        Ok(Reply::file(decision.proof().map_err(refuse)?.into_bytes()))
    })
}

fn with_decision(
    question: &Question,
    work: impl FnOnce(&Rules, &mut Decision) -> Answer,
) -> Answer {
    let decide = || {
        let (rules, mut limits) = (question.read(&mut Vec::new())?, Limits::default());
        limits.memory = MEMORY;
        let decision = rules.decide(&limits, &host::control());
        let Some(limit) = decision.limit() else { return Ok((rules, decision)) };
        let known = decision.survives_at_least().map(|pieces| format!(" after piece {pieces}"));
        Err(question.refuse(format_args!("{limit}{}", known.unwrap_or_default()), "decide"))
    };
    DECIDED.with_borrow_mut(|memo| {
        let (rules, decision) = memo.get(question, decide)?;
        work(rules, decision)
    })
}
