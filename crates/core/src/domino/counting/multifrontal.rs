//! A Kasteleyn determinant modulo one number, by nested dissection.
//!
//! A sweep keeps an unknown for every corridor that it crosses, which is slow in a maze. Here each piece's front has only the cells
//! of its own border. A pivot may be 0 modulo the number, so any of the front's rows can be chosen.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use super::plan::is_odd;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::dissection::tree::{Inside, Piece};
use crate::domino::graph::{Graph, NONE, WholeWeights};
use crate::domino::numbers::{Narrow, Ring, Wide};

/// For each black cell, whatever its fronts.
pub(super) const NANOSECONDS: f64 = 400.0;

/// A black cell, and its row.
type Row<R> = (u32, Vec<<R as Ring>::Element>);

pub(super) fn cost(whole: &Piece, modulus: u64) -> Cost {
    let entries =
        |piece: &Piece| (piece.whites.len() * (piece.whites.len() + piece.finished) / 2) as f64;
    let products = whole.total(&|piece| piece.finished as f64 * entries(piece) / 2.0);
    let each = if modulus < 1 << 31 { 0.05 } else { 0.4 };
    Cost::new(each * products, 32.0 * entries(whole))
        + Cost::new(NANOSECONDS, 100.0) * whole.blacks as f64
}

pub(super) fn count(
    graph: &Graph,
    whole: &Piece,
    weights: Option<&WholeWeights>,
    modulus: u64,
    control: &Control,
) -> Stoppable<u64> {
    Ok(match modulus {
        ..0x8000_0000 => count_in(Narrow(modulus as u32), graph, whole, weights, control)?.into(),
        _ => count_in(Wide(modulus), graph, whole, weights, control)?,
    })
}

fn count_in<R: Ring>(
    ring: R,
    graph: &Graph,
    whole: &Piece,
    weights: Option<&WholeWeights>,
    control: &Control,
) -> Stoppable<R::Element> {
    let kinds = weights.iter().flat_map(|rows| &rows.kinds);
    let kinds = Vec::from_iter(kinds.map(|row| row.each_ref().map(|weight| ring.reduce(weight))));
    let entry = &|black: usize, way: usize| {
        let size = weights.map_or(1.into(), |rows| kinds[rows.kind_of[black] as usize][way]);
        ring.negate_if(graph.is_negative[black][way], size)
    };
    let pivots = &Vec::from_iter((0..graph.len()).map(|_| AtomicU32::new(0)));
    let product = Climb { ring, entry, pivots, control }.from(whole)?.0;
    if product == 0.into() {
        return Ok(product);
    }
    // All tilings have the sign of the known one.
    let mates = graph.mates_of_whites();
    let exchanges = pivots.iter().map(|white| mates[white.load(Relaxed) as usize]).collect();
    Ok(ring.negate_if(is_odd(exchanges) != graph.has_negative_tiling(), product))
}

struct Climb<'a, R: Ring> {
    ring: R,
    entry: &'a (dyn Fn(usize, usize) -> R::Element + Sync),
    /// By black cell: the white one whose pivot it became.
    pivots: &'a [AtomicU32],
    control: &'a Control,
}

impl<R: Ring> Climb<'_, R> {
    /// The product of the pivots in a piece, and the rows that are left.
    fn from(&self, piece: &Piece) -> Stoppable<(R::Element, Vec<Row<R>>)> {
        let (ring, zero) = (self.ring, R::Element::default());
        let (mut product, mut rows) = (R::Element::from(1), Vec::new());
        match &piece.inside {
            Inside::Cells(cells) => {
                for &(black, columns) in cells {
                    let mut row = vec![zero; piece.whites.len()];
                    for way in (0..4).filter(|&way| columns[way] != NONE) {
                        row[columns[way] as usize] = (self.entry)(black as usize, way);
                    }
                    rows.push((black, row));
                }
                self.control.advance((NANOSECONDS * cells.len() as f64) as u64);
            }
            Inside::Halves(pieces) => {
                let rests =
                    self.control.both(piece.is_worth_a_thread(), pieces.each_ref(), &|half| {
                        self.from(half)
                    })?;
                for (half, (factor, rest)) in pieces.iter().zip(rests) {
                    product = ring.multiply(product, factor);
                    for (black, entries) in rest {
                        let mut row = vec![zero; piece.whites.len()];
                        let placed = half.places.iter().zip(&entries[half.finished..]);
                        placed.for_each(|(&column, &entry)| row[column as usize] = entry);
                        rows.push((black, row));
                    }
                }
            }
        }
        for column in 0..piece.finished {
            self.control.check()?;
            let Some((black, row)) = eliminate(ring, &mut rows, column) else {
                return Ok((zero, Vec::new()));
            };
            self.pivots[black as usize].store(piece.whites[column], Relaxed);
            product = ring.multiply(product, row[column]);
        }
        Ok((product, rows))
    }
}

/// Clears a column in all rows but one, which it takes out; `None` if the column is all 0.
#[multiversion(targets("x86_64+avx2"))]
fn eliminate<R: Ring>(ring: R, rows: &mut Vec<Row<R>>, column: usize) -> Option<Row<R>> {
    let zero = R::Element::default();
    let mut pivot = rows.swap_remove(rows.iter().position(|row| row.1[column] != zero)?);
    let mut inverse = ring.invert(pivot.1[column]);
    for row in rows {
        // Without an inverse, Euclid's algorithm on the two rows leaves their common divisor as the pivot.
        while row.1[column] != zero {
            let (entry, lead) = (row.1[column], pivot.1[column]);
            let quotient = || R::element(entry.into() / lead.into());
            let times = inverse.map_or_else(quotient, |inverse| ring.multiply(entry, inverse));
            ring.add_multiple(
                &mut row.1[column..],
                &pivot.1[column..],
                ring.negate_if(true, times),
            );
            if row.1[column] != zero {
                std::mem::swap(row, &mut pivot);
                inverse = ring.invert(pivot.1[column]);
            }
        }
    }
    Some(pivot)
}
