//! Colourings with a modulus, from the Hermite form of the placements' lattice.
//!
//! The form is a triangular basis of the sums of placements, with any signs. Wherever its diagonal has a number d other than 1,
//! some colouring gives that column 1/d and each placement a whole sum. If the region is not in the lattice, one of those shows it.

use num_integer::Integer;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::equations::{Equations, LARGEST, Numbers};
use crate::control::{Control, Stoppable};

/// Row j ends at column j, with a number above 0, or else it is empty.
struct Hermite(Vec<Vec<i128>>);

/// Fractions modulo 1, as their numerators and their common denominator.
type Character = (Vec<i128>, i128);

/// With a range of copies, one colouring must fail for each. That may take a sum of several, so it tries so many `mixtures`.
pub(super) fn colouring(
    equations: &Equations,
    mixtures: usize,
    control: &Control,
) -> Stoppable<Option<Numbers>> {
    // The limited pieces have the first columns.
    let (pieces, classes) = (equations.kinds.len(), equations.totals.len());
    let mut form = Hermite(vec![Vec::new(); pieces + classes]);
    let mut placements = Vec::from_iter(&equations.placements);
    // In this order the form settles early, and its numbers stay small.
    placements.sort_by_key(|placement| placement.1.last());
    for (piece, own) in placements {
        control.check()?;
        let mut row = vec![0; pieces + own.last().map_or(0, |last| last + 1)];
        row[*piece] = equations.kinds[*piece].is_limited().into();
        own.iter().for_each(|class| row[pieces + class] += 1);
        if form.insert(row).is_none() {
            return Ok(None);
        }
    }
    let denominators =
        |column: usize| form.0[column].last().map_or(2..=7, |&diagonal| diagonal.max(2)..=diagonal);
    let all = (0..pieces + classes)
        .flat_map(|column| denominators(column).map(move |denominator| (column, denominator)));
    let characters =
        Vec::from_iter(all.filter_map(|(column, denominator)| form.character(column, denominator)));
    let has_range = equations.kinds.iter().any(|kind| kind.is_limited() && kind.least < kind.most);
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mixtures =
        (0..if has_range && !characters.is_empty() { mixtures } else { 0 }).filter_map(|_| {
            let mut any = || characters[random.next_u32() as usize % characters.len()].clone();
            [any(), any(), any(), any()].into_iter().try_fold((vec![0; pieces + classes], 1), sum)
        });
    let mut best: Option<Numbers> = None;
    for (numerators, _) in characters.iter().cloned().chain(mixtures) {
        control.check()?;
        let found =
            equations.modular(&Vec::from_iter(numerators[pieces..].iter().map(|&it| it as i64)));
        best = best.into_iter().chain(found).min_by_key(Numbers::intricacy);
    }
    Ok(best)
}

fn sum((first, a): Character, (second, b): Character) -> Option<Character> {
    let both = Some(a.lcm(&b)).filter(|&both| both < LARGEST.into())?;
    Some((
        first.iter().zip(&second).map(|(x, y)| (x * (both / a) + y * (both / b)) % both).collect(),
        both,
    ))
}

impl Hermite {
    /// `None` if a number grows too large.
    fn insert(&mut self, mut row: Vec<i128>) -> Option<()> {
        let mut lowest_changed = self.0.len();
        loop {
            self.reduce(&mut row)?;
            let Some(column) = row.iter().rposition(|&entry| entry != 0) else { break };
            row.truncate(column + 1);
            if row[column] < 0 {
                row.iter_mut().for_each(|entry| *entry = -*entry);
            }
            // A step of Euclid's algorithm: the remainder takes the diagonal's place.
            std::mem::swap(&mut row, &mut self.0[column]);
            lowest_changed = lowest_changed.min(column);
        }
        for column in lowest_changed..self.0.len() {
            let mut row = std::mem::take(&mut self.0[column]);
            self.reduce(row.get_mut(..column).unwrap_or_default())?;
            self.0[column] = row;
        }
        Some(())
    }

    /// Subtracts rows until each entry is at least 0 and below the diagonal's, where there is one.
    fn reduce(&self, row: &mut [i128]) -> Option<()> {
        for column in (0..row.len()).rev() {
            if let Some(&diagonal) = self.0[column].last().filter(|_| row[column] != 0) {
                let times = row[column].div_euclid(diagonal);
                for (entry, &other) in row.iter_mut().zip(&self.0[column]).filter(|it| *it.1 != 0) {
                    *entry = entry.checked_sub(times.checked_mul(other)?)?;
                }
            }
        }
        Some(())
    }

    /// Gives a column 1/`denominator`, the earlier ones 0, and the later ones what makes their rows' sums whole.
    fn character(&self, column: usize, mut denominator: i128) -> Option<Character> {
        let mut numerators = vec![0; self.0.len()];
        numerators[column] = 1;
        for (later, row) in self.0.iter().enumerate().skip(column + 1) {
            let Some((&diagonal, rest)) = row.split_last() else { continue };
            if denominator >= LARGEST.into() {
                return None;
            }
            let terms = rest.iter().zip(&numerators).filter(|term| *term.0 != 0);
            let owed = (-terms.map(|(entry, known)| entry % denominator * known).sum::<i128>())
                .rem_euclid(denominator);
            let finer = diagonal / diagonal.gcd(&owed);
            denominator = denominator.checked_mul(finer)?;
            numerators.iter_mut().for_each(|known| *known *= finer);
            numerators[later] = owed * finer / diagonal;
        }
        (denominator < LARGEST.into()).then_some((numerators, denominator))
    }
}
