//! Solves K·x = r digit by digit in base p, by replaying one sweep's eliminations on the right-hand side.
//!
//! A digit takes three passes. Down: each white cell's value if the open unknowns are 0. Up: the unknowns, from the last
//! removed to the first. Down again: the true values, and (r − K·x) / p, which is the next digit's right-hand side.
//! Cells are held by row and half their column, so that a whole row is vector code.

use multiversion::multiversion;

use super::front::Elimination;
use super::plan::{Equation, Plan, Step};
use crate::domino::numbers::{Narrow, Ring};
use crate::memory::{filled, prefer_huge_pages, prefetch};

/// One row's equations. The signs are by half column, and 0 where there is no edge.
struct Row {
    north: Vec<i8>,
    south: Vec<i8>,
    west: Vec<i8>,
    east: Vec<i8>,
    /// The places of the white cells that are unknowns, and of the black cells that are constraints.
    unknowns: Vec<usize>,
    constraints: Vec<usize>,
}

/// The plan's equations, laid out by rows.
pub(super) struct Equations {
    rows: Vec<Row>,
    /// Half the width, in whole vectors.
    len: usize,
}

pub(super) struct Replay<'a> {
    rows: &'a Equations,
    prime: Narrow,
    /// Of each elimination: the place of its unknown, the number of unknowns, and its scale.
    pivots: Vec<(usize, usize, u32)>,
    /// The eliminations' factors, and their forms from the last to the first. They outgrow the caches, so each
    /// lies in one piece, in the order of its use.
    factors: Vec<u32>,
    forms: Vec<u32>,
    /// By row and place. They never exceed their first size, or 5.
    right_side: Vec<i8>,
}

impl Equations {
    pub(super) fn new(plan: &Plan, places: &[(u32, u32)]) -> Self {
        let len = plan.width.div_ceil(2).next_multiple_of(8);
        let blank = || {
            let [north, south, west, east] = [(); 4].map(|()| vec![0; len]);
            Row { north, south, west, east, unknowns: Vec::new(), constraints: Vec::new() }
        };
        let mut rows = Vec::from_iter(std::iter::repeat_with(blank).take(plan.height));
        for &step in &plan.steps {
            match step {
                Step::Unknown { row, column } => {
                    rows[row as usize].unknowns.push(column as usize / 2)
                }
                Step::Equation(Equation { black, column, north, south, west, east, .. }) => {
                    let row = &mut rows[places[black as usize].0 as usize];
                    let place = column as usize / 2;
                    (row.north[place], row.south[place]) = (north, south);
                    (row.west[place], row.east[place]) = (west.into(), east.into());
                    row.constraints.extend((south == 0).then_some(place));
                }
                Step::Retire { .. } | Step::Watch { .. } => {}
            }
        }
        Self { rows, len }
    }

    /// The places of all rows.
    pub(super) fn places(&self) -> usize {
        self.rows.len() * self.len
    }
}

impl<'a> Replay<'a> {
    pub(super) fn new(
        rows: &'a Equations,
        prime: Narrow,
        eliminations: Vec<Elimination<u32>>,
    ) -> Self {
        let pivots =
            eliminations.iter().map(|one| (one.unknown, one.form.len(), one.scale)).collect();
        let mut factors = filled(0, 2 * rows.len * eliminations.len());
        let halves = eliminations.iter().flat_map(|one| &one.factors);
        for (padded, half) in factors.chunks_mut(rows.len).zip(halves) {
            padded[..half.len()].copy_from_slice(half);
        }
        let mut forms = Vec::with_capacity(eliminations.iter().map(|one| one.form.len()).sum());
        prefer_huge_pages(&forms);
        eliminations.iter().rev().for_each(|one| forms.extend(&one.form));
        Self { rows, prime, pivots, factors, forms, right_side: Vec::new() }
    }

    /// Goes back to the first digit, for a right-hand side by row and place. It is ignored where there is no black cell.
    pub(super) fn restart(&mut self, right_side: &[u8]) {
        let cells = self.rows.rows.iter().flat_map(|row| {
            (0..self.rows.len)
                .map(|at| row.north[at] | row.south[at] | row.west[at] | row.east[at] != 0)
        });
        self.right_side =
            cells.zip(right_side).map(|(is_cell, &side)| side as i8 * i8::from(is_cell)).collect();
    }

    /// The next digit of each unknown, from the last made to the first.
    #[inline(always)]
    pub(super) fn portable_digits(&mut self) -> Vec<u32> {
        let constants = self.go_down_with_zeros();
        let unknowns = self.go_up(constants);
        self.go_down(&unknowns);
        unknowns
    }

    /// Each constraint's constant term.
    #[inline(always)]
    fn go_down_with_zeros(&self) -> Vec<u32> {
        let (prime, len) = (self.prime, self.rows.len);
        // The white cells above, beside and below the black ones, after one place of padding.
        let [mut above, mut level, mut below] = [(); 3].map(|()| vec![0; len + 2]);
        let mut constants = Vec::with_capacity(self.pivots.len());
        let rows = self.rows.rows.iter().zip(self.right_side.chunks(len));
        for (number, (row, sides)) in rows.enumerate() {
            let (west, east) = (&level[number % 2..][..len], &level[number % 2 + 1..][..len]);
            let (signs, north, south) =
                (row.signs(len), &above[1..][..len], &mut below[1..][..len]);
            for at in 0..len {
                let known = [north[at], west[at], east[at]];
                let given =
                    signed(prime, signs[3][at], shortfall(prime, &signs, at, sides[at], known));
                // A constraint's northern cell keeps its form until the constraint's turn.
                south[at] =
                    given | if signs[3][at] == 0 && signs[0][at] != 0 { north[at] } else { 0 };
            }
            for &at in &row.constraints {
                let west = at + number % 2;
                let known = [std::mem::take(&mut below[at + 1]), level[west], level[west + 1]];
                let constant =
                    prime.negate_if(true, shortfall(prime, &signs, at, sides[at], known));
                for (to, half) in [(&mut below, number % 2), (&mut level, 1 - number % 2)] {
                    let start = (2 * constants.len() + half) * len;
                    let factors = read_ahead(&self.factors, start, len);
                    prime.add_multiple(&mut to[1..], factors, constant);
                }
                constants.push(constant);
            }
            (above, level, below) = (level, below, above);
        }
        constants
    }

    #[inline(always)]
    fn go_up(&self, constants: Vec<u32>) -> Vec<u32> {
        let (prime, mut open, mut unknowns) = (self.prime, Vec::new(), Vec::new());
        let mut eliminations = self.pivots.iter().zip(constants).rev();
        let mut start = 0;
        for row in self.rows.rows.iter().rev() {
            for (&(unknown, len, scale), constant) in
                eliminations.by_ref().take(row.constraints.len())
            {
                open.push(0);
                open.swap(unknown, len - 1);
                let rest = prime.dot(read_ahead(&self.forms, start, len), &open);
                open[unknown] = prime.multiply(scale, prime.add(constant, rest));
                start += len;
            }
            unknowns.extend(open.drain(open.len() - row.unknowns.len()..).rev());
        }
        unknowns
    }

    #[inline(always)]
    fn go_down(&mut self, unknowns: &[u32]) {
        let (prime, len, mut unknowns) = (self.prime, self.rows.len, unknowns.iter().rev());
        // The division by p is exact, so it can be done modulo 2³². Each of Newton's steps doubles the right bits.
        let inverse =
            (0..4).fold(prime.0, |x, _| x.wrapping_mul(2u32.wrapping_sub(x.wrapping_mul(prime.0))));
        let [mut above, mut level, mut below] = [(); 3].map(|()| vec![0; len + 2]);
        let rows = self.rows.rows.iter().zip(self.right_side.chunks_mut(len));
        for (number, (row, sides)) in rows.enumerate() {
            row.unknowns.iter().zip(&mut unknowns).for_each(|(&at, &value)| level[at + 1] = value);
            let (west, east) = (&level[number % 2..][..len], &level[number % 2 + 1..][..len]);
            let (signs, north, south) =
                (row.signs(len), &above[1..][..len], &mut below[1..][..len]);
            let sides = &mut sides[..len];
            for at in 0..len {
                let known = [north[at], west[at], east[at]];
                south[at] =
                    signed(prime, signs[3][at], shortfall(prime, &signs, at, sides[at], known));
                let term = |way: usize, value: u32| value.wrapping_mul(signs[way][at] as u32);
                let sum = (term(0, north[at]).wrapping_add(term(1, west[at])))
                    .wrapping_add(term(2, east[at]).wrapping_add(term(3, south[at])));
                sides[at] = (sides[at] as u32).wrapping_sub(sum).wrapping_mul(inverse) as i8;
            }
            (above, level, below) = (level, below, above);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn digits(replay: &mut Replay) -> Vec<u32> {
    replay.portable_digits()
}

impl Row {
    /// North, west, east and south.
    #[inline(always)]
    fn signs(&self, len: usize) -> [&[i8]; 4] {
        [&self.north[..len], &self.west[..len], &self.east[..len], &self.south[..len]]
    }
}

/// So many entries, while those that come a little later are fetched.
#[inline(always)]
fn read_ahead(entries: &[u32], start: usize, len: usize) -> &[u32] {
    (start..start + len).step_by(16).for_each(|at| prefetch(entries, at + 1024));
    &entries[start..start + len]
}

#[inline(always)]
fn signed(prime: Narrow, sign: i8, value: u32) -> u32 {
    prime.canonical((value as i32).wrapping_mul(sign.into()))
}

/// What an equation's northern, western and eastern terms leave of its right-hand side.
#[inline(always)]
fn shortfall(prime: Narrow, signs: &[&[i8]; 4], at: usize, side: i8, known: [u32; 3]) -> u32 {
    let beside = |way: usize| known[way] & i32::from(signs[way][at]).wrapping_neg() as u32;
    let rest = prime.subtract(prime.canonical(side.into()), signed(prime, signs[0][at], known[0]));
    prime.subtract(rest, prime.add(beside(1), beside(2)))
}
