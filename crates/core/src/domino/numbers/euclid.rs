//! Euclid's algorithm on long numbers, in the time of a few multiplications at each halving of their length.
//!
//! The first quotients depend only on the leading bits, so those are reduced first, and the steps are then applied
//! to the whole numbers at once. The last of them may be wrong. That does no harm, since any steps keep the gcd.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;

use crate::control::{Control, Stoppable};

/// A remainder, and the factors of the two first numbers that give it.
type Row = [BigInt; 3];

/// Runs until the second remainder has at most `bits` bits.
fn reduce(a: BigInt, b: BigInt, bits: u64, control: &Control) -> Stoppable<[Row; 2]> {
    let mut rows: [Row; 2] = [[a, 1.into(), 0.into()], [b, 0.into(), 1.into()]];
    let mut may_skip = true;
    loop {
        control.check()?;
        for row in rows.iter_mut().filter(|row| row[0].sign() == Sign::Minus) {
            *row = std::mem::take(row).map(|entry| -entry);
        }
        if rows[0][0] < rows[1][0] {
            rows.swap(0, 1);
        }
        let [first, second] = &mut rows;
        let len = first[0].bits();
        if second[0].bits() <= bits {
            return Ok(rows);
        }
        let wanted = (second[0].bits() - bits).min(len / 4);
        if may_skip && wanted > 24 {
            let shift = len - 2 * wanted;
            let steps = reduce(&first[0] >> shift, &second[0] >> shift, wanted + 4, control)?;
            rows = steps.map(|[_, x, y]| [0, 1, 2].map(|at| &x * &first[at] + &y * &second[at]));
        } else {
            let quotient = &first[0] / &second[0];
            first.iter_mut().zip(second).for_each(|(entry, other)| *entry -= &quotient * &*other);
        }
        // A true step between two skips makes sure of progress.
        may_skip = !may_skip;
    }
}

pub(crate) fn gcd(a: &BigUint, b: &BigUint, control: &Control) -> Stoppable<BigUint> {
    let (larger, smaller) = (a.max(b), a.min(b));
    Ok(match smaller.bits() {
        0 => larger.clone(),
        // The library's is quadratic, with a smaller factor.
        1..50_000 => smaller.gcd(&(larger % smaller)),
        _ => {
            let [[divisor, ..], _] =
                reduce(larger.clone().into(), smaller.clone().into(), 0, control)?;
            divisor.into_parts().1
        }
    })
}

/// The denominator of the fraction in lowest terms that is `residue` modulo `modulus`, given that there is one whose two
/// sides are below these powers of 2. `None` if the modulus is too small to be sure.
pub(crate) fn denominator(
    residue: BigInt,
    modulus: BigInt,
    numerator_bits: u64,
    denominator_bits: u64,
    control: &Control,
) -> Stoppable<Option<BigUint>> {
    let room = modulus.bits();
    let [_, [numerator, _, denominator]] = reduce(modulus, residue, numerator_bits, control)?;
    // The two fractions' cross products then differ by less than the modulus, and so not at all. A row of
    // Euclid's algorithm is no multiple of another pair that has this residue, so it is in lowest terms.
    let cross = (numerator.bits() + denominator_bits).max(denominator.bits() + numerator_bits);
    Ok((cross + 2 <= room).then(|| denominator.into_parts().1))
}

/// The product, by pairs, so that the factors stay of like size.
pub(crate) fn product(mut factors: Vec<BigUint>, control: &Control) -> Stoppable<BigUint> {
    while factors.len() > 1 {
        let multiply = |pair: &[BigUint]| control.check().map(|()| pair.iter().product());
        factors = factors.chunks(2).map(multiply).collect::<Result<_, _>>()?;
    }
    Ok(factors.pop().unwrap_or(1u8.into()))
}
