//! A colouring, and the plainest way to argue from it.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::equations::{Equations, Numbers};
use crate::polyomino::puzzle::Board;

/// Whole numbers on the cells and the pieces, which show that there is no tiling.
///
/// A placement's sum is that of its cells and its piece. The total is that of all cells, and of each copy of each piece. Without a
/// modulus, no placement's sum is below 0, yet the total is. With one, each placement's sum is a multiple of it, and the total is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colouring {
    width: usize,
    cells: Vec<i64>,
    pieces: Vec<i64>,
    modulus: Option<i64>,
    argument: Argument,
}

/// How a person would put a [`Colouring`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The pieces' cells can't add up to the region's.
    Area,
    /// This piece must be used, and fits nowhere.
    NoRoom(usize),
    /// The pieces would cover the wrong number of shaded cells.
    Shading(Shading),
    /// It takes the numbers themselves.
    Sums,
}

/// A colouring in two colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shading {
    /// The number on the shaded cells.
    pub number: i64,
    /// How many they are.
    pub cells: u64,
    /// How many of them each piece covers. It is empty if no piece covers any.
    pub covers: Vec<Covers>,
    /// So a tiling covers at least so many,
    pub least: u64,
    /// at most so many,
    pub most: u64,
    /// and only numbers that differ from those by a multiple of this.
    pub step: u64,
}

/// The numbers of shaded cells that some pieces can cover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Covers {
    /// Indices in [`Pieces::all`](super::super::Pieces::all).
    pub pieces: Vec<usize>,
    /// In rising order.
    pub shaded: Vec<u64>,
}

impl Colouring {
    /// `class` gives each cell's class.
    pub(super) fn new(
        board: &Board,
        numbers: Numbers,
        argument: Argument,
        class: impl Fn(usize) -> usize,
    ) -> Self {
        let mut cells = vec![0; board.outer.0 * board.outer.1];
        board
            .all_cells()
            .for_each(|cell| cells[board.outer_index(cell)] = numbers.classes[class(cell)]);
        Self {
            width: board.outer.0,
            cells,
            pieces: numbers.pieces,
            modulus: numbers.modulus,
            argument,
        }
    }

    /// A cell's number, or 0 for a gap. Panics outside the region's box.
    pub fn cell(&self, row: usize, column: usize) -> i64 {
        self.cells[row * self.width..][..self.width][column]
    }

    /// Each piece's number, which is 0 unless its supply is limited.
    pub fn pieces(&self) -> &[i64] {
        &self.pieces
    }

    /// At least 2, if there is one.
    pub fn modulus(&self) -> Option<i64> {
        self.modulus
    }

    /// The plainest way to put it.
    pub fn argument(&self) -> &Argument {
        &self.argument
    }
}

impl Shading {
    /// Cells that no piece covers.
    pub(super) fn of(number: i64, cells: u64) -> Self {
        Self { number, cells, covers: Vec::new(), least: 0, most: 0, step: 0 }
    }
}

impl Argument {
    pub(super) fn of(equations: &Equations, numbers: &Numbers) -> Self {
        let mut colours = BTreeMap::<i64, u64>::new();
        for (&number, &cells) in
            numbers.classes.iter().zip(&equations.totals).filter(|class| *class.1 > 0)
        {
            *colours.entry(number).or_default() += cells as u64;
        }
        // The rarer colour is shaded.
        let rarer = colours
            .iter()
            .min_by_key(|colour| (*colour.1, *colour.0 == 0))
            .filter(|_| colours.len() <= 2);
        rarer
            .and_then(|(&number, &cells)| shading(equations, numbers, number, cells))
            .map_or(Self::Sums, Self::Shading)
    }
}

fn shading(equations: &Equations, numbers: &Numbers, number: i64, cells: u64) -> Option<Shading> {
    let mut shaded = vec![BTreeSet::new(); equations.kinds.len()];
    for (piece, classes) in &equations.placements {
        shaded[*piece].insert(
            classes.iter().filter(|&&class| numbers.classes[class] == number).count() as u64,
        );
    }
    if shaded.iter().flatten().all(|&covered| covered == 0) {
        return Some(Shading::of(number, cells));
    }
    // The copies are known of each exact supply, and of the other pieces together if those have one size.
    let kinds = equations.kinds;
    let usable =
        (0..kinds.len()).filter(|&piece| kinds[piece].most > 0 && !shaded[piece].is_empty());
    let (exact, others): (Vec<_>, Vec<_>) =
        usable.partition(|&piece| kinds[piece].least == kinds[piece].most);
    let mut groups = Vec::from_iter(exact.iter().map(|&piece| (vec![piece], kinds[piece].least)));
    let area = equations.totals.iter().sum::<i64>() as u64;
    let left =
        area.checked_sub(exact.iter().map(|&piece| kinds[piece].least * kinds[piece].size).sum())?;
    match Vec::from_iter(BTreeSet::from_iter(others.iter().map(|&piece| kinds[piece].size)))[..] {
        [] if left == 0 => {}
        [size] if left.is_multiple_of(size) => groups.push((others, left / size)),
        _ => return None,
    }
    let mut all = Shading::of(number, cells);
    for (pieces, copies) in groups.into_iter().filter(|group| group.1 > 0) {
        let shaded = Vec::from_iter(BTreeSet::from_iter(
            pieces.iter().flat_map(|&piece| shaded[piece].iter().copied()),
        ));
        all.least += copies * shaded[0];
        all.most += copies * shaded[shaded.len() - 1];
        all.step = shaded.iter().fold(all.step, |step, covered| step.gcd(&(covered - shaded[0])));
        match all.covers.iter_mut().find(|covers| covers.shaded == shaded) {
            Some(covers) => covers.pieces.extend(pieces),
            None => all.covers.push(Covers { pieces, shaded }),
        }
    }
    let is_possible =
        (all.least..=all.most).contains(&cells) && (cells - all.least).is_multiple_of(all.step);
    (!is_possible).then_some(all)
}
