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
    let mut text = verdict(rules, decision) + "\n";
    let Some(last) = turns.last() else { return text };
    let legend = if rules.has_hold() { ", and the one in brackets is held" } else { "" };
    text += &format!("\nA line of best play; @ is the new piece{legend}:\n");
    text += &wells_in_bands(&wells(rules, &turns), rules.well().1, columns);
    if last.chosen.is_none() {
        let piece = rules.pieces()[last.piece].name();
        text += &format!("\nPiece {}, {piece}, fits nowhere.\n", turns.len());
    }
    text
}

/// The same as a picture.
pub fn decision_picture(rules: &Rules, decision: &mut Decision, style: Style) -> FieldsPicture {
    let turns = line_of_best_play(rules, decision);
    FieldsPicture { title: verdict(rules, decision), fields: wells(rules, &turns), style }
}

fn line_of_best_play(rules: &Rules, decision: &mut Decision) -> Vec<Turn> {
    let is_endless = rules.goal() == Goal::Survive && decision.loses_on().is_none();
    decision.best_play(if is_endless { SAMPLE_TURNS } else { 10 * SAMPLE_TURNS })
}

/// Each is captioned with its turn's number and piece, and in brackets the piece that is held.
fn wells(rules: &Rules, turns: &[Turn]) -> Vec<CaptionedField> {
    let name = |piece: usize| rules.pieces()[piece].name();
    let well = |(turn, number): (&Turn, usize)| {
        let held = turn.held.map(|piece| format!(" [{}]", name(piece))).unwrap_or_default();
        (format!("{number}: {}{held}", name(turn.piece)), turn.picture.clone())
    };
    turns.iter().zip(1..).map(well).collect()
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
