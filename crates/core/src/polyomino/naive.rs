//! Slow and plain twins of the fast routines, on sets of cells.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Pieces, Tiling};
use crate::domino::Region;

pub(super) type Cells = BTreeSet<(i32, i32)>;
/// Each tile's cells, with its piece.
pub(super) type Tiles = BTreeSet<(Cells, usize)>;

pub(super) fn cells(region: &Region) -> Cells {
    region.places().map(|(row, column)| (row as i32, column as i32)).collect()
}

pub(super) fn tiles(tiling: &Tiling) -> Tiles {
    let signed = |cells: Vec<(usize, usize)>| {
        cells.into_iter().map(|(row, column)| (row as i32, column as i32)).collect()
    };
    tiling
        .cells()
        .into_iter()
        .enumerate()
        .map(|(tile, cells)| (signed(cells), tiling.piece(tile)))
        .collect()
}

/// Each turn, and each flip too unless the pieces are one-sided.
fn motions(pieces: &Pieces) -> Vec<impl Fn(&Cells) -> Cells> {
    let turns = [[1, 0, 0, 1], [0, 1, -1, 0], [-1, 0, 0, -1], [0, -1, 1, 0]];
    let flips =
        turns.map(|[a, b, c, d]| [-a, -b, c, d]).into_iter().filter(|_| !pieces.is_one_sided());
    let motion = |[a, b, c, d]: [i32; 4]| {
        move |cells: &Cells| cells.iter().map(|(y, x)| (a * y + b * x, c * y + d * x)).collect()
    };
    turns.into_iter().chain(flips).map(motion).collect()
}

/// Shifts some cells as far as it takes to bring `from` onto `to`.
fn shifted(cells: &Cells, from: &(i32, i32), to: &(i32, i32)) -> Cells {
    cells.iter().map(|(row, column)| (row - from.0 + to.0, column - from.1 + to.1)).collect()
}

pub(super) fn placements(region: &Cells, pieces: &Pieces) -> Tiles {
    let mut all = Tiles::new();
    for (index, polyomino) in pieces.all().iter().enumerate() {
        let rows = polyomino.piece().picture();
        let drawn = rows
            .iter()
            .zip(0..)
            .flat_map(|(text, row)| text.match_indices('#').map(move |at| (row, at.0 as i32)))
            .collect();
        for shape in motions(pieces).iter().map(|motion| motion(&drawn)) {
            let placed = region.iter().map(|cell| shifted(&shape, shape.first().unwrap(), cell));
            all.extend(placed.filter(|cells| cells.is_subset(region)).map(|cells| (cells, index)));
        }
    }
    all
}

pub(super) fn tilings(region: &Cells, pieces: &Pieces) -> BTreeSet<Tiles> {
    fn covers(bare: &Cells, placements: &Tiles) -> Vec<Tiles> {
        let Some(first) = bare.first() else { return vec![Tiles::new()] };
        let fitting = placements
            .iter()
            .filter(|tile| tile.0.first() == Some(first) && tile.0.is_subset(bare));
        let with = |tile: &(Cells, usize)| {
            let mut rests = covers(&(bare - &tile.0), placements);
            rests.iter_mut().for_each(|rest| assert!(rest.insert(tile.clone())));
            rests
        };
        fitting.flat_map(with).collect()
    }
    let is_supplied = |tiles: &Tiles| {
        let copies = |piece| tiles.iter().filter(|tile| tile.1 == piece).count() as u64;
        pieces
            .all()
            .iter()
            .enumerate()
            .all(|(piece, polyomino)| polyomino.supply().allows(copies(piece)))
    };
    covers(region, &placements(region, pieces)).into_iter().filter(is_supplied).collect()
}

/// The least of a tiling's images under the region's symmetries.
pub(super) fn class(tiles: &Tiles, region: &Cells, pieces: &Pieces) -> Tiles {
    let Some(first) = region.first() else { return Tiles::new() };
    let images = motions(pieces).into_iter().filter_map(|motion| {
        let onto_region =
            |cells: &Cells| shifted(&motion(cells), motion(region).first().unwrap(), first);
        (onto_region(region) == *region)
            .then(|| tiles.iter().map(|tile| (onto_region(&tile.0), tile.1)).collect())
    });
    images.min().unwrap()
}

/// The covering equations, for supplies that are exact or unlimited: a column for each placement, and last the right side.
fn equations(region: &Cells, pieces: &Pieces) -> Vec<Vec<BigInt>> {
    let placements = placements(region, pieces);
    let row = |has: &dyn Fn(&(Cells, usize)) -> bool, sum: u64| {
        placements.iter().map(|tile| has(tile).into()).chain([sum.into()]).collect()
    };
    let exact = pieces
        .all()
        .iter()
        .enumerate()
        .filter_map(|(piece, it)| Some(row(&|tile| tile.1 == piece, it.supply().most()?)));
    region.iter().map(|cell| row(&|tile| tile.0.contains(cell), 1)).chain(exact).collect()
}

/// Whether the equations have a solution in whole numbers of any sign, by Euclid's algorithm on their columns.
pub(super) fn has_signed_tiling(region: &Cells, pieces: &Pieces) -> bool {
    let rows = equations(region, pieces);
    let mut columns = Vec::from_iter(
        (0..rows.first().map_or(1, Vec::len))
            .map(|at| Vec::from_iter(rows.iter().map(|row| row[at].clone()))),
    );
    let mut wanted = columns.pop().unwrap();
    for row in 0..rows.len() {
        let reduce = |column: &mut Vec<BigInt>, by: &[BigInt]| {
            let times = column[row].div_floor(&by[row]);
            column.iter_mut().zip(by).for_each(|(entry, other)| *entry -= &times * other);
        };
        while let Some(least) = (0..columns.len())
            .filter(|&at| columns[at][row] != BigInt::ZERO)
            .min_by_key(|&at| columns[at][row].magnitude())
        {
            let pivot = columns.swap_remove(least);
            columns.iter_mut().chain([&mut wanted]).for_each(|column| reduce(column, &pivot));
            if columns.iter().any(|column| column[row] != BigInt::ZERO) {
                columns.push(pivot);
            }
        }
    }
    wanted.iter().all(|entry| *entry == BigInt::ZERO)
}

/// Whether they have one in numbers ≥ 0, by the simplex method in exact arithmetic with Bland's rule.
pub(super) fn has_fractional_tiling(region: &Cells, pieces: &Pieces) -> bool {
    let mut rows = equations(region, pieces);
    let Some(last) = rows.first().map(|row| row.len() - 1) else { return true };
    let (mut basis, mut divisor) = (Vec::from_iter(last..last + rows.len()), BigInt::from(1));
    rows.push((0..=last).map(|at| rows.iter().map(|row| &row[at]).sum()).collect());
    while let Some(entering) =
        rows[basis.len()][..last].iter().position(|gain| *gain > BigInt::ZERO)
    {
        let ratios = |a: usize, b: usize| (&rows[a][last] * &rows[b][entering], basis[a]);
        let rising = (0..basis.len()).filter(|&row| rows[row][entering] > BigInt::ZERO);
        let leaving = rising.min_by(|&a, &b| ratios(a, b).cmp(&ratios(b, a))).unwrap();
        let pivot = rows[leaving].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|row| row.0 != leaving) {
            let times = row[entering].clone();
            row.iter_mut().zip(&pivot).for_each(|(entry, other)| {
                *entry = (&*entry * &pivot[entering] - &times * other) / &divisor
            });
        }
        (basis[leaving], divisor) = (entering, pivot[entering].clone());
    }
    rows[basis.len()][last] == BigInt::ZERO
}
