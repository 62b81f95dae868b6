//! A region with its weights, and the steps that counting, sampling and probabilities share.

use std::sync::Arc;
use std::time::Duration;

use gridproof_core::domino::{
    Estimate, NoVolume, Region, RegionError, Tilings, Unanswered, Way, Weight, WeightedTilings,
    Weights, Work,
};
use gridproof_formats::input::{WeightTable, parse_written_weights};
use gridproof_formats::message;
use gridproof_formats::message::{Message, Parameter};
use gridproof_formats::wording::piece_words;

use crate::admission::roughly;
use crate::context::Context;
use crate::error::{Error, Kind};

/// In a box of up to so many squares, estimating a job or asking for free memory takes as long as the job.
const TINY: usize = 100;
/// No light job in such a box takes longer.
const TINY_TIME: Duration = Duration::from_millis(2);
/// For each cell, while forbidden dominoes are taken out or the lowest tiling is found.
const GRAPH_BYTES: u64 = 80;

pub struct WeightedRegion {
    pub region: Arc<Region>,
    pub weights: Weights,
    pub q: Option<Weight>,
    /// Whether a table or a q was given.
    pub has_weights: bool,
}

/// Other work that answers nearly the same question, and how to ask for it.
pub(super) type Quicker<'a> = (Message, &'a dyn Fn() -> Option<Estimate>);

/// A table such as `1,2;2,1`, for a parameter that is named after its way, or for `q`.
pub fn written_weights(parameter: &'static str, text: &str) -> Result<WeightTable, Error> {
    parse_written_weights(text).map_err(|error| Error::of(parameter, error))
}

impl WeightedRegion {
    /// `tables` has one for each of the lattice's ways. `read` gives a parameter's table, by its name, from the value that the front end holds.
    pub fn new<T, E: From<Error>>(
        region: Arc<Region>,
        tables: impl IntoIterator<Item = Option<T>>,
        q: Option<T>,
        context: &Context,
        read: impl Fn(&'static str, T) -> Result<WeightTable, E>,
    ) -> Result<Self, E> {
        let (mut weights, mut has_weights) = (Weights::default(), q.is_some());
        for (&way, value) in region.lattice().ways().iter().zip(tables) {
            let Some(whole) = value.map(|value| read(way.name(), value)).transpose()? else {
                continue;
            };
            let WeightTable { columns, entries } = context.read(way.name(), |notices| {
                Ok(whole.within([region.width(), region.height()], way.is_upright(), notices))
            })?;
            (weights, has_weights) =
                (weights.with(way, columns, entries).map_err(Error::input)?, true);
        }
        let q = match q
            .map(|value| read("q", value))
            .transpose()?
            .map(|table| table.entries)
            .as_deref()
        {
            None => None,
            Some([q]) if !q.is_zero() => Some(q.clone()),
            Some(_) => Err(Error::from(Message::from("expected one number above 0").about("q")))?,
        };
        Ok(Self { region, weights, q, has_weights })
    }

    /// Past the usual limit, a whole diamond or hexagon has only the work that its formulas serve.
    pub(super) fn tilings(&self, has_formula: bool, context: &Context) -> Result<Tilings, Error> {
        let cells = self.region.cells();
        if cells > Tilings::MOST_CELLS
            && cells.is_multiple_of(2)
            && (self.has_weights || !has_formula)
        {
            return Err(Error::new(Kind::Size, RegionError::TooManyCells(cells)));
        }
        context.in_stages(|may_take| self.region.tilings_within(&context.control, may_take))
    }

    pub(super) fn weigh(
        &self,
        tilings: Tilings,
        context: &Context,
    ) -> Result<WeightedTilings, Error> {
        let (weights, control) = (self.weights.clone(), &context.control);
        if self.q.is_some() || weights.has_zero() {
            context.require_memory(GRAPH_BYTES * self.region.cells() as u64)?;
        }
        let weighted = match &self.q {
            None => tilings.weighted(weights, control).map_err(|_| context.stopped())?,
            Some(q) => {
                tilings.weighted_by_volume(weights, q, control).map_err(|why| match why {
                    NoVolume::Hole { row, column, .. } => {
                        let place =
                            format!("row {}, column {}, counting from 1", row + 1, column + 1);
                        let hole =
                            format!(" needs a region without holes, but there is one near {place}");
                        message![Parameter::named("q"), hole].into()
                    }
                    _ => context.stopped(),
                })?
            }
        };
        // Work in floating point may take longer numbers, as far as the budget goes.
        let bytes = if self.is_tiny() { u64::MAX } else { context.memory() };
        Ok(weighted.within(context.longest_estimate(), bytes))
    }

    /// Keeps the tilings that have these pieces. They count from 0.
    pub(super) fn given(
        &self,
        tilings: WeightedTilings,
        pieces: &[(usize, usize, Way)],
        context: &Context,
    ) -> Result<WeightedTilings, Error> {
        if pieces.is_empty() {
            return Ok(tilings);
        }
        context.require_memory(GRAPH_BYTES * self.region.cells() as u64)?;
        let rest = tilings.given(pieces, &context.control).map_err(|_| context.stopped())?;
        if rest.is_empty() {
            Err(message![
                "no tiling with any weight has all of ",
                Parameter::named("given"),
                ", so its chance is 0"
            ])?;
        }
        Ok(rest)
    }

    /// Fails unless the piece lies in the region.
    pub(super) fn check_piece(&self, (row, column, way): (usize, usize, Way)) -> Result<(), Error> {
        let (region, lattice, down) =
            (&self.region, self.region.lattice(), usize::from(way.is_upright()));
        let place =
            format!("row {}, column {}, counting from 1", row as u128 + 1, column as u128 + 1);
        let fault = if !lattice.ways().contains(&way) {
            let ways = Vec::from_iter(lattice.ways().iter().map(|way| way.name())).join(", ");
            format!("found the way {}, expected one of {ways}", way.name())
        } else if !region.contains(row, column) {
            format!("found no cell in {place}")
        } else if lattice.way(row, column, way.is_upright()) != Some(way) {
            let [found, expected] =
                if lattice.is_dark(row, column) { ['^', 'v'] } else { ['v', '^'] };
            format!(
                "found a {found} in {place}, but the lozenge {} starts at a {expected}",
                way.name()
            )
        } else if !region.contains(row + down, column + 1 - down) {
            format!("found no cell {} the one in {place}", ["to the right of", "below"][down])
        } else {
            return Ok(());
        };
        Err(Message::from(fault).about("given").into())
    }

    /// For work on a region that has tilings.
    pub(super) fn distribution(
        &self,
        tilings: Tilings,
        context: &Context,
    ) -> Result<WeightedTilings, Error> {
        let (weighted, piece) =
            (self.weigh(tilings, context)?, piece_words(self.region.lattice())[0]);
        if weighted.is_empty() {
            let cause = format!(
                "every tiling of this region has a {piece} of weight 0, so none has a chance"
            );
            return Err(Error::input(cause));
        }
        Ok(weighted)
    }

    /// A refusal or a forecast names the `quicker` way, if it is far quicker.
    pub(super) fn admit(
        &self,
        work: Work,
        context: &Context,
        estimate: impl FnOnce(Work) -> Estimate,
        quicker: Option<Quicker>,
    ) -> Result<(), Error> {
        let is_light =
            !self.has_weights && !matches!(work, Work::ExactProbabilities | Work::Samples(2..));
        if is_light && self.is_tiny() && context.longest_estimate() > TINY_TIME {
            return Ok(());
        }
        let estimate = estimate(work);
        // An estimate that was stopped halfway is none.
        context.check()?;
        let advice = || {
            let (how, other) = quicker.as_ref()?;
            let time = other().filter(|_| context.check().is_ok())?.time;
            let span = if time.as_secs() == 0 { "under a second".into() } else { roughly(time) };
            (time < estimate.time / 3).then(|| message!["; ", how.clone(), " it would take ", span])
        };
        context.admit(estimate, &|| advice().unwrap_or("".into()))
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
