//! Checks a proof, from a file or from a link.

use gridproof_formats::input::read_text;
use gridproof_jobs::{Error, Kind, Verify};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::Call;
use crate::failure::{Failure, file_word};
use crate::host;
use crate::packed::{pack, unpack};

const MOST_BYTES_IN_A_LINK: usize = 32 << 20;
/// Browsers take addresses of a megabyte.
const LONGEST_LINK: usize = 900_000;
const MOST_BYTES_TO_EDIT: usize = 500_000;

#[derive(Deserialize, TS)]
pub(crate) struct ProofFile {
    name: String,
    /// In place of a file.
    packed: Option<String>,
}

#[derive(Serialize, TS)]
pub(crate) struct Verification {
    valid: bool,
    claims: Vec<String>,
    reason: Option<String>,
}

/// The file for a link, if it is small enough. The question is its name.
pub(crate) fn pack_file(_: String, Call { file, .. }: &Call) -> Result<Option<String>, Failure> {
    let packed = (file.len() <= MOST_BYTES_IN_A_LINK).then(|| pack(file));
    Ok(packed.filter(|text| text.len() <= LONGEST_LINK))
}

/// A link's proof for editing, if it is small enough.
pub(crate) fn text(packed: String, _: &Call) -> Result<Option<String>, Failure> {
    let file = unpacked(&packed)?;
    Ok((file.len() <= MOST_BYTES_TO_EDIT).then(|| read_text(&file[..]).ok()).flatten())
}

fn unpacked(text: &str) -> Result<Vec<u8>, Failure> {
    let damaged = || Failure::new("the proof in the link is damaged; was the link cut short?");
    unpack(text, MOST_BYTES_IN_A_LINK).ok_or_else(damaged)
}

pub(crate) fn check(
    ProofFile { name, packed }: ProofFile,
    call: &Call,
) -> Result<Verification, Failure> {
    gridproof_verify::set_random_source(|| host::random());
    let linked = packed.as_deref().map(unpacked).transpose()?;
    let file = linked.as_deref().unwrap_or(&call.file);
    let refuse = |error: Error| match error.kind {
        Kind::Input => Failure::of_file(&name, "proof", &error),
        _ => Failure::or_run(error, format!("gridproof verify {}", file_word(&name))),
    };
    let checked =
        Verify { proofs: &mut &file[..], region: None }.claims(&call.context).map_err(refuse)?;
    let (reason, claims) = (checked.as_ref().err().cloned(), checked.unwrap_or_default());
    Ok(Verification { valid: reason.is_none(), claims, reason })
}
