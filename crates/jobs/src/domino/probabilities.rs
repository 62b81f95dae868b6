//! Each domino's chance of being in a random tiling.

use gridproof_core::domino::{self, Fraction, Work};

use super::weighted_region::{WeightedRegion, unanswered};
use crate::context::Context;
use crate::error::Error;

pub struct Probabilities<'a> {
    pub of: &'a WeightedRegion,
    pub exact: bool,
}

pub enum Chances {
    Float(domino::Probabilities),
    Exact(domino::Probabilities<Fraction>),
}

impl Probabilities<'_> {
    /// `None` if the region has no tiling.
    pub fn run(self, context: &Context) -> Result<Option<Chances>, Error> {
        let (tilings, control) = (self.of.tilings(context)?, &context.control);
        if tilings.is_empty() {
            return Ok(None);
        }
        let tilings = self.of.distribution(tilings, context)?;
        let work = if self.exact { Work::ExactProbabilities } else { Work::Probabilities };
        self.of.admit(work, context, |work| tilings.estimate(work, control))?;
        Ok(if self.exact {
            tilings.exact_probabilities(control).map_err(|_| context.stopped())?.map(Chances::Exact)
        } else {
            tilings
                .probabilities(control)
                .map_err(|it| unanswered(it, context))?
                .map(Chances::Float)
        })
    }
}
