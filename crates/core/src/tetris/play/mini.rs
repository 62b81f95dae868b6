//! The contest's game, and a strategy computed from its rules.

use std::sync::LazyLock;

use crate::tetris::bitboard::{Answer, Game};
use crate::tetris::rules::{Move, Piece, Rules};

const WIDTH: usize = 3;
const HEIGHT: usize = 4;
const WELLS: usize = 1 << (WIDTH * HEIGHT);

/// A figure of Mini Tetris.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// Type 1: three cells in a row.
    I3,
    /// Type 2: two cells in a row.
    I2,
    /// Type 3: three cells in a corner, the upper right one of a 2 × 2 block missing.
    L3,
}

impl Figure {
    const ALL: [Self; 3] = [Self::I3, Self::I2, Self::L3];

    /// The figure that the contest calls type 1, 2 or 3.
    pub fn from_type(number: u32) -> Option<Self> {
        Self::ALL.get(number.checked_sub(1)? as usize).copied()
    }
}

/// Plays Mini Tetris for ever: a 3 × 4 well, whose height is tested before full rows vanish.
///
/// Call a set of wells *safe* if, from each of them, every figure has a move that leads into the
/// set. The union of safe sets is safe, so there is a greatest one. It is found by starting from all
/// wells and striking out, until nothing changes, each well in which some figure has no such move.
/// The empty well survives, and the player never leaves the set.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::tetris::{Figure, MiniPlayer};
///
/// let mut player = MiniPlayer::new();
/// let flat = player.play(Figure::I3);
/// assert_eq!((flat.position, flat.rotation), (0, 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MiniPlayer {
    well: u16,
}

impl MiniPlayer {
    /// A player at an empty well.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses a move and makes it, in constant time. A process's first move computes the strategy.
    pub fn play(&mut self, figure: Figure) -> Move {
        static STRATEGY: LazyLock<Vec<[Option<Reply>; 3]>> =
            LazyLock::new(|| strategy(&reachable_wells()));
        let (chosen, next) =
            STRATEGY[usize::from(self.well)][figure as usize].expect("the player's wells are safe");
        self.well = next;
        chosen
    }
}

/// A move, and the well that it leaves.
type Reply = (Move, u16);

/// Each well that any play can reach, with each figure's moves that don't lose at once.
fn reachable_wells() -> Vec<(u16, [Vec<Reply>; 3])> {
    let rules = Piece::list("mini")
        .and_then(|pieces| Rules::new(WIDTH, HEIGHT, pieces))
        .expect("the contest's rules are valid");
    let game = Game::<u64>::new(&rules);
    let mut seen = vec![false; WELLS];
    let (mut pending, mut wells) = (vec![game.start()], Vec::new());
    while let Some(position) = pending.pop() {
        let well = position.well;
        if std::mem::replace(&mut seen[well.cells as usize], true) {
            continue;
        }
        let answers = Figure::ALL.map(|figure| game.answers(position, figure as usize));
        pending.extend(answers.iter().flatten().map(|answer| answer.next));
        let replies = answers.map(|answers| {
            let reply =
                |answer: Answer<u64>| Some((answer.landing?.chosen, answer.next.well.cells as u16));
            answers.into_iter().filter_map(reply).collect()
        });
        wells.push((well.cells as u16, replies));
    }
    wells
}

/// For each well and figure, the move to the lowest well of the greatest safe set, if there is one.
fn strategy(wells: &[(u16, [Vec<Reply>; 3])]) -> Vec<[Option<Reply>; 3]> {
    let mut safe = vec![true; WELLS];
    let mut table = vec![[None; 3]; WELLS];
    let mut struck_out = true;
    while std::mem::take(&mut struck_out) {
        for (well, replies) in wells {
            let best = replies.each_ref().map(|replies| {
                replies.iter().copied().filter(|to| safe[usize::from(to.1)]).min_by_key(|to| to.1)
            });
            table[usize::from(*well)] = best;
            struck_out |= best.contains(&None) && std::mem::take(&mut safe[usize::from(*well)]);
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_safe_set_has_its_known_size() {
        let wells = reachable_wells();
        assert_eq!(wells.len(), 683);
        assert_eq!(strategy(&wells).iter().filter(|replies| !replies.contains(&None)).count(), 245);
    }
}
