//! Reads back a tiling or a packing that was saved as JSON.

use std::io::{BufRead, BufReader, Read};
use std::num::NonZeroU64;

use gridproof_core::domino::{Packing, verified_packing};
use serde::Deserialize;
use serde_json::{Deserializer, de::IoRead, value::RawValue};

use super::error::{InputError, Notices, Parsed, refuse};
use super::text::PlainText;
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

impl Header {
    fn check(self) -> Parsed<()> {
        match self.format.as_deref() {
            Some(FORMAT) => Ok(()),
            Some(other) => refuse!("found the format {}, {EXPECTED}", quoted(other)),
            None => refuse!("found no key \"format\", {EXPECTED}"),
        }
    }
}

#[derive(Deserialize)]
struct Grids {
    tiling: Vec<String>,
    obstruction: Option<Vec<String>>,
}

/// Reads the tiling at `index`, and nothing after it; those before it are passed over, and not kept.
/// With no index it is the first, and a notice says if there are more.
pub fn read_tiling(
    source: impl Read,
    index: Option<NonZeroU64>,
    notices: Notices,
) -> Parsed<Packing> {
    let (mut text, wanted) =
        (BufReader::new(PlainText::new(source)), index.map_or(1, NonZeroU64::get));
    let start = String::from_utf8_lossy(text.fill_buf()?);
    if let Some(line) = start.trim_start().lines().next().filter(|line| !line.starts_with('{')) {
        let found = if line.contains('\u{FFFD}') { "binary data".to_owned() } else { quoted(line) };
        return refuse!("found {found}, {EXPECTED}");
    }
    let mut json = Deserializer::from_reader(text);
    let in_tiling =
        |number: u64| move |error| InputError::new(format_args!("tiling {number}: {error}"));
    let mut number = 1;
    let packing = loop {
        match (json.end().is_ok(), number - 1) {
            (true, 0) => return refuse!("found nothing, {EXPECTED}"),
            (true, count) => {
                let found = format!("found {}, too few for ", counted(count, "tiling", "tilings"));
                return Err(message![found, Parameter::named("index")].into());
            }
            _ if number == wanted => break verified(&mut json).map_err(in_tiling(number))?,
            _ => pass_over(&mut json).map_err(in_tiling(number))?,
        }
        number += 1;
    };
    if index.is_none() && json.end().is_err() {
        pass_over(&mut json).map_err(in_tiling(2))?;
        let index = Parameter::set("index", "K");
        notices.push(message!["took the first of several tilings; ", index, " takes another"]);
    }
    Ok(packing)
}

fn damaged(error: impl ToString) -> InputError {
    InputError::new(harmless(&textwrap::wrap(&error.to_string(), 300).swap_remove(0)))
}

fn pass_over(json: &mut Deserializer<IoRead<impl Read>>) -> Parsed<()> {
    Header::deserialize(json).map_err(damaged)?.check()
}

/// A picture says that its packing is a largest one, so the proof must hold.
fn verified(json: &mut Deserializer<IoRead<impl Read>>) -> Parsed<Packing> {
    let proof = Box::<RawValue>::deserialize(json).map_err(damaged)?;
    serde_json::from_str::<Header>(proof.get()).map_err(damaged)?.check()?;
    gridproof_verify::verify(proof.get()).map_err(damaged)?;
    let Grids { tiling, obstruction } = serde_json::from_str(proof.get()).map_err(damaged)?;
    Ok(verified_packing(&tiling, &obstruction.unwrap_or_default())?)
}
