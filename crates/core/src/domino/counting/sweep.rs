//! Gaussian elimination of a Kasteleyn matrix modulo one prime, from the top row down.
//!
//! Each column's latest light cell is held as a linear form in a few unknowns. A dark cell with a light
//! one below it gives that one's form by additions alone, with a pivot of ±1. A dark cell with none is a
//! constraint: it removes any unknown whose coefficient isn't 0. If all are 0, so is the determinant.

use multiversion::multiversion;

use super::field::Field;
use super::plan::{Plan, Step, is_odd};
use crate::control::{Control, Stopped};

/// Forms are padded with zeros to whole vectors of this many entries.
const LANES: usize = 16;
/// Progress is reported after this many steps.
const STEPS_PER_REPORT: usize = 1 << 12;

pub(in crate::domino) struct Residue<E> {
    pub(in crate::domino) count: E,
    /// For each edge `e` of the plan's cut, the row `K(e) · K⁻¹(e's light cell, f's dark cell)` over the
    /// edges `f`. Its principal minors are the chances that those edges all hold dominoes.
    pub(in crate::domino) kernel: Vec<Vec<E>>,
}

/// The entries of a form are first a right-hand side for each edge, and then the unknowns.
struct Front<F: Field> {
    field: F,
    /// By column plus one, and then by edge; empty where there is none.
    forms: Vec<Vec<F::Element>>,
    spare: Vec<Vec<F::Element>>,
    zeros: Vec<F::Element>,
    /// The entries before this are all still 0.
    start: usize,
    first_unknown: usize,
    /// For each unknown, how many were made before it.
    unknowns: Vec<u32>,
    removed: Vec<u32>,
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(in crate::domino) fn sweep<F: Field>(
    plan: &Plan,
    field: F,
    control: &Control,
) -> Result<Residue<F::Element>, Stopped> {
    portable_sweep(plan, field, control)
}

#[inline(always)]
pub(super) fn portable_sweep<F: Field>(
    plan: &Plan,
    field: F,
    control: &Control,
) -> Result<Residue<F::Element>, Stopped> {
    let (zero, first_unknown) = (F::Element::default(), plan.edges.len().next_multiple_of(LANES));
    let mut front = Front {
        field,
        forms: vec![Vec::new(); plan.width + 2 + plan.edges.len()],
        spare: Vec::new(),
        zeros: vec![zero; first_unknown + plan.most_unknowns.next_multiple_of(LANES)],
        start: first_unknown,
        first_unknown,
        unknowns: Vec::new(),
        removed: Vec::new(),
    };
    let mut count = F::Element::from(1);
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
                    let form =
                        front.equation(column as usize + 1, north, south, [west, east], edge);
                    if south != 0 {
                        front.forms[column as usize + 1] = form;
                        continue;
                    }
                    let Some(pivot) = front.constrain(form) else {
                        return Ok(Residue { count: zero, kernel: Vec::new() });
                    };
                    count = field.multiply(count, pivot);
                }
            }
        }
        control.advance(
            (u128::from(plan.nanoseconds) * steps.len() as u128 / plan.steps.len() as u128) as u64,
        );
    }
    let watched = front.forms[plan.width + 2..].iter().zip(&plan.edges);
    let kernel = watched.map(|(form, edge)| {
        form[..plan.edges.len()]
            .iter()
            .map(|&entry| field.negate_if(edge.is_negative, entry))
            .collect()
    });
    Ok(Residue {
        kernel: kernel.collect(),
        count: field.negate_if(plan.is_negative ^ is_odd(front.removed), count),
    })
}

impl<F: Field> Front<F> {
    #[inline(always)]
    fn active(&self) -> std::ops::Range<usize> {
        self.start..self.first_unknown + self.unknowns.len().next_multiple_of(LANES)
    }

    #[inline(always)]
    fn blank(&mut self) -> Vec<F::Element> {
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
    ) -> Vec<F::Element> {
        let mut form =
            if north == 0 { self.blank() } else { std::mem::take(&mut self.forms[slot]) };
        self.start = if edge.is_some() { 0 } else { self.start };
        let (field, active, flip) = (self.field, self.active(), south > 0);
        let side = |is_there: bool, slot: usize| {
            &(if is_there { &self.forms[slot] } else { &self.zeros })[active.clone()]
        };
        let entries = form[active.clone()]
            .iter_mut()
            .zip(side(beside[0], slot - 1).iter().zip(side(beside[1], slot + 1)));
        match (north < 0, flip) {
            (false, false) => entries
                .for_each(|(own, (&west, &east))| *own = field.add(*own, field.add(west, east))),
            (true, false) => entries.for_each(|(own, (&west, &east))| {
                *own = field.subtract(field.add(west, east), *own)
            }),
            (true, true) => entries.for_each(|(own, (&west, &east))| {
                *own = field.subtract(*own, field.add(west, east))
            }),
            (false, true) => entries.for_each(|(own, (&west, &east))| {
                *own = field.negate_if(true, field.add(*own, field.add(west, east)))
            }),
        }
        if let Some(edge) = edge.map(usize::from) {
            form[edge] = field.add(form[edge], field.negate_if(!flip, 1.into()));
        }
        form
    }

    /// Uses `form = 0` to remove an unknown from every form, and returns the pivot.
    #[inline(always)]
    fn constrain(&mut self, form: Vec<F::Element>) -> Option<F::Element> {
        let (field, active, zero) = (self.field, self.active(), F::Element::default());
        let unknown = form[self.first_unknown..][..self.unknowns.len()]
            .iter()
            .rposition(|&entry| entry != zero)?;
        let (entry, last) =
            (self.first_unknown + unknown, self.first_unknown + self.unknowns.len() - 1);
        let scale = field.negate_if(true, field.invert(form[entry]));
        for other in &mut self.forms {
            if other.is_empty() {
                continue;
            }
            if other[entry] != zero {
                let factor = field.multiply(other[entry], scale);
                field.add_multiple(&mut other[active.clone()], &form[active.clone()], factor);
            }
            other.swap(entry, last);
        }
        self.removed.push(self.unknowns.swap_remove(unknown));
        let pivot = form[entry];
        self.spare.push(form);
        Some(pivot)
    }
}
