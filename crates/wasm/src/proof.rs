//! Checks a proof, from a file or from a link.

use std::io::Cursor;

use gridproof_formats::answers::proofs::Verification;
use gridproof_formats::input::read_text;
use gridproof_verify::Error;
use serde::Deserialize;
use serde_json::Value;

use crate::budget::file_word;
use crate::host;
use crate::packed::{pack, unpack};
use crate::reply::{Answer, Failure, Reply};

const MOST_BYTES_IN_A_LINK: usize = 32 << 20;
/// Browsers take addresses of a megabyte.
const LONGEST_LINK: usize = 900_000;
const MOST_BYTES_TO_EDIT: usize = 20_000;

#[derive(Deserialize)]
pub(crate) struct Source {
    name: String,
    /// In place of a file.
    packed: Option<String>,
}

/// What `verify --format json` prints; and the proof for a link and for editing, if it is small enough.
pub(crate) fn check(Source { name, packed }: Source, file: &[u8]) -> Answer {
    gridproof_verify::set_random_source(host::random_word);
    let damaged = || Failure::new("the proof in the link is damaged; was the link cut short?");
    let linked =
        packed.as_deref().map(|text| unpack(text, MOST_BYTES_IN_A_LINK).ok_or_else(damaged));
    let linked = linked.transpose()?;
    let file = linked.as_deref().unwrap_or(file);
    let verification = Verification::of(file, None, true, Cursor::new(Vec::new()))?.map_err(
        |error| match error {
            Error::OutOfMemory => {
                Failure::too_large(error, format!("gridproof verify {}", file_word(&name)))
            }
            _ => Failure::of(&name, error),
        },
    )?;
    let mut written = Vec::new();
    verification.write(&mut written)?;
    let mut json: Value = serde_json::from_slice(&written)?;
    let packed = packed.or_else(|| (file.len() <= MOST_BYTES_IN_A_LINK).then(|| pack(file)));
    json["packed"] = packed.filter(|text| text.len() <= LONGEST_LINK).into();
    json["text"] =
        (file.len() <= MOST_BYTES_TO_EDIT).then(|| read_text(file).ok()).flatten().into();
    Ok(Reply::new(json))
}
