//! A large divisor of the count from one linear system, by Dixon's lifting.
//!
//! By Cramer's rule, the denominators of K⁻¹·r divide det K, and for a random r they usually leave out only a few bits of it. A digit of
//! that solution in base p costs far less than a determinant modulo p. Enough digits give one random combination of its
//! entries as a fraction. The rest of the count then needs only a few primes, given a tight bound. Luck affects the time, never the result.

use num_bigint::{BigInt, BigUint};
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::determinant::Determinant;
use super::front::Front;
use super::plan::Plan;
use super::replay::{Equations, Replay, digits};
use super::sweep::sweep;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::dissection::{Bounds, bounds};
use crate::domino::graph::{BLACK, Graph};
use crate::domino::numbers::{Garner, Narrow, Random, Ring, denominator, prime_count, primes_for};

/// Each thread lifts a prime of its own, and holds that prime's sweep, so there are at most so many.
const MOST_LANES: usize = 8;

/// The entries that a sweep records.
fn recorded(plan: &Plan) -> f64 {
    plan.forecast.constraints * (plan.width as f64 + 0.7 * plan.most_unknowns as f64)
}

fn nanoseconds_per_digit(plan: &Plan) -> f64 {
    0.5 * (plan.width + 64) as f64 * plan.height as f64
        + 0.2 * recorded(plan)
        + 60.0 * plan.forecast.constraints
}

/// It supposes that the divisor is nearly the whole count. With symmetries it isn't, and the time can be that of plain sweeps.
pub(super) fn cost(matrix: &Determinant, threads: usize) -> Cost {
    let (plan, lanes) = (&matrix.plan, threads.min(MOST_LANES) as f64);
    let (bits, blacks) = (0.8 * matrix.bits as f64, plan.forecast.steps);
    let sweeps = 4.0 + 0.005 * prime_count(matrix.bits) as f64;
    let lifting = 2.0 * bits / 31.0 * nanoseconds_per_digit(plan) + 2.0 * bits * bits.sqrt();
    let bytes = (lanes * 9.0 * recorded(plan)).max(1000.0 * blacks)
        + 5.0 * (plan.width * plan.height) as f64;
    Cost::new(lifting + sweeps * matrix.cost_of_a_prime().nanoseconds + 4000.0 * blacks, bytes)
}

/// For a matrix with no weights.
pub(super) fn count(matrix: &Determinant, graph: &Graph, control: &Control) -> Stoppable<BigUint> {
    let Some(bounds) = bounds(graph, control)?.filter(|found| found.count <= matrix.bits + 2)
    else {
        return matrix.exact(control);
    };
    control.advance(4000 * graph.len() as u64);
    let divisor = divisor(&matrix.plan, graph, bounds, control)?;
    let bits = (bounds.count + 1).saturating_sub(divisor.bits());
    let all = primes_for(bounds.count + 62).into_iter();
    let usable = all.filter_map(|prime| Some((prime, prime.invert(prime.reduce(&divisor))?)));
    let (primes, inverses): (Vec<Narrow>, Vec<u32>) = usable.take(prime_count(bits)).unzip();
    if primes.len() < prime_count(bits) {
        return matrix.exact(control);
    }
    let unforeseen = matrix.cost_of_a_prime() * primes.len().saturating_sub(8) as f64;
    control.extend(unforeseen.nanoseconds as u64);
    let residues = matrix.sweep_each(&primes, control)?;
    let cofactor = |at: usize| primes[at].multiply(residues[at].count, inverses[at]);
    Ok(Garner::new(&primes, control)?.combine((0..primes.len()).map(cofactor))? * divisor)
}

/// A divisor of the determinant; at worst, 1.
pub(super) fn divisor(
    plan: &Plan,
    graph: &Graph,
    bounds: Bounds,
    control: &Control,
) -> Stoppable<BigUint> {
    let (rows, mut rng) = (Equations::new(plan, &graph.places[BLACK]), Random::seed_from_u64(0));
    let right_side: Vec<i8> = (0..rows.places()).map(|_| rng.next_u32() as i8).collect();
    let mix: Vec<u8> =
        (0..plan.forecast.constraints as usize).map(|_| rng.next_u32() as u8).collect();
    // The two vectors have at most 2²³ entries of 8 bits, so their lengths multiply to less than 2⁴⁰.
    let (numerator_bits, spare) = (bounds.adjugate + 40, 8);
    let wanted = prime_count(numerator_bits + bounds.count + spare);
    let lanes = control.threads().min(MOST_LANES);
    let lift = |&first: &usize| {
        // A prime that divides the count has no solution.
        for prime in primes_for(31 * 4 * lanes as u64).into_iter().skip(first).step_by(lanes) {
            let mut front = Front::new(plan, prime, true);
            let count = sweep(plan, None, &mut front, control)?.count;
            let Some(eliminations) = front.record.filter(|_| count != 0) else { continue };
            let mut replay = Replay::new(&rows, prime, eliminations, right_side.clone());
            let digit = |_| {
                control.check()?;
                control.advance(nanoseconds_per_digit(plan) as u64);
                let terms = digits(&mut replay).into_iter().zip(&mix);
                Ok(terms.map(|(digit, &times)| u64::from(digit) * u64::from(times)).sum())
            };
            let digits: Stoppable<Vec<u64>> = (0..wanted.div_ceil(lanes)).map(digit).collect();
            return Ok(Some((prime, digits?)));
        }
        Ok(None)
    };
    let (mut residue, mut modulus) = (BigUint::ZERO, BigUint::from(1u8));
    for (prime, digits) in control.map(true, &Vec::from_iter(0..lanes), lift)?.into_iter().flatten()
    {
        control.check()?;
        let (power, inverse) = inverse_modulo_power(&modulus, prime, digits.len() as u32);
        let gap = from_digits(&digits, prime) + &power - &residue % &power;
        control.check()?;
        residue += gap * inverse % &power * &modulus;
        modulus *= power;
    }
    let [residue, modulus] = [residue, modulus].map(BigInt::from);
    Ok(denominator(residue, modulus, numerator_bits, bounds.count, control)?.unwrap_or(1u8.into()))
}

/// The lowest digit is first. A digit may exceed the base.
fn from_digits(digits: &[u64], base: Narrow) -> BigUint {
    let (mut numbers, mut base) =
        (Vec::from_iter(digits.iter().map(|&digit| BigUint::from(digit))), BigUint::from(base.0));
    while numbers.len() > 1 {
        let join = |pair: &[BigUint]| {
            pair.iter().rev().fold(BigUint::ZERO, |high, low| high * &base + low)
        };
        numbers = numbers.chunks(2).map(join).collect();
        base = base.pow(if numbers.len() > 1 { 2 } else { 1 });
    }
    numbers.pop().unwrap_or_default()
}

/// The power, and the number's inverse modulo it, by Newton's method.
fn inverse_modulo_power(number: &BigUint, prime: Narrow, exponent: u32) -> (BigUint, BigUint) {
    let power = BigUint::from(prime.0).pow(exponent);
    if exponent == 1 {
        return (power, prime.invert(prime.reduce(number)).expect("the primes differ").into());
    }
    let number = number % &power;
    let rough = inverse_modulo_power(&number, prime, exponent.div_ceil(2)).1;
    let inverse = (&power + 2u8 - number * &rough % &power) * rough % &power;
    (power, inverse)
}
