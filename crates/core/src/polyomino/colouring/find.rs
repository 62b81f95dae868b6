//! Looks for colourings, the plainest first.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::argument::{Argument, Colouring, Shading};
use super::equations::{Equations, Numbers};
use super::periodic::{Folded, Pattern};
use super::{hermite, simplex};
use crate::control::{Control, Stoppable};
use crate::domino::Packing;
use crate::polyomino::puzzle::Board;

/// Up to so many cells, the equations of the whole region are solved. That takes time cubic in the cells.
pub(crate) const MOST_SOLVED: usize = 640;
const MOST_CLASSES: usize = 16;
const MIXTURES: usize = 500;
/// In a pattern with more classes, only one or two are shaded.
const MOST_FREELY_SHADED: usize = 8;

/// The colouring that gives all cells one number, if the pieces' cells can't add up to the region's.
pub(crate) fn by_area(board: &Board) -> Option<Colouring> {
    let placements =
        board.kinds.iter().map(|kind| vec![0; kind.size as usize]).enumerate().collect();
    let equations = Equations { kinds: &board.kinds, totals: vec![board.cells as i64], placements };
    let numbers = equations
        .bounded(&[1])
        .or_else(|| equations.bounded(&[-1]))
        .or_else(|| equations.modular(&[1]))?;
    Some(Colouring::new(board, numbers, Argument::Area, |_| 0))
}

/// For dominoes that leave cells bare: the chessboard if that shows it, and else the packing's obstruction and its neighbours.
pub(crate) fn of_dominoes(board: &Board, packing: &Packing) -> Colouring {
    let chessboard = Pattern::all(2)[0];
    let equations = Folded::new(board, 2).equations(chessboard);
    if let Some(numbers) = equations.bounded(&[1, -1]).or_else(|| equations.bounded(&[-1, 1])) {
        return repeated(board, chessboard, &equations, numbers);
    }
    let obstructs = |square: usize| {
        board.has(square) && {
            let (row, column) = board.outer_place(square);
            packing.obstructs(row, column)
        }
    };
    let class = |cell: usize| {
        if obstructs(cell) {
            1
        } else {
            2 * usize::from(board.beside(cell).into_iter().any(obstructs))
        }
    };
    Colouring::new(
        board,
        Numbers { classes: vec![0, -1, 1], pieces: vec![0], modulus: None },
        Argument::Sums,
        class,
    )
}

/// A piece that fits nowhere, or a cell that no piece can cover.
fn by_misfit(board: &Board, control: &Control) -> Stoppable<Option<Colouring>> {
    let (mut is_covered, mut fits) =
        (vec![false; board.is_cell.len()], vec![false; board.kinds.len()]);
    for cell in board.all_cells() {
        control.check()?;
        for placement in board.starting_at(cell).filter(|&it| board.kinds[board.piece(it)].most > 0)
        {
            board.squares(placement).for_each(|square| is_covered[square] = true);
            fits[board.piece(placement)] = true;
        }
    }
    // A piece that has no copies may get any number.
    let pieces =
        board.kinds.iter().map(|kind| if kind.most == 0 { kind.size as i64 } else { 0 }).collect();
    let mut numbers = Numbers { classes: vec![0, -1], pieces, modulus: None };
    if let Some(piece) = (0..fits.len()).find(|&piece| board.kinds[piece].least > 0 && !fits[piece])
    {
        numbers.pieces[piece] = -1;
        return Ok(Some(Colouring::new(board, numbers, Argument::NoRoom(piece), |_| 0)));
    }
    let bare = board.all_cells().filter(|&cell| !is_covered[cell]).count() as u64;
    let argument = Argument::Shading(Shading::of(-1, bare));
    Ok((bare > 0)
        .then(|| Colouring::new(board, numbers, argument, |cell| usize::from(!is_covered[cell]))))
}

/// The numbers that say "each piece covers at least, or at most, so many shaded cells", and those that only count the shaded ones.
fn numberings(equations: &Equations, shaded: u32) -> Vec<Vec<i64>> {
    let mut extremes = vec![None; equations.kinds.len()];
    for (piece, classes) in &equations.placements {
        let covered = classes.iter().filter(|&&class| shaded >> class & 1 == 1).count() as i64;
        let (least, most) = extremes[*piece].unwrap_or((covered, covered));
        extremes[*piece] = Some((least.min(covered), most.max(covered)));
    }
    let of_pieces = equations.kinds.iter().zip(extremes).filter_map(|(kind, extremes)| {
        let (size, (least, most)) = (kind.size as i64, extremes?);
        Some([(size - least, -least), (most - size, most)])
    });
    let lowest = |(on, off): (i64, i64)| {
        (on.abs() + off.abs() > on.gcd(&off), on / on.gcd(&off), off / on.gcd(&off))
    };
    let pairs = BTreeSet::from_iter(of_pieces.flatten().chain([(1, 0), (-1, 0)]).map(lowest));
    let numbers = |(_, on, off)| {
        (0..equations.totals.len())
            .map(|class| if shaded >> class & 1 == 1 { on } else { off })
            .collect()
    };
    pairs.into_iter().map(numbers).collect()
}

/// A colouring in two colours, with the shortest period. One with no modulus is preferred, and then one with few shaded cells.
pub(crate) fn shading(board: &Board, control: &Control) -> Stoppable<Option<Colouring>> {
    for classes in 2..=MOST_CLASSES {
        let folded = Folded::new(board, classes);
        let patterns =
            Vec::from_iter(Pattern::all(classes).into_iter().map(|it| (it, folded.equations(it))));
        let most_shaded = if classes <= MOST_FREELY_SHADED { classes / 2 } else { 2 };
        for test in [Equations::bounded, Equations::modular] {
            for count in 1..=most_shaded as u32 {
                let shadings = Vec::from_iter(
                    (0..1u32 << classes).filter(|shaded| shaded.count_ones() == count),
                );
                for (pattern, equations) in &patterns {
                    control.check()?;
                    let mut all = shadings.iter().flat_map(|&shaded| numberings(equations, shaded));
                    if let Some(numbers) = all.find_map(|numbers| test(equations, &numbers)) {
                        return Ok(Some(repeated(board, *pattern, equations, numbers)));
                    }
                }
            }
        }
    }
    Ok(None)
}

fn repeated(board: &Board, pattern: Pattern, equations: &Equations, numbers: Numbers) -> Colouring {
    let argument = Argument::of(equations, &numbers);
    Colouring::new(board, numbers, argument, |cell| pattern.class(board.row_and_column(cell)))
}

fn solved(equations: &Equations, mixtures: usize, control: &Control) -> Stoppable<Option<Numbers>> {
    let bounded = simplex::colouring(equations, control)?;
    if bounded.as_ref().is_some_and(|numbers| numbers.intricacy().0 <= 3) {
        return Ok(bounded);
    }
    Ok(bounded
        .into_iter()
        .chain(hermite::colouring(equations, mixtures, control)?)
        .min_by_key(Numbers::intricacy))
}

/// On up to [`MOST_SOLVED`] cells it finds a colouring if there is one. On more, it tries only periodic ones.
pub(crate) fn plainest(board: &Board, control: &Control) -> Stoppable<Option<Colouring>> {
    if let Some(colouring) = by_misfit(board, control)? {
        return Ok(Some(colouring));
    }
    let mut own = None;
    if board.cells <= MOST_SOLVED {
        let equations = Equations::of_cells(board);
        let Some(numbers) = solved(&equations, MIXTURES, control)? else { return Ok(None) };
        let (cells, argument) =
            (Vec::from_iter(board.all_cells()), Argument::of(&equations, &numbers));
        let class = |square| cells.partition_point(|&cell| cell < square);
        own = Some((numbers.intricacy(), Colouring::new(board, numbers, argument, class)));
    }
    if let Some(colouring) = shading(board, control)? {
        return Ok(Some(colouring));
    }
    let squares = [5, 6, 8, 10, 12].map(|side| (side, vec![Pattern::square(side)]));
    for (period, patterns) in
        (3..=MOST_CLASSES).map(|classes| (classes, Pattern::all(classes))).chain(squares)
    {
        let folded = Folded::new(board, period);
        for pattern in patterns {
            let equations = folded.equations(pattern);
            let is_plainer =
                |numbers: &Numbers| own.as_ref().is_none_or(|own| numbers.intricacy().0 <= own.0.0);
            if let Some(numbers) = solved(&equations, 0, control)?.filter(is_plainer) {
                return Ok(Some(repeated(board, pattern, &equations, numbers)));
            }
        }
    }
    Ok(own.map(|own| own.1))
}
