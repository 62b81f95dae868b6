//! Gives the methods their turns, with twice the steps each round.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::repair::Repair;
use super::search::{Outcome, Search};
use crate::domino::Region;
use crate::polyomino::colouring::{self, Colouring, MOST_SOLVED};
use crate::polyomino::puzzle::{Board, Known, Limited, Pieces, Placement, Stock, Tiling, Work};

/// A region of up to so many cells gets only the search, and one of over so many gets it only round a dead end.
const FEWEST_REPAIRED: usize = 256;
const MOST_SEARCHED: usize = 1024;
const FIRST_STEPS: u64 = 20_000;
/// The steps between two restarts are this, times a term of Luby's series.
const RESTART: u64 = 300;

/// A tiling, or the reason that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The region has this one.
    Tiling(Tiling),
    /// No tiling's numbers could add up.
    Colouring(Colouring),
    /// An exhaustive search. Each way to cover the first of these cells `(row, column)` leads to a search of its own, and those
    /// follow in order. A cell that has no way ends its case.
    Cases(Vec<(u32, u32)>),
}

/// A tiling, or a proof by cases.
type Settled = Option<Result<Vec<Placement>, Vec<u32>>>;

/// For a board whose cells add up.
pub(crate) fn answer(board: &Board, pieces: &Pieces, work: &Work) -> Limited<Answer> {
    work.known.set(Known::NoTilingFound);
    work.check(board.outer.0 * board.outer.1 * Repair::BYTES_PER_SQUARE)?;
    let mut whole = (board.cells <= MOST_SEARCHED).then(|| Restarts(Search::of_whole(board), 0));
    let mut repair =
        (board.cells > FEWEST_REPAIRED).then(|| Repair::new(board, work)).transpose()?;
    let (random, mut steps) = (&mut ChaCha8Rng::seed_from_u64(0), FIRST_STEPS);
    loop {
        let (mut settled, mut dead_end) = (None, None);
        match repair.as_mut().map(|repair| repair.run(steps, random, work)).transpose()? {
            Some(Ok(tiling)) => settled = Some(Ok(tiling)),
            Some(Err(cell)) => dead_end = Some(cell),
            None => {}
        }
        if let (None, Some(whole)) = (&settled, &mut whole) {
            settled = whole.run(steps, random, work)?;
        }
        if steps == FIRST_STEPS && !matches!(settled, Some(Ok(_))) {
            if let Some(colouring) = colouring::plainest(board, work.control)? {
                return Ok(Answer::Colouring(colouring));
            }
            work.known.set(if board.cells <= MOST_SOLVED {
                Known::NoColouring
            } else {
                Known::NoPeriodicColouring
            });
        }
        if let (None, Some(cell)) = (&settled, dead_end) {
            settled = in_blocks(board, pieces, steps, random, work)?.map(Ok);
            if settled.is_none() && whole.is_none() {
                settled = round(cell, board, steps, random, work)?;
            }
        }
        match settled {
            Some(Ok(tiling)) => return Ok(Answer::Tiling(Tiling::new(board, tiling))),
            Some(Err(cases)) => return Ok(Answer::Cases(places(cases, board))),
            None => steps = steps.saturating_mul(2),
        }
    }
}

fn places(squares: Vec<u32>, board: &Board) -> Vec<(u32, u32)> {
    let places = squares.into_iter().map(|square| board.outer_place(square as usize));
    places.map(|(row, column)| (row as u32, column as u32)).collect()
}

/// A proof by cases, even where there is a colouring.
#[cfg(test)]
pub(crate) fn cases(board: &Board, steps: u64, work: &Work) -> Limited<Option<Vec<(u32, u32)>>> {
    let settled =
        Restarts(Search::of_whole(board), 0).run(steps, &mut ChaCha8Rng::seed_from_u64(1), work)?;
    Ok(settled.and_then(Result::err).map(|cases| places(cases, board)))
}

/// A search that starts again now and then, and how often it has.
struct Restarts<'a>(Search<'a>, u64);

impl Restarts<'_> {
    fn run(&mut self, mut steps: u64, random: &mut ChaCha8Rng, work: &Work) -> Limited<Settled> {
        let Self(search, restarts) = self;
        while steps > 0 {
            *restarts += 1;
            let mut own_steps = (RESTART + search.cells_required() as u64 / 2) * luby(*restarts);
            steps = steps.saturating_sub(own_steps);
            match search.run(&mut own_steps, Some(random), work)? {
                Outcome::Found => return Ok(Some(Ok(search.solution().collect()))),
                Outcome::Exhausted => return Ok(search.proof.take().map(Err)),
                Outcome::OutOfSteps => search.restart(),
            }
        }
        Ok(None)
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …, from the term 1.
fn luby(term: u64) -> u64 {
    if (term + 1).is_power_of_two() {
        term.div_ceil(2)
    } else {
        luby(term + 1 - (1 << term.ilog2()))
    }
}

/// Searches ever larger windows round a dead end, on an empty board. If a window can't be covered, the region can't.
fn round(
    cell: usize,
    board: &Board,
    steps: u64,
    random: &mut ChaCha8Rng,
    work: &Work,
) -> Limited<Settled> {
    for radius in (1..).map(|doublings| 1 << doublings) {
        let window = Vec::from_iter(board.window(cell, radius));
        // Each step looks at every cell.
        let (is_whole, steps) =
            (window.len() == board.cells, steps / (1 + window.len() / MOST_SEARCHED) as u64);
        if window.len() as u64 > steps {
            break;
        }
        work.check(Search::bytes(board, window.len()))?;
        match Restarts(Search::new(board, Stock::new(board), window, |_| true), 0)
            .run(steps, random, work)?
        {
            Some(Ok(_)) if !is_whole => {}
            settled => return Ok(settled),
        }
    }
    Ok(None)
}

/// Tiles a rectangle with copies of a small one. Pieces that fit together in few ways often tile nothing else.
fn in_blocks(
    board: &Board,
    pieces: &Pieces,
    steps: u64,
    random: &mut ChaCha8Rng,
    work: &Work,
) -> Limited<Option<Vec<Placement>>> {
    if board.has_limits() || board.cells < board.width * board.height {
        return Ok(None);
    }
    let parts = |side: usize| {
        (1..=side.min(FEWEST_REPAIRED)).filter(move |&part| side.is_multiple_of(part))
    };
    let mut blocks = Vec::from_iter(
        parts(board.width).flat_map(|width| parts(board.height).map(move |height| (width, height))),
    );
    blocks.retain(|(width, height)| width * height <= FEWEST_REPAIRED);
    blocks.sort_by_key(|(width, height)| width * height);
    for (width, height) in blocks.iter().copied() {
        let Ok(block) = Region::rectangle(width, height).map(|region| Board::new(&region, pieces))
        else {
            continue;
        };
        if colouring::by_area(&block).is_none()
            && let Some(Ok(tiling)) =
                Restarts(Search::of_whole(&block), 0).run(steps / 8, random, work)?
        {
            let moved = |square| {
                let (row, column) = block.row_and_column(square);
                row * board.stride() + column
            };
            let same = |own: Placement| {
                let is_same = |&it: &Placement| board.squares(it).eq(block.squares(own).map(moved));
                board.starting_at(moved(own.anchor as usize)).find(is_same)
            };
            let tiling = Vec::from_iter(tiling.into_iter().filter_map(same));
            let corners = board.all_cells().filter(|&cell| {
                let (row, column) = board.row_and_column(cell);
                row.is_multiple_of(height) && column.is_multiple_of(width)
            });
            let copy = |corner: usize| {
                tiling.iter().map(move |&it| Placement { anchor: it.anchor + corner as u32, ..it })
            };
            return Ok(Some(corners.flat_map(copy).collect()));
        }
    }
    Ok(None)
}
