//! One view of a region: for the screen, as a picture, or as a proof.

use gridproof_core::domino::{Heights, Packing, Probabilities, Region};
use gridproof_formats::answers::domino::why_no_heights;
use gridproof_formats::draw::{
    HeatMap, HeightsPicture, ImageFormat, PackingPicture, Picture, ScreenPacking, Shading, Style,
    write_image,
};
use gridproof_formats::wording::quoted;
use serde::Deserialize;
use serde_json::json;

use super::problem::{Problem, Question};
use crate::reply::{Failure, Reply};

#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct Viewing {
    question: Question,
    view: View,
    /// As text, since JavaScript's numbers would round it. Without one, the tiling is not random.
    seed: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum View {
    Tiling,
    Heat,
    Heights,
}

pub(super) struct Shown {
    problem: Problem,
    packing: Packing,
    is_float: bool,
    layer: Layer,
}

enum Layer {
    None,
    Heat(Probabilities),
    Heights(Heights),
}

impl Shown {
    /// With no tiling, every view is the obstruction.
    pub(super) fn find(viewing: &Viewing) -> Result<Self, Failure> {
        let problem = Problem::read(&viewing.question)?;
        let (mut packing, mut is_float) = (problem.tile()?, false);
        if packing.uncovered() > 0 || packing.dominoes() == 0 {
            return Ok(Self { problem, packing, is_float, layer: Layer::None });
        }
        if let Some(seed) = viewing.seed.as_deref().filter(|_| viewing.view != View::Heat) {
            let seed = seed.parse().map_err(|_| Failure::of("found no seed", quoted(seed)))?;
            (packing, is_float) = problem.sample(seed)?;
        }
        let layer = match viewing.view {
            View::Tiling => Layer::None,
            View::Heat => Layer::Heat(problem.probabilities()?),
            View::Heights => Layer::Heights(
                packing.heights().map_err(|error| Failure::new(why_no_heights(&error)))?,
            ),
        };
        Ok(Self { problem, packing, is_float, layer })
    }

    pub(super) fn region(&self) -> &Region {
        &self.problem.named.region
    }

    pub(super) fn for_screen(&self) -> Reply {
        let ScreenPacking { squares, verdict, reason } = ScreenPacking::new(&self.packing);
        let mut reply = Reply::new(json!({
            "width": self.packing.width(),
            "height": self.packing.height(),
            "verdict": verdict,
            "reason": reason,
            "isNumbered": self.problem.named.contest.is_some(),
            "isFloat": self.is_float,
            "layer": "none",
        }))
        .with("squares", squares);
        reply = match &self.layer {
            Layer::None => return reply,
            Layer::Heat(all) => {
                reply.json["layer"] = "heat".into();
                let pairs = all.horizontal().iter().zip(all.vertical());
                reply.with_floats("numbers", pairs.flat_map(|(&h, &v)| [h as f32, v as f32]))
            }
            Layer::Heights(heights) => {
                reply.json["layer"] = "heights".into();
                let at = |row, column| heights.get(row, column).map_or(f32::NAN, |it| it as f32);
                let row = |row| (0..heights.columns()).map(move |column| at(row, column));
                reply.with_floats("numbers", (0..heights.rows()).flat_map(row))
            }
        };
        let shading = Shading::of(&*self.styled(Shading::style()));
        reply.json["bar"] = shading.bar.into();
        reply.json["ticks"] = shading.ticks.into();
        reply.json["caption"] = shading.caption.into();
        (reply.with("inks", shading.inks).with("colours", shading.colours))
            .with_floats("contours", shading.contours.into_iter())
    }

    pub(super) fn picture(&self, format: ImageFormat) -> Result<Vec<u8>, Failure> {
        format.admit(self.packing.width() as u64, self.packing.height() as u64)?;
        let mut file = Vec::new();
        write_image(&*self.styled(Style::default()), format, &mut file)?;
        Ok(file)
    }

    pub(super) fn proof(&self) -> Result<Vec<u8>, Failure> {
        let mut file = Vec::new();
        self.packing.write_proof(&mut file)?;
        Ok(file)
    }

    fn styled(&self, style: Style) -> Box<dyn Picture + '_> {
        match &self.layer {
            Layer::None if self.problem.named.contest.is_some() => {
                Box::new(PackingPicture::styled(&self.packing, style).numbered())
            }
            Layer::None => Box::new(PackingPicture::styled(&self.packing, style)),
            Layer::Heat(all) => {
                Box::new(HeatMap::new(self.region(), all.horizontal(), all.vertical(), style))
            }
            Layer::Heights(heights) => Box::new(HeightsPicture::new(&self.packing, heights, style)),
        }
    }
}
