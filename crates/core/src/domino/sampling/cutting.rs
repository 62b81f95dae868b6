//! Conditional probabilities from the inverse Kasteleyn matrix, for any component.
//!
//! The component is cut across its middle. For each place where a domino could cross the cut, the inverse matrix
//! gives the number of tilings that have it there, among those that agree with the choices so far (Kenyon's
//! formula). That number is rebuilt exactly from its residues, and compared with a uniform integer below
//! their total. The two halves are then independent, and are drawn in their turn.

use num_bigint::BigUint;

use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::counting::{Determinant, Residue};
use crate::domino::graph::{Component, Graph, Split};
use crate::domino::grid::{Domino, Region};
use crate::domino::numbers::{
    Garner, Narrow, Random, Ring, prime_count, primes_for, uniform_below,
};

/// The count and the kernel, modulo each of some primes.
type Images = Vec<(Narrow, Residue<u32>)>;

/// What all draws of a component share: the kernel of its first cut, modulo each prime.
pub(super) struct FirstCut {
    pub(super) matrix: Determinant,
    pub(super) images: Images,
}

/// The last row above the cut. It is the box's middle, unless that has most of the cells on one side, as with a long tail.
fn middle(component: &Component) -> usize {
    let mut rows = Vec::from_iter(component.tiling.iter().map(|domino| domino.row as usize));
    let (len, middle) = (rows.len(), component.height / 2 - 1);
    let above = rows.iter().filter(|&&row| row <= middle).count();
    match 4 * above.min(len - above) < len && len > 1000 {
        true => (*rows.select_nth_unstable(len / 2).1).min(component.height - 2),
        false => middle,
    }
}

fn matrix(component: &Component, graph: &Graph) -> Determinant {
    Determinant::new(graph, Some(middle(component) as u32), None)
}

pub(super) fn cost(component: &Component, graph: &Graph, draws: u64, threads: usize) -> Cost {
    let matrix = matrix(component, graph);
    let sweeps = matrix.exact_cost(threads);
    // Each prime keeps a kernel. The first cut may pass through a neck, so this allows for the longest.
    let kernels = 4.0 * prime_count(matrix.bits) as f64 * (longest_cut(component) as f64).powi(2);
    let copies = if draws > 1 { 1 + draws.min(threads as u64) } else { 1 };
    // The later, smaller cuts together take about as long as the first.
    let each = sweeps.nanoseconds
        + 3000.0 * component.tiling.len() as f64
        + 10.0 * (component.width * component.height) as f64;
    sweeps + Cost::new(draws as f64 * each, copies as f64 * kernels)
}

/// A bound on the edges of any cut, in this component or a piece of it.
fn longest_cut(component: &Component) -> u64 {
    let (mut rows, mut columns) = (vec![0; component.height], vec![0; component.width]);
    for (row, column) in component.cells() {
        rows[row] += 1;
        columns[column] += 1;
    }
    rows.into_iter().chain(columns).fold(0, u64::max).min(component.width as u64)
}

/// Draws the dominoes across the middle. Returns the components that are left, with those dominoes among the forced ones.
pub(super) fn halves(
    component: &Component,
    matrix: &Determinant,
    images: Images,
    rng: &mut Random,
    control: &Control,
) -> Stoppable<Split> {
    let more = |spare: usize| primes_for(matrix.bits + 31 * spare as u64);
    let (cut, crossed) =
        (middle(component), choose_crossings(matrix, images, &more, rng, control)?);
    let crossings = matrix.plan.edges.iter().zip(crossed).filter(|(_, is_crossed)| *is_crossed);
    let forced = crossings.map(|(edge, _)| Domino::new(cut, edge.column, true)).collect();
    let (mut left, mut rest) = (Split { forced, components: Vec::new() }, component.region());
    for (row, column) in left.forced.iter().flat_map(|domino| domino.cells()) {
        rest.cut(row, column).expect("an edge joins two cells");
    }
    for rows in [0..=cut, cut + 1..=rest.height()] {
        let is_cell = |row, column| rows.contains(&row) && rest.contains(row, column);
        let half = Region::from_fn(rest.width(), rest.height(), is_cell);
        let half = half.and_then(|half| half.on(component.lattice));
        let packing = half.expect("it has the component's box").tile();
        let Split { forced, components } = Split::of_packing(&packing, control)?;
        left.forced.extend(forced);
        left.components.extend(components);
    }
    Ok(left)
}

impl FirstCut {
    pub(super) fn new(component: &Component, control: &Control) -> Stoppable<Self> {
        let matrix = matrix(component, &Graph::new(component, None, control)?);
        let images = images(&matrix, primes_for(matrix.bits), control)?;
        Ok(Self { matrix, images })
    }
}

pub(super) fn images(
    matrix: &Determinant,
    primes: Vec<Narrow>,
    control: &Control,
) -> Stoppable<Images> {
    let residues = matrix.sweep_each(&primes, control)?;
    Ok(primes.into_iter().zip(residues).collect())
}

/// Whether each edge of the plan holds a domino. `more` gives enough primes, and so many to spare.
///
/// A prime is of no more use once it divides the number of tilings left. If too few remain, the choices
/// made so far are replayed with more primes, so the luck of the primes never affects the draw.
pub(super) fn choose_crossings(
    matrix: &Determinant,
    mut left: Images,
    more: &dyn Fn(usize) -> Vec<Narrow>,
    rng: &mut Random,
    control: &Control,
) -> Stoppable<Vec<bool>> {
    let (mut chosen, mut spare) = (Vec::new(), 0);
    'attempt: loop {
        let (mut combiner, mut total) = (Garner::new(&[], control)?, BigUint::ZERO);
        for edge in 0..matrix.plan.edges.len() {
            let before = left.len();
            left.retain(|(_, residue)| residue.count != 0);
            if edge == 0 || left.len() < before {
                let bits: f64 = left.iter().map(|(prime, _)| f64::from(prime.0).log2()).sum();
                if bits < matrix.bits as f64 {
                    spare = 2 * spare + 1;
                    left.clear();
                    left = images(matrix, more(spare), control)?;
                    continue 'attempt;
                }
                combiner =
                    Garner::new(&left.iter().map(|image| image.0).collect::<Vec<_>>(), control)?;
                total = combiner.combine(left.iter().map(|(_, residue)| residue.count))?;
            }
            let with = combiner.combine(left.iter().map(|(prime, residue)| {
                prime.multiply(residue.count, residue.kernel[edge][edge])
            }))?;
            if edge == chosen.len() {
                chosen.push(uniform_below(&total, rng) < with);
            }
            total = if chosen[edge] { with } else { total - with };
            for (prime, residue) in &mut left {
                control.check()?;
                condition(*prime, residue, edge, chosen[edge]);
            }
        }
        return Ok(chosen);
    }
}

/// One step of elimination makes the kernel that of the tilings with, or without, this edge's domino.
fn condition(prime: Narrow, residue: &mut Residue<u32>, edge: usize, is_crossed: bool) {
    let Residue { count, kernel } = residue;
    let pivot = prime.subtract(kernel[edge][edge], u32::from(!is_crossed));
    *count = prime.multiply(*count, prime.negate_if(!is_crossed, pivot));
    if let Some(inverse) = prime.invert(pivot) {
        let scale = prime.negate_if(true, inverse);
        let (done, later) = kernel.split_at_mut(edge + 1);
        for row in later {
            let factor = prime.multiply(row[edge], scale);
            prime.add_multiple(&mut row[edge + 1..], &done[edge][edge + 1..], factor);
        }
    }
}
