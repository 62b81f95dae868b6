//! Rectangles whose flat dominoes all weigh h, and whose upright ones all weigh v.
//!
//! For a rectangle w wide, Kasteleyn's product has a
//! factor F(2h·cos(πj/(w + 1))) for each j up to w/2, where F is the polynomial of the rectangle's height in
//! F₀ = 1, F₁ = t, Fₖ₊₁ = t·Fₖ + v²·Fₖ₋₁. The squares x of those 2·cos are the roots of a polynomial with whole
//! coefficients, so the product is a resultant, and needs no rounding.

use std::f64::consts::FRAC_PI_2;
use std::ops::Mul;

use multiversion::multiversion;
use num_bigint::{BigInt, BigUint, Sign};

use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::numbers::{Garner, Narrow, Ring, Scaled, prime_count, primes_for};

/// Coefficients, the constant first.
type Polynomial = Vec<BigInt>;

pub(crate) struct Rectangle {
    /// At least 2, and for speed no more than the height. One of the two is even.
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) flat: BigUint,
    pub(super) upright: BigUint,
}

impl Rectangle {
    /// By Hadamard's bound.
    pub(super) fn bits(&self) -> u64 {
        let length = Scaled::from_integer(&((self.flat.pow(2) + self.upright.pow(2)) * 2u8)).log2();
        ((self.width * self.height) as f64 / 4.0 * length * (1.0 + 1e-8)) as u64 + 2
    }

    /// The same product in floating point. Neither weight may be 0.
    pub(super) fn rounded(&self) -> Scaled {
        let [flat, upright] = [&self.flat, &self.upright].map(Scaled::from_integer);
        let terms = |len: usize, weight: Scaled| {
            // As a sine, a cosine near 0 keeps its digits.
            let angle = move |j: usize| FRAC_PI_2 * (len + 1 - 2 * j) as f64 / (len + 1) as f64;
            (1..=len / 2)
                .map(move |j| Scaled::new(4.0 * angle(j).sin().powi(2), 0) * weight * weight)
        };
        let across = Vec::from_iter(terms(self.width, flat));
        let sums =
            terms(self.height, upright).flat_map(|down| across.iter().map(move |&it| it + down));
        let rest =
            |weight: Scaled, len: usize, other: usize| weight.power((len % 2 * (other / 2)) as i64);
        sums.fold(
            rest(upright, self.width, self.height) * rest(flat, self.height, self.width),
            Scaled::mul,
        )
    }

    fn nanoseconds_per_prime(&self) -> f64 {
        let (degree, bits) = ((self.width / 2) as f64, self.bits() as f64);
        0.25 * degree * degree + 150.0 * degree + 0.1 * bits
    }

    pub(super) fn cost(&self) -> Cost {
        let (primes, bits) = (prime_count(self.bits()) as f64, self.bits() as f64);
        Cost::new(primes * (self.nanoseconds_per_prime() + 3.0 * primes) + 300.0 * bits, 4.0 * bits)
    }

    pub(super) fn count(&self, control: &Control) -> Stoppable<BigUint> {
        let roots = with_squared_cosines_as_roots(self.width);
        let (factor, primes) = (self.factor(&roots, control)?, primes_for(self.bits()));
        let residues = control.map(self.cost().is_worth_threads(), &primes, |&prime| {
            control.check()?;
            control.advance(self.nanoseconds_per_prime() as u64);
            let reduce = |polynomial: &Polynomial| {
                let residue = |c: &BigInt| {
                    prime.negate_if(c.sign() == Sign::Minus, prime.reduce(c.magnitude()))
                };
                polynomial.iter().map(residue).collect()
            };
            Ok(resultant(prime, reduce(&roots), reduce(&factor)))
        })?;
        // What the polynomials in x leave out: an odd width's middle root, or an odd height's factors t.
        let rest = match (self.width % 2, self.height % 2) {
            (1, _) => self.upright.pow(self.height as u32 / 2),
            (_, 1) => self.flat.pow(self.width as u32 / 2),
            _ => 1u8.into(),
        };
        Ok(Garner::new(&primes, control)?.combine(residues.into_iter())? * rest)
    }

    /// F as a polynomial in x, modulo `roots`. Every other F is a Lucas sequence U in s = h²x + 2v² and v⁴, whose
    /// index can be doubled.
    fn factor(&self, roots: &Polynomial, control: &Control) -> Stoppable<Polynomial> {
        let [flat, upright] = [&self.flat, &self.upright].map(|weight| BigInt::from(weight.pow(2)));
        let (s, q) = (vec![2 * &upright, flat], vec![upright.pow(2)]);
        let times = |a: &Polynomial, b: &Polynomial| product_modulo(a, b, roots, control);
        let (mut now, mut next, index) = (Vec::new(), vec![BigInt::from(1)], self.height / 2);
        for bit in (0..=index.ilog2()).rev() {
            let twice = next.iter().map(|coefficient| 2 * coefficient).collect();
            (now, next) = (
                times(&now, &difference(twice, times(&s, &now)?))?,
                difference(times(&next, &next)?, times(&q, &times(&now, &now)?)?),
            );
            if index >> bit & 1 == 1 {
                let after = difference(times(&s, &next)?, times(&q, &now)?);
                (now, next) = (next, after);
            }
        }
        Ok(if self.height % 2 == 1 { next } else { difference(next, times(&vec![upright], &now)?) })
    }
}

/// Σ (−1)ᵏ·C(width − k, k)·x^(width/2 − k), from Chebyshev's polynomial of the second kind.
fn with_squared_cosines_as_roots(width: usize) -> Polynomial {
    let mut coefficients = vec![BigInt::from(1)];
    for k in 0..width / 2 {
        let (up, down) = ((width - 2 * k) * (width - 2 * k - 1), (k + 1) * (width - k));
        coefficients.push(-&coefficients[k] * up / down);
    }
    coefficients.reverse();
    coefficients
}

fn difference(mut a: Polynomial, b: Polynomial) -> Polynomial {
    a.resize(a.len().max(b.len()), BigInt::ZERO);
    a.iter_mut().zip(b).for_each(|(a, b)| *a -= b);
    a
}

fn product_modulo(
    a: &Polynomial,
    b: &Polynomial,
    monic: &Polynomial,
    control: &Control,
) -> Stoppable<Polynomial> {
    let mut product = vec![BigInt::ZERO; (a.len() + b.len()).saturating_sub(1)];
    for (shift, factor) in a.iter().enumerate() {
        control.check()?;
        product[shift..].iter_mut().zip(b).for_each(|(sum, other)| *sum += factor * other);
    }
    while let Some(shift) = product.len().checked_sub(monic.len()) {
        control.check()?;
        let leading = product.pop().unwrap_or_default();
        product[shift..].iter_mut().zip(monic).for_each(|(sum, other)| *sum -= &leading * other);
    }
    Ok(product)
}

/// The product of `other` at the roots of `monic`, by Euclid's algorithm.
#[multiversion(targets("x86_64+avx2"))]
fn resultant(prime: Narrow, monic: Vec<u32>, other: Vec<u32>) -> u32 {
    // The result is `scale` times the product of `b` at the roots of `a`, whose leading coefficient isn't 0.
    let (mut a, mut b, mut scale) = (monic, other, 1);
    let mut inverse = 1;
    while a.len() > 1 {
        while let Some(shift) = b.len().checked_sub(a.len()) {
            let factor = prime.multiply(b[b.len() - 1], prime.negate_if(true, inverse));
            prime.add_multiple(&mut b[shift..], &a, factor);
            b.pop();
        }
        while b.pop_if(|leading| *leading == 0).is_some() {}
        let Some(&leading) = b.last() else { return 0 };
        // Both products are ± that of all the differences between a root of one and a root of the other.
        let (degree, other_degree) = (a.len() as u64 - 1, b.len() as u64 - 1);
        let change =
            prime.multiply(prime.power(leading, degree), prime.power(inverse, other_degree));
        scale = prime.multiply(scale, prime.negate_if(degree * other_degree % 2 == 1, change));
        inverse = prime.invert(leading).expect("the modulus is prime");
        (a, b) = (b, a);
    }
    scale
}
