//! Reads back a tiling or a packing that was saved as JSON.

use std::io::{BufRead, Read};
use std::num::NonZeroU64;

use gridproof_core::domino::{Lattice, Packing, verified_packing};
use serde::Deserialize;
use serde_json::{Deserializer, Value, value::RawValue};

use super::error::{InputError, Notices, Parsed, refuse};
use super::text::plain_text;
use crate::message;
use crate::message::Parameter;
use crate::wording::{counted, harmless, piece_words, quoted};

#[derive(Deserialize)]
#[serde(expecting = "a tiling")]
struct Header {
    format: Option<String>,
}

#[derive(Deserialize)]
struct Grids {
    tiling: Vec<String>,
    obstruction: Option<Vec<String>>,
    /// The checker ignores these two, so they may hold anything.
    #[serde(default)]
    seed: Value,
    #[serde(default)]
    number: Value,
}

/// Reads the tiling numbered `at`, and nothing after it; those before it are passed over, and not kept.
/// With no number it is the first, and a notice says if there are more. Its cells must have the shape of `like`.
pub fn read_tiling(
    file: impl Read,
    like: Lattice,
    at: Option<NonZeroU64>,
    notices: Notices,
) -> Parsed<Packing> {
    let piece = piece_words(like)[0];
    let expected =
        &format!("expected the JSON that {piece} tile or sample writes with --format json");
    let (mut text, wanted) = (plain_text(file), at.map_or(1, NonZeroU64::get));
    let start = String::from_utf8_lossy(text.fill_buf()?);
    if let Some(line) = start.trim_start().lines().next().filter(|line| !line.starts_with('{')) {
        let found = if line.contains('\u{FFFD}') { "binary data".to_owned() } else { quoted(line) };
        return refuse!("found {found}, {expected}");
    }
    let mut proofs = (1..)
        .zip(Deserializer::from_reader(text).into_iter())
        .map(|it| checked(it, piece, expected));
    let mut earlier = (1..wanted).zip(&mut proofs);
    let count = earlier.try_fold(0, |count, (_, proof)| proof.map(|_| count + 1))?;
    let Some(proof) = proofs.next().transpose()? else {
        let found = format!("found {}, too few for ", counted(count, "tiling", "tilings"));
        let too_few = Err(message![found, Parameter::named("index")].into());
        return if count == 0 { refuse!("found nothing, {expected}") } else { too_few };
    };
    // A picture says that its packing is a largest one, so the proof must hold.
    gridproof_verify::verify(proof.get()).map_err(|why| damaged(wanted, why))?;
    let grids: Grids = serde_json::from_str(proof.get()).map_err(|why| damaged(wanted, why))?;
    drop(proof);
    if at.is_none() && proofs.next().transpose()?.is_some() {
        let index = Parameter::set("index", "K");
        notices.push(message!["took the first of several tilings; ", index, " takes another"]);
    }
    let points_up = |(row, marks): (usize, &String)| {
        let column = marks.find(|mark| mark != '.')?;
        Some(marks[column..].starts_with(['^', 'L', 'R', 'B']) == (row + column).is_multiple_of(2))
    };
    let first_points_up = || grids.tiling.iter().enumerate().find_map(points_up).unwrap_or(true);
    let lattice = if like.is_triangular() { Lattice::triangular(first_points_up()) } else { like };
    let origin = grids.seed.as_u64().zip(grids.number.as_u64());
    Ok(verified_packing([&grids.tiling, &grids.obstruction.unwrap_or_default()], lattice, origin)?)
}

/// A file's JSON value, with its number, if it has a tiling's format.
fn checked(
    (number, json): (u64, serde_json::Result<Box<RawValue>>),
    piece: &str,
    expected: &str,
) -> Parsed<Box<RawValue>> {
    let json = json.map_err(|why| damaged(number, why))?;
    let header: Header = serde_json::from_str(json.get()).map_err(|why| damaged(number, why))?;
    match header.format.as_deref() {
        Some(format) if format == format!("gridproof.{piece}/1") => Ok(json),
        Some(other) => refuse!("tiling {number}: found the format {}, {expected}", quoted(other)),
        None => refuse!("tiling {number}: found no key \"format\", {expected}"),
    }
}

fn damaged(number: u64, why: impl ToString) -> InputError {
    let why = harmless(&textwrap::wrap(&why.to_string(), 300).swap_remove(0));
    InputError::new(format_args!("tiling {number}: {why}"))
}
