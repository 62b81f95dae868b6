//! Who wins a game.

use gridproof_core::tetris::{Decision, Goal, Rules, Turn, Winner};
use serde_json::{Value, json};

use crate::draw::{CaptionedField, FieldsPicture, Style, wells_in_bands};
use crate::wording::counted;

/// A game that goes on for ever is shown for this many pieces, and any other for at most ten times as many.
const SAMPLE_TURNS: usize = 12;

pub fn decision_json(decision: &Decision) -> Value {
    let winner = match decision.winner() {
        Some(Winner::Player) => "player",
        Some(Winner::Adversary) => "adversary",
        None => "undecided",
    };
    json!({
        "winner": winner,
        "loses_on": decision.loses_on(),
        "survives_at_least": decision.survives_at_least(),
        "reason": decision.limit().map(|limit| limit.to_string()),
    })
}

/// The verdict, and a line of best play as wells in so many columns. Finding that line can take a while.
pub fn decision_text(rules: &Rules, decision: &mut Decision, columns: usize) -> String {
    let turns = line_of_best_play(rules, decision);
    format!("{}\n{}", verdict(rules, decision), line_of_play(rules, &turns, columns))
}

/// The same as a picture.
pub fn decision_picture(rules: &Rules, decision: &mut Decision, style: Style) -> FieldsPicture {
    let turns = line_of_best_play(rules, decision);
    FieldsPicture { title: verdict(rules, decision), fields: wells(rules, &turns), style }
}

fn wells(rules: &Rules, turns: &[Turn]) -> Vec<CaptionedField> {
    captions(rules, turns).zip(turns.iter().map(|turn| turn.picture.clone())).collect()
}

pub fn line_of_best_play(rules: &Rules, decision: &mut Decision) -> Vec<Turn> {
    let is_endless = rules.goal() == Goal::Survive && decision.loses_on().is_none();
    decision.best_play(if is_endless { SAMPLE_TURNS } else { 10 * SAMPLE_TURNS })
}

/// Each turn's number and piece, and in brackets the piece that is held.
pub fn captions(rules: &Rules, turns: &[Turn]) -> impl Iterator<Item = String> {
    let name = |piece: usize| rules.pieces()[piece].name();
    turns.iter().zip(1..).map(move |(turn, number)| {
        let held = turn.held.map(|piece| format!(" [{}]", name(piece)));
        format!("{number}: {}{}", name(turn.piece), held.unwrap_or_default())
    })
}

pub fn verdict(rules: &Rules, decision: &Decision) -> String {
    if let Some(limit) = decision.limit() {
        let known = decision.survives_at_least().map(|pieces| {
            format!(" The player survives at least {}.", counted(pieces.into(), "piece", "pieces"))
        });
        return format!("The game is undecided: {limit}.{}", known.unwrap_or_default());
    }
    match (decision.winner(), rules.goal(), decision.loses_on()) {
        (Some(Winner::Player), Goal::Line, _) => {
            "The player wins: a row can always be cleared.".to_owned()
        }
        (Some(Winner::Player), ..) => {
            "The player wins: there is a way to survive for ever.".to_owned()
        }
        (.., Some(fatal)) => {
            format!("The adversary wins: under best play, the player loses on piece {fatal}.")
        }
        _ => "The adversary wins: it can stop every row from being cleared.".to_owned(),
    }
}

fn line_of_play(rules: &Rules, turns: &[Turn], columns: usize) -> String {
    let Some(last) = turns.last() else { return String::new() };
    let legend = if rules.has_hold() { ", and the one in brackets is held" } else { "" };
    let mut text = wells_in_bands(&wells(rules, turns), rules.well().1, columns);
    if last.chosen.is_none() {
        let piece = rules.pieces()[last.piece].name();
        text += &format!("\nPiece {}, {piece}, fits nowhere.\n", turns.len());
    }
    format!("\nA line of best play; @ is the new piece{legend}:\n{text}")
}
