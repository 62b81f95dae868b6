//! A region with its weights, and the work on it that a browser can afford.

use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::domino::{
    Packing, Probabilities, Tilings, Unanswered, WeightedTilings, Weights, Work,
};
use gridproof_formats::admission::Refusal;
use gridproof_formats::input::{WeightTable, parse_written_weights};
use serde::Deserialize;

use crate::budget::{ALLOWANCE, admit, refuse, word};
use crate::host;
use crate::region::Named;
use crate::reply::Failure;

/// A slower exact sample gives way to one in floating point.
const LONGEST_EXACT_SAMPLE: Duration = Duration::from_secs(10);
const NO_WEIGHT: &str =
    "every tiling of this region has a domino of weight 0, so none has a chance";

#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct Question {
    region: String,
    horizontal: String,
    vertical: String,
}

pub(super) struct Problem {
    pub(super) named: Named,
    pub(super) weights: Weights,
    pub(super) notices: Vec<String>,
    weight_flags: String,
    control: Control,
}

impl Problem {
    pub(super) fn read(question: &Question) -> Result<Self, Failure> {
        let named = Named::parse(&question.region)?;
        let (mut weights, mut notices) = (Weights::default(), Vec::new());
        let mut weight_flags = String::new();
        for (way, text) in [("horizontal", &question.horizontal), ("vertical", &question.vertical)]
        {
            if text.trim().is_empty() {
                continue;
            }
            let table = parse_written_weights(text)
                .map_err(|error| Failure::of(&format!("the {way} weights"), error))?;
            let WeightTable { columns, entries } =
                table.within(named.region.width(), named.region.height(), &mut notices);
            weights = match way {
                "horizontal" => weights.with_horizontal(columns, entries)?,
                _ => weights.with_vertical(columns, entries)?,
            };
            weight_flags += &format!(" --{way} {}", word(text));
        }
        Ok(Self { named, weights, notices, weight_flags, control: host::control() })
    }

    pub(super) fn tile(&self) -> Result<Packing, Failure> {
        Ok(match &self.named.contest {
            Some(board) => board.packing()?,
            None => self.named.region.tile_with(&self.control)?,
        })
    }

    pub(super) fn count(&self) -> Result<String, Failure> {
        self.attempt("count", "", |tilings| {
            let tilings = self.weighted(tilings)?;
            admit(tilings.estimate(Work::Count, &self.control), &self.control)?;
            Ok(tilings.total(&self.control).map_err(Unanswered::from)?.to_string())
        })
    }

    /// For a region that has tilings: the program's first sample for the seed, and whether that is with `--float`.
    pub(super) fn sample(&self, seed: u64) -> Result<(Packing, bool), Failure> {
        let (control, work) = (&self.control, Work::Samples(1));
        let is_plain = self.weight_flags.is_empty();
        let float = if is_plain { " --float" } else { "" };
        let flags = format!("{float} --seed {seed} --output sample.png");
        let (sample, is_float) = self.attempt("sample", &flags, |tilings| {
            let exact = is_plain.then(|| tilings.estimate(work, control));
            if exact.is_some_and(|it| it.time <= LONGEST_EXACT_SAMPLE && admit(it, control).is_ok())
            {
                let sample = tilings.numbered_samples(seed, 0..1, control).next();
                return Ok((sample.transpose().map_err(Unanswered::from)?, false));
            }
            let tilings = self.weighted(tilings)?;
            admit(tilings.estimate(work, control), control)?;
            let sample = tilings.samples(seed, 0..1, control).next();
            Ok((sample.transpose()?, is_plain))
        })?;
        Ok((sample.ok_or_else(|| Failure::new(NO_WEIGHT))?, is_float))
    }

    /// For a region that has tilings.
    pub(super) fn probabilities(&self) -> Result<Probabilities, Failure> {
        let all = self.attempt("probabilities", " --output heat.png", |tilings| {
            let tilings = self.weighted(tilings)?;
            admit(tilings.estimate(Work::Probabilities, &self.control), &self.control)?;
            Ok(tilings.probabilities(&self.control)?)
        })?;
        all.ok_or_else(|| Failure::new(NO_WEIGHT))
    }

    fn weighted(&self, tilings: Tilings) -> Result<WeightedTilings, Refusal> {
        ALLOWANCE.weighted(tilings, self.weights.clone(), &self.control)
    }

    /// Does some work, or names the command that would.
    fn attempt<T>(
        &self,
        command: &str,
        flags: &str,
        work: impl FnOnce(Tilings) -> Result<T, Refusal>,
    ) -> Result<T, Failure> {
        self.control.report(0, 0);
        ALLOWANCE.tilings(&self.named.region).and_then(work).map_err(|refusal| {
            let (region, weights) = (&self.named.arguments, &self.weight_flags);
            refuse(refusal, format!("gridproof domino {command} {region}{weights}{flags}"))
        })
    }
}
