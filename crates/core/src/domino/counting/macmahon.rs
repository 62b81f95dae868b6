//! The two products in q: MacMahon's for a hexagon, and Elkies, Kuperberg, Larsen and Propp's for a diamond.
//!
//! With ⟨n⟩ = 1 + q + … + qⁿ⁻¹, a hexagon has the product of ⟨i + j + c − 1⟩ / ⟨i + j − 1⟩ over i up to a and j up to b. Each ⟨n⟩ is a product
//! of cyclotomic polynomials, one for each divisor of n above 1. Those all cancel from the denominator, so nothing long is divided.

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::numbers::Scaled;
use crate::domino::weights::{Product, Q};

/// The power of each ⟨n⟩ in a hexagon's product, by n.
fn exponents([a, b, c]: [usize; 3]) -> Vec<i64> {
    let mut exponents = vec![0; a + b + c];
    for sum in 1..a + b {
        let pairs = sum.min(a).min(b).min(a + b - sum) as i64;
        exponents[sum + c] += pairs;
        exponents[sum] -= pairs;
    }
    exponents
}

pub(super) fn rounded_hexagon(sides: [usize; 3], q: Option<&Q>) -> Scaled {
    let q = q.map_or(Scaled::ONE, |q| q.rounded);
    let brackets = std::iter::successors(Some(Scaled::ONE), |&last| Some(last * q + Scaled::ONE));
    let factors = brackets.zip(exponents(sides).into_iter().skip(1)).filter(|factor| factor.1 != 0);
    factors.fold(Scaled::ONE, |product, (bracket, power)| product * bracket.power(power))
}

/// The cost of a product in q that has so many factors and this degree, and the bits of its numerator if it has `plain` bits at q = 1.
pub(super) fn cost(factors: usize, degree: f64, plain: f64, q: Option<&Q>) -> (Cost, u64) {
    let (factors, each) = (factors as f64, q.map_or(0.0, Q::bits));
    let longest = (factors * each).min(degree * each);
    (
        Cost::new(factors * (500.0 + 0.1 * longest.powf(1.5)), factors * longest / 4.0),
        (plain + degree * each) as u64,
    )
}

/// The product's numerator, if q is the first side over the second. Its denominator is the second to the power a·b·c.
pub(super) fn hexagon(
    sides: [usize; 3],
    q: &[BigUint; 2],
    control: &Control,
) -> Stoppable<Product> {
    let (exponents, mut product, mut known) =
        (exponents(sides), Product::default(), HashMap::default());
    for divisor in 2..exponents.len() {
        control.check()?;
        let power: i64 = exponents.iter().step_by(divisor).sum();
        if power > 0 {
            product.times(cyclotomic(divisor, q, &mut known), 1u8.into(), power as u64);
        }
    }
    Ok(product)
}

/// The n-th polynomial's numerator at q.
fn cyclotomic(n: usize, q: &[BigUint; 2], known: &mut HashMap<usize, BigUint>) -> BigUint {
    if let Some(value) = known.get(&n) {
        return value.clone();
    }
    let (larger, smaller) = ((&q[0]).max(&q[1]), (&q[0]).min(&q[1]));
    let mut value = match larger == smaller {
        true => n.into(),
        false => (larger.pow(n as u32) - smaller.pow(n as u32)) / (larger - smaller),
    };
    for divisor in (2..=n.isqrt()).filter(|&divisor| n.is_multiple_of(divisor)) {
        value /= cyclotomic(divisor, q, known);
        if divisor * divisor < n {
            value /= cyclotomic(n / divisor, q, known);
        }
    }
    known.insert(n, value.clone());
    value
}

/// The sum of a diamond's powers of q over its product's factors.
pub(super) fn diamond_degree(order: usize) -> u64 {
    (0..order as u64).map(|k| (2 * k + 1) * (order as u64 - k)).sum()
}

/// The numerator of the product of (low² + high²·q^(2k + 1))^(order − k), where the lowest tiling's dominoes weigh `low`.
pub(super) fn diamond(
    order: usize,
    [low, high]: &[BigUint; 2],
    [above, below]: &[BigUint; 2],
    control: &Control,
) -> Stoppable<Product> {
    if above == below {
        let mut product = Product::default();
        product.times(low.pow(2) + high.pow(2), 1u8.into(), (order * (order + 1) / 2) as u64);
        return Ok(product);
    }
    let (mut terms, mut product) = ([low.pow(2) * below, high.pow(2) * above], Product::default());
    for k in 0..order {
        control.check()?;
        product.times(&terms[0] + &terms[1], 1u8.into(), (order - k) as u64);
        terms = [&terms[0] * below.pow(2), &terms[1] * above.pow(2)];
    }
    Ok(product)
}
