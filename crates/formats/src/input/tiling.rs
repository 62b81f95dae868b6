//! Reads back a tiling or a packing that was saved as JSON.

use std::io::{BufRead, Read};
use std::num::NonZeroU64;

use gridproof_core::domino::{Packing, verified_packing};
use serde::Deserialize;
use serde_json::{Deserializer, value::RawValue};

use super::error::{InputError, Notices, Parsed, refuse};
use super::text::plain_text;
use crate::message;
use crate::message::Parameter;
use crate::wording::{counted, harmless, quoted};

const FORMAT: &str = "gridproof.domino/1";
const EXPECTED: &str = "expected the JSON that domino tile or sample writes with --format json";

#[derive(Deserialize)]
#[serde(expecting = "a tiling")]
struct Header {
    format: Option<String>,
}

#[derive(Deserialize)]
struct Grids {
    tiling: Vec<String>,
    obstruction: Option<Vec<String>>,
}

/// Reads the tiling numbered `at`, and nothing after it; those before it are passed over, and not kept.
/// With no number it is the first, and a notice says if there are more.
pub fn read_tiling(file: impl Read, at: Option<NonZeroU64>, notices: Notices) -> Parsed<Packing> {
    let (mut text, wanted) = (plain_text(file), at.map_or(1, NonZeroU64::get));
    let start = String::from_utf8_lossy(text.fill_buf()?);
    if let Some(line) = start.trim_start().lines().next().filter(|line| !line.starts_with('{')) {
        let found = if line.contains('\u{FFFD}') { "binary data".to_owned() } else { quoted(line) };
        return refuse!("found {found}, {EXPECTED}");
    }
    let mut proofs = (1..).zip(Deserializer::from_reader(text).into_iter()).map(checked);
    let mut earlier = (1..wanted).zip(&mut proofs);
    let count = earlier.try_fold(0, |count, (_, proof)| proof.map(|_| count + 1))?;
    let Some(proof) = proofs.next().transpose()? else {
        let found = format!("found {}, too few for ", counted(count, "tiling", "tilings"));
        let too_few = Err(message![found, Parameter::named("index")].into());
        return if count == 0 { refuse!("found nothing, {EXPECTED}") } else { too_few };
    };
    // A picture says that its packing is a largest one, so the proof must hold.
    gridproof_verify::verify(proof.get()).map_err(|why| damaged(wanted, why))?;
    let grids: Grids = serde_json::from_str(proof.get()).map_err(|why| damaged(wanted, why))?;
    drop(proof);
    if at.is_none() && proofs.next().transpose()?.is_some() {
        let index = Parameter::set("index", "K");
        notices.push(message!["took the first of several tilings; ", index, " takes another"]);
    }
    Ok(verified_packing(&grids.tiling, &grids.obstruction.unwrap_or_default())?)
}

/// A file's JSON value, with its number, if it has a tiling's format.
fn checked((number, json): (u64, serde_json::Result<Box<RawValue>>)) -> Parsed<Box<RawValue>> {
    let json = json.map_err(|why| damaged(number, why))?;
    let header: Header = serde_json::from_str(json.get()).map_err(|why| damaged(number, why))?;
    match header.format.as_deref() {
        Some(FORMAT) => Ok(json),
        Some(other) => refuse!("tiling {number}: found the format {}, {EXPECTED}", quoted(other)),
        None => refuse!("tiling {number}: found no key \"format\", {EXPECTED}"),
    }
}

fn damaged(number: u64, why: impl ToString) -> InputError {
    let why = harmless(&textwrap::wrap(&why.to_string(), 300).swap_remove(0));
    InputError::new(format_args!("tiling {number}: {why}"))
}
