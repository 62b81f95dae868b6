//! Conditional probabilities from the inverse Kasteleyn matrix, for any part.
//!
//! The part is cut across its middle. For each place where a domino could cross the cut, the inverse matrix
//! gives the number of tilings that have it there, among those that agree with the choices so far (Kenyon's
//! formula). That number is rebuilt exactly from its residues, and compared with a uniform integer below
//! their total. The two halves are then independent, and are drawn in their turn.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use crate::control::{Control, Stopped};
use crate::domino::counting::field::{Field, Narrow, prime_count, primes_for};
use crate::domino::counting::plan::Plan;
use crate::domino::counting::residues;
use crate::domino::counting::residues::{Combiner, sweep_each};
use crate::domino::counting::sweep::Residue;
use crate::domino::parts::{Part, split};
use crate::domino::placed::Domino;
use crate::domino::region::Region;

fn middle(part: &Part) -> usize {
    part.region.height() / 2 - 1
}

/// The nanoseconds on one thread, and the bytes on `threads`.
pub(super) fn cost(part: &Part, threads: u64) -> (f64, u64) {
    let plan = Plan::new(part, Some(middle(part)));
    // Each prime keeps a kernel. The first cut may pass through a neck, so this allows for the longest.
    let kernels = 4 * prime_count(plan.bits) as u64 * longest_cut(part).pow(2);
    // The later, smaller cuts together take about as long as the first.
    (2.0 * residues::nanoseconds(&plan), kernels + threads * residues::sweep_bytes(&plan))
}

/// A bound on the edges of any cut, in this part or a piece of it.
fn longest_cut(part: &Part) -> u64 {
    let (mut rows, mut columns) = (vec![0; part.region.height()], vec![0; part.region.width()]);
    for (row, column) in part.tiling.iter().flat_map(|domino| domino.cells()) {
        rows[row] += 1;
        columns[column] += 1;
    }
    rows.into_iter().chain(columns).fold(0, u64::max).min(part.region.width() as u64)
}

/// `draw_parts` adds a tiling of the smaller parts that the cut leaves.
pub(super) fn draw(
    part: &Part,
    rng: &mut ChaCha8Rng,
    control: &Control,
    draw_parts: impl Fn(&[Part], &mut Vec<Domino>, &mut ChaCha8Rng) -> Result<(), Stopped>,
) -> Result<Vec<Domino>, Stopped> {
    let (cut, plan) = (middle(part), Plan::new(part, Some(middle(part))));
    let crossed = choose_crossings(
        &plan,
        &mut |spare| primes_for(plan.bits + 31 * spare as u64),
        rng,
        control,
    )?;
    let crossings = plan.edges.iter().zip(crossed).filter(|(_, is_crossed)| *is_crossed);
    let mut tiling: Vec<Domino> =
        crossings.map(|(edge, _)| Domino::new(cut, edge.column, true)).collect();
    let mut rest = part.region.clone();
    tiling
        .iter()
        .flat_map(|domino| domino.cells())
        .for_each(|(row, column)| rest.cut(row, column).expect("an edge joins two cells"));
    for rows in [0..=cut, cut + 1..=rest.height()] {
        let half = Region::from_fn(rest.width(), rest.height(), |row, column| {
            rows.contains(&row) && rest.contains(row, column)
        });
        let (forced, parts) = split(&half.expect("it has the part's box").tile());
        tiling.extend(forced);
        draw_parts(&parts, &mut tiling, rng)?;
    }
    Ok(tiling)
}

/// Whether each edge of the plan holds a domino. `primes` gives enough primes, and so many to spare.
///
/// A prime is of no more use once it divides the number of tilings left. If too few remain, the choices
/// made so far are replayed with more primes, so the luck of the primes never affects the draw.
pub(super) fn choose_crossings(
    plan: &Plan,
    primes: &mut dyn FnMut(usize) -> Vec<Narrow>,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Vec<bool>, Stopped> {
    let (mut chosen, mut spare) = (Vec::new(), 0);
    'attempt: loop {
        let primes = primes(spare);
        spare = 2 * spare + 1;
        let mut lanes: Vec<(Narrow, Residue<u32>)> =
            primes.iter().copied().zip(sweep_each(plan, &primes, control)?).collect();
        let (mut combiner, mut total) = (Combiner::new(&[]), BigUint::ZERO);
        for edge in 0..plan.edges.len() {
            control.check()?;
            let before = lanes.len();
            lanes.retain(|(_, residue)| residue.count != 0);
            if edge == 0 || lanes.len() < before {
                if lanes.iter().map(|(prime, _)| f64::from(prime.0).log2()).sum::<f64>()
                    < plan.bits as f64
                {
                    continue 'attempt;
                }
                combiner = Combiner::new(&lanes.iter().map(|lane| lane.0).collect::<Vec<_>>());
                total = combiner.combine(lanes.iter().map(|(_, residue)| residue.count));
            }
            let with =
                combiner.combine(lanes.iter().map(|(prime, residue)| {
                    prime.multiply(residue.count, residue.kernel[edge][edge])
                }));
            if edge == chosen.len() {
                chosen.push(uniform_below(&total, rng) < with);
            }
            total = if chosen[edge] { with } else { total - with };
            lanes
                .iter_mut()
                .for_each(|(prime, residue)| condition(*prime, residue, edge, chosen[edge]));
        }
        return Ok(chosen);
    }
}

/// One step of elimination makes the kernel that of the tilings with, or without, this edge's domino.
fn condition(
    prime: Narrow,
    Residue { count, kernel }: &mut Residue<u32>,
    edge: usize,
    is_crossed: bool,
) {
    let pivot = prime.subtract(kernel[edge][edge], u32::from(!is_crossed));
    *count = prime.multiply(*count, prime.negate_if(!is_crossed, pivot));
    if pivot != 0 {
        let scale = prime.negate_if(true, prime.invert(pivot));
        let (done, later) = kernel.split_at_mut(edge + 1);
        for row in later {
            let factor = prime.multiply(row[edge], scale);
            prime.add_multiple(&mut row[edge + 1..], &done[edge][edge + 1..], factor);
        }
    }
}

fn uniform_below(bound: &BigUint, rng: &mut ChaCha8Rng) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..words).map(|_| rng.next_u32()).collect())
            >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
