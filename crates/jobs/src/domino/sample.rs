//! Random tilings: exactly uniform, or in floating point and in proportion to their weights.

use std::ops::Range;

use gridproof_core::domino::{Packing, Tilings, WeightedTilings, Work};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;

use super::weighted_region::{Quicker, WeightedRegion, unanswered};
use crate::context::Context;
use crate::error::Error;

pub struct Sample<'a> {
    pub of: &'a WeightedRegion,
    /// By default, a random one.
    pub seed: Option<u64>,
    /// Which of the seed's endless series to draw.
    pub numbers: Range<u64>,
    /// Weights imply it.
    pub float: bool,
}

/// Samples that are admitted, and are drawn as they are asked for.
pub struct Samples {
    pub seed: u64,
    numbers: Range<u64>,
    sampler: Sampler,
}

enum Sampler {
    Exact(Box<Tilings>),
    Float(Box<WeightedTilings>),
}

impl Sample<'_> {
    /// `None` if the region has no tiling.
    pub fn run(self, context: &Context) -> Result<Option<Samples>, Error> {
        let (Self { of, seed, numbers, float }, control) = (self, &context.control);
        let tilings = of.tilings(true, context)?;
        if tilings.is_empty() {
            return Ok(None);
        }
        let work = Work::Samples(numbers.end.saturating_sub(numbers.start));
        let sampler = if float || of.has_weights {
            let tilings = of.distribution(tilings, context)?;
            of.admit(work, context, |work| tilings.estimate(work, control), None)?;
            Sampler::Float(tilings.into())
        } else {
            let estimate =
                || Some(of.weigh(tilings.clone(), context).ok()?.estimate(work, control));
            let rounded: Quicker = (message!["with ", Parameter::on("float")], &estimate);
            of.admit(work, context, |work| tilings.estimate(work, control), Some(rounded))?;
            Sampler::Exact(tilings.into())
        };
        Ok(Some(Samples { seed: Context::seed(seed)?, numbers, sampler }))
    }
}

impl Samples {
    pub fn draw<'a>(
        &'a self,
        context: &'a Context,
    ) -> Box<dyn Iterator<Item = Result<Packing, Error>> + 'a> {
        let (seed, numbers, control) = (self.seed, self.numbers.clone(), &context.control);
        match &self.sampler {
            Sampler::Exact(tilings) => Box::new(
                (tilings.numbered_samples(seed, numbers, control))
                    .map(|drawn| drawn.map_err(|_| context.stopped())),
            ),
            Sampler::Float(tilings) => Box::new(
                (tilings.samples(seed, numbers, control))
                    .map(|drawn| drawn.map_err(|it| unanswered(it, context))),
            ),
        }
    }
}
