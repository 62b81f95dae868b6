//! Both formats' JSON, read into one value.

use serde::Deserialize;

use crate::claim::{Error, require_memory, unreadable};
use crate::wording::require;

/// Format 2. `deserialize_with` makes a key required even though it may be null.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Proof {
    format: String,
    pub(super) rules: Rules,
    pub(super) winner: String,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) loses_on: Option<u64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) mirrors: Option<Vec<usize>>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) adversary: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) counting: Option<Counting>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) player: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstFormat {
    format: String,
    rules: Rules,
    winner: String,
    loses_by: Option<u64>,
    mirrors: Option<Vec<usize>>,
    choices: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rules {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pieces: Vec<Piece>,
    pub(super) goal: String,
    pub(super) deal: String,
    pub(super) preview: usize,
    pub(super) top_out: String,
    pub(super) start: Vec<String>,
    /// Format 1 has neither of these, and format 2 has both.
    pub(super) moves: Option<String>,
    pub(super) hold: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Piece {
    pub(super) name: String,
    pub(super) rows: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counting {
    pub(super) piece: usize,
    pub(super) marks: Vec<String>,
}

impl Proof {
    pub(crate) fn from_format_1(json: &str) -> Result<Self, Error> {
        let FirstFormat { format, rules, winner, loses_by, mirrors, choices } = parse(json)?;
        if rules.moves.is_some() || rules.hold.is_some() {
            return Err(Error::Unreadable(format!("not a proof: {format} has no moves or hold")));
        }
        let (player, adversary) =
            if winner == "player" { (Some(choices), None) } else { (None, Some(choices)) };
        let loses_on = loses_by;
        Ok(Self { format, rules, winner, loses_on, mirrors, adversary, counting: None, player })
    }

    pub(crate) fn from_format_2(json: &str) -> Result<Self, Error> {
        let proof: Self = parse(json)?;
        if proof.rules.moves.is_none() || proof.rules.hold.is_none() {
            return Err(Error::Unreadable("not a proof: the rules lack moves or hold".into()));
        }
        Ok(proof)
    }

    /// Checks that the proof has just the parts that its claim needs.
    pub(super) fn check_parts(&self, goal_line: bool) -> Result<(), String> {
        let is_first_format = self.format.ends_with("/1");
        let player_wins = either(&self.winner, "player", "adversary")?;
        let has_fatal_piece = !player_wins && !goal_line;
        require!(
            self.loses_on.is_some() == has_fatal_piece && self.loses_on != Some(0),
            "\"{}\" doesn't fit the winner and the goal",
            if is_first_format { "loses_by" } else { "loses_on" }
        );
        match (player_wins, self.adversary.is_some(), self.counting.is_some()) {
            (true, false, false) | (false, true, false) | (false, false, true) => {}
            (true, ..) => Err("the player wins, so \"adversary\" and \"counting\" must be null")?,
            (false, ..) => Err("expected exactly one of \"adversary\" and \"counting\"")?,
        }
        let needs_player = player_wins || (has_fatal_piece && !is_first_format);
        require!(
            self.player.is_some() == needs_player,
            "for this winner and goal, \"player\" must {}be null",
            if needs_player { "not " } else { "" }
        );
        Ok(())
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    // A list's item takes far more room than its text, and the claim repeats the drawings.
    let items = json.bytes().filter(|&byte| byte == b',').count();
    require_memory(json.len().saturating_mul(4).saturating_add(items.saturating_mul(128)))?;
    serde_json::from_str(json).map_err(unreadable)
}

/// Whether a word is the first of its two values.
pub(super) fn either(word: &str, yes: &str, no: &str) -> Result<bool, String> {
    require!(word == yes || word == no, "found {word:.20?}, expected {yes} or {no}");
    Ok(word == yes)
}
