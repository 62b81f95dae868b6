//! The format `gridproof.tetris/1`.
//!
//! The checker plays the whole game out, level by level. It tries everything that the loser can do, and
//! takes only the winner's choices from the proof.

use std::collections::HashSet;

use serde::Deserialize;

use crate::claim::Claim;
use crate::well::{RUBBLE, Shape, Well};
use crate::wording::{counted, require};

const DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/// Memory is checked after this many positions.
const STRETCH: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Proof {
    #[serde(rename = "format")]
    _format: String,
    rules: Rules,
    winner: String,
    loses_by: Option<usize>,
    mirrors: Option<Vec<usize>>,
    choices: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    width: usize,
    height: usize,
    pieces: Vec<Piece>,
    goal: String,
    deal: String,
    preview: usize,
    top_out: String,
    start: Vec<String>,
}

#[derive(Deserialize)]
struct Piece {
    name: String,
    rows: Vec<String>,
}

/// The adversary is to deal.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    well: Well,
    /// The pieces gone from this round's bag, sorted, and the pieces on show.
    used: Vec<usize>,
    queue: Vec<usize>,
}

struct Game<'a> {
    proof: &'a Proof,
    /// By piece and rotation.
    shapes: Vec<[Shape; 4]>,
    player_wins: bool,
    goal_line: bool,
    bag: bool,
    after_clear: bool,
    choices: std::str::Bytes<'a>,
}

/// `None` if memory runs out.
pub(crate) fn check(proof: Proof) -> Result<Option<Claim>, String> {
    let mut game = Game::new(&proof)?;
    let rules = &proof.rules;
    let start = Position {
        well: Well::new(rules.width, rules.height, &rules.start)?,
        used: Vec::new(),
        queue: Vec::new(),
    };
    let start = game.simplified(start);
    let (mut seen, mut level) = (HashSet::from([start.clone()]), vec![start]);
    let (mut deals, mut positions) = (0usize, 0);
    while !level.is_empty() {
        deals += 1;
        if let Some(fatal) = proof.loses_by {
            require!(
                deals.saturating_sub(rules.preview) <= fatal,
                "the player can survive piece {fatal}"
            );
            // A position that comes again later has fewer pieces left to be lost in.
            seen.clear();
        }
        for position in std::mem::take(&mut level) {
            positions += 1;
            if positions % STRETCH == 0 && !has_room(&mut seen, &mut level) {
                return Ok(None);
            }
            for next in game
                .successors(&position)
                .map_err(|reason| format!("deal {deals}, well {}: {reason}", position.well))?
            {
                if !seen.contains(&next)
                    && !game.mirrored(&next).is_some_and(|image| seen.contains(&image))
                {
                    seen.insert(next.clone());
                    level.push(next);
                }
            }
            // Each position needs a choice, so a short proof can't cause long work.
            require!(level.len() <= game.choices.len(), "the choices end before the game does");
        }
    }
    require!(
        game.choices.len() == 0,
        "{} left when the game is over",
        counted(game.choices.len(), "choice is", "choices are")
    );
    Ok(Some(Claim { sentence: game.sentence(positions), region: None, chance: None }))
}

/// Whether the successors of the next stretch will fit. A failed allocation among them would abort.
fn has_room(seen: &mut HashSet<Position>, level: &mut Vec<Position>) -> bool {
    let most = 64 * STRETCH;
    seen.try_reserve(most).is_ok()
        && level.try_reserve(most).is_ok()
        && std::hint::black_box(&mut Vec::<[u8; 2048]>::new()).try_reserve(most).is_ok()
}

impl<'a> Game<'a> {
    fn new(proof: &'a Proof) -> Result<Self, String> {
        let rules = &proof.rules;
        let either = |word: &str, yes: &str, no: &str| {
            require!(word == yes || word == no, "found {word:.20?}, expected {yes} or {no}");
            Ok(word == yes)
        };
        require!(
            (1..=64).contains(&rules.pieces.len()) && rules.preview <= 8,
            "the rules need 1 to 64 pieces, and a preview of up to 8"
        );
        let game = Self {
            proof,
            shapes: rules
                .pieces
                .iter()
                .map(|piece| Shape::rotations(&piece.rows))
                .collect::<Result<_, _>>()?,
            player_wins: either(&proof.winner, "player", "adversary")?,
            goal_line: either(&rules.goal, "line", "survive")?,
            bag: either(&rules.deal, "bag", "any")?,
            after_clear: either(&rules.top_out, "after-clear", "before-clear")?,
            choices: proof.choices.bytes(),
        };
        let needs_number = !game.player_wins && !game.goal_line;
        require!(
            proof.loses_by.is_some() == needs_number && proof.loses_by != Some(0),
            "\"loses_by\" doesn't fit the winner and the goal"
        );
        for (piece, shapes) in game.shapes.iter().enumerate() {
            let is_paired = |mirrors: &Vec<usize>| {
                let image = mirrors.get(piece).filter(|&&image| mirrors.get(image) == Some(&piece));
                image
                    .and_then(|&image| game.shapes.get(image))
                    .is_some_and(|images| images.contains(&shapes[0].mirrored()))
            };
            require!(
                proof.mirrors.as_ref().is_none_or(is_paired),
                "piece {piece} is not paired with its mirror image"
            );
        }
        Ok(game)
    }

    fn choice(&mut self) -> Result<usize, String> {
        let digit = self.choices.next().ok_or("the choices end before the game does")?;
        DIGITS.find(digit as char).ok_or_else(|| "a choice is not a digit of the format".to_owned())
    }

    /// The positions after one deal and one move, less those where the winner has already won.
    fn successors(&mut self, position: &Position) -> Result<Vec<Position>, String> {
        let rules = &self.proof.rules;
        let mut pieces: Vec<usize> =
            (0..self.shapes.len()).filter(|piece| !position.used.contains(piece)).collect();
        if !self.player_wins {
            let piece = self.choice()?;
            require!(pieces.contains(&piece), "piece {piece} can't be dealt");
            pieces = vec![piece];
        }
        let mut successors = Vec::new();
        for piece in pieces {
            let mut dealt = position.clone();
            dealt.queue.push(piece);
            dealt.used.push(piece);
            dealt.used.sort_unstable();
            if !self.bag || dealt.used.len() == self.shapes.len() {
                dealt.used.clear();
            }
            if dealt.queue.len() <= rules.preview {
                successors.push(dealt);
                continue;
            }
            let played = dealt.queue.remove(0);
            let moves =
                if self.player_wins { self.choice().map(|only| only..only + 1)? } else { 0..64 };
            for (rotation, column) in moves.map(|code| (code / 16, code % 16)) {
                let shapes = &self.shapes[played];
                if !self.player_wins
                    && column == 0
                    && shapes[..rotation].contains(&shapes[rotation])
                {
                    // This rotation and the later ones repeat earlier ones.
                    break;
                }
                let Some((well, cleared)) =
                    dealt.well.drop(&shapes[rotation], column, rules.height, self.after_clear)
                else {
                    require!(
                        !self.player_wins,
                        "piece {played} doesn't fit with rotation {rotation} at position {column}"
                    );
                    continue;
                };
                if self.goal_line && cleared {
                    require!(
                        self.player_wins,
                        "piece {played} clears a row with rotation {rotation} at position {column}"
                    );
                    continue;
                }
                let next = self.simplified(Position {
                    well,
                    used: dealt.used.clone(),
                    queue: dealt.queue.clone(),
                });
                if self.player_wins || !self.is_hopeless(&next.well) {
                    successors.push(next);
                }
            }
        }
        Ok(successors)
    }

    /// Until a row vanishes, a covered hole stays. For the goal line, its row is therefore just rubble.
    fn simplified(&self, mut position: Position) -> Position {
        if self.goal_line {
            position.well.spoil_rows_with_holes();
        }
        position
    }

    /// Every row of the well has rubble, and no piece can fill a row above the well by itself.
    fn is_hopeless(&self, well: &Well) -> bool {
        let rules = &self.proof.rules;
        let spans_the_well =
            || self.shapes.iter().flatten().any(|shape| shape.width == rules.width);
        well.rows().filter(|row| row.contains(&RUBBLE)).count() == rules.height
            && !(self.after_clear && spans_the_well())
    }

    /// With mirror images paired, the game from a position's image is the image of its game.
    fn mirrored(&self, position: &Position) -> Option<Position> {
        let mirrors = self.proof.mirrors.as_ref()?;
        let images =
            |pieces: &[usize]| pieces.iter().map(|&piece| mirrors[piece]).collect::<Vec<_>>();
        let mut used = images(&position.used);
        used.sort_unstable();
        Some(Position { well: position.well.mirrored(), used, queue: images(&position.queue) })
    }

    fn sentence(&self, positions: usize) -> String {
        let Rules { width, height, pieces, deal, preview, top_out, start, .. } = &self.proof.rules;
        let result = match (self.player_wins, self.proof.loses_by) {
            (true, _) if self.goal_line => "the player can always clear a row".to_owned(),
            (true, _) => "the player can survive for ever".to_owned(),
            (false, None) => "the adversary can stop the player from clearing a row".to_owned(),
            (false, Some(fatal)) => format!(
                "the adversary can force a loss by piece {fatal} (not checked: that no earlier loss can be forced)"
            ),
        };
        // A name proves nothing, so each piece is shown with its shape.
        let shown = |piece: &Piece| {
            format!("{:.20} {}", piece.name.escape_debug().to_string(), piece.rows.join("/"))
        };
        let pieces = pieces.iter().map(shown).collect::<Vec<_>>().join(", ");
        let start = if start.is_empty() { "empty".to_owned() } else { start.join("/") };
        let checked = counted(positions, "position", "positions");
        format!(
            "{result}; well {width}x{height}, start {start}, deal {deal}, preview {preview}, top-out {top_out}, pieces {pieces}; {checked} checked"
        )
    }
}
