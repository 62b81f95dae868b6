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

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    use gridproof_core::Control;

    use super::*;
    use crate::context::Budget;
    use crate::domino::weighted_region::written_weights;
    use crate::error::Kind;

    #[test]
    fn precision_that_would_take_too_long_is_refused() {
        let budget = Budget { longest_estimate: Duration::from_secs(8), ..Budget::DEFAULT };
        let context = Context::new(budget, Control::new(), Arc::new(Mutex::new(Vec::new())));
        let mut diamond = domino::Region::aztec(260).unwrap();
        diamond.cut(199, 199).and(diamond.cut(299, 300)).unwrap();
        let of =
            &WeightedRegion::new(diamond.into(), [None; 2], &context, written_weights).unwrap();
        let error = Probabilities { of, exact: false }.run(&context).err().unwrap();
        assert!(matches!(error.kind, Kind::Time(Some(_))), "{error:?}");
        assert!(error.cause.to_string().contains("104 bits leave errors"), "{error:?}");
    }
}
