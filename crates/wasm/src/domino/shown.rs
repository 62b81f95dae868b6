//! One view of a region: for the screen, or as a picture.

use gridproof_core::domino::{Heights, Packing, Probabilities};
use gridproof_formats::answers::domino::why_no_heights;
use gridproof_formats::draw::{
    self, ImageFormat, Picture, ScreenPacking, Style, heat_map, heights_picture,
    numbered_packing_picture, packing_picture, write_image,
};
use gridproof_formats::wording::quoted;
use gridproof_jobs::Error;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::problem::{DominoQuestion, Problem};
use crate::call::Call;
use crate::failure::Failure;
use crate::host::Bytes;

#[derive(Clone, Deserialize, PartialEq, TS)]
pub(crate) struct Viewing {
    question: DominoQuestion,
    view: View,
    /// As text, since JavaScript's numbers would round it. Without one, the tiling is not random.
    seed: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum View {
    Tiling,
    Heat,
    Heights,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DominoView {
    width: usize,
    height: usize,
    verdict: String,
    reason: Option<String>,
    is_numbered: bool,
    is_float: bool,
    squares: Bytes,
    shading: Option<Shading>,
}

#[derive(Serialize, TS)]
struct Shading {
    view: View,
    /// Floats: for heat, each square's flat and upright domino; for heights, each corner.
    numbers: Bytes,
    inks: Bytes,
    colours: Bytes,
    contours: Bytes,
    bar: Vec<u8>,
    ticks: Vec<String>,
    caption: String,
}

pub(super) struct Shown {
    pub(super) problem: Problem,
    pub(super) packing: Packing,
    is_float: bool,
    layer: Option<Layer>,
}

enum Layer {
    Heat(Probabilities),
    Heights(Heights),
}

impl Shown {
    /// With no tiling, every view is the obstruction.
    pub(super) fn find(viewing: &Viewing, call: &Call) -> Result<Self, Failure> {
        let problem = Problem::read(&viewing.question, call)?;
        let (mut packing, mut is_float) = (problem.tile(call)?, false);
        if packing.uncovered() > 0 || packing.dominoes() == 0 {
            return Ok(Self { problem, packing, is_float, layer: None });
        }
        call.context.control.report(0, 0);
        if let Some(seed) = viewing.seed.as_deref().filter(|_| viewing.view != View::Heat) {
            let seed = seed
                .parse()
                .map_err(|_| Failure::new(format_args!("found no seed: {}", quoted(seed))))?;
            let sample = problem.sample(seed, call)?;
            (packing, is_float) = (sample.0.unwrap_or(packing), sample.1);
        }
        let layer = match viewing.view {
            View::Tiling => None,
            View::Heat => problem.probabilities(call)?.map(Layer::Heat),
            View::Heights => Some(Layer::Heights(
                packing
                    .heights()
                    .map_err(|error| Failure::new(why_no_heights(&error, packing.lattice())))?,
            )),
        };
        Ok(Self { problem, packing, is_float, layer })
    }

    pub(super) fn for_screen(&self) -> DominoView {
        let ScreenPacking { squares, verdict, reason } = ScreenPacking::new(&self.packing);
        let (width, height, squares) =
            (self.packing.width(), self.packing.height(), Bytes(squares));
        let (is_numbered, is_float) = (self.problem.contest.is_some(), self.is_float);
        let shading = self.layer.as_ref().map(|layer| self.shading(layer));
        DominoView { width, height, verdict, reason, is_numbered, is_float, squares, shading }
    }

    fn shading(&self, layer: &Layer) -> Shading {
        let (view, numbers) = match layer {
            Layer::Heat(all) => {
                let pairs = all.horizontal().iter().zip(all.vertical());
                (View::Heat, Bytes::of_floats(pairs.flat_map(|(&h, &v)| [h as f32, v as f32])))
            }
            Layer::Heights(heights) => {
                let at = |row, column| heights.get(row, column).map_or(f32::NAN, |it| it as f32);
                let row = |row| (0..heights.columns()).map(move |column| at(row, column));
                (View::Heights, Bytes::of_floats((0..heights.rows()).flat_map(row)))
            }
        };
        let draw::Shading { inks, colours, contours, bar, ticks, caption, .. } =
            draw::Shading::of(&self.styled(draw::Shading::style()));
        let (inks, colours, contours) = (Bytes(inks), Bytes(colours), Bytes::of_floats(contours));
        Shading { view, numbers, inks, colours, contours, bar, ticks, caption }
    }

    pub(super) fn picture(&self, format: ImageFormat) -> Result<Vec<u8>, Error> {
        let (style, mut file) = (Style::default(), Vec::new());
        format.check_size(
            [self.packing.width() as u64, self.packing.height() as u64],
            self.packing.lattice(),
            style,
        )?;
        write_image(&self.styled(style), format, &mut file)?;
        Ok(file)
    }

    fn styled(&self, style: Style) -> Picture<'_> {
        match &self.layer {
            None if self.problem.contest.is_some() => {
                numbered_packing_picture(&self.packing, style)
            }
            None => packing_picture(&self.packing, style),
            Some(Layer::Heat(all)) => {
                heat_map(&self.problem.of.region, all.horizontal(), all.vertical(), style)
            }
            Some(Layer::Heights(heights)) => heights_picture(&self.packing, heights, style),
        }
    }
}
