//! Gaussian elimination of a Kasteleyn matrix modulo one number, from the top row down.
//!
//! Each column's latest light cell is held as a linear form in a few unknowns. A dark cell with a light
//! one below it gives that one's form by additions alone, with a pivot of ±1. A dark cell with none is a
//! constraint: it removes any unknown whose coefficient isn't 0. If all are 0, so is the determinant.
//! Where the modulus is no prime, a coefficient may lack an inverse; Euclid's algorithm on the unknowns then makes
//! one that has it, or leaves only one that isn't 0.

use multiversion::multiversion;
use num_bigint::BigUint;

use super::integers::Rows;
use super::plan::{Plan, Step, is_odd};
use super::ring::Ring;
use crate::control::{Control, Stopped};
use crate::domino::graph::{EAST, NORTH, SOUTH, WEST};

/// Forms are padded with zeros to whole vectors of this many entries.
const LANES: usize = 16;
/// Progress is reported after this many steps.
const STEPS_PER_REPORT: usize = 1 << 12;

#[derive(Clone)]
pub(in crate::domino) struct Residue<E> {
    pub(in crate::domino) count: E,
    /// For each edge `e` of the plan's cut, the row `K(e) · K⁻¹(e's light cell, f's dark cell)` over the
    /// edges `f`. Its principal minors are the chances that those edges all hold dominoes.
    pub(in crate::domino) kernel: Vec<Vec<E>>,
}

/// The entries of a form are first a right-hand side for each edge, and then the unknowns.
struct Front<R: Ring> {
    ring: R,
    /// By column plus one, and then by edge; empty where there is none.
    forms: Vec<Vec<R::Element>>,
    spare: Vec<Vec<R::Element>>,
    zeros: Vec<R::Element>,
    /// The entries before this are all still 0.
    start: usize,
    first_unknown: usize,
    /// For each unknown, how many were made before it.
    unknowns: Vec<u32>,
    removed: Vec<u32>,
}

/// Roughly how long one sweep takes. Large moduli get no vector code.
pub(super) fn nanoseconds(plan: &Plan, weights: Option<&Rows<BigUint>>, modulus: u64) -> f64 {
    let (work, slower) = (plan.forecast, if modulus < 1 << 31 { 1.0 } else { 6.0 });
    let (step, entry) = if weights.is_some() { (50.0, 0.8) } else { (10.0, 0.1) };
    let kinds = weights.map_or(0, |rows| rows.kinds.len()) as f64;
    step * work.steps
        + 200.0 * (work.constraints + kinds)
        + 6.0 * work.changed
        + slower * (entry * work.added + 0.2 * work.multiplied)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(in crate::domino) fn sweep<R: Ring>(
    plan: &Plan,
    weights: Option<&Rows<BigUint>>,
    ring: R,
    control: &Control,
) -> Result<Residue<R::Element>, Stopped> {
    portable_sweep(plan, weights, ring, control)
}

#[inline(always)]
pub(super) fn portable_sweep<R: Ring>(
    plan: &Plan,
    weights: Option<&Rows<BigUint>>,
    ring: R,
    control: &Control,
) -> Result<Residue<R::Element>, Stopped> {
    let (zero, first_unknown) = (R::Element::default(), plan.edges.len().next_multiple_of(LANES));
    let mut front = Front {
        ring,
        forms: vec![Vec::new(); plan.width + 2 + plan.edges.len()],
        spare: Vec::new(),
        zeros: vec![zero; first_unknown + (plan.most_unknowns + 1).next_multiple_of(LANES)],
        start: first_unknown,
        first_unknown,
        unknowns: Vec::new(),
        removed: Vec::new(),
    };
    let mut count = R::Element::from(1);
    let reduce = |row: &[BigUint; 4]| {
        let row = row.each_ref().map(|weight| ring.reduce(weight));
        (row, ring.invert(row[SOUTH]))
    };
    let kinds: Vec<_> = weights.iter().flat_map(|rows| &rows.kinds).map(reduce).collect();
    let mut rows = weights.iter().flat_map(|rows| &rows.kind_of).map(|&kind| kinds[kind as usize]);
    let nanoseconds = nanoseconds(plan, weights, ring.modulus());
    for steps in plan.steps.chunks(STEPS_PER_REPORT) {
        control.check()?;
        for &step in steps {
            match step {
                Step::Unknown { column } => front.add_unknown(column as usize + 1),
                Step::Retire { column } => {
                    front.spare.push(std::mem::take(&mut front.forms[column as usize + 1]))
                }
                Step::Watch { column, edge } => {
                    front.forms[plan.width + 2 + usize::from(edge)] =
                        front.forms[column as usize + 1].clone()
                }
                Step::Equation { column, north, south, west, east, edge } => {
                    let (slot, beside) = (column as usize + 1, [west, east]);
                    let pivot = match rows.next() {
                        Some(row) => front.weighted_step(slot, north, south, beside, row),
                        None => match front.equation(slot, north, south, beside, edge) {
                            form if south == 0 => front.constrain(form).0,
                            form => {
                                front.forms[slot] = form;
                                continue;
                            }
                        },
                    };
                    count = ring.multiply(count, pivot);
                    if count == zero {
                        return Ok(Residue { count, kernel: Vec::new() });
                    }
                }
            }
        }
        control.advance((nanoseconds * steps.len() as f64 / plan.steps.len() as f64) as u64);
    }
    let watched = front.forms[plan.width + 2..].iter().zip(&plan.edges);
    let kernel = watched.map(|(form, edge)| {
        form[..plan.edges.len()]
            .iter()
            .map(|&entry| ring.negate_if(edge.is_negative, entry))
            .collect()
    });
    Ok(Residue {
        kernel: kernel.collect(),
        count: ring.negate_if(plan.is_negative ^ is_odd(front.removed), count),
    })
}

impl<R: Ring> Front<R> {
    #[inline(always)]
    fn active(&self) -> std::ops::Range<usize> {
        self.start..self.first_unknown + self.unknowns.len().next_multiple_of(LANES)
    }

    #[inline(always)]
    fn blank(&mut self) -> Vec<R::Element> {
        let mut form = self.spare.pop().unwrap_or_default();
        form.clone_from(&self.zeros);
        form
    }

    #[inline(always)]
    fn add_unknown(&mut self, slot: usize) {
        self.forms[slot] = self.blank();
        self.forms[slot][self.first_unknown + self.unknowns.len()] = 1.into();
        self.unknowns.push((self.unknowns.len() + self.removed.len()) as u32);
    }

    /// The sum of the known neighbours, less the right-hand side; with a southern weight, divided by minus that.
    #[inline(always)]
    fn equation(
        &mut self,
        slot: usize,
        north: i8,
        south: i8,
        beside: [bool; 2],
        edge: Option<u16>,
    ) -> Vec<R::Element> {
        let mut form =
            if north == 0 { self.blank() } else { std::mem::take(&mut self.forms[slot]) };
        self.start = if edge.is_some() { 0 } else { self.start };
        let (ring, active, flip) = (self.ring, self.active(), south > 0);
        let side = |is_there: bool, slot: usize| {
            &(if is_there { &self.forms[slot] } else { &self.zeros })[active.clone()]
        };
        let entries = form[active.clone()]
            .iter_mut()
            .zip(side(beside[0], slot - 1).iter().zip(side(beside[1], slot + 1)));
        match (north < 0, flip) {
            (false, false) => entries
                .for_each(|(own, (&west, &east))| *own = ring.add(*own, ring.add(west, east))),
            (true, false) => entries
                .for_each(|(own, (&west, &east))| *own = ring.subtract(ring.add(west, east), *own)),
            (true, true) => entries
                .for_each(|(own, (&west, &east))| *own = ring.subtract(*own, ring.add(west, east))),
            (false, true) => entries.for_each(|(own, (&west, &east))| {
                *own = ring.negate_if(true, ring.add(*own, ring.add(west, east)))
            }),
        }
        if let Some(edge) = edge.map(usize::from) {
            form[edge] = ring.add(form[edge], ring.negate_if(!flip, 1.into()));
        }
        form
    }

    /// One dark cell, with its weights and the southern one's inverse. Returns its factor of the count.
    #[inline(always)]
    fn weighted_step(
        &mut self,
        slot: usize,
        north: i8,
        south: i8,
        beside: [bool; 2],
        (weights, inverse): ([R::Element; 4], Option<R::Element>),
    ) -> R::Element {
        let (ring, active, mut form) = (self.ring, self.active(), self.blank());
        let scale = inverse.map_or(1.into(), |inverse| ring.negate_if(south > 0, inverse));
        for (is_there, from, weight) in [
            (north != 0, slot, ring.negate_if(north < 0, weights[NORTH])),
            (beside[0], slot - 1, weights[WEST]),
            (beside[1], slot + 1, weights[EAST]),
        ] {
            if is_there {
                let (from, factor) =
                    (&self.forms[from][active.clone()], ring.multiply(weight, scale));
                ring.add_multiple(&mut form[active.clone()], from, factor);
            }
        }
        self.spare.extend((north != 0).then(|| std::mem::take(&mut self.forms[slot])));
        if inverse.is_some() {
            self.forms[slot] = form;
            return weights[SOUTH];
        }
        if south == 0 {
            return self.constrain(form).0;
        }
        // The plan counted on the cell below as the pivot. If it must stay an unknown, it takes over another's number.
        let (numbers, made) = (self.unknowns.clone(), self.removed.len());
        form[self.first_unknown + numbers.len()] = ring.negate_if(south < 0, weights[SOUTH]);
        self.add_unknown(slot);
        let (pivot, unknown) = self.constrain(form);
        let is_exchanged = unknown < numbers.len();
        self.removed.truncate(made);
        self.unknowns = numbers;
        ring.negate_if(is_exchanged != (south < 0), pivot)
    }

    /// Uses `form = 0` to remove an unknown from every form. Returns the pivot, and the place that the unknown had.
    #[inline(always)]
    fn constrain(&mut self, mut form: Vec<R::Element>) -> (R::Element, usize) {
        let (ring, active, zero) = (self.ring, self.active(), R::Element::default());
        let unknowns = self.first_unknown..self.first_unknown + self.unknowns.len();
        let last = unknowns.end - 1;
        let (mut entry, mut inverse) = (last, ring.invert(form[last]));
        for other in unknowns.rev().skip(1) {
            if inverse.is_some() {
                break;
            }
            if form[other] != zero {
                entry = self.merge(&mut form, entry, other);
                inverse = ring.invert(form[entry]);
            }
        }
        // A pivot with no inverse is alone in its equation, and its unknown's column is just struck out.
        let scale = ring.negate_if(true, inverse.unwrap_or(zero));
        for other in self.forms.iter_mut().filter(|other| !other.is_empty()) {
            if other[entry] != zero {
                let factor = ring.multiply(other[entry], scale);
                ring.add_multiple(&mut other[active.clone()], &form[active.clone()], factor);
            }
            (other[entry], other[last]) = (other[last], zero);
        }
        let (pivot, unknown) = (form[entry], entry - self.first_unknown);
        self.removed.push(self.unknowns.swap_remove(unknown));
        self.spare.push(form);
        (pivot, unknown)
    }

    /// Subtracts multiples of two columns from each other, until one of the two entries of `form` is 0. Returns the other.
    fn merge(&mut self, form: &mut Vec<R::Element>, mut kept: usize, mut other: usize) -> usize {
        let ring = self.ring;
        while let Some(quotient) = form[kept].into().checked_div(form[other].into()) {
            for form in self.forms.iter_mut().chain([&mut *form]).filter(|form| !form.is_empty()) {
                form[kept] =
                    ring.subtract(form[kept], ring.multiply(form[other], R::element(quotient)));
            }
            (kept, other) = (other, kept);
        }
        kept
    }
}
