//! Writes the format `gridproof.tetris/1`.
//!
//! A proof holds no positions, only the winner's choices, a character each, in the order in which a
//! breadth-first walk of the game asks for them. This file and the checker must walk alike;
//! docs/proofs.md defines how.

use std::collections::HashSet;

use serde_json::json;

use super::bits::Bits;
use super::dealer::members;
use super::forcing::{Paused, Searcher};
use super::game::{Game, Position, Reply};
use super::limits::{Clock, Limit};
use super::rules::{Deal, Goal, TopOut};
use super::shape::drawn;
use super::solver::{Solver, Value};
use super::table::FOR_EVER;
use super::weights::Weights;

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/// Choices are made for this many positions at once. The player's depend on it, so it is a constant.
const BATCH: usize = 1 << 12;

struct Walk<B> {
    seen: HashSet<B, foldhash::fast::FixedState>,
    next_level: Vec<Position<B>>,
    choices: Vec<u8>,
}

impl<B: Bits> Walk<B> {
    fn reach(&mut self, game: &Game<B>, position: Position<B>) {
        if self.seen.insert(game.key_of(position)) {
            self.next_level.push(position);
        }
    }

    fn bytes(&self) -> usize {
        2 * self.seen.capacity() * size_of::<B>()
            + self.next_level.len() * size_of::<Position<B>>()
            + 3 * self.choices.len()
    }
}

pub(super) fn write<B: Bits>(
    solver: &mut Solver<B>,
    value: Value,
    clock: &Clock,
) -> Result<String, Limit> {
    let mut depth = match value {
        Value::Unknown { limit, .. } => return Err(limit),
        Value::Lost(Some(fatal)) => fatal,
        _ => FOR_EVER,
    };
    let mut walk = Walk { seen: HashSet::default(), next_level: Vec::new(), choices: Vec::new() };
    walk.reach(&solver.game, solver.game.start());
    while !walk.next_level.is_empty() {
        let level = std::mem::take(&mut walk.next_level);
        if depth != FOR_EVER {
            walk.seen.clear();
        }
        for batch in level.chunks(BATCH) {
            if value == Value::Won {
                add_moves(solver, batch, &mut walk, clock)?;
            } else {
                add_deals(solver, batch, depth, &mut walk, clock)?;
            }
            if walk.bytes() + size_of_val(&level[..]) > solver.spare_memory() {
                return Err(Limit::Memory);
            }
        }
        depth -= u16::from(depth != FOR_EVER && solver.game.dealer.playable(level[0].hand) != 0);
    }
    Ok(document(&solver.game, value, &walk.choices))
}

/// The adversary's piece in each position, and every reply to it.
fn add_deals<B: Bits>(
    solver: &mut Solver<B>,
    batch: &[Position<B>],
    depth: u16,
    walk: &mut Walk<B>,
    clock: &Clock,
) -> Result<(), Limit> {
    let pieces = solver.search_each(batch, depth, clock, |_, searcher, &position| {
        searcher.fatal_piece(position, depth)
    })?;
    let (game, mut replies) = (&solver.game, Vec::new());
    for (position, piece) in batch.iter().zip(pieces) {
        let piece = piece.expect("the search found this position lost");
        walk.choices.push(DIGITS[piece]);
        let (hand, played) = game.dealer.deal(position.hand, piece);
        match played {
            None => walk.reach(game, Position { hand, ..*position }),
            Some(_) if depth == 1 => {}
            Some(played) => {
                game.list_replies(position.well, played, &mut replies);
                for reply in replies
                    .iter()
                    .filter(|reply| depth != FOR_EVER || !game.is_hopeless(reply.well))
                {
                    walk.reach(game, Position { well: reply.well, hand });
                }
            }
        }
    }
    Ok(())
}

/// The player's move for every deal in each position.
fn add_moves<B: Bits>(
    solver: &mut Solver<B>,
    batch: &[Position<B>],
    walk: &mut Walk<B>,
    clock: &Clock,
) -> Result<(), Limit> {
    let dealer = &solver.game.dealer;
    let deals = |position: &Position<B>| {
        let Position { well, hand } = *position;
        members(dealer.choices(hand))
            .map(move |piece| dealer.deal(hand, piece))
            .map(move |(hand, played)| (Position { well, hand }, played))
    };
    let deals: Vec<_> = batch.iter().flat_map(deals).collect();
    let replies =
        solver.search_each(&deals, FOR_EVER, clock, |solver, searcher, &(position, played)| {
            played.map(|piece| winning_reply(solver, searcher, walk, position, piece)).transpose()
        })?;
    let game = &solver.game;
    for ((position, _), reply) in deals.into_iter().zip(replies) {
        walk.choices.extend(
            reply
                .map(|reply| game.to_move(&reply))
                .map(|to| DIGITS[usize::from(16 * to.rotation + to.position)]),
        );
        match reply {
            Some(reply) if reply.clears && game.rules.goal == Goal::Line => {}
            Some(reply) => walk.reach(game, Position { well: reply.well, ..position }),
            None => walk.reach(game, position),
        }
    }
    Ok(())
}

/// A move that wins; if possible, one that adds nothing to the proof.
fn winning_reply<B: Bits>(
    solver: &Solver<B>,
    searcher: &mut Searcher<B>,
    walk: &Walk<B>,
    position: Position<B>,
    piece: usize,
) -> Result<Reply<B>, Paused> {
    let game = &solver.game;
    let is_line = game.rules.goal == Goal::Line;
    let next = |reply: &Reply<B>| Position { well: reply.well, ..position };
    let mut replies = game.replies(position.well, piece);
    if let Some(reply) = replies
        .iter()
        .find(|reply| is_line && reply.clears || walk.seen.contains(&game.key_of(next(reply))))
    {
        return Ok(*reply);
    }
    replies.sort_by_cached_key(|reply| {
        game.weigh(reply.well, if is_line { &Weights::LINE } else { &Weights::CLOSING })
    });
    for reply in replies {
        if if is_line {
            !searcher.dies(next(&reply), FOR_EVER)?
        } else {
            solver.is_safe(next(&reply))
        } {
            return Ok(reply);
        }
    }
    unreachable!("the search found this position won")
}

fn document<B: Bits>(game: &Game<B>, value: Value, choices: &[u8]) -> String {
    let rules = &game.rules;
    let pieces: Vec<_> = rules.pieces.iter().map(|piece| json!({"name": piece.name(), "rows": drawn(&piece.shape.rows, piece.shape.width())})).collect();
    let stack = rules.start.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1);
    let proof = json!({
        "format": "gridproof.tetris/1",
        "rules": {
            "width": rules.width,
            "height": rules.height,
            "pieces": pieces,
            "goal": if rules.goal == Goal::Line { "line" } else { "survive" },
            "deal": if rules.deal == Deal::Bag { "bag" } else { "any" },
            "preview": rules.preview,
            "top_out": if rules.top_out == TopOut::AfterClear { "after-clear" } else { "before-clear" },
            "start": drawn(&rules.start[..stack], rules.width),
        },
        "winner": if value == Value::Won { "player" } else { "adversary" },
        "loses_by": if let Value::Lost(fatal) = value { fatal } else { None },
        "mirrors": game.dealer.mirrors,
        "choices": String::from_utf8_lossy(choices),
    });
    format!("{proof}\n")
}
