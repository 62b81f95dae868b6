//! The number of tilings, or the sum of their weights.

use std::fmt;
use std::num::NonZeroU64;

use gridproof_core::domino::{Fraction, Work};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;

use super::weighted_region::WeightedRegion;
use crate::context::Context;
use crate::error::Error;

pub struct Count<'a> {
    pub of: &'a WeightedRegion,
    pub modulo: Option<u64>,
}

pub enum Total {
    Exact(Fraction),
    Residue(u64),
}

impl Count<'_> {
    pub const MODULI: &'static str =
        "expected a whole number from 2 to 2^64 - 1, such as 1000000007";

    pub(crate) fn modulus(modulo: Option<u64>) -> Result<Option<NonZeroU64>, Error> {
        if let Some(modulus @ ..2) = modulo {
            Err(message!["found ", Parameter::set("modulo", modulus), ", ", Self::MODULI])?;
        }
        Ok(modulo.and_then(NonZeroU64::new))
    }

    pub fn run(self, context: &Context) -> Result<Total, Error> {
        let (modulus, control) = (Self::modulus(self.modulo)?, &context.control);
        let tilings = self.of.weigh(self.of.tilings(context)?, context)?;
        let work = modulus.map_or(Work::Count, Work::Residue);
        self.of.admit(work, context, |work| tilings.estimate(work, control))?;
        let Some(modulus) = modulus else {
            return tilings.total(control).map(Total::Exact).map_err(|_| context.stopped());
        };
        let residue = tilings.total_modulo(modulus, control).map_err(|_| context.stopped())?;
        residue.map(Total::Residue).ok_or_else(|| {
            Error::input(format_args!(
                "the sum of the weights is a fraction whose denominator has no inverse modulo {modulus}"
            ))
        })
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(total) => total.fmt(f),
            Self::Residue(residue) => residue.fmt(f),
        }
    }
}
