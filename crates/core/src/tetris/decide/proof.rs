//! Writes the format `gridproof.tetris/2`.
//!
//! A proof holds no positions, only one side's choices, in the order in which a breadth-first walk of the game asks for
//! them. A loss on piece k has a walk for each side. This file and the checker must walk alike; docs/proofs.md defines how.

use std::collections::HashSet;

use serde_json::json;

use crate::tetris::bitboard::{Answer, Bits, FOR_EVER, Game, Position, members};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::rules::{Rules, drawn};
use crate::tetris::search::{Clock, Limit, Minimax, Paused, Solver, Value};

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/// Choices are made for this many positions at once. The player's depend on it, so it is a constant.
const BATCH: usize = 1 << 12;

/// A position, and the pieces that the player must, or must not, place from there.
type Task<B> = (Position<B>, u16);

struct Walk<B> {
    seen: HashSet<B, foldhash::fast::FixedState>,
    next_level: Vec<Task<B>>,
    choices: String,
}

impl<B: Bits> Walk<B> {
    fn reach(&mut self, game: &Game<B>, position: Position<B>, depth: u16) {
        if depth > 0 && self.seen.insert(game.key_of(position)) {
            self.next_level.push((position, depth));
        }
    }

    fn write(&mut self, digit: usize) {
        self.choices.push(DIGITS[digit].into());
    }

    fn bytes(&self) -> usize {
        2 * self.seen.capacity() * size_of::<B>()
            + size_of_val(&self.next_level[..])
            + 3 * self.choices.len()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Player,
    Adversary,
}

pub(crate) fn write<B: Bits>(
    solver: &mut Solver<B>,
    value: Value,
    clock: &Clock,
) -> Result<String, Limit> {
    let (mut adversary, mut counting, mut loses_on) = (None, None, None);
    let player = match value {
        Value::Unknown { limit, .. } => return Err(limit),
        Value::Won => Some(walk(solver, Side::Player, FOR_EVER, clock)?),
        Value::Lost(fatal) => {
            let depth = fatal.unwrap_or(FOR_EVER);
            counting = solver.counting(solver.game.start()).filter(|by| by.most_pieces < depth);
            if counting.is_none() {
                adversary = Some(walk(solver, Side::Adversary, depth, clock)?);
            }
            loses_on = fatal;
            fatal.map(|fatal| walk(solver, Side::Player, fatal - 1, clock)).transpose()?
        }
    };
    let Game { rules, dealer, .. } = &solver.game;
    let counting = counting.map(|by| {
        let marks = if loses_on.is_some() { &by.marks[..] } else { &[] };
        json!({"piece": by.piece, "marks": drawn(marks, rules.width)})
    });
    let proof = json!({
        "format": "gridproof.tetris/2",
        "rules": described(rules),
        "winner": if value == Value::Won { "player" } else { "adversary" },
        "loses_on": loses_on,
        "mirrors": dealer.mirrors,
        "adversary": adversary,
        "counting": counting,
        "player": player,
    });
    Ok(format!("{proof}\n"))
}

fn walk<B: Bits>(
    solver: &mut Solver<B>,
    side: Side,
    depth: u16,
    clock: &Clock,
) -> Result<String, Limit> {
    let mut walk =
        Walk { seen: HashSet::default(), next_level: Vec::new(), choices: String::new() };
    walk.reach(&solver.game, solver.game.start(), depth);
    while !walk.next_level.is_empty() {
        let level = std::mem::take(&mut walk.next_level);
        // A position that comes again has fewer pieces left: easier for the player, and harder for the adversary.
        if side == Side::Adversary && depth != FOR_EVER {
            walk.seen.clear();
        }
        for batch in level.chunks(BATCH) {
            match side {
                Side::Player => add_moves(solver, batch, depth, &mut walk, clock)?,
                Side::Adversary => add_deals(solver, batch, depth, &mut walk, clock)?,
            }
            if walk.bytes() + size_of_val(&level[..]) > solver.spare_memory() {
                return Err(Limit::Memory);
            }
        }
    }
    Ok(walk.choices)
}

/// The adversary's piece in each position, and every answer to it.
fn add_deals<B: Bits>(
    solver: &mut Solver<B>,
    batch: &[Task<B>],
    deepest: u16,
    walk: &mut Walk<B>,
    clock: &Clock,
) -> Result<(), Limit> {
    let pieces = solver.search_each(batch, deepest, clock, |_, minimax, &(position, depth)| {
        minimax.fatal_piece(position, depth)
    })?;
    let (game, mut answers) = (&solver.game, Vec::new());
    for (&(position, depth), piece) in batch.iter().zip(pieces) {
        let piece = piece.expect("the search found this position lost");
        walk.write(piece);
        game.list_answers(position, piece, &mut answers);
        answers.iter().for_each(|answer| walk.reach(game, answer.next, answer.leaves(depth)));
    }
    Ok(())
}

/// The player's answer to every deal in each position.
fn add_moves<B: Bits>(
    solver: &mut Solver<B>,
    batch: &[Task<B>],
    deepest: u16,
    walk: &mut Walk<B>,
    clock: &Clock,
) -> Result<(), Limit> {
    let dealer = &solver.game.dealer;
    let deals =
        |&task: &Task<B>| members(dealer.choices(task.0.hand)).map(move |piece| (task, piece));
    let deals: Vec<_> = batch.iter().flat_map(deals).collect();
    let answers =
        solver.search_each(&deals, deepest, clock, |solver, minimax, &(task, piece)| {
            winning_answer(solver, minimax, walk, task, piece)
        })?;
    let game = &solver.game;
    for (((position, depth), _), answer) in deals.into_iter().zip(answers) {
        let is_in_play = answer.swaps || answer.landing.is_some();
        if game.rules.hold && is_in_play && !position.hand.is_locked() {
            walk.write(answer.swaps.into());
        }
        if let Some(landing) = answer.landing {
            walk.write((16 * landing.chosen.rotation + landing.chosen.position).into());
            if !game.rules.moves.is_straight() {
                walk.write(landing.bottom as usize / 64);
                walk.write(landing.bottom as usize % 64);
            }
        }
        if !(answer.clears() && game.rules.goal.ends_at_a_clear()) {
            walk.reach(game, answer.next, answer.leaves(depth));
        }
    }
    Ok(())
}

/// An answer that lasts; if possible, one that adds nothing to the proof.
fn winning_answer<B: Bits>(
    solver: &Solver<B>,
    minimax: &mut Minimax<B>,
    walk: &Walk<B>,
    (position, depth): Task<B>,
    piece: usize,
) -> Result<Answer<B>, Paused> {
    let game = &solver.game;
    let is_line = game.rules.goal.ends_at_a_clear();
    let mut answers = game.answers(position, piece);
    let is_free = |answer: &&Answer<B>| {
        answer.leaves(depth) == 0
            || is_line && answer.clears()
            || walk.seen.contains(&game.key_of(answer.next))
    };
    if let Some(answer) = answers.iter().find(is_free) {
        return Ok(*answer);
    }
    let weights =
        if depth == FOR_EVER && !is_line { &MoveOrdering::CLOSING } else { &game.weights };
    answers.sort_by_cached_key(|answer| game.weigh(answer.next.well, weights));
    if let Some(answer) =
        answers.iter().find(|answer| solver.is_safe(answer.next, answer.leaves(depth)))
    {
        return Ok(*answer);
    }
    for answer in answers {
        if !minimax.dies(answer.next, answer.leaves(depth))? {
            return Ok(answer);
        }
    }
    unreachable!("the search found that the player lasts here")
}

fn described(rules: &Rules) -> serde_json::Value {
    let pieces =
        rules.pieces.iter().map(|piece| json!({"name": piece.name(), "rows": piece.picture()}));
    let stack = rules.start.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1);
    json!({
        "width": rules.width,
        "height": rules.height,
        "pieces": pieces.collect::<Vec<_>>(),
        "goal": rules.goal,
        "deal": rules.deal,
        "preview": rules.preview,
        "top_out": rules.top_out,
        "start": drawn(&rules.start[..stack], rules.width),
        "moves": rules.moves,
        "hold": rules.hold,
    })
}
