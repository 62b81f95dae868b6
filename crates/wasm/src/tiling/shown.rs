//! One view of a region: finding it, and saving it.

use std::num::NonZeroU64;

use gridproof_core::domino::{Heights, Packing, Probabilities};
use gridproof_core::polyomino::Answer;
use gridproof_formats::answers::domino::why_no_heights;
use gridproof_formats::draw::{
    ImageFormat, Picture, Style, heat_map, heights_picture, numbered_packing_picture,
    packing_picture, polyomino_picture, region_picture, write_image,
};
use gridproof_formats::wording::quoted;
use gridproof_jobs::{Error, polyomino};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::problem::{Problem, TilingQuestion};
use crate::call::Call;
use crate::failure::Failure;

#[derive(Clone, Deserialize, PartialEq, TS)]
pub(crate) struct Viewing {
    question: TilingQuestion,
    view: View,
    /// As text, since JavaScript's numbers would round it. Without one, the tiling is not random.
    seed: Option<String>,
    /// A place in the list of the tilings by polyominoes.
    step: Option<NonZeroU64>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(super) enum View {
    Region,
    Tiling,
    Heat,
    Heights,
}

pub(super) struct Shown {
    pub(super) problem: Problem,
    pub(super) found: Found,
}

pub(super) enum Found {
    /// Nothing was asked, so that a puzzle's answer stays hidden.
    Nothing,
    Packing {
        packing: Packing,
        is_float: bool,
        layer: Option<Layer>,
    },
    Pieces {
        of: polyomino::Question,
        answer: Answer,
        has_next: bool,
    },
}

pub(super) enum Layer {
    Heat(Probabilities),
    Heights(Heights),
}

impl Shown {
    pub(super) fn find(viewing: &Viewing, call: &Call) -> Result<Self, Failure> {
        let problem = Problem::read(&viewing.question, call)?;
        let parse = |seed: &str| {
            seed.parse().map_err(|_| Failure::new(format_args!("found no seed: {}", quoted(seed))))
        };
        let seed = viewing.seed.as_deref().map(parse).transpose()?;
        let found = match (viewing.view, problem.pieces.clone()) {
            (View::Region, _) => Found::Nothing,
            (_, Some(of)) => {
                let (answer, has_next) = problem.arrange(&of, seed, viewing.step, call)?;
                Found::Pieces { of, answer, has_next }
            }
            (view, None) => find_packing(&problem, view, seed, call)?,
        };
        Ok(Self { problem, found })
    }

    pub(super) fn proof(&self) -> Result<Vec<u8>, Failure> {
        let mut file = Vec::new();
        match &self.found {
            Found::Nothing => return Err(Failure::new("a hidden answer has no proof")),
            Found::Packing { packing, .. } => packing.write_proof(&mut file)?,
            Found::Pieces { of, answer, .. } => of.puzzle().write_proof(answer, None, &mut file)?,
        }
        Ok(file)
    }

    pub(super) fn image(&self, format: ImageFormat) -> Result<Vec<u8>, Error> {
        let (region, style, mut file) = (&self.problem.of.region, Style::default(), Vec::new());
        format.check_size(
            [region.width() as u64, region.height() as u64],
            region.lattice(),
            style,
        )?;
        write_image(&self.picture(style), format, &mut file)?;
        Ok(file)
    }

    pub(super) fn picture(&self, style: Style) -> Picture<'_> {
        let region = &self.problem.of.region;
        match &self.found {
            Found::Nothing => region_picture(region, false, style),
            Found::Pieces { of, answer, .. } => polyomino_picture(of.puzzle(), answer, style),
            Found::Packing { packing, layer, .. } => match layer {
                None if self.problem.contest.is_some() => numbered_packing_picture(packing, style),
                None => packing_picture(packing, style),
                Some(Layer::Heat(all)) => heat_map(region, all.horizontal(), all.vertical(), style),
                Some(Layer::Heights(heights)) => heights_picture(packing, heights, style),
            },
        }
    }
}

/// With no tiling, every view is the obstruction.
fn find_packing(
    problem: &Problem,
    view: View,
    seed: Option<u64>,
    call: &Call,
) -> Result<Found, Failure> {
    let (mut packing, mut is_float) = (problem.tile(call)?, false);
    if packing.uncovered() > 0 || packing.dominoes() == 0 {
        return Ok(Found::Packing { packing, is_float, layer: None });
    }
    call.context.control.report(0, 0);
    if let Some(seed) = seed.filter(|_| view != View::Heat) {
        let sample = problem.sample(seed, call)?;
        (packing, is_float) = (sample.0.unwrap_or(packing), sample.1);
    }
    let layer = match view {
        View::Region | View::Tiling => None,
        View::Heat => problem.probabilities(call)?.map(Layer::Heat),
        View::Heights => Some(Layer::Heights(
            packing
                .heights()
                .map_err(|error| Failure::new(why_no_heights(&error, packing.lattice())))?,
        )),
    };
    Ok(Found::Packing { packing, is_float, layer })
}
