//! The moves that clear a field with one queue.

use super::error::ClearError;
use super::gaps::{self, Cells, WIDTH};
use super::graph::{Fields, Graph};
use super::queues::NO_PIECE;
use super::search::{Position, QueueSearch};
use super::setting::Setting;
use crate::tetris::rules::LETTERS;

/// One move of a perfect clear.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The letter of the piece that is placed.
    pub piece: char,
    /// Whether the player presses hold first.
    pub uses_hold: bool,
    /// The piece's cells `(x, y)`, from 0 at the bottom left of the rows that remain before the move.
    pub cells: Vec<(usize, usize)>,
}

pub(super) fn coordinates(cells: Cells) -> Vec<(usize, usize)> {
    gaps::each_bit(cells).map(|bit| ((bit % WIDTH) as usize, (bit / WIDTH) as usize)).collect()
}

/// The moves for the only queue, if it clears the gaps at the search's breadth.
pub(super) fn find(
    search: &mut QueueSearch<Fields>,
    setting: &Setting,
) -> Result<Option<Vec<Step>>, ClearError> {
    let Setting { ref placer, queues, gaps, .. } = *setting;
    let has_hold = queues.has_hold;
    let mut gaps = gaps::fallen(gaps, gaps);
    let first = |node: u32| queues.node(node).branches.first();
    let mut branches = std::iter::successors(first(queues.root), |branch| first(branch.node));
    let waiting = if has_hold { branches.next() } else { None };
    let mut held = waiting.map_or(NO_PIECE, |branch| branch.piece);
    // Until the player first presses hold, the piece that the search holds is the one in play.
    let mut is_hold_empty = has_hold;
    let (mut steps, mut node) = (Vec::new(), waiting.map_or(queues.root, |branch| branch.node));
    'turns: for branch in branches {
        let in_play = if is_hold_empty { held } else { branch.piece };
        let mut choices: Vec<_> = queues.choices(held, branch.piece).collect();
        choices.sort_by_key(|choice| choice.0 != in_play);
        let field = search.graph.number(gaps);
        for (placed, kept) in choices {
            for index in search.moves(Position { field, held, node }, placed) {
                let target = search.graph.target(index);
                if !search.clears(Position { field: target, held: kept, node: branch.node })? {
                    continue;
                }
                let left = search.graph.gaps(target);
                let cells = (placer.places(gaps, placed))
                    .find(|&cells| gaps::after(gaps, cells) == left)
                    .expect("each move comes from a place");
                let (piece, uses_hold) = (LETTERS[usize::from(placed)], placed != in_play);
                steps.push(Step { piece, uses_hold, cells: coordinates(cells) });
                (gaps, held, is_hold_empty) = (left, kept, is_hold_empty && !uses_hold);
                node = branch.node;
                continue 'turns;
            }
        }
        return Ok(None);
    }
    Ok(Some(steps))
}
