//! For the tests: random regions and weights, and every tiling listed one by one.

use std::collections::HashMap;

use num_bigint::BigUint;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::graph::{Decomposition, Model};
use super::grid::{Domino, Lattice, Packing, Region};
use super::numbers::Fraction;
use super::weights::{Weight, Weights};
use crate::control::Control;

pub(crate) fn is_prime(number: u32) -> bool {
    (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

/// Rows parted by `/`, in which `#` is a cell.
pub(crate) fn drawn(picture: &str) -> Region {
    let rows: Vec<&str> = picture.split('/').collect();
    Region::from_fn(rows[0].len(), rows.len(), |row, column| rows[row].as_bytes()[column] == b'#')
        .unwrap()
}

/// A box with holes of any size, some with islands; then cells are dropped until it most likely has a tiling.
pub(crate) fn random_region(rng: &mut ChaCha8Rng, widest: usize, highest: usize) -> Region {
    let (width, height) = (rng.random_range(1..=widest), rng.random_range(1..=highest));
    let mut holes = Vec::new();
    for _ in 0..rng.random_range(0..widest / 2 + 1) {
        let (top, left, side) = (
            rng.random_range(0..height),
            rng.random_range(0..width),
            [1, 1, 1, 2, 3, 4, 5][rng.random_range(0..7)].min(widest / 2),
        );
        holes.push((top..top + side, left..left + side + rng.random_range(0..2)));
    }
    let mut region = Region::from_fn(width, height, |row, column| {
        let inside = |margin: usize| {
            holes.iter().any(|(rows, columns)| {
                [(rows, row), (columns, column)]
                    .iter()
                    .all(|(span, at)| (span.start + margin..span.end - margin).contains(at))
            })
        };
        !inside(0) || inside(1)
    })
    .unwrap();
    while rng.random_bool(0.97) && drop_a_spare_cell(&mut region, rng) {}
    region
}

fn drop_a_spare_cell(region: &mut Region, rng: &mut ChaCha8Rng) -> bool {
    let spare: Vec<_> = region.tile().obstruction().collect();
    let chosen = spare.get(rng.random_range(0..spare.len().max(1)));
    chosen.inspect(|&&(row, column)| region.cut(row, column).unwrap()).is_some()
}

/// A hexagon or a box of triangles, less some cells, and then less as many more as make a tiling possible.
pub(crate) fn random_triangles(rng: &mut ChaCha8Rng, side: u32, cuts: usize) -> Region {
    let [a, b, c] = [(); 3].map(|()| rng.random_range(1..=side));
    let whole = match rng.random_ratio(1, 3) {
        true => Region::rectangle(2 * (a + c) as usize, 1 + b as usize)
            .unwrap()
            .on(Lattice::triangular(rng.random())),
        false => Region::hexagon(a, b, c),
    };
    let whole = whole.unwrap();
    let cuts = rng.random_range(0..=cuts).min(whole.cells() / 4);
    with_cells_cut(whole, cuts, rng)
}

/// Cuts single cells at random, and then as many more as make a tiling possible.
pub(crate) fn with_cells_cut(mut region: Region, cells: usize, rng: &mut ChaCha8Rng) -> Region {
    let mut left = cells;
    while left > 0 {
        let (row, column) =
            (rng.random_range(0..region.height()), rng.random_range(0..region.width()));
        left -=
            usize::from((row + column + left).is_multiple_of(2) && region.cut(row, column).is_ok());
    }
    while drop_a_spare_cell(&mut region, rng) {}
    region
}

/// Tables of up to `side` rows and columns, with entries from a list.
pub(crate) fn random_weights(rng: &mut ChaCha8Rng, side: usize, entries: &str) -> Weights {
    random_weights_on(Lattice::SQUARE, rng, side, entries)
}

pub(crate) fn random_weights_on(
    lattice: Lattice,
    rng: &mut ChaCha8Rng,
    side: usize,
    entries: &str,
) -> Weights {
    let entries: Vec<Weight> = entries.split(' ').map(|text| text.parse().unwrap()).collect();
    let mut table = || {
        let (rows, columns) = (rng.random_range(1..=side), rng.random_range(1..=side));
        let entry = |_| entries[rng.random_range(0..entries.len())].clone();
        (columns, (0..rows * columns).map(entry).collect())
    };
    lattice.ways().iter().fold(Weights::default(), |weights, &way| {
        let (columns, entries) = table();
        weights.with(way, columns, entries).unwrap()
    })
}

/// Every tiling, with its weight as a multiple of 1 / `denominator`.
pub(crate) struct Listing {
    pub(crate) tilings: Vec<(Vec<Domino>, BigUint)>,
    denominator: BigUint,
    size: (usize, usize),
    lattice: Lattice,
}

impl Listing {
    pub(crate) fn new(region: &Region, weights: &Weights) -> Self {
        fn extend(left: &Region, laid: &mut Vec<Domino>, found: &mut Vec<Vec<Domino>>) {
            let mut squares =
                (0..left.height()).flat_map(|row| (0..left.width()).map(move |at| (row, at)));
            let Some((row, column)) = squares.find(|&(row, column)| left.contains(row, column))
            else {
                return found.push(laid.clone());
            };
            for domino in [false, true].map(|upright| Domino::new(row, column, upright)) {
                let mut rest = left.clone();
                let touch =
                    left.lattice().neighbours(row, column).any(|it| it == domino.cells()[1]);
                if touch
                    && domino.cells().into_iter().all(|(row, column)| rest.cut(row, column).is_ok())
                {
                    laid.push(domino);
                    extend(&rest, laid, found);
                    laid.pop();
                }
            }
        }
        let (mut found, lattice) = (Vec::new(), region.lattice());
        let weights = weights.clone().on(lattice);
        extend(region, &mut Vec::new(), &mut found);
        let weigh = |tiling: &Vec<Domino>| {
            let ratios = tiling.iter().map(|&domino| weights.of(domino).ratio());
            ratios.fold([1u8, 1].map(BigUint::from), |[p, q], ratio| [p * ratio.0, q * ratio.1])
        };
        let ratios: Vec<_> = found.iter().map(weigh).collect();
        let denominator =
            ratios.iter().fold(1u8.into(), |so_far, [_, q]| num_integer::Integer::lcm(&so_far, q));
        let whole = ratios.into_iter().map(|[p, q]| p * &denominator / q);
        let tilings = found.into_iter().zip(whole).collect();
        Self { tilings, denominator, size: (region.width(), region.height()), lattice }
    }

    pub(crate) fn packing(&self, tiling: &[Domino]) -> Packing {
        Packing::from_dominoes(self.size.0, self.size.1, tiling.iter().copied())
            .on(self.lattice, None)
    }

    /// Multiplies each weight by q for each flip, which raises one corner by a cell's sides.
    pub(crate) fn by_volume(mut self, q: &Weight) -> Self {
        let sum = |tiling: &[Domino]| {
            let heights = self.packing(tiling).heights().unwrap();
            let row =
                |row| (0..heights.columns()).filter_map(|at| heights.get(row, at)).sum::<i32>();
            (0..heights.rows()).map(row).sum::<i32>()
        };
        let sums = Vec::from_iter(self.tilings.iter().map(|tiling| sum(&tiling.0)));
        let volume =
            |sum: &i32| (sum - sums.iter().min().unwrap()) as u32 / self.lattice.sides() as u32;
        let (volumes, (above, below)) = (Vec::from_iter(sums.iter().map(volume)), q.ratio());
        let most = volumes.iter().copied().max().unwrap_or(0);
        for (tiling, volume) in self.tilings.iter_mut().zip(volumes) {
            tiling.1 *= above.pow(volume) * below.pow(most - volume);
        }
        self.denominator *= below.pow(most);
        self
    }

    fn sum(&self, wanted: impl Fn(&[Domino]) -> bool) -> BigUint {
        self.tilings.iter().filter(|tiling| wanted(&tiling.0)).map(|tiling| &tiling.1).sum()
    }

    pub(crate) fn total(&self) -> Fraction {
        Fraction::new(self.sum(|_| true), self.denominator.clone())
    }

    /// The horizontal table, then the vertical one. The total must not be 0.
    pub(crate) fn probabilities(&self) -> Vec<Fraction> {
        let (width, height) = self.size;
        let chance = |at: usize| {
            let domino = Domino::new(at / width % height, at % width, at >= width * height);
            Fraction::new(self.sum(|tiling| tiling.contains(&domino)), self.sum(|_| true))
        };
        (0..2 * width * height).map(chance).collect()
    }

    /// By Pearson's test, with the rarest tilings pooled. It fails once in 2000 seeds by chance.
    pub(crate) fn assert_drawn_in_proportion(&self, samples: impl Iterator<Item = Packing>) {
        let (mut tally, mut draws) = (HashMap::new(), 0.0);
        for packing in samples {
            *tally.entry(packing.to_string()).or_insert(0.0) += 1.0;
            draws += 1.0;
        }
        let (mut classes, total) = (vec![(0.0, 0.0)], self.sum(|_| true));
        for (tiling, weight) in self.tilings.iter().filter(|tiling| tiling.1 != BigUint::ZERO) {
            let picture = self.packing(tiling).to_string();
            let class = (tally.remove(&picture).unwrap_or(0.0), draws * quotient(weight, &total));
            match class.1 < 5.0 {
                true => classes[0] = (classes[0].0 + class.0, classes[0].1 + class.1),
                false => classes.push(class),
            }
        }
        assert_eq!(tally, HashMap::new(), "these have no weight, or are no tilings");
        classes.retain(|class| class.1 > 0.0);
        assert_fits(&classes);
    }
}

/// Pearson's test, on how often each class was seen and was expected.
pub(crate) fn assert_fits(classes: &[(f64, f64)]) {
    let freedom = (classes.len() - 1) as f64;
    let chi_square: f64 = classes.iter().map(|(seen, due)| (seen - due).powi(2) / due).sum();
    // Wilson and Hilferty's transform makes it close to a standard normal.
    let deviations = ((chi_square / freedom).cbrt() - 1.0 + 2.0 / (9.0 * freedom))
        / (2.0 / (9.0 * freedom)).sqrt();
    assert!(deviations < 3.3, "χ² = {chi_square} with {freedom} degrees of freedom");
}

/// For a quotient of at most 1, to 18 decimals.
pub(crate) fn quotient(numerator: &BigUint, denominator: &BigUint) -> f64 {
    u64::try_from((numerator << 62) / denominator).unwrap() as f64 / (1u64 << 62) as f64
}

/// The separate checker accepts the packing, as one of this region.
pub(crate) fn assert_verifies(packing: &Packing, region: &Region) {
    let mut proof = Vec::new();
    packing.write_proof(&mut proof).unwrap();
    let claims = gridproof_verify::verify(str::from_utf8(&proof).unwrap())
        .unwrap_or_else(|error| panic!("{error}\n{packing}"));
    let (width, height, is_cell) =
        (region.width(), region.height(), |row, column| region.contains(row, column));
    let checked = match region.lattice() {
        Lattice::SQUARE => claims[0].check_region(width, height, is_cell),
        other => claims[0].check_triangles(width, height, other.is_dark(0, 0), is_cell),
    };
    assert_eq!(checked, Ok(()));
}

pub(crate) fn decomposed(region: &Region, weights: Weights) -> Decomposition {
    Decomposition::new(region, &Control::new(), &|_| true)
        .unwrap()
        .with_weights(weights, &Control::new())
        .unwrap()
}

pub(crate) fn largest(decomposition: &Decomposition) -> Option<Model<'_>> {
    decomposition.models().max_by_key(|model| model.component.tiling.len())
}
