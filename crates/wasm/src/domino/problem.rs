//! A region with its weights, as the page's controls hold them, and the requests about it.

use std::time::Duration;

use gridproof_core::domino::{self, CutBoard, Packing};
use gridproof_formats::message::shell_word;
use gridproof_jobs::domino::{
    Chances, Count, Probabilities, Sample, Tile, WeightedRegion, written_weights,
};
use gridproof_jobs::{Budget, Context, Error, Kind};
use serde::Deserialize;
use ts_rs::TS;

use crate::call::{BUDGET, Call};
use crate::failure::Failure;
use crate::host;
use crate::region::Named;

/// A slower exact sample gives way to one in floating point.
const EXACT_SAMPLE: Budget = Budget { longest_estimate: Duration::from_secs(10), ..BUDGET };

#[derive(Clone, Deserialize, PartialEq, TS)]
pub(crate) struct DominoQuestion {
    region: String,
    horizontal: String,
    vertical: String,
}

pub(super) struct Problem {
    pub(super) of: WeightedRegion,
    pub(super) contest: Option<CutBoard>,
    /// What names it to the program.
    arguments: String,
}

impl Problem {
    pub(super) fn read(question: &DominoQuestion, call: &Call) -> Result<Self, Failure> {
        let Named { region, contest, mut arguments } = Named::parse(&question.region)?;
        let tables = [("horizontal", &*question.horizontal), ("vertical", &*question.vertical)]
            .map(|(way, text)| {
                Some(text)
                    .filter(|text| !text.trim().is_empty())
                    .inspect(|text| arguments += &format!(" --{way} {}", shell_word(text)))
            });
        let of = WeightedRegion::new(region.into(), tables, None, &call.context, written_weights)?;
        Ok(Self { of, contest, arguments })
    }

    pub(super) fn tile(&self, call: &Call) -> Result<Packing, Failure> {
        match &self.contest {
            Some(board) => board.packing().map_err(Failure::new),
            None => Ok(Tile(&self.of.region).run(&call.context)?),
        }
    }

    pub(super) fn count(&self, call: &Call) -> Result<String, Failure> {
        let total = Count { of: &self.of, modulo: None, log: false }.run(&call.context);
        Ok(total.map_err(|error| self.refuse(error, "count", ""))?.to_string())
    }

    /// The program's first sample for the seed, and whether that is with `--float`.
    pub(super) fn sample(
        &self,
        seed: u64,
        call: &Call,
    ) -> Result<(Option<Packing>, bool), Failure> {
        let draw = |float, context: &Context| {
            let samples =
                Sample { of: &self.of, seed: Some(seed), numbers: 0..1, float }.run(context)?;
            samples.and_then(|samples| samples.draw(context).next()).transpose()
        };
        let is_plain = !self.of.has_weights;
        if is_plain {
            match draw(false, &Call::new(Vec::new(), EXACT_SAMPLE, host::control()).context) {
                Err(Error { kind: Kind::Time(_) | Kind::Memory, .. }) => {}
                exact => return Ok((exact?, false)),
            }
        }
        let float = if is_plain { " --float" } else { "" };
        let flags = format!("{float} --seed {seed} --output sample.png");
        let drawn = draw(true, &call.context);
        Ok((drawn.map_err(|error| self.refuse(error, "sample", &flags))?, is_plain))
    }

    pub(super) fn probabilities(
        &self,
        call: &Call,
    ) -> Result<Option<domino::Probabilities>, Failure> {
        let chances = Probabilities { of: &self.of, exact: false, given: &[] }.run(&call.context);
        match chances.map_err(|error| self.refuse(error, "probabilities", " --output heat.png"))? {
            Some(Chances::Float(all)) => Ok(Some(all)),
            Some(Chances::Exact(_)) | None => Ok(None),
        }
    }

    fn refuse(&self, error: Error, command: &str, flags: &str) -> Failure {
        Failure::or_run(error, format!("gridproof domino {command} {}{flags}", self.arguments))
    }
}
