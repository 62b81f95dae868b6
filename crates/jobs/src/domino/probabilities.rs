//! Each domino's chance of being in a random tiling.

use gridproof_core::domino::{self, Fraction, Way, Work};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;

use super::weighted_region::{Quicker, WeightedRegion, unanswered};
use crate::context::Context;
use crate::error::Error;

pub struct Probabilities<'a> {
    pub of: &'a WeightedRegion,
    pub exact: bool,
    /// Pieces that the tilings must have, each by its first cell's row and column, from 0.
    pub given: &'a [(usize, usize, Way)],
}

pub enum Chances {
    Float(domino::Probabilities),
    Exact(domino::Probabilities<Fraction>),
}

impl Probabilities<'_> {
    /// `None` if the region has no tiling.
    pub fn run(self, context: &Context) -> Result<Option<Chances>, Error> {
        self.given.iter().try_for_each(|&piece| self.of.check_piece(piece))?;
        let (tilings, control) = (self.of.tilings(false, context)?, &context.control);
        if tilings.is_empty() {
            return Ok(None);
        }
        let tilings =
            self.of.given(self.of.distribution(tilings, context)?, self.given, context)?;
        let work = if self.exact { Work::ExactProbabilities } else { Work::Probabilities };
        let estimate = |work| tilings.estimate(work, control);
        let rounded: Quicker = (message!["without ", Parameter::on("exact")], &|| {
            self.exact.then(|| estimate(Work::Probabilities))
        });
        self.of.admit(work, context, estimate, Some(rounded))?;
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
