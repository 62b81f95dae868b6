//! The jobs about dominoes.

mod problem;
mod shown;

use std::cell::RefCell;

use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_formats::draw::ImageFormat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::problem::{DominoQuestion, Problem};
use self::shown::{DominoView, Shown, Viewing};
use crate::call::Call;
use crate::failure::Failure;
use crate::host::Bytes;
use crate::memo::Memo;
use crate::region::drawing;

thread_local! {
    static SHOWN: RefCell<Memo<Viewing, Shown>> = const { RefCell::new(Memo::EMPTY) };
}

#[derive(Serialize, TS)]
pub(crate) struct CheckedRegion {
    width: usize,
    height: usize,
    notices: Vec<String>,
}

pub(crate) fn check(question: DominoQuestion, call: &Call) -> Result<CheckedRegion, Failure> {
    let Problem { of, .. } = Problem::read(&question, call)?;
    Ok(CheckedRegion {
        width: of.region().width(),
        height: of.region().height(),
        notices: call.notices(),
    })
}

pub(crate) fn view(viewing: Viewing, call: &Call) -> Result<DominoView, Failure> {
    SHOWN.with_borrow_mut(|memo| {
        Ok(memo.get(&viewing, || Shown::find(&viewing, call))?.for_screen())
    })
}

/// The count, and its proof.
pub(crate) fn count(question: DominoQuestion, call: &Call) -> Result<(String, Bytes), Failure> {
    let problem = Problem::read(&question, call)?;
    let (count, mut proof) = (problem.count(call)?, Vec::new());
    write_count_proof(problem.of.region(), problem.of.weights(), &count, &mut proof)
        .map_err(Failure::new)?;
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
        let (shown, mut file) = (memo.get(&viewing, || Shown::find(&viewing, call))?, Vec::new());
        match format {
            SavedFormat::Png => shown.write_picture(ImageFormat::Png, &mut file)?,
            SavedFormat::Svg => shown.write_picture(ImageFormat::Svg, &mut file)?,
            SavedFormat::Pdf => shown.write_picture(ImageFormat::Pdf, &mut file)?,
            SavedFormat::Proof => shown.packing.write_proof(&mut file).map_err(Failure::new)?,
            SavedFormat::Region => file = drawing(shown.problem.of.region()),
        }
        Ok(Bytes(file))
    })
}
