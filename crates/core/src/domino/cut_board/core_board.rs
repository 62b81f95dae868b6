//! Tiles a board of side at most 7 by search.

use crate::domino::grid::{Cover, beside};

/// The largest side of a core.
pub(super) const CORE: usize = 7;

/// The core's cells, with cut ones beyond its last row and column.
pub(super) type Core = [[Cover; CORE + 1]; CORE + 1];

/// Tiles the square less the cells `(row, column)`, whose colours must allow it.
pub(super) fn tile(side: usize, cuts: [(usize, usize); 3]) -> Core {
    let mut core = [[Cover::Gap; CORE + 1]; CORE + 1];
    core[..side].iter_mut().for_each(|row| row[..side].fill(Cover::Bare));
    cuts.into_iter().for_each(|(row, column)| core[row][column] = Cover::Gap);
    let tiled = cover(&mut core);
    assert!(tiled, "the tests tile every core whose colours balance");
    core
}

/// Backtracks on the bare cell with the fewest bare neighbours, so that dead ends show at once.
fn cover(core: &mut Core) -> bool {
    let is_bare = |&(row, column): &(usize, usize)| {
        row < CORE && column < CORE && core[row][column] == Cover::Bare
    };
    let partners = |(row, column): (usize, usize)| {
        beside(row, column).map(|partner| Some(partner).filter(is_bare))
    };
    let bare = (0..CORE * CORE).map(|index| (index / CORE, index % CORE)).filter(is_bare);
    let Some(cell) = bare.min_by_key(|&cell| partners(cell).iter().flatten().count()) else {
        return true;
    };
    for partner in partners(cell).into_iter().flatten() {
        let (first, second) = (cell.min(partner), cell.max(partner));
        let halves = if first.0 == second.0 {
            (Cover::Left, Cover::Right)
        } else {
            (Cover::Top, Cover::Bottom)
        };
        (core[first.0][first.1], core[second.0][second.1]) = halves;
        if cover(core) {
            return true;
        }
        (core[first.0][first.1], core[second.0][second.1]) = (Cover::Bare, Cover::Bare);
    }
    false
}
