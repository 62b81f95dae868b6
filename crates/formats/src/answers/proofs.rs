//! A count's proof, and what a file of proofs shows.

use std::io::{self, Read, Seek, Write};

use gridproof_core::domino::{Region, Weight, Weights};
use gridproof_verify::{Claim, Error};
use serde_json::json;

use crate::input::PlainText;
use crate::json::write_json_array;

/// One line in the format `gridproof.count/1`. `count` is the sum of the weights, as it displays.
pub fn write_count_proof(
    region: &Region,
    weights: &Weights,
    count: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let write_weights = |out: &mut dyn Write, row: &[Weight]| {
        write_json_array(out, row, |out, weight| write!(out, "\"{weight}\""))
    };
    out.write_all(br#"{"format":"gridproof.count/1","region":"#)?;
    write_json_array(out, 0..region.height(), |out, row| {
        let mark = |column| if region.contains(row, column) { '#' } else { '.' };
        write!(out, "\"{}\"", String::from_iter((0..region.width()).map(mark)))
    })?;
    out.write_all(br#","horizontal":"#)?;
    write_json_array(out, weights.horizontal(), write_weights)?;
    out.write_all(br#","vertical":"#)?;
    write_json_array(out, weights.vertical(), write_weights)?;
    writeln!(out, r#","count":{}}}"#, json!(count))
}

/// The checker's word on a file, ready to be written.
pub struct Verification<S> {
    claims: S,
    fault: Option<String>,
    /// The largest of the claims' chances of passing though false.
    chance: Option<f64>,
    as_json: bool,
}

impl<S: Read + Write + Seek> Verification<S> {
    /// Checks each proof, and with a region, that it is about those cells. Nothing may be called true
    /// before the last proof is, so the claims wait in `spool`. A false proof is an answer, not an error.
    pub fn of(
        proofs: impl Read,
        region: Option<&Region>,
        as_json: bool,
        mut spool: S,
    ) -> io::Result<Result<Self, Error>> {
        let mut claims_out = io::BufWriter::new(&mut spool);
        let (mut fault, mut chance) = (None, None);
        for (index, claim) in gridproof_verify::verify_each(PlainText::new(proofs)).enumerate() {
            let checked = claim.and_then(|claim| match region {
                Some(region) => claim
                    .check_region(region.width(), region.height(), |row, column| {
                        region.contains(row, column)
                    })
                    .map(|()| claim),
                None => Ok(claim),
            });
            if let Some(own) = checked.as_ref().ok().and_then(Claim::false_pass_chance) {
                chance = Some(own.max(chance.unwrap_or(0.0)));
            }
            match checked {
                Ok(claim) if as_json => write!(
                    claims_out,
                    "{}{}",
                    if index == 0 { "" } else { "," },
                    json!(claim.to_string())
                )?,
                Ok(claim) => writeln!(
                    claims_out,
                    "OK: {claim}{}",
                    region.map_or("", |_| "; it is the given region")
                )?,
                Err(Error::Wrong(reason)) => {
                    fault = Some(reason);
                    break;
                }
                Err(error) => return Ok(Err(error)),
            }
        }
        claims_out.into_inner()?.rewind()?;
        Ok(Ok(Self { claims: spool, fault, chance, as_json }))
    }

    pub fn is_valid(&self) -> bool {
        self.fault.is_none()
    }

    pub fn write(mut self, out: &mut dyn Write) -> io::Result<()> {
        match (self.fault, self.as_json) {
            (Some(reason), true) => {
                writeln!(out, "{}", json!({"valid": false, "claims": [], "reason": reason}))
            }
            (Some(reason), false) => writeln!(out, "WRONG: {reason}"),
            (None, true) => {
                out.write_all(br#"{"valid":true,"claims":["#)?;
                io::copy(&mut self.claims, out)?;
                out.write_all(br#"],"reason":null"#)?;
                if let Some(chance) = self.chance {
                    write!(out, r#","false_pass_chance":{chance:e}"#)?;
                }
                writeln!(out, "}}")
            }
            (None, false) => io::copy(&mut self.claims, out).map(drop),
        }
    }
}
