//! Checks a file of proofs.

use std::io::{self, Read};

use gridproof_core::domino::Region;
use gridproof_formats::answers::proofs::Verdict;
use gridproof_formats::input::{InputError, plain_text};
use gridproof_verify::{Claim, Error as CheckError, verify_each};

use crate::context::Context;
use crate::error::{Error, Kind};

pub struct Verify<'a> {
    pub proofs: &'a mut dyn Read,
    /// The cells that each proof must be about.
    pub region: Option<&'a Region>,
}

impl Verify<'_> {
    /// The claims if all of them hold, or else why one is wrong.
    pub fn claims(self, context: &Context) -> Result<Result<Vec<String>, String>, Error> {
        let mut claims = Vec::new();
        let keep = &mut |claim| {
            claims.push(claim);
            Ok(())
        };
        Ok(match self.run(context, keep)? {
            Verdict::Valid { .. } => Ok(claims),
            Verdict::Wrong(reason) => Err(reason),
        })
    }

    /// Hands each claim to `keep`, which must show none before the verdict. A false proof is a verdict, not an error.
    /// The progress counts the proofs that hold.
    pub fn run(
        self,
        context: &Context,
        keep: &mut dyn FnMut(String) -> io::Result<()>,
    ) -> Result<Verdict, Error> {
        let about_region = |claim: Claim| match self.region {
            Some(region) => {
                let is_cell = |row, column| region.contains(row, column);
                let (width, height, lattice) = (region.width(), region.height(), region.lattice());
                match lattice.is_triangular() {
                    false => claim.check_region(width, height, is_cell),
                    true => claim.check_triangles(width, height, lattice.is_dark(0, 0), is_cell),
                }
                .map(|()| claim)
            }
            None => Ok(claim),
        };
        let (control, mut false_pass_chance) = (context.control.clone(), None);
        for claim in
            verify_each(plain_text(self.proofs)).stop_when(move || control.check().is_err())
        {
            context.check()?;
            let claim = match claim.and_then(about_region) {
                Ok(claim) => claim,
                Err(CheckError::Wrong(reason)) => return Ok(Verdict::Wrong(reason)),
                Err(error @ CheckError::Unreadable(_)) => {
                    return Err(Error::of("proof", InputError::new(error)));
                }
                Err(error @ CheckError::OutOfMemory) => {
                    return Err(Error::new(Kind::Memory, error));
                }
                Err(error) => return Err(Error::new(Kind::Size, error)),
            };
            if claim.false_pass_chance() > false_pass_chance {
                false_pass_chance = claim.false_pass_chance();
            }
            keep(claim.to_string())?;
            context.control.advance(1);
        }
        Ok(Verdict::Valid { false_pass_chance })
    }
}
