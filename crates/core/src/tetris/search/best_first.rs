//! The player's search for the goal line. It is a proof-number search, which always works where the proof looks cheapest.
//!
//! A position's *cost* stands for the logarithm of its proof's size: the sum, over the deals, of each one's cheapest answer. A new position's is
//! a guess. The search stays below an answer until that costs more than the next best, so it seldom has to refute a bad move.

use super::closed_set::KeyMap;
use crate::ones::ones;
use crate::tetris::bitboard::{Bits, Game, Position};
use crate::tetris::evaluation::distance_to_a_line;

const WON: f32 = f32::NEG_INFINITY;
const LOST: f32 = f32::INFINITY;
/// So much more cost makes a proof e times as large.
const SCALE: f32 = 15.0;
/// The cost of one more piece.
const PIECE: f32 = 10.0;
/// A search goes on for this much longer than it should, so that it doesn't switch back and forth.
const PATIENCE: f32 = 10.0;

pub(super) struct BestFirst<B> {
    costs: KeyMap<B, f32>,
    /// The positions that it may still visit before it pauses.
    visits: u32,
}

struct Child<B> {
    position: Position<B>,
    key: B,
    cost: f32,
}

impl<B: Bits> BestFirst<B> {
    pub(super) fn new() -> Self {
        Self { costs: KeyMap::default(), visits: 0 }
    }

    /// Searches a little further. Once that is known, it returns whether the player wins.
    pub(super) fn grow(&mut self, game: &Game<B>, root: Position<B>) -> Option<bool> {
        self.visits = 1000;
        Some(self.visit(game, root, f32::MAX))
            .filter(|cost| cost.is_infinite())
            .map(|cost| cost == WON)
    }

    /// With room for the map to double.
    pub(super) fn bytes(&self) -> usize {
        3 * self.costs.capacity() * size_of::<(B, f32)>()
    }

    /// The keys of the positions that are won.
    pub(super) fn wins(self) -> impl Iterator<Item = B> {
        self.costs.into_iter().filter(|entry| entry.1 == WON).map(|entry| entry.0)
    }

    /// Works on a position until it is settled or costs more than `limit`, and returns its cost.
    fn visit(&mut self, game: &Game<B>, position: Position<B>, limit: f32) -> f32 {
        self.visits = self.visits.saturating_sub(1);
        let deals = ones(game.dealer.choices(position.hand));
        let mut deals =
            Vec::from_iter(deals.filter_map(|piece| self.children(game, position, piece)));
        let cost = loop {
            let cheapest =
                |children: &[Child<B>]| children.iter().map(|it| it.cost).fold(LOST, f32::min);
            let costs = Vec::from_iter(deals.iter().map(|children| cheapest(children)));
            let most = costs.iter().copied().fold(WON, f32::max);
            let Some(hardest) =
                costs.iter().position(|&cost| cost == most).filter(|_| most.is_finite())
            else {
                break most;
            };
            let cost = most
                + PIECE
                + SCALE * costs.iter().map(|cost| ((cost - most) / SCALE).exp()).sum::<f32>().ln();
            if cost > limit || self.visits == 0 {
                break cost;
            }
            let children = &mut deals[hardest];
            let best = children.iter().position(|child| child.cost == most).unwrap_or(0);
            children.swap(0, best);
            let limit =
                (limit - (cost - most) + PATIENCE / 2.0).min(cheapest(&children[1..]) + PATIENCE);
            children[0].cost = self.visit(game, children[0].position, limit);
        };
        self.costs.insert(game.key_of(position), cost);
        cost
    }

    /// The answers to a deal, or `None` if one is known to win.
    fn children(
        &self,
        game: &Game<B>,
        position: Position<B>,
        piece: usize,
    ) -> Option<Vec<Child<B>>> {
        let (mut children, mut clears) = (Vec::with_capacity(40), false);
        game.each_answer(position, piece, |answer| {
            clears |= answer.clears();
            children.push(Child {
                position: answer.next,
                key: game.key_of(answer.next),
                cost: 0.0,
            });
        });
        for child in &mut children {
            let known = if clears { Some(WON) } else { self.costs.get(&child.key).copied() };
            child.cost =
                known.unwrap_or_else(|| distance_to_a_line(game, child.position.well) as f32);
            if child.cost == WON {
                return None;
            }
        }
        Some(children)
    }
}
