//! A region with its weights, and the steps that counting, sampling and probabilities share.

use std::sync::Arc;
use std::time::Duration;

use gridproof_core::domino::{
    Estimate, Region, Tilings, Unanswered, WeightedTilings, Weights, Work,
};
use gridproof_formats::input::{WeightTable, parse_written_weights};

use crate::admission::roughly;
use crate::context::Context;
use crate::error::{Error, Kind};

/// In a box of up to so many squares, estimating a job or asking for free memory takes as long as the job.
const TINY: usize = 100;
/// No light job in such a box takes longer.
const TINY_TIME: Duration = Duration::from_millis(2);

pub struct WeightedRegion {
    pub region: Arc<Region>,
    pub weights: Weights,
    pub has_weights: bool,
}

/// A table such as `1,2;2,1`, for the parameter `horizontal` or `vertical`.
pub fn written_weights(parameter: &'static str, text: &str) -> Result<WeightTable, Error> {
    parse_written_weights(text).map_err(|error| Error::of(parameter, error))
}

impl WeightedRegion {
    /// `table` gives the parameters `horizontal` and `vertical`, by name, from the values that the front end holds.
    pub fn new<T, E: From<Error>>(
        region: Arc<Region>,
        [horizontal, vertical]: [Option<T>; 2],
        context: &Context,
        table: impl Fn(&'static str, T) -> Result<WeightTable, E>,
    ) -> Result<Self, E> {
        let (mut weights, has_weights) =
            (Weights::default(), horizontal.is_some() || vertical.is_some());
        let fitted = |name, value| {
            let whole = table(name, value)?;
            Ok::<_, E>(context.read(name, |notices| {
                Ok(whole.within([region.width(), region.height()], name == "vertical", notices))
            })?)
        };
        if let Some(value) = horizontal {
            let WeightTable { columns, entries } = fitted("horizontal", value)?;
            weights = weights.with_horizontal(columns, entries).map_err(Error::input)?;
        }
        if let Some(value) = vertical {
            let WeightTable { columns, entries } = fitted("vertical", value)?;
            weights = weights.with_vertical(columns, entries).map_err(Error::input)?;
        }
        Ok(Self { region, weights, has_weights })
    }

    pub(super) fn tilings(&self, context: &Context) -> Result<Tilings, Error> {
        context.in_stages(|may_take| self.region.tilings_within(&context.control, may_take))
    }

    pub(super) fn weigh(
        &self,
        tilings: Tilings,
        context: &Context,
    ) -> Result<WeightedTilings, Error> {
        tilings.weighted(self.weights.clone(), &context.control).map_err(|_| context.stopped())
    }

    /// For work in floating point on a region that has tilings. It may take longer numbers, as far as the budget goes.
    pub(super) fn distribution(
        &self,
        tilings: Tilings,
        context: &Context,
    ) -> Result<WeightedTilings, Error> {
        let weighted = self.weigh(tilings, context)?;
        if weighted.is_empty() {
            return Err(Error::input(
                "every tiling of this region has a domino of weight 0, so none has a chance",
            ));
        }
        let bytes = if self.is_tiny() { u64::MAX } else { context.memory() };
        Ok(weighted.within(context.longest_estimate(), bytes))
    }

    pub(super) fn admit(
        &self,
        work: Work,
        context: &Context,
        estimate: impl FnOnce(Work) -> Estimate,
    ) -> Result<(), Error> {
        let is_light =
            !self.has_weights && !matches!(work, Work::ExactProbabilities | Work::Samples(2..));
        if is_light && self.is_tiny() && context.longest_estimate() > TINY_TIME {
            return Ok(());
        }
        let estimate = estimate(work);
        // An estimate that was stopped halfway is none.
        context.check()?;
        context.admit(estimate)
    }

    fn is_tiny(&self) -> bool {
        self.region.width().max(1) * self.region.height().max(1) <= TINY
    }
}

/// Why work in floating point gave no figure.
pub(super) fn unanswered(reason: Unanswered, context: &Context) -> Error {
    match reason {
        Unanswered::Stopped(_) => context.stopped(),
        Unanswered::Imprecise { next: Some(Estimate { time, bytes, .. }), .. } => {
            let kind = if time > context.longest_estimate() {
                Kind::Time(Some(time))
            } else {
                Kind::Memory
            };
            let longer =
                format!("longer ones would take {} and {} MiB", roughly(time), bytes >> 20);
            Error::new(kind, format_args!("{reason}, and {longer}"))
        }
        _ => Error::new(Kind::Size, reason),
    }
}
