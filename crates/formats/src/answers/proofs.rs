//! What a file of proofs shows.

use std::io::{self, Read, Seek, Write};

use gridproof_core::domino::Region;
use gridproof_verify::Error;
use serde_json::json;

use crate::input::PlainText;

/// The checker's word on a file, ready to be written.
pub struct Verification<S> {
    claims: S,
    fault: Option<String>,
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
        let mut fault = None;
        for (index, claim) in gridproof_verify::verify_each(PlainText::new(proofs)).enumerate() {
            let checked = claim.and_then(|claim| match region {
                Some(region) => claim
                    .check_region(region.width(), region.height(), |row, column| {
                        region.contains(row, column)
                    })
                    .map(|()| claim),
                None => Ok(claim),
            });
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
        Ok(Ok(Self { claims: spool, fault, as_json }))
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
                writeln!(out, r#"],"reason":null}}"#)
            }
            (None, false) => io::copy(&mut self.claims, out).map(drop),
        }
    }
}
