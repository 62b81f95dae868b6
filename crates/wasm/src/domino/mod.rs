//! The jobs about dominoes.

mod problem;
mod shown;

use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_formats::draw::ImageFormat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::problem::{DominoQuestion, Problem};
use self::shown::{DominoView, Shown, Viewing};
use crate::call::Call;
use crate::failure::Failure;
use crate::host::Bytes;
use crate::memo::{Memo, recall};
use crate::region::drawing;

thread_local!(static SHOWN: Memo<Viewing, Shown> = Memo::default());

#[derive(Serialize, TS)]
pub(crate) struct CheckedRegion {
    width: usize,
    height: usize,
    notices: Vec<String>,
}

pub(crate) fn check(question: DominoQuestion, call: &Call) -> Result<CheckedRegion, Failure> {
    let Problem { of, .. } = Problem::read(&question, call)?;
    let (width, height) = (of.region.width(), of.region.height());
    Ok(CheckedRegion { width, height, notices: call.notices() })
}

pub(crate) fn view(viewing: Viewing, call: &Call) -> Result<DominoView, Failure> {
    let find = || Shown::find(&viewing, call);
    SHOWN.with_borrow_mut(|memo| Ok(recall(memo, &viewing, find)?.for_screen()))
}

/// The count, and its proof.
pub(crate) fn count(question: DominoQuestion, call: &Call) -> Result<(String, Bytes), Failure> {
    let problem = Problem::read(&question, call)?;
    let (count, mut proof) = (problem.count(call)?, Vec::new());
    write_count_proof(&problem.of.region, &problem.of.weights, &count, &mut proof)?;
    Ok((count, Bytes(proof)))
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
        let mut file = Vec::new();
        match format {
            SavedFormat::Png => file = shown.picture(ImageFormat::Png)?,
            SavedFormat::Svg => file = shown.picture(ImageFormat::Svg)?,
            SavedFormat::Pdf => file = shown.picture(ImageFormat::Pdf)?,
            SavedFormat::Proof => shown.packing.write_proof(&mut file)?,
            SavedFormat::Region => file = drawing(&shown.problem.of.region),
        }
        Ok(Bytes(file))
    })
}
