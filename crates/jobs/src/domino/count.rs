//! The number of tilings, or the sum of their weights, or its logarithm.

use std::fmt;
use std::num::NonZeroU64;

use gridproof_core::domino::{Fraction, Work};
use gridproof_formats::answers::domino::shown_log;
use gridproof_formats::message;
use gridproof_formats::message::Parameter;

use super::weighted_region::{Quicker, WeightedRegion, unanswered};
use crate::context::Context;
use crate::error::Error;

pub struct Count<'a> {
    pub of: &'a WeightedRegion,
    pub modulo: Option<u64>,
    pub log: bool,
}

pub enum Total {
    Exact(Fraction),
    Residue(u64),
    /// `None` if the sum is 0.
    Log(Option<f64>),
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
        if self.log && modulus.is_some() {
            Err(message![
                "found both ",
                Parameter::on("log"),
                " and ",
                Parameter::named("modulo"),
                ", expected one"
            ])?;
        }
        let tilings = self.of.weigh(self.of.tilings(true, context)?, context)?;
        let estimate = |work| tilings.estimate(work, control);
        if self.log {
            self.of.admit(Work::Logarithm, context, estimate, None)?;
            return tilings
                .log_total(control)
                .map(Total::Log)
                .map_err(|it| unanswered(it, context));
        }
        let logarithm: Quicker =
            (message!["with ", Parameter::on("log")], &|| Some(estimate(Work::Logarithm)));
        self.of.admit(
            modulus.map_or(Work::Count, Work::Residue),
            context,
            estimate,
            Some(logarithm),
        )?;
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
            Self::Log(log) => log.map_or(f64::NEG_INFINITY, shown_log).fmt(f),
        }
    }
}
