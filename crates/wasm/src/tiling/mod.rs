//! The jobs about tilings: by dominoes, by lozenges, or by other polyominoes.

mod pieces;
mod problem;
mod screen;
mod shown;

use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_formats::draw::ImageFormat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::problem::{Problem, TilingQuestion};
use self::screen::TilingView;
use self::shown::{Shown, Viewing};
use crate::call::Call;
use crate::failure::Failure;
use crate::host::Bytes;
use crate::memo::{Memo, recall};
use crate::region::drawing;

thread_local!(static SHOWN: Memo<Viewing, Shown> = Memo::default());

#[derive(Serialize, TS)]
pub(crate) struct CheckedTiling {
    width: usize,
    height: usize,
    /// Each piece's name and supply, and its rows.
    pieces: Vec<(String, Vec<String>)>,
    notices: Vec<String>,
}

pub(crate) fn check(question: TilingQuestion, call: &Call) -> Result<CheckedTiling, Failure> {
    let Problem { of, pieces, .. } = Problem::read(&question, call)?;
    let (width, height) = (of.region.width(), of.region.height());
    let pieces = pieces.iter().flat_map(pieces::pictures).collect();
    Ok(CheckedTiling { width, height, pieces, notices: call.notices() })
}

pub(crate) fn view(viewing: Viewing, call: &Call) -> Result<TilingView, Failure> {
    let find = || Shown::find(&viewing, call);
    SHOWN.with_borrow_mut(|memo| Ok(TilingView::of(recall(memo, &viewing, find)?)))
}

/// The count, and its proof. Only those of dominoes and lozenges have one.
pub(crate) fn count(
    question: TilingQuestion,
    call: &Call,
) -> Result<(String, Option<Bytes>), Failure> {
    let problem = Problem::read(&question, call)?;
    let (count, mut proof) = (problem.count(call)?, Vec::new());
    if problem.pieces.is_some() {
        return Ok((count, None));
    }
    write_count_proof(&problem.of.region, &problem.of.weights, &count, &mut proof)?;
    Ok((count, Some(Bytes(proof))))
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SavedFormat {
    Png,
    Svg,
    Pdf,
    Proof,
    Region,
}

pub(crate) fn save(
    (viewing, format): (Viewing, SavedFormat),
    call: &Call,
) -> Result<Bytes, Failure> {
    SHOWN.with_borrow_mut(|memo| {
        let shown = recall(memo, &viewing, || Shown::find(&viewing, call))?;
        Ok(Bytes(match format {
            SavedFormat::Png => shown.image(ImageFormat::Png)?,
            SavedFormat::Svg => shown.image(ImageFormat::Svg)?,
            SavedFormat::Pdf => shown.image(ImageFormat::Pdf)?,
            SavedFormat::Proof => shown.proof()?,
            SavedFormat::Region => drawing(&shown.problem.of.region),
        }))
    })
}
