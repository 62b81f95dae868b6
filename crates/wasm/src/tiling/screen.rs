//! A view in the parts from which the page draws it at any zoom.

use gridproof_formats::draw::{self, Mosaic, ScreenPacking};
use serde::Serialize;
use ts_rs::TS;

use super::shown::{Found, Layer, Shown, View};
use crate::host::Bytes;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TilingView {
    width: usize,
    height: usize,
    is_empty: bool,
    verdict: Option<String>,
    reason: Option<String>,
    is_numbered: bool,
    is_float: bool,
    has_next: bool,
    /// Dominoes have these, and anything else a mosaic.
    squares: Bytes,
    mosaic: Option<MosaicView>,
    shading: Option<Shading>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct MosaicView {
    /// For triangles: whether the box's first one points up.
    points_up: Option<bool>,
    inks: Bytes,
    colours: Bytes,
    joints: Bytes,
    /// Of 64 bits each.
    numbers: Bytes,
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

impl TilingView {
    pub(super) fn of(shown: &Shown) -> Self {
        let (region, lattice) = (&shown.problem.of.region, shown.problem.of.region.lattice());
        let mut view = Self {
            width: region.width(),
            height: region.height(),
            is_empty: region.cells() == 0,
            verdict: None,
            reason: None,
            is_numbered: shown.problem.contest.is_some(),
            is_float: false,
            has_next: false,
            squares: Bytes(Vec::new()),
            mosaic: None,
            shading: None,
        };
        let Mosaic { inks, colours, joints, numbers, verdict, reason } = match &shown.found {
            Found::Nothing => Mosaic::of_region(region),
            Found::Pieces { of, answer, has_next } => {
                view.has_next = *has_next;
                Mosaic::of_answer(of.puzzle(), answer)
            }
            Found::Packing { packing, is_float, layer } => {
                view.is_float = *is_float;
                view.shading = layer.as_ref().map(|layer| Shading::of(shown, layer));
                if !lattice.is_triangular() {
                    let ScreenPacking { squares, verdict, reason } = ScreenPacking::new(packing);
                    return Self {
                        squares: Bytes(squares),
                        verdict: Some(verdict),
                        reason,
                        ..view
                    };
                }
                Mosaic::of_packing(region, packing)
            }
        };
        let numbers = Bytes(numbers.into_iter().flat_map(i64::to_le_bytes).collect());
        let [inks, colours, joints] = [inks, colours, joints].map(Bytes);
        let points_up = lattice.is_triangular().then(|| lattice.is_dark(0, 0));
        let mosaic = Some(MosaicView { points_up, inks, colours, joints, numbers });
        Self { mosaic, verdict, reason, ..view }
    }
}

impl Shading {
    fn of(shown: &Shown, layer: &Layer) -> Self {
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
            draw::Shading::of(&shown.picture(draw::Shading::style()));
        let (inks, colours, contours) = (Bytes(inks), Bytes(colours), Bytes::of_floats(contours));
        Self { view, numbers, inks, colours, contours, bar, ticks, caption }
    }
}
