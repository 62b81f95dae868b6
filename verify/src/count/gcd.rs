//! Lehmer's gcd, in steps short enough to be stopped between. The library's can take minutes.
//!
//! Euclid's first steps depend only on the leading bits. They are found there, and then applied to the
//! whole numbers at once. A wrong step does no harm, since every step keeps the gcd.

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::stop::Stop;

/// The library takes milliseconds for so many bits.
const SHORT: usize = if cfg!(test) { 1 << 14 } else { 1 << 17 };
/// The bits that one round removes.
const ROUND: usize = 1 << 12;

/// For two positive numbers in decimal.
pub(super) fn are_coprime(first: &str, second: &str, stop: &Stop) -> bool {
    let [mut a, mut b] = [first, second].map(|digits| parse(digits, stop));
    while b.bit_len() > SHORT && !stop.after(b.bit_len()) {
        (b, a) = (a % &b, b);
        let shift = a.bit_len() - 2 * ROUND;
        // Each is a remainder, and the factors of a and b that give it.
        let mut u: [IBig; 3] = [(&a >> shift).into(), 1.into(), 0.into()];
        let mut v: [IBig; 3] = [(&b >> shift).into(), 0.into(), 1.into()];
        while v[0].bit_len() > ROUND {
            let quotient = &u[0] / &v[0];
            (v, u) = (std::array::from_fn(|at| &u[at] - &quotient * &v[at]), v);
        }
        [a, b] = [u, v].map(|[_, x, y]| (x * &a + y * &b).unsigned_abs());
    }
    !stop.has_come() && a.gcd(b).is_one()
}

fn parse(digits: &str, stop: &Stop) -> UBig {
    let runs = digits.as_bytes().chunks(SHORT).take_while(|run| !stop.after(run.len()));
    runs.fold(UBig::ZERO, |high, run| {
        let low: UBig = String::from_utf8_lossy(run).parse().expect("they were checked");
        high * UBig::from(10u8).pow(run.len()) + low
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_are_coprime_just_if_the_library_says_so() {
        let power = |base: u8, exponent| UBig::from(base).pow(exponent);
        let (a, b) = (power(3, 16_000), power(7, 9_000) + 1u8);
        for (a, b) in [(&a, &b), (&(&a * 11u8), &(&b * 11u8)), (&a, &a), (&power(3, 35_000), &b)] {
            let found = are_coprime(&a.to_string(), &b.to_string(), &Stop::new(&|| false));
            assert_eq!(found, a.gcd(b).is_one());
        }
    }
}
