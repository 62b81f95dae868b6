//! Goes through every tiling, always in the same order.

use std::collections::BTreeMap;

use super::backtracking::{backtracker, has_rare_pieces};
use crate::polyomino::colouring;
use crate::polyomino::puzzle::{Board, Known, Limited, Placement, Symmetry, Work};
use crate::polyomino::tiling::{Outcome, Search};

/// A search is slow to learn what a colouring shows at once, so after so many steps without a tiling one is looked for.
const STEPS_BEFORE_COLOURING: u64 = 20_000;

/// Calls `visit` until it returns false. Of the tilings that `symmetries` map to each other, it gets only one.
pub(crate) fn list(
    board: &Board,
    symmetries: &[Symmetry],
    work: &Work,
    visit: &mut dyn FnMut(&[Placement]) -> bool,
) -> Limited<()> {
    let visit = &mut |tiling: &[Placement]| {
        let image = |symmetry: &Symmetry| {
            let mut tiles =
                Vec::from_iter(tiling.iter().map(|&it| symmetry.image(board, board.squares(it))));
            tiles.sort_unstable();
            tiles
        };
        let mut images = symmetries.iter().map(image);
        !images.next().is_none_or(|own| images.all(|other| own <= other)) || visit(tiling)
    };
    if colouring::by_area(board).is_some() {
        return Ok(());
    }
    work.check(Search::bytes(board, board.cells))?;
    let mut search = Search::of_whole(board);
    search.proof = None;
    let mut outcome = search.run(&mut { STEPS_BEFORE_COLOURING }, None, work)?;
    if outcome == Outcome::Exhausted
        || outcome == Outcome::OutOfSteps && colouring::plainest(board, work.control)?.is_some()
    {
        return Ok(());
    } else if let Some(backtracker) = backtracker(board).filter(|_| has_rare_pieces(board)) {
        return Ok(backtracker.list(work, visit)?);
    }
    while outcome == Outcome::OutOfSteps
        || outcome == Outcome::Found && visit(&Vec::from_iter(search.solution()))
    {
        outcome = search.run(&mut { u64::MAX }, None, work)?;
    }
    Ok(())
}

pub(super) fn count_by_listing(
    board: &Board,
    symmetries: &[Symmetry],
    work: &Work,
) -> Limited<u128> {
    let mut count = 0;
    list(board, symmetries, work, &mut |_| {
        count += 1;
        work.known.set(Known::AtLeast(count));
        true
    })
    .map(|()| count)
}

/// The tilings that have these places in the list.
pub(super) fn unrank_by_listing(
    board: &Board,
    ranks: Vec<u128>,
    work: &Work,
) -> Limited<Vec<Vec<Placement>>> {
    let (mut wanted, mut rank) =
        (BTreeMap::from_iter(ranks.iter().map(|&rank| (rank, Vec::new()))), 0);
    list(board, &[], work, &mut |tiling| {
        wanted.entry(rank).and_modify(|kept| kept.extend(tiling));
        rank += 1;
        wanted.range(rank..).next().is_some()
    })?;
    Ok(ranks.iter().map(|rank| wanted[rank].clone()).collect())
}
