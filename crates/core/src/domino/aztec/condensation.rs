//! A diamond's total weight, from those of all the smaller diamonds inside it, by Kuo's condensation:
//!
//! ```text
//!     whole · middle  =  top · bottom · west · east  +  left · right · north · south
//! ```
//!
//! `north`, `south`, `west` and `east` are the diamonds of the next order down that touch those tips, `middle` is two orders down, and
//! the rest are the dominoes at the tips. Nothing is subtracted. Weights that repeat leave only a few different diamonds of each order.

use std::ops::{Add, Div, Mul};

use num_bigint::BigUint;

use super::ratios::forbidden;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::Model;
use crate::domino::grid::Domino;
use crate::domino::numbers::{Garner, Narrow, Ring, Scaled, Wide, enough_images, prime_count};
use crate::domino::weights::{Product, Weight};

const NANOSECONDS: f64 = 6.0;
const NANOSECONDS_MODULO: f64 = 60.0;

/// The weights of the blocks' north, south, west and east sides, in a square that repeats.
pub(crate) struct Blocks<T> {
    order: usize,
    side: usize,
    weights: [Vec<T>; 4],
}

/// The different diamonds of all orders.
fn diamonds(model: Model) -> f64 {
    let period = model.weights.period();
    (1..=model.component.width / 2).map(|order| (order.min(period) as f64).powi(2)).sum()
}

pub(crate) fn rounded_cost(model: Model) -> Cost {
    let blocks = ((model.component.width / 2).min(model.weights.period()) as f64).powi(2);
    Cost::new(NANOSECONDS * diamonds(model), 112.0 * blocks)
}

/// For a whole number of so many bits.
pub(crate) fn exact_cost(model: Model, bits: u64) -> Cost {
    let primes = prime_count(bits) as f64;
    let each = NANOSECONDS_MODULO * diamonds(model) + 3.0 * primes;
    Cost::new(primes * each, bits as f64 + 3.0 * rounded_cost(model).bytes)
}

/// With each domino's power of q.
pub(crate) fn rounded_total(model: Model, control: &Control) -> Stoppable<Scaled> {
    let blocks = Blocks::new(model, |weight| weight.rounded().unwrap_or(forbidden()));
    // Each of a diamond's tilings has as many dominoes that q raises as lowers, so moving it changes nothing.
    let tilts = |order: usize| {
        let last = order - 1;
        let tilt = |i, j, side| model.rounded_tilt(Domino::in_block(blocks.order, i, j, side));
        [tilt(0, 0, 0) * tilt(last, last, 1), tilt(last, 0, 2) * tilt(0, last, 3)]
    };
    blocks.condense(Scaled::ONE, tilts, NANOSECONDS, control)
}

impl<T> Blocks<T> {
    pub(crate) fn new(model: Model, convert: impl Fn(&Weight) -> T) -> Self {
        let order = model.component.width / 2;
        let side = order.min(model.weights.period());
        let weights = [0, 1, 2, 3].map(|way| {
            let domino = |at: usize| Domino::in_block(order, at / side, at % side, way);
            (0..side * side).map(|at| convert(model.weight(domino(at)))).collect()
        });
        Self { order, side, weights }
    }

    /// `factors` multiply the two terms at each order.
    fn condense(
        &self,
        one: T,
        factors: impl Fn(usize) -> [T; 2],
        nanoseconds: f64,
        control: &Control,
    ) -> Stoppable<T>
    where
        T: Copy + Add<Output = T> + Mul<Output = T> + Div<Output = T>,
    {
        let (side, [north, south, west, east]) = (self.side, &self.weights);
        let wrap = |at: usize| if at < side { at } else { at - side };
        // The diamond (i, j) of each order has its top domino in the block (i, j).
        let [mut older, mut old, mut new] = [(); 3].map(|()| vec![one; side * side]);
        for order in 1..=self.order {
            control.check()?;
            let (len, far) = (side.min(self.order + 1 - order), (order - 1) % side);
            let [flat, upright] = factors(order);
            for i in 0..len {
                let (row, next_row, far_row) = (i * side, wrap(i + 1) * side, wrap(i + far) * side);
                for j in 0..len {
                    let (next, far) = (wrap(j + 1), wrap(j + far));
                    let flat = flat * north[row + j] * south[far_row + far];
                    let upright = upright * west[far_row + j] * east[row + far];
                    new[row + j] = (flat * (old[next_row + j] * old[row + next])
                        + upright * (old[row + j] * old[next_row + next]))
                        / older[next_row + next];
                }
            }
            (older, old, new) = (old, new, older);
            control.advance((nanoseconds * (len * len) as f64) as u64);
        }
        Ok(old[0])
    }
}

impl Blocks<(BigUint, BigUint)> {
    /// The total over `scale`, which is a whole number below 2 to the power `bits`. No weight may be 0.
    pub(crate) fn exact(
        &self,
        scale: &Product,
        bits: u64,
        control: &Control,
    ) -> Stoppable<BigUint> {
        let residue = |&prime: &Narrow| {
            let ratio =
                |(above, below): &(_, _)| Ratio(prime.reduce(above), prime.reduce(below), prime);
            let weights = self.weights.each_ref().map(|all| all.iter().map(ratio).collect());
            let (blocks, one) =
                (Blocks { weights, order: self.order, side: self.side }, Ratio(1, 1, prime));
            let total = blocks.condense(one, |_| [one; 2], NANOSECONDS_MODULO, control)?;
            let scale = scale.residue(Wide(prime.modulus())).unwrap_or(0) as u32;
            let inverse = prime.invert(prime.multiply(total.1, scale));
            Ok(inverse.map(|inverse| (prime, prime.multiply(total.0, inverse))))
        };
        // A prime that divides a smaller diamond's total is of no use.
        let found = enough_images(bits, true, control, residue)?;
        let (primes, residues): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        Garner::new(&primes, control)?.combine(residues.into_iter())
    }
}

/// A residue as a numerator and a denominator, so that to divide is only to multiply. A denominator of 0 spreads to every result.
#[derive(Clone, Copy)]
struct Ratio(u32, u32, Narrow);

impl Add for Ratio {
    type Output = Self;

    fn add(self, Self(above, below, prime): Self) -> Self {
        let sum = prime.add(prime.multiply(self.0, below), prime.multiply(above, self.1));
        Self(sum, prime.multiply(self.1, below), prime)
    }
}

impl Mul for Ratio {
    type Output = Self;

    fn mul(self, Self(above, below, prime): Self) -> Self {
        Self(prime.multiply(self.0, above), prime.multiply(self.1, below), prime)
    }
}

impl Div for Ratio {
    type Output = Self;

    fn div(self, Self(above, below, prime): Self) -> Self {
        self * Self(below, if below == 0 { 0 } else { above }, prime)
    }
}
