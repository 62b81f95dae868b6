//! The formats `gridproof.count/1` and `gridproof.lozenge-count/1`.
//!
//! The claim is P / Q, and the truth is N / D, where ±N is a determinant. They are equal just if the whole
//! number (NQ)² − (PD)² is 0. If it isn't, few large primes divide it, so it is tried modulo random ones.

mod band;
mod gcd;
mod graph;
mod matrix;
mod numbers;
mod prime;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use self::matrix::Matrix;
use self::numbers::{Number, Weights};
use self::prime::Prime;
use crate::claim::{Claim, Error, require_memory, unreadable};
use crate::grid::Grid;
use crate::stop::Stop;
use crate::wording::counted;

const MOST_CHANCE: f64 = 1e-10;
/// Each of these two is about ten minutes' work.
const MOST_MULTIPLICATIONS: f64 = 1e12;
const LONGEST_FRACTION: usize = 20_000_000;
const MOST_BAND_BYTES: f64 = (1 << 30) as f64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Proof<'a> {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(borrow)]
    region: &'a RawValue,
    horizontal: &'a RawValue,
    vertical: &'a RawValue,
    count: Number<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LozengeProof<'a> {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(borrow)]
    region: &'a RawValue,
    left: &'a RawValue,
    right: &'a RawValue,
    below: &'a RawValue,
    count: Number<'a>,
}

pub(crate) fn check(proof: Proof, stop: &Stop) -> Result<Claim, Error> {
    let region = Grid::parse(proof.region).map_err(unreadable)?;
    let weights =
        Weights::parse(&[("horizontal", proof.horizontal), ("vertical", proof.vertical)])?;
    region.check("region", "#.", stop).map_err(Error::Wrong)?;
    check_count(region, weights, proof.count, stop)
}

pub(crate) fn check_lozenges(proof: LozengeProof, stop: &Stop) -> Result<Claim, Error> {
    let mut region = Grid::parse(proof.region).map_err(unreadable)?;
    let weights =
        Weights::parse(&[("left", proof.left), ("below", proof.below), ("right", proof.right)])?;
    region.check("region", "^v.", stop).map_err(Error::Wrong)?;
    region.flatten(["^", "v", "##"], stop).map_err(Error::Wrong)?;
    check_count(region, weights, proof.count, stop)
}

fn check_count(region: Grid, weights: Weights, count: Number, stop: &Stop) -> Result<Claim, Error> {
    count.check().map_err(|fault| Error::Wrong(format!("the count {fault}")))?;

    let matrix = Matrix::new(&region, &weights, stop)?;
    let digits = count.text().len() as f64 + matrix.as_ref().map_or(1.0, Matrix::digits);
    let (primes, chance) = primes_needed(digits);
    admit(matrix.as_ref(), &count, primes)?;

    let name =
        format!("the region of {}", counted(region.find("#", stop).count(), "cell", "cells"));
    let value = count.abridged();
    let is_plain = weights.entries.iter().all(|weight| weight.text() == "1");
    let (has, amount) = match (is_plain, value.as_str()) {
        (true, "1") => (name, "1 tiling".to_owned()),
        (true, _) => (name, format!("{value} tilings")),
        (false, _) => {
            (format!("with the proof's weights, {name}"), format!("the total weight {value}"))
        }
    };
    for _ in 0..primes {
        let prime = Prime::draw()?;
        if !agree(matrix.as_ref(), &count, prime, stop) {
            return Err(Error::Wrong(format!(
                "{has} does not have {amount}: its determinant differs modulo {}",
                prime.0
            )));
        }
    }
    if !count.is_in_lowest_terms(stop) {
        return Err(Error::Wrong(format!("the count {value} is not in lowest terms")));
    }
    let sentence = format!(
        "{has} has {amount} (the chance that a false count would pass is below {chance:e})"
    );
    Ok(Claim { sentence, region: Some(region), chance: Some(chance) })
}

fn agree(matrix: Option<&Matrix>, count: &Number, prime: Prime, stop: &Stop) -> bool {
    let (n, d) = matrix.map_or((0, 1), |matrix| matrix.residues(prime, stop));
    let (p, q) = count.residues(prime);
    let (nq, pd) = (prime.times(n, q), prime.times(p, d));
    prime.times(nq, nq) == prime.times(pd, pd)
}

/// How many primes to try if NQ and PD have at most so many digits, and a power of ten above the chance
/// that they all divide (NQ)² − (PD)².
fn primes_needed(digits: f64) -> (i32, f64) {
    let divisors = (2.0 * digits / prime::DIGITS as f64).ceil();
    let exponent = (divisors / prime::CHOICES).log10();
    let primes = (MOST_CHANCE.log10() / exponent).ceil();
    // Parsing gives the double nearest to the power, which a computed power may miss.
    let chance = format!("1e{}", (primes * exponent).ceil()).parse().unwrap_or(1.0);
    (primes as i32, chance)
}

fn admit(matrix: Option<&Matrix>, count: &Number, primes: i32) -> Result<(), Error> {
    let (steps, bytes) = matrix.map_or((0.0, 0.0), Matrix::cost);
    let (steps, mib) = (steps * f64::from(primes), |bytes: f64| (bytes / 1024.0 / 1024.0).ceil());
    let fraction = if count.is_whole() { 0 } else { count.text().len() };
    let excess = if steps > MOST_MULTIPLICATIONS {
        format!("up to {steps:.1e} multiplications, and the limit is {MOST_MULTIPLICATIONS:e}")
    } else if bytes > MOST_BAND_BYTES {
        format!("up to {} MiB, and the limit is {} MiB", mib(bytes), mib(MOST_BAND_BYTES))
    } else if fraction > LONGEST_FRACTION {
        format!("reducing a fraction of {fraction} digits, and the limit is {LONGEST_FRACTION}")
    } else {
        return require_memory(bytes as usize + 4 * fraction);
    };
    Err(Error::GaveUp(format!("checking this count takes {excess}")))
}
