//! Writes the format `gridproof.tetris/2`.
//!
//! A proof holds no positions, only one side's choices, in the order in which a breadth-first walk of the game asks for
//! them. A loss on piece k has a walk for each side. This file and the checker must walk alike; docs/proofs.md defines how.

use std::collections::HashSet;

use serde_json::json;

use crate::ones::ones;
use crate::tetris::bitboard::{Answer, Bits, Dealer, FOR_EVER, Game, Position};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::rules::{Rules, drawn, stack_height};
use crate::tetris::search::{Clock, CountingBound, Limit, Minimax, Paused, Solver, Value};

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/// Choices are made for this many positions at once. The player's depend on it, so it is a constant.
const BATCH: usize = 1 << 12;

/// A position, and the pieces that the player must, or must not, place from there.
type Task<B> = (Position<B>, u16);

type Keys<B> = HashSet<B, foldhash::fast::FixedState>;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Player,
    Adversary,
}

pub(crate) fn write<B: Bits>(
    solver: &mut Solver<B>,
    claimed: &Rules,
    value: Value,
    clock: &Clock,
) -> Result<String, Limit> {
    let counting = solver.counting(solver.game.start());
    to_json(claimed, value, counting, &mut |side, deepest| {
        let (seen, next_level, choices) = Default::default();
        Walk { solver, clock, deepest, seen, next_level, choices }.run(side)
    })
}

/// `walk` gives a side's choices, down to a depth.
fn to_json(
    rules: &Rules,
    value: Value,
    counting: Option<CountingBound>,
    walk: &mut dyn FnMut(Side, u16) -> Result<String, Limit>,
) -> Result<String, Limit> {
    let (mut adversary, mut bound, mut loses_on) = (None, None, None);
    let player = match value {
        Value::Unknown { limit, .. } => return Err(limit),
        Value::Won => Some(walk(Side::Player, FOR_EVER)?),
        Value::Lost(fatal) => {
            let depth = fatal.unwrap_or(FOR_EVER);
            if let Some(by) = counting.filter(|by| by.most_pieces < depth) {
                let marks = if fatal.is_some() { &by.marks[..] } else { &[] };
                bound = Some(json!({"piece": by.piece, "marks": drawn(marks, rules.width)}));
            } else {
                adversary = Some(walk(Side::Adversary, depth)?);
            }
            loses_on = fatal;
            fatal.map(|fatal| walk(Side::Player, fatal - 1)).transpose()?
        }
    };
    let proof = json!({
        "format": "gridproof.tetris/2",
        "rules": described(rules),
        "winner": if value == Value::Won { "player" } else { "adversary" },
        "loses_on": loses_on,
        "mirrors": Dealer::new(rules).mirrors,
        "adversary": adversary,
        "counting": bound,
        "player": player,
    });
    Ok(format!("{proof}\n"))
}

struct Walk<'a, B> {
    solver: &'a mut Solver<B>,
    clock: &'a Clock,
    deepest: u16,
    seen: Keys<B>,
    next_level: Vec<Task<B>>,
    choices: String,
}

impl<B: Bits> Walk<'_, B> {
    fn run(mut self, side: Side) -> Result<String, Limit> {
        self.reach(self.solver.game.start(), self.deepest);
        while !self.next_level.is_empty() {
            let level = std::mem::take(&mut self.next_level);
            // A position that comes again has fewer pieces left: easier for the player, and harder for the adversary.
            if side == Side::Adversary && self.deepest != FOR_EVER {
                self.seen.clear();
            }
            for batch in level.chunks(BATCH) {
                match side {
                    Side::Player => self.add_moves(batch)?,
                    Side::Adversary => self.add_deals(batch)?,
                }
                let tasks = (level.len() + self.next_level.len()) * size_of::<Task<B>>();
                let keys = 2 * self.seen.capacity() * size_of::<B>();
                if tasks + keys + 3 * self.choices.len() > self.solver.spare_memory() {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(self.choices)
    }

    fn reach(&mut self, position: Position<B>, depth: u16) {
        if depth > 0 && self.seen.insert(self.solver.game.key_of(position)) {
            self.next_level.push((position, depth));
        }
    }

    fn write(&mut self, digit: usize) {
        self.choices.push(DIGITS[digit].into());
    }

    /// The adversary's piece in each position, and every answer to it.
    fn add_deals(&mut self, batch: &[Task<B>]) -> Result<(), Limit> {
        let pieces = self.solver.search_each(batch, self.deepest, self.clock, &fatal_piece)?;
        let mut answers = Vec::new();
        for (&(position, depth), piece) in batch.iter().zip(pieces) {
            let piece = piece.expect("the search found this position lost");
            self.write(piece);
            self.solver.game.list_answers(position, piece, &mut answers);
            answers.iter().for_each(|answer| self.reach(answer.next, answer.leaves(depth)));
        }
        Ok(())
    }

    /// The player's answer to every deal in each position.
    fn add_moves(&mut self, batch: &[Task<B>]) -> Result<(), Limit> {
        let Game { dealer, rules: Rules { hold, moves, goal, .. }, .. } =
            &*self.solver.game.clone();
        let deals =
            |&task: &Task<B>| ones(dealer.choices(task.0.hand)).map(move |piece| (task, piece));
        let deals: Vec<_> = batch.iter().flat_map(deals).collect();
        let answers = self.solver.search_each(
            &deals,
            self.deepest,
            self.clock,
            &|solver, minimax, &deal| winning_answer(solver, minimax, &self.seen, deal),
        )?;
        for (((position, depth), _), answer) in deals.into_iter().zip(answers) {
            let is_in_play = answer.swaps || answer.landing.is_some();
            if *hold && is_in_play && !position.hand.is_locked() {
                self.write(answer.swaps.into());
            }
            if let Some(landing) = answer.landing {
                self.write((16 * landing.chosen.rotation + landing.chosen.position).into());
                if !moves.is_straight() {
                    self.write(landing.bottom as usize / 64);
                    self.write(landing.bottom as usize % 64);
                }
            }
            if !(answer.clears() && goal.ends_at_a_clear()) {
                self.reach(answer.next, answer.leaves(depth));
            }
        }
        Ok(())
    }
}

pub(crate) fn fatal_piece<B: Bits>(
    _: &Solver<B>,
    minimax: &mut Minimax<B>,
    task: &Task<B>,
) -> Result<Option<usize>, Paused> {
    minimax.fatal_piece(task.0, task.1)
}

/// An answer that lasts; if possible, one that adds nothing to the proof.
fn winning_answer<B: Bits>(
    solver: &Solver<B>,
    minimax: &mut Minimax<B>,
    seen: &Keys<B>,
    ((position, depth), piece): (Task<B>, usize),
) -> Result<Answer<B>, Paused> {
    let game = &solver.game;
    let is_line = game.rules.goal.ends_at_a_clear();
    let mut answers = game.answers(position, piece);
    let is_free = |answer: &&Answer<B>| {
        answer.leaves(depth) == 0
            || is_line && answer.clears()
            || seen.contains(&game.key_of(answer.next))
    };
    if let Some(answer) = answers.iter().find(is_free) {
        return Ok(*answer);
    }
    let ordering =
        if depth == FOR_EVER && !is_line { MoveOrdering::CLOSING } else { solver.ordering };
    answers.sort_by_cached_key(|answer| ordering.penalty(game, answer.next.well));
    if let Some(answer) = answers.iter().find(|at| solver.is_safe(at.next, at.leaves(depth))) {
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
    let stack = stack_height(&rules.start);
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
