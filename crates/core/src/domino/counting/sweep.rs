//! Gaussian elimination of a Kasteleyn matrix modulo one number, from the top row down.
//!
//! Each column's latest white cell is held as a linear form in a few unknowns. A black cell with a white
//! one below it gives that one's form by additions alone, with a pivot of ±1. A black cell with none is a
//! constraint: it removes any unknown whose coefficient isn't 0. If all are 0, so is the determinant.
//! Where the modulus is no prime, a coefficient may lack an inverse; Euclid's algorithm on the unknowns then makes
//! one that has it, or leaves only one that isn't 0.

use multiversion::multiversion;
use num_bigint::BigUint;

use super::front::Front;
use super::plan::{Plan, Step, is_odd};
use crate::control::{Control, Stoppable};
use crate::domino::graph::{SOUTH, WholeWeights};
use crate::domino::numbers::{Ring, Wide};

/// Progress is reported after this many steps.
const STEPS_PER_REPORT: usize = 1 << 12;

#[derive(Clone)]
pub(crate) struct Residue<E> {
    pub(crate) count: E,
    /// For each edge `e` of the plan's cut, the row `K(e) · K⁻¹(e's white cell, f's black cell)` over the
    /// edges `f`. Its principal minors are the chances that those edges all hold dominoes.
    pub(crate) kernel: Vec<Vec<E>>,
}

/// Roughly how long one sweep takes. Large moduli get no vector code.
pub(super) fn nanoseconds(plan: &Plan, weights: Option<&WholeWeights>, modulus: u64) -> f64 {
    let (work, slower) = (plan.forecast, if modulus < 1 << 31 { 1.0 } else { 6.0 });
    let (step, entry) = if weights.is_some() { (50.0, 0.8) } else { (10.0, 0.1) };
    let (ring, kinds) = (Wide(modulus), weights.map_or(0, |rows| rows.kinds.len()) as f64);
    // A cell whose southern weight has no inverse is one more constraint. Fermat's test is enough for an estimate.
    let stuck = weights.filter(|_| ring.power(2 % modulus, modulus - 1) != 1).map_or(0, |rows| {
        let is_stuck = |row: &[BigUint; 4]| {
            row[SOUTH].bits() > 0 && ring.invert(ring.reduce(&row[SOUTH])).is_none()
        };
        let kinds: Vec<bool> = rows.kinds.iter().map(is_stuck).collect();
        rows.kind_of.iter().filter(|&&kind| kinds[kind as usize]).count()
    });
    let length = work.added / work.steps;
    stuck as f64 * (400.0 * length + plan.width as f64 * (6.0 + 0.15 * slower * length))
        + step * work.steps
        + 200.0 * (work.constraints + kinds)
        + 6.0 * work.changed
        + slower * (entry * work.added + 0.15 * work.multiplied)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn sweep<R: Ring>(
    plan: &Plan,
    weights: Option<&WholeWeights>,
    front: &mut Front<R>,
    control: &Control,
) -> Stoppable<Residue<R::Element>> {
    portable_sweep(plan, weights, front, control)
}

#[inline(always)]
pub(super) fn portable_sweep<R: Ring>(
    plan: &Plan,
    weights: Option<&WholeWeights>,
    front: &mut Front<R>,
    control: &Control,
) -> Stoppable<Residue<R::Element>> {
    let (ring, zero) = (front.ring, R::Element::default());
    let mut count = R::Element::from(1);
    let reduce = |row: &[BigUint; 4]| {
        let row = row.each_ref().map(|weight| ring.reduce(weight));
        (row, ring.invert(row[SOUTH]))
    };
    let kinds: Vec<_> = weights.iter().flat_map(|rows| &rows.kinds).map(reduce).collect();
    let nanoseconds = nanoseconds(plan, weights, ring.modulus());
    for steps in plan.steps.chunks(STEPS_PER_REPORT) {
        control.check()?;
        for &step in steps {
            match step {
                Step::Unknown { column, .. } => front.add_unknown(column as usize + 1),
                Step::Retire { column } => {
                    front.spare.push(std::mem::take(&mut front.forms[column as usize + 1]))
                }
                Step::Watch { column, edge } => {
                    front.forms[plan.width + 2 + usize::from(edge)] =
                        front.forms[column as usize + 1].clone()
                }
                Step::Equation(equation) => {
                    let pivot = match weights.map(|rows| rows.kind_of[equation.black as usize]) {
                        Some(kind) => front.weighted_step(equation, kinds[kind as usize]),
                        None => match front.equation(equation) {
                            form if equation.south == 0 => front.constrain(form).0,
                            form => {
                                front.forms[equation.column as usize + 1] = form;
                                continue;
                            }
                        },
                    };
                    control.check()?;
                    count = ring.multiply(count, pivot);
                    if count == zero {
                        return Ok(Residue { count, kernel: Vec::new() });
                    }
                }
            }
        }
        control.advance((nanoseconds * steps.len() as f64 / plan.steps.len() as f64) as u64);
    }
    count = ring.negate_if(plan.is_negative ^ is_odd(std::mem::take(&mut front.removed)), count);
    Ok(Residue { count, kernel: front.kernel(plan) })
}
