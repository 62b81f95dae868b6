//! A region with its weights or its pieces, as the page's controls hold them, and the requests about it.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::Duration;

use gridproof_core::domino::{self, CutBoard, Packing};
use gridproof_core::polyomino::{Answer, Tiling};
use gridproof_formats::message::shell_word;
use gridproof_formats::wording::piece_words;
use gridproof_jobs::domino::{
    Chances, Count, Probabilities, Sample, Tile, WeightedRegion, written_weights,
};
use gridproof_jobs::{Budget, Context, Error, Kind, polyomino};
use serde::Deserialize;
use ts_rs::TS;

use super::pieces;
use crate::call::{BUDGET, Call};
use crate::failure::Failure;
use crate::host;
use crate::region::Named;

/// A slower exact sample gives way to one in floating point.
const EXACT_SAMPLE: Budget = Budget { longest_estimate: Duration::from_secs(10), ..BUDGET };

#[derive(Clone, Deserialize, PartialEq, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TilingQuestion {
    region: String,
    horizontal: String,
    vertical: String,
    /// With neither of these two, the pieces are dominoes, or lozenges on a hexagon.
    pieces: String,
    drawn: String,
    one_sided: bool,
}

pub(super) struct Problem {
    pub(super) of: WeightedRegion,
    pub(super) pieces: Option<polyomino::Question>,
    pub(super) contest: Option<CutBoard>,
    /// What names it to the program.
    arguments: String,
}

impl Problem {
    pub(super) fn read(question: &TilingQuestion, call: &Call) -> Result<Self, Failure> {
        let list = pieces::list(&question.pieces, &question.drawn, question.one_sided)?;
        // The command that a region's refusal offers is about dominoes.
        let Named { region, contest, mut arguments } = Named::parse(&question.region)
            .map_err(|why| if list.is_some() { why.without_command() } else { why })?;
        let tables = [("horizontal", &*question.horizontal), ("vertical", &*question.vertical)]
            .map(|(way, text)| {
                Some(text)
                    .filter(|text| !text.trim().is_empty())
                    .inspect(|text| arguments += &format!(" --{way} {}", shell_word(text)))
            });
        if tables != [None, None] && (list.is_some() || region.lattice().is_triangular()) {
            return Err(Failure::new("found weights, which the page takes only for dominoes"));
        }
        let of = WeightedRegion::new(region.into(), tables, None, &call.context, written_weights)?;
        arguments.extend(list.iter().map(pieces::flags));
        let puzzle = |list: polyomino::PieceList| {
            polyomino::Question::new(of.region.clone(), list.read(&call.context)?)
        };
        let pieces = list.map(puzzle).transpose()?;
        Ok(Self { of, pieces, contest, arguments })
    }

    pub(super) fn tile(&self, call: &Call) -> Result<Packing, Failure> {
        match &self.contest {
            Some(board) => board.packing().map_err(Failure::new),
            None => Ok(Tile(&self.of.region).run(&call.context)?),
        }
    }

    pub(super) fn count(&self, call: &Call) -> Result<String, Failure> {
        let (modulo, context) = (None, &call.context);
        let total = match &self.pieces {
            Some(of) => polyomino::Count { of, up_to_symmetry: false, modulo }
                .run(context)
                .map(|it| it.to_string()),
            None => {
                Count { of: &self.of, modulo, log: false }.run(context).map(|it| it.to_string())
            }
        };
        total.map_err(|error| self.refuse(error, "count", ""))
    }

    /// The answer for the pieces `of`, and whether their list goes on after it. A tiling is the seed's first
    /// sample, or the list's at `step` from 1, or else whichever is found first.
    pub(super) fn arrange(
        &self,
        of: &polyomino::Question,
        seed: Option<u64>,
        step: Option<NonZeroU64>,
        call: &Call,
    ) -> Result<(Answer, bool), Failure> {
        let context = &call.context;
        let found = polyomino::Tile(of).run(context).map_err(|it| self.refuse(it, "tile", ""))?;
        if !matches!(found, Answer::Tiling(_)) {
            return Ok((found, false));
        }
        let (wanted, mut seen, mut chosen) = (step.map_or(1, NonZeroU64::get), 0, None);
        let visit = &mut |tiling: Tiling| {
            seen += 1;
            if seen == wanted {
                chosen = Some(Answer::Tiling(tiling));
            }
            ControlFlow::Continue(())
        };
        match (seed, step) {
            (None, None) => return Ok((found, false)),
            (Some(seed), _) => polyomino::Sample { of, seed, numbers: 0..1 }
                .run(context, visit)
                .map_err(|error| self.refuse(error, "sample", &format!(" --seed {seed}")))?,
            (None, Some(step)) => {
                polyomino::List { of, up_to_symmetry: false, limit: Some(step.saturating_add(1)) }
                    .run(context, visit)
                    .map_err(|error| self.refuse(error, "list", &format!(" --limit {step}")))?
            }
        }
        let lacking =
            || Failure::new(format_args!("there is no tiling {wanted}; the last is {seen}"));
        Ok((chosen.ok_or_else(lacking)?, seen > wanted))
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
        let game = match self.pieces {
            Some(_) => "polyomino",
            None => piece_words(self.of.region.lattice())[0],
        };
        Failure::or_run(error, format!("gridproof {game} {command} {}{flags}", self.arguments))
    }
}
