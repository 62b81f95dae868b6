//! A run of draws. Each has a stream of random numbers to itself, so they can be made in any order.

use std::ops::Range;

use rand_chacha::rand_core::SeedableRng;

use super::method::{Method, Sampler};
use crate::control::{Control, Stoppable};
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::graph::Decomposition;
use crate::domino::grid::Packing;
use crate::domino::numbers::Random;

/// Small tilings are drawn ahead, until they have about so many cells for each thread.
const CELLS_AHEAD: usize = 1 << 14;

struct Series<'a, 'c> {
    decomposition: &'a Decomposition,
    /// What floating point may spend on precision; `None` if the draws must be exact.
    budget: Option<Estimate>,
    seed: u64,
    numbers: Range<u64>,
    control: &'c Control,
    /// One for each component, from the first draw on.
    samplers: Vec<Sampler>,
    ahead: std::vec::IntoIter<Result<Packing, Unanswered>>,
    drawn: usize,
}

pub(crate) fn cost(
    of: &Decomposition,
    is_exact: bool,
    draws: u64,
    control: &Control,
) -> Stoppable<Cost> {
    let Some(split) = &of.split else { return Ok(Cost::default()) };
    let dominoes = split.forced.len()
        + split.components.iter().map(|component| component.tiling.len()).sum::<usize>();
    let each = Cost::new(6.0, 1.0) * (of.width * of.height) as f64
        + Cost::new(15.0, 12.0) * dominoes as f64;
    let join = if draws > 1 || !is_exact { std::ops::Add::add } else { Cost::then };
    let mut cost = Cost::default();
    for model in of.models() {
        cost = join(cost, Method::best(model, is_exact, control)?.cost(model, draws, control)?);
    }
    Ok(cost + each.repeated(draws, control.threads()))
}

/// The draws that have these numbers. `budget` is `None` if they must be exact.
pub(crate) fn draws(
    decomposition: &Decomposition,
    budget: Option<Estimate>,
    seed: u64,
    numbers: Range<u64>,
    control: &Control,
) -> impl Iterator<Item = Result<Packing, Unanswered>> {
    let (samplers, ahead, drawn) = Default::default();
    Series { decomposition, budget, seed, numbers, control, samplers, ahead, drawn }
}

impl Series<'_, '_> {
    fn draw_ahead(&mut self) -> Result<Vec<Result<Packing, Unanswered>>, Unanswered> {
        let Self { decomposition, control, budget, .. } = *self;
        let left = self.numbers.end - self.numbers.start;
        // A run with no end may be dropped at any time, so it draws no more ahead than it has drawn.
        let is_open = self.numbers.end == u64::MAX;
        if self.samplers.is_empty() {
            let set_up = |model| {
                let method = Method::best(model, budget.is_none(), control)?;
                method.set_up(model, left > 1, budget.unwrap_or(Estimate::UNLIMITED), control)
            };
            self.samplers = decomposition.models().map(set_up).collect::<Result<_, _>>()?;
        }
        let squares = (decomposition.width * decomposition.height).max(16);
        let batch = control.threads() * CELLS_AHEAD.div_ceil(squares);
        let batch = if is_open { batch.min(self.drawn.max(1)) } else { batch };
        let numbers: Vec<u64> = self.numbers.by_ref().take(batch).collect();
        self.drawn += numbers.len();
        control.map(numbers.len() * squares > 1000, &numbers, |&number| Ok(self.draw(number)))
    }

    fn draw(&self, number: u64) -> Result<Packing, Unanswered> {
        self.control.check()?;
        let mut rng = Random::seed_from_u64(self.seed);
        rng.set_stream(number);
        let Decomposition { width, height, split, lattice, .. } = self.decomposition;
        let mut drawn = Vec::new();
        for (component, sampler) in self.decomposition.components().iter().zip(&self.samplers) {
            self.control.check()?;
            drawn.push((component, sampler(component, &mut rng, self.control)?));
        }
        let placed = drawn.iter().flat_map(|(of, own)| own.iter().map(|&domino| of.place(domino)));
        let tiling = split.iter().flat_map(|split| split.forced.iter().copied()).chain(placed);
        Ok(Packing::from_dominoes(*width, *height, tiling).on(*lattice, Some((self.seed, number))))
    }
}

impl Iterator for Series<'_, '_> {
    type Item = Result<Packing, Unanswered>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ahead.len() == 0 && !self.numbers.is_empty() && self.decomposition.split.is_some() {
            let ahead = self.draw_ahead().unwrap_or_else(|error| {
                self.numbers.next();
                vec![Err(error)]
            });
            self.ahead = ahead.into_iter();
        }
        let next = self.ahead.next()?;
        Some(self.control.check().map_err(Unanswered::from).and(next))
    }
}
