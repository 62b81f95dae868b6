//! The formats `gridproof.tetris/1` and `/2`, which docs/proofs.md defines.
//!
//! A proof holds only one side's choices. The checker plays the game out, and tries everything that the
//! other side can do. To read it, start with `shape`, `well`, `moves`, `kicks` and `hand`, which are the
//! game. `walk` and `counting` are the arguments; `key` only packs positions.

mod counting;
mod game;
mod hand;
mod key;
mod kicks;
mod moves;
pub(crate) mod proof;
mod shape;
#[cfg(test)]
mod tests;
mod walk;
mod well;

use crate::claim::{Claim, Error};
use crate::stop::Stop;
use crate::wording::counted;
use game::Game;
use proof::{Piece, Proof, Rules};
use walk::Side;

pub(crate) fn check(proof: Proof, stop: &Stop) -> Result<Claim, Error> {
    let game = Game::new(&proof.rules, proof.mirrors.as_deref()).map_err(Error::Wrong)?;
    proof.check_parts(game.goal_line).map_err(Error::Wrong)?;
    let mut positions = 0;
    if let Some(counting) = &proof.counting {
        counting::check(&game, counting, proof.loses_on).map_err(Error::Wrong)?;
    }
    for (side, digits) in [(Side::Adversary, &proof.adversary), (Side::Player, &proof.player)] {
        if let Some(digits) = digits {
            positions += walk::check(&game, (side, digits, proof.loses_on), stop)?;
        }
    }
    let result = match (proof.winner == "player", proof.loses_on) {
        (true, _) if game.goal_line => "the player can always clear a row".to_owned(),
        (true, _) => "the player can survive for ever".to_owned(),
        (false, None) => "the adversary can stop the player from clearing a row".to_owned(),
        (false, Some(fatal)) if proof.player.is_some() => format!(
            "the player loses on exactly piece {fatal}: the adversary can force that, and the player can last until then"
        ),
        (false, Some(fatal)) => format!(
            "the adversary can force a loss by piece {fatal} (not checked: that no earlier loss can be forced)"
        ),
    };
    let counting = if proof.counting.is_some() { "a counting argument and " } else { "" };
    let positions = counted(positions, "position", "positions");
    let sentence = format!("{result}; {}; {counting}{positions} checked", described(&proof.rules));
    Ok(Claim { sentence, region: None, chance: None })
}

fn described(rules: &Rules) -> String {
    let Rules { width, height, pieces, deal, preview, top_out, start, .. } = rules;
    // A name proves nothing, so each piece is shown with its shape.
    let shown = |piece: &Piece| {
        format!("{:.20} {}", piece.name.escape_debug().to_string(), piece.rows.join("/"))
    };
    let pieces = pieces.iter().map(shown).collect::<Vec<_>>().join(", ");
    let start = if start.is_empty() { "empty".to_owned() } else { start.join("/") };
    let moves = match (&rules.moves, rules.hold) {
        (Some(moves), Some(hold)) => {
            format!(", moves {moves}, hold {}", if hold { "on" } else { "off" })
        }
        _ => String::new(),
    };
    format!(
        "well {width}x{height}, start {start}, deal {deal}, preview {preview}, top-out {top_out}{moves}, pieces {pieces}"
    )
}
