//! A tiling's placements' sums add up to the total. So if each is at least 0, or a multiple of a modulus, the total is too.

use std::collections::BTreeSet;

use super::puzzle::{Puzzle, placed};
use crate::claim::Error;
use crate::grid::Cell;
use crate::stop::Stop;
use crate::wording::require;

const MOST_TOTALS: i128 = 1 << 22;

type Numbers = [Vec<Option<i64>>];

pub(super) fn check(
    puzzle: &Puzzle,
    cells: &Numbers,
    pieces: &[i64],
    modulus: Option<i64>,
    stop: &Stop,
) -> Result<(), Error> {
    let total =
        check_sums(puzzle, cells, pieces, modulus.map(i128::from), stop).map_err(Error::Wrong)?;
    let limited = puzzle.pieces.iter().zip(pieces).filter(|it| *it.1 != 0);
    let mut limited = limited.map(|(piece, &number)| {
        (i128::from(piece.least), piece.most.map(i128::from), i128::from(number))
    });
    let Some(modulus) = modulus.map(i128::from) else {
        let largest = limited.try_fold(total, |total, (least, most, number)| {
            Some(total + number * if number < 0 { least } else { most? })
        });
        return largest
            .filter(|&total| total < 0)
            .map(drop)
            .ok_or(Error::Wrong("the total can be 0 or more".into()));
    };
    // Copies that run through a whole period reach every multiple of a divisor of the modulus.
    let (long, short): (Vec<_>, Vec<_>) =
        limited.partition(|(least, most, _)| most.is_none_or(|most| most - least >= modulus));
    let divisor = long.iter().fold(modulus, |divisor, supply| gcd(divisor, supply.2));
    let mut totals = BTreeSet::from([total.rem_euclid(divisor)]);
    for (least, most, number) in short.into_iter().filter(|supply| supply.2 % divisor != 0) {
        let most = most.unwrap_or(least);
        if (most - least + 1) * totals.len() as i128 > MOST_TOTALS {
            return Err(Error::GaveUp("the supplies allow too many totals to try".into()));
        }
        let with = |total| {
            (least..=most).map(move |copies| i128::rem_euclid(total + copies * number, divisor))
        };
        totals = totals.into_iter().flat_map(with).take_while(|_| !stop.after(16)).collect();
    }
    if totals.contains(&0) {
        Err(Error::Wrong(format!("the total can be a multiple of {modulus}")))
    } else {
        Ok(())
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Returns the sum of all cells.
fn check_sums(
    puzzle: &Puzzle,
    cells: &Numbers,
    pieces: &[i64],
    modulus: Option<i128>,
    stop: &Stop,
) -> Result<i128, String> {
    let region = &puzzle.region;
    let has_box = cells.len() == region.height && cells.iter().all(|row| row.len() == region.width);
    require!(
        has_box && pieces.len() == puzzle.pieces.len(),
        "the numbers don't match the region's box and the pieces"
    );
    require!(modulus.is_none_or(|modulus| modulus >= 2), "the modulus is below 2");
    // That keeps all arithmetic within 128 bits.
    require!(
        pieces
            .iter()
            .chain(cells.iter().flatten().flatten())
            .all(|number| number.unsigned_abs() < 1 << 53),
        "a number is not below 2^53"
    );
    require!(modulus < Some(1 << 53), "the modulus is not below 2^53");
    let number = |cell: Cell| cells[cell.row][cell.column].map(i128::from);
    if let Some(cell) =
        region.find("#.", stop).find(|&cell| number(cell).is_some() != (region.at(cell) == b'#'))
    {
        return Err(format!("{cell}: a cell must have a number, and a gap null"));
    }
    for first in region.find("#", stop) {
        for (piece, shapes) in puzzle.shapes.iter().enumerate() {
            let fitting = shapes
                .iter()
                .filter(|shape| !stop.after(shape.len()))
                .map(|shape| placed(shape, first));
            for cells in fitting.filter(|cells| cells.clone().all(|cell| region.at(cell) == b'#')) {
                let sum = cells.filter_map(number).sum::<i128>() + i128::from(pieces[piece]);
                let holds = modulus.map_or(sum >= 0, |modulus| sum % modulus == 0);
                require!(
                    holds,
                    "{first}: a placement of piece {piece} that starts here has the sum {sum}"
                );
            }
        }
    }
    Ok(region.find("#", stop).filter_map(number).sum())
}
