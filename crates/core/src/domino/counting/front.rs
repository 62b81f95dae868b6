//! The state of a [`sweep`](super::sweep) as it goes down the rows.
//!
//! For each column it holds the latest white cell that an equation still needs, as a linear *form* in the sweep's unknowns:
//! a vector of coefficients. [`plan`](super::plan) has a worked example.

use num_integer::Integer;

use super::plan::{CutEdge, Equation, Plan};
use crate::domino::graph::{EAST, NORTH, SOUTH, WEST};
use crate::domino::numbers::Ring;

/// Forms are padded with zeros to whole vectors of this many entries.
const LANES: usize = 16;

/// A black cell's weights by direction, and the southern one's inverse.
type Row<E> = ([E; 4], Option<E>);

/// How a constraint removed an unknown.
pub(super) struct Elimination<E> {
    /// The constraint's coefficients.
    pub(super) form: Vec<E>,
    /// The place of the unknown, which the last one then took.
    pub(super) unknown: usize,
    /// Minus the pivot's inverse.
    pub(super) scale: E,
    /// For the even columns and for the odd: the multiple of the constraint that was added to each one's form.
    pub(super) factors: [Vec<E>; 2],
}

/// The entries of a form are first a right-hand side for each edge, and then the unknowns.
pub(super) struct Front<R: Ring> {
    pub(super) ring: R,
    /// By column plus one, and then by edge; empty where there is none.
    pub(super) forms: Vec<Vec<R::Element>>,
    pub(super) spare: Vec<Vec<R::Element>>,
    zeros: Vec<R::Element>,
    /// The entries before this are all still 0.
    start: usize,
    first_unknown: usize,
    /// For each unknown, how many were made before it.
    unknowns: Vec<u32>,
    pub(super) removed: Vec<u32>,
    pub(super) record: Option<Vec<Elimination<R::Element>>>,
}

impl<R: Ring> Front<R> {
    pub(super) fn new(plan: &Plan, ring: R, is_recorded: bool) -> Self {
        let first_unknown = plan.edges.len().next_multiple_of(LANES);
        let forms = vec![Vec::new(); plan.width + 2 + plan.edges.len()];
        let zeros =
            vec![0.into(); first_unknown + (plan.most_unknowns + 1).next_multiple_of(LANES)];
        let ((spare, unknowns, removed), record) = (Default::default(), is_recorded.then(Vec::new));
        Self {
            ring,
            forms,
            spare,
            zeros,
            start: first_unknown,
            first_unknown,
            unknowns,
            removed,
            record,
        }
    }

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
    pub(super) fn add_unknown(&mut self, slot: usize) {
        self.forms[slot] = self.blank();
        self.forms[slot][self.first_unknown + self.unknowns.len()] = 1.into();
        self.unknowns.push((self.unknowns.len() + self.removed.len()) as u32);
    }

    /// The sum of the known neighbours, less the right-hand side; with a southern weight, divided by minus that.
    #[inline(always)]
    pub(super) fn equation(&mut self, equation: Equation) -> Vec<R::Element> {
        let Equation { column, north, south, west, east, edge, .. } = equation;
        let slot = column as usize + 1;
        let mut form =
            if north == 0 { self.blank() } else { std::mem::take(&mut self.forms[slot]) };
        self.start = if edge.is_some() { 0 } else { self.start };
        let (ring, active, flip) = (self.ring, self.active(), south > 0);
        let side = |is_there: bool, slot: usize| {
            &(if is_there { &self.forms[slot] } else { &self.zeros })[active.clone()]
        };
        let beside = side(west, slot - 1).iter().zip(side(east, slot + 1));
        let entries = form[active.clone()].iter_mut().zip(beside);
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

    /// One black cell's equation, with weights. Returns its factor of the count.
    #[inline(always)]
    pub(super) fn weighted_step(&mut self, equation: Equation, row: Row<R::Element>) -> R::Element {
        let Equation { column, north, south, west, east, .. } = equation;
        let (slot, (weights, inverse)) = (column as usize + 1, row);
        let (ring, active, mut form) = (self.ring, self.active(), self.blank());
        let scale = inverse.map_or(1.into(), |inverse| ring.negate_if(south > 0, inverse));
        for (is_there, from, weight) in [
            (north != 0, slot, ring.negate_if(north < 0, weights[NORTH])),
            (west, slot - 1, weights[WEST]),
            (east, slot + 1, weights[EAST]),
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
    pub(super) fn constrain(&mut self, mut form: Vec<R::Element>) -> (R::Element, usize) {
        let (ring, active, zero) = (self.ring, self.active(), R::Element::default());
        let unknowns = self.first_unknown..self.first_unknown + self.unknowns.len();
        let last = unknowns.end - 1;
        let find_unit = |form: &[R::Element]| {
            unknowns.clone().rev().find_map(|entry| Some((entry, Some(ring.invert(form[entry])?))))
        };
        let mut common = R::Element::from(1);
        let (mut entry, mut inverse) = find_unit(&form).unwrap_or_else(|| {
            // A factor of the whole equation is one of the determinant.
            let entries = &mut form[unknowns.clone()];
            let factor =
                entries.iter().fold(0u64, |factor, &entry| factor.gcd(&entry.into())).max(1);
            entries.iter_mut().for_each(|entry| *entry = R::element((*entry).into() / factor));
            common = R::element(factor);
            find_unit(&form).unwrap_or((last, None))
        });
        for other in unknowns.clone().rev().skip(1) {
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
        if let Some(record) = &mut self.record {
            let factor =
                |form: &Vec<R::Element>| ring.multiply(*form.get(entry).unwrap_or(&zero), scale);
            let columns = &self.forms[1..self.forms.len() - 1];
            let factors =
                [0, 1].map(|first| columns[first..].iter().step_by(2).map(factor).collect());
            let form = form[..=last].to_vec();
            record.push(Elimination { form, unknown: entry, scale, factors });
        }
        for other in self.forms.iter_mut().filter(|other| !other.is_empty()) {
            if other[entry] != zero {
                let factor = ring.multiply(other[entry], scale);
                ring.add_multiple(&mut other[active.clone()], &form[active.clone()], factor);
            }
            (other[entry], other[last]) = (other[last], zero);
        }
        let (pivot, unknown) = (ring.multiply(form[entry], common), entry - self.first_unknown);
        self.removed.push(self.unknowns.swap_remove(unknown));
        self.spare.push(form);
        (pivot, unknown)
    }

    /// After a whole sweep, the [kernel](super::sweep::Residue::kernel) at the plan's cut.
    pub(super) fn kernel(&self, plan: &Plan) -> Vec<Vec<R::Element>> {
        let row = |(form, edge): (&Vec<_>, &CutEdge)| {
            let signed = |&entry| self.ring.negate_if(edge.is_negative, entry);
            form[..plan.edges.len()].iter().map(signed).collect()
        };
        self.forms[plan.width + 2..].iter().zip(&plan.edges).map(row).collect()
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
