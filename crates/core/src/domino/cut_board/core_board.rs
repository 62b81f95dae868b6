//! Tiles a board of side at most 7 by search.

/// The largest side of a core.
pub(super) const CORE: usize = 7;

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Half {
    Bare,
    Cut,
    Left,
    Right,
    Top,
    Bottom,
}

/// The core's cells, with cut ones beyond its last row and column.
pub(super) type Core = [[Half; CORE + 1]; CORE + 1];

/// Tiles the square less the cells `(row, column)`, whose colours must allow it.
pub(super) fn tile(side: usize, cuts: [(usize, usize); 3]) -> Core {
    let mut core = [[Half::Cut; CORE + 1]; CORE + 1];
    core[..side].iter_mut().for_each(|row| row[..side].fill(Half::Bare));
    cuts.into_iter().for_each(|(row, column)| core[row][column] = Half::Cut);
    let tiled = cover(&mut core);
    assert!(tiled, "the tests tile every core whose colours balance");
    core
}

/// Backtracks on the bare cell with the fewest bare neighbours, so that dead ends show at once.
fn cover(core: &mut Core) -> bool {
    let is_bare = |&(row, column): &(usize, usize)| {
        row < CORE && column < CORE && core[row][column] == Half::Bare
    };
    let partners = |(row, column): (usize, usize)| {
        [
            (row, column + 1),
            (row, column.wrapping_sub(1)),
            (row + 1, column),
            (row.wrapping_sub(1), column),
        ]
        .map(|partner| Some(partner).filter(is_bare))
    };
    let bare = (0..CORE * CORE).map(|index| (index / CORE, index % CORE)).filter(is_bare);
    let Some(cell) = bare.min_by_key(|&cell| partners(cell).iter().flatten().count()) else {
        return true;
    };
    for partner in partners(cell).into_iter().flatten() {
        let (first, second) = (cell.min(partner), cell.max(partner));
        let halves =
            if first.0 == second.0 { (Half::Left, Half::Right) } else { (Half::Top, Half::Bottom) };
        (core[first.0][first.1], core[second.0][second.1]) = halves;
        if cover(core) {
            return true;
        }
        (core[first.0][first.1], core[second.0][second.1]) = (Half::Bare, Half::Bare);
    }
    false
}
