//! Probabilities as fractions: the same elimination modulo many primes gives the weight of the tilings that have
//! each domino.

use super::factors::{Factors, System, multiplications, numbers_kept};
use super::tree::Piece;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::{Graph, WholeWeights};
use crate::domino::numbers::{Fraction, Garner, Modular, Narrow, Ring, enough_images, prime_count};

const NANOSECONDS: f64 = 4.0;

pub(crate) fn cost(whole: &Piece, rows: &WholeWeights, threads: usize) -> Cost {
    let (primes, edges) = (prime_count(rows.bits()) as f64, 4.0 * whole.blacks as f64);
    let eliminations = 3.0 * NANOSECONDS * whole.total(&multiplications) * primes;
    let factors = 8.0 * whole.total(&|piece| numbers_kept(piece, false)) * threads as f64;
    Cost::new(eliminations, factors)
        + Cost::new(primes * (500.0 + 12.0 * primes), 12.0 * primes) * edges
}

/// For each edge: its black cell, its direction and its probability.
pub(crate) fn exact_chances(
    graph: &Graph,
    whole: &Piece,
    rows: &WholeWeights,
    control: &Control,
) -> Stoppable<Vec<(usize, usize, Fraction)>> {
    let is_worth_threads = cost(whole, rows, 1).is_worth_threads();
    // A prime that divides a pivot is of no use.
    let image = |&prime: &Narrow| weights_modulo(graph, whole, rows, prime, control);
    let images = enough_images(rows.bits(), is_worth_threads, control, image)?;
    let combiner =
        Garner::new(&images.iter().map(|image| image.prime).collect::<Vec<_>>(), control)?;
    let total = combiner.combine(images.iter().map(|image| image.total))?;
    let edges = Vec::from_iter(graph.all_edges());
    control.map(is_worth_threads, &edges, |&(black, way)| {
        control.advance(images.len() as u64 * (500 + 12 * images.len() as u64));
        let with = combiner.combine(images.iter().map(|image| image.with[black][way]))?;
        Ok((black, way, Fraction::reduced(with, total.clone(), control)?))
    })
}

/// The weight of all tilings, and of those with each domino, modulo a prime.
struct Image {
    prime: Narrow,
    total: u32,
    with: Vec<[u32; 4]>,
}

fn weights_modulo(
    graph: &Graph,
    whole: &Piece,
    rows: &WholeWeights,
    prime: Narrow,
    control: &Control,
) -> Stoppable<Option<Image>> {
    let kinds: Vec<_> =
        rows.kinds.iter().map(|row| row.each_ref().map(|w| prime.reduce(w))).collect();
    let entries = &|black: usize| {
        let (sizes, minus) = (kinds[rows.kind_of[black] as usize], graph.is_negative[black]);
        std::array::from_fn(|way| Modular {
            value: prime.negate_if(minus[way], sizes[way]),
            prime: prime.0,
        })
    };
    let system =
        System { entries, tiling: &graph.tiling, is_for_draws: false, nanoseconds: NANOSECONDS };
    let factors = Factors::new(whole, &system, control)?.0;
    let total =
        if graph.has_negative_tiling() { -factors.determinant } else { factors.determinant };
    if total.value == 0 {
        return Ok(None);
    }
    let chances = factors.chances(whole, control)?;
    let with = chances.iter().map(|row| row.map(|chance| (chance * total).value)).collect();
    Ok(Some(Image { prime, total: total.value, with: whole.in_cell_order(with) }))
}
