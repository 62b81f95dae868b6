//! A large divisor of the count from one linear system, by Dixon's lifting.
//!
//! By Cramer's rule, the denominators of K⁻¹·r divide det K, and for a random r they usually leave out only a few bits of it. A digit of
//! that solution in base p costs far less than a determinant modulo p. Enough digits give one random combination of its
//! entries as a fraction. The rest of the count then needs only a few primes, given a tight bound. Luck affects the time, never the result.
//!
//! A symmetric region's count is often nearly a square, and then a denominator holds only its root. But the denominator of a determinant
//! of such combinations, for two or more right-hand sides, divides the count too (Jacobi), and holds the rest.

use std::sync::{Mutex, PoisonError};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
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

const MOST_RIGHT_SIDES: usize = 4;

/// The entries that a sweep records.
fn recorded(plan: &Plan) -> f64 {
    plan.forecast.constraints * (plan.width as f64 + 0.7 * plan.most_unknowns as f64)
}

fn nanoseconds_per_digit(plan: &Plan) -> f64 {
    0.5 * (plan.width + 64) as f64 * plan.height as f64
        + 0.2 * recorded(plan)
        + 60.0 * plan.forecast.constraints
}

/// It supposes that one right-hand side is enough.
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
    let divisor = divisor(matrix, graph, bounds, control)?;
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

/// One prime's share of the lifting.
struct Lane<'a> {
    prime: Narrow,
    replay: Replay<'a>,
    /// For each right-hand side so far, and each combination of its solution: the digits.
    digits: Vec<[Vec<u64>; MOST_RIGHT_SIDES]>,
}

impl Lane<'_> {
    /// The determinant of the combinations, right to so many digits.
    fn lift(
        &mut self,
        len: usize,
        mixes: &[Vec<u8>],
        plan: &Plan,
        control: &Control,
    ) -> Stoppable<BigInt> {
        let own = self.digits.last_mut().expect("there is a right-hand side");
        while own[0].len() < len {
            control.check()?;
            control.advance(nanoseconds_per_digit(plan) as u64);
            let unknowns = digits(&mut self.replay);
            for (sums, mix) in own.iter_mut().zip(mixes) {
                sums.push(
                    unknowns
                        .iter()
                        .zip(mix)
                        .map(|(&digit, &times)| u64::from(digit) * u64::from(times))
                        .sum(),
                );
            }
        }
        let entry = |digits: &Vec<u64>| from_digits(&digits[..len], self.prime).into();
        let rows =
            self.digits.iter().map(|row| row[..self.digits.len()].iter().map(entry).collect());
        Ok(determinant(&Vec::from_iter(rows), 0))
    }
}

/// A divisor of the determinant; at worst, 1.
pub(super) fn divisor(
    matrix: &Determinant,
    graph: &Graph,
    bounds: Bounds,
    control: &Control,
) -> Stoppable<BigUint> {
    let (plan, mut rng) = (&matrix.plan, Random::seed_from_u64(0));
    let rows = Equations::new(plan, &graph.places[BLACK]);
    let mut bytes = |len: usize| Vec::from_iter((0..len).map(|_| rng.next_u32() as u8));
    let mixes = [(); MOST_RIGHT_SIDES].map(|()| bytes(plan.forecast.constraints as usize));
    let count = control.threads().min(MOST_LANES);
    let start = |&first: &usize| {
        // A prime that divides the count has no solution.
        for prime in primes_for(31 * 4 * count as u64).into_iter().skip(first).step_by(count) {
            let mut front = Front::new(plan, prime, true);
            let count = sweep(plan, None, &mut front, control)?.count;
            let Some(eliminations) = front.record.filter(|_| count != 0) else { continue };
            let replay = Replay::new(&rows, prime, eliminations);
            return Ok(Some(Mutex::new(Lane { prime, replay, digits: Vec::new() })));
        }
        Ok(None)
    };
    let lanes = control.map(true, &Vec::from_iter(0..count), start)?;
    let mut lanes = Vec::from_iter(lanes.into_iter().flatten());
    let (mut divisor, mut most_digits) = (BigUint::from(1u8), usize::MAX);
    for sides in 1..=MOST_RIGHT_SIDES as u64 {
        // Two vectors have at most 2²³ entries of 8 bits, so their lengths multiply to less than 2⁴⁰. A determinant adds 2 bits a row.
        let numerator_bits =
            bounds.count + sides * (bounds.adjugate.saturating_sub(bounds.count) + 42);
        let missing_bits = (bounds.count + 1).saturating_sub(divisor.bits());
        let digits_for = |bits: u64| prime_count(numerator_bits + bits + 8).div_ceil(count);
        if sides > 1 {
            let lifting = (digits_for(missing_bits) * count) as f64 * nanoseconds_per_digit(plan);
            let sweeps = matrix.cost_of_a_prime().nanoseconds * prime_count(missing_bits) as f64;
            if digits_for(missing_bits) > most_digits || sweeps < 2.0 * lifting {
                break;
            }
            control.extend(lifting as u64);
        }
        let right_side = bytes(rows.places());
        for lane in lanes.iter_mut().flat_map(Mutex::get_mut) {
            lane.replay.restart(&right_side);
            lane.digits.push(Default::default());
        }
        // A root is certain sooner than the whole count would be.
        let root = (sides == 1).then_some(missing_bits / 2 + missing_bits / 50 + 200);
        for bits in root.into_iter().chain([missing_bits]) {
            most_digits = digits_for(bits);
            let lift = |lane: &Mutex<Lane>| {
                let mut lane = lane.lock().unwrap_or_else(PoisonError::into_inner);
                Ok((
                    lane.prime,
                    lane.lift(most_digits, &mixes, plan, control)? * BigInt::from(divisor.clone()),
                ))
            };
            let (residue, modulus) =
                joined(control.map(true, &lanes, lift)?, most_digits as u32, control)?;
            if let Some(more) = denominator(residue, modulus, numerator_bits, missing_bits, control)?
                // The next right-hand side must find enough of this one's digits.
                && missing_bits <= bits + more.bits().saturating_sub(150)
            {
                divisor *= more;
                break;
            }
        }
    }
    Ok(divisor)
}

/// By expansion along the first row, without the columns whose bits are set. There are very few rows.
fn determinant(rows: &[Vec<BigInt>], struck: u32) -> BigInt {
    let Some((first, rest)) = rows.split_first() else { return 1.into() };
    let columns = (0..first.len()).filter(|column| struck >> column & 1 == 0);
    columns.rev().fold(BigInt::ZERO, |later, column| {
        &first[column] * determinant(rest, struck | 1 << column) - later
    })
}

/// The number that has these residues modulo this power of each prime, and the product of the powers.
fn joined(
    residues: Vec<(Narrow, BigInt)>,
    exponent: u32,
    control: &Control,
) -> Stoppable<(BigInt, BigInt)> {
    let (mut sum, mut modulus) = (BigInt::ZERO, BigUint::from(1u8));
    for (prime, residue) in residues {
        control.check()?;
        let (power, inverse) = inverse_modulo_power(&modulus, prime, exponent);
        let own = BigInt::from(power.clone());
        let gap = (residue - &sum).mod_floor(&own);
        control.check()?;
        sum += gap * BigInt::from(inverse) % own * BigInt::from(modulus.clone());
        modulus *= power;
    }
    Ok((sum, modulus.into()))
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
