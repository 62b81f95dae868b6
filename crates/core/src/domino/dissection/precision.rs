//! Adaptive precision: factors the matrix in longer and longer numbers, until the error that it measures is small.
//!
//! The measure is that the probabilities at each cell must add up to 1. The computed inverse is the true one of K + E, where
//! E is the rounding. An entry of E acts as an edge that the graph doesn't have, and a cell's sum misses 1 by the probability
//! of those edges at it. They are also what makes the other probabilities wrong, so the errors have the same size.
//! To first order, the misses also add up to the *drift*, which is the error of the determinant's logarithm.
//! A draw checks each of its choices too. If one is off, it starts again at the next level, with the same random numbers.

use super::levels::{Chances, Factored, Problem, Start, level_cost, rounds};
use super::sampling::worse;
use crate::control::{Control, Stoppable};
use crate::domino::cost::{Cost, Unanswered};
use crate::domino::graph::{Graph, Model};
use crate::domino::numbers::{Random, Scaled};

/// With so few dominoes, any tiling's pivots are usually good enough, so a typical one is sought only if they fail.
const TOO_SMALL_TO_TILT: usize = 100;
/// How far a cell's sum may be from 1. A probability's own error is of the same size, and 10⁻⁹ is promised.
const TOLERANCE: f64 = 1e-11;
/// How far the probabilities of one choice in a draw may be from adding up to 1.
const DRAW_TOLERANCE: f64 = 1e-10;

/// How often a guess is refined further if it fails.
const UNFORESEEN_ROUNDS: usize = 20;

/// A component's factors, on the first level that is precise enough.
pub(crate) struct Factorisation {
    problem: Problem,
    start: Start,
    level: usize,
    factored: Box<dyn Factored>,
    pub(crate) drift: f64,
}

/// Of so many draws, or with none, of the probabilities. It is for doubles; a higher level is admitted when it is needed.
pub(crate) fn cost(model: Model, draws: u64, control: &Control) -> Stoppable<Cost> {
    let (graph, whole) = model.dissect(control)?;
    let set_up = Cost::new(5000.0 + 1500.0 * draws as f64, 600.0) * graph.len() as f64;
    let refining =
        Cost::new(level_cost(&whole, 0, 0).nanoseconds / 3.0 + 500.0 * graph.len() as f64, 0.0);
    let cost = level_cost(&whole, 0, draws)
        + set_up
        + refining * (rounds(model, &graph) + model.q.map_or(0, |_| 8)) as f64;
    model.keep((graph, whole));
    Ok(cost)
}

impl Factorisation {
    /// Also returns the probabilities, which it needs to measure the error.
    pub(crate) fn new(
        problem: Problem,
        most_drift: f64,
        control: &Control,
    ) -> Result<(Self, Chances), Unanswered> {
        let (mut guess, mut may_refine, mut level) = (None, true, 0);
        let mut start = match problem.graph.len() > TOO_SMALL_TO_TILT {
            true => problem.typical_start(&mut guess, problem.rounds, control)?,
            false => problem.start(problem.graph.tiling.clone(), |_| 0),
        };
        loop {
            if let Some(factored) = problem.factor(&start, level, control)? {
                let chances = factored.chances(&problem.whole, control)?;
                let (error, drift) = (measured_error(&problem.graph, &chances), drift(&chances));
                if error <= TOLERANCE && drift <= most_drift {
                    return Ok((Self { problem, start, level, factored, drift }, chances));
                }
            }
            if guess.is_none() {
                start = problem.typical_start(&mut guess, 0, control)?;
                continue;
            }
            level += 1;
            // Refining takes less time than the long numbers that follow the pairs of doubles.
            if level == 2 && std::mem::take(&mut may_refine) {
                (start, level) =
                    (problem.typical_start(&mut guess, UNFORESEEN_ROUNDS, control)?, 1);
            }
            problem.admit(level, control)?;
        }
    }

    /// The sum of the tilings' weights.
    pub(crate) fn total(&self) -> Scaled {
        self.factored.size().times_power_of_two(-self.start.shift)
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.problem.graph
    }

    /// Each black cell's direction.
    pub(crate) fn draw(&self, rng: &Random, control: &Control) -> Result<Vec<u8>, Unanswered> {
        let (problem, mut higher) = (&self.problem, None);
        for level in self.level.. {
            if level > self.level {
                drop(higher);
                problem.admit(level, control)?;
                higher = problem.factor(&self.start, level, control)?;
            }
            let factored = higher.as_ref().unwrap_or(&self.factored);
            let (tiling, error) = factored.draw(&problem.whole, rng.clone(), control)?;
            if error <= DRAW_TOLERANCE {
                return Ok(tiling);
            }
        }
        unreachable!("the level past the last isn't admitted")
    }
}

fn measured_error(graph: &Graph, chances: &[[f64; 4]]) -> f64 {
    let (mut whites, mut error) = (vec![0.0; graph.len()], 0.0);
    for (black, row) in chances.iter().enumerate() {
        graph.edges(black).for_each(|(way, white)| whites[white] += row[way]);
        error = row.iter().fold(error, |error, chance| worse(error, -chance));
        error = worse(error, (row.iter().sum::<f64>() - 1.0).abs());
    }
    whites.iter().fold(error, |error, sum| worse(error, (sum - 1.0).abs()))
}

/// The misses' sum, plus its usual size in case it is small by luck.
fn drift(chances: &[[f64; 4]]) -> f64 {
    let misses = || chances.iter().map(|row| row.iter().sum::<f64>() - 1.0);
    misses().sum::<f64>().abs() + misses().map(|miss| miss * miss).sum::<f64>().sqrt()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::domino::cost::Estimate;
    use crate::domino::grid::Region;
    use crate::domino::naive::{decomposed, largest, random_weights, with_cells_cut};
    use crate::domino::weights::Weights;

    /// Doubles on an untypical tiling make errors of every size, which long numbers show up.
    #[test]
    fn the_measured_error_is_never_far_below_the_true_one() {
        let (mut rng, control) = (Random::seed_from_u64(41), Control::new());
        let mut telling = 0;
        for case in 0..90 {
            let side = rng.random_range(12..32);
            let whole =
                if case % 2 == 0 { Region::aztec(side) } else { Region::rectangle(2 * side, side) };
            let region =
                with_cells_cut(whole.unwrap(), 2 * rng.random_range(0..side / 2), &mut rng);
            let weights = random_weights(&mut rng, 6, ["1", "1 3", "0.1 1 1 10"][case % 3]);
            let decomposition = decomposed(&region, weights);
            let model = largest(&decomposition).unwrap();
            let problem = Problem::new(model, false, Estimate::UNLIMITED, &control).unwrap();
            let chances = |start: Start, level: usize| {
                let factored = problem.factor(&start, level, &control).unwrap().unwrap();
                factored.chances(&problem.whole, &control).unwrap()
            };
            let rough = chances(problem.start(problem.graph.tiling.clone(), |_| 0), 0);
            let fine = chances(problem.typical_start(&mut None, 0, &control).unwrap(), 2);
            assert!(measured_error(&problem.graph, &fine) < 1e-15);
            let misses =
                rough.as_flattened().iter().zip(fine.as_flattened()).map(|(a, b)| (a - b).abs());
            let (error, measured) =
                (misses.fold(0.0, worse), measured_error(&problem.graph, &rough));
            assert!(error <= 10.0 * measured, "case {case}: {error} was measured as {measured}");
            telling += usize::from((1e-13..1e-3).contains(&error));
        }
        assert!(telling > 30, "{telling}");
    }

    #[test]
    fn a_draw_that_is_off_is_made_again_with_longer_numbers() {
        let (mut rng, control) = (Random::seed_from_u64(42), Control::new());
        let decomposition = decomposed(
            &with_cells_cut(Region::aztec(40).unwrap(), 4, &mut rng),
            Weights::default(),
        );
        let model = largest(&decomposition).unwrap();
        let sound = Factorisation::new(
            Problem::new(model, true, Estimate::UNLIMITED, &control).unwrap(),
            f64::INFINITY,
            &control,
        )
        .unwrap()
        .0;
        let problem = Problem::new(model, true, Estimate::UNLIMITED, &control).unwrap();
        let start = problem.start(problem.graph.tiling.clone(), |_| 0);
        let factored = problem.factor(&start, 0, &control).unwrap().unwrap();
        let unsound = Factorisation { problem, start, level: 0, factored, drift: 0.0 };
        for rng in (0..3).map(Random::seed_from_u64) {
            let error =
                unsound.factored.draw(&unsound.problem.whole, rng.clone(), &control).unwrap().1;
            assert!(error > DRAW_TOLERANCE);
            assert_eq!(unsound.draw(&rng, &control), sound.draw(&rng, &control));
        }
    }

    #[test]
    fn shuffling_agrees_on_a_large_diamond_with_wild_weights() {
        let (mut rng, control) = (Random::seed_from_u64(43), Control::new());
        let order = 80;
        for side in [4, 160] {
            let weights = random_weights(&mut rng, side, "1e-6 1e-2 1 1 3 1e3 1e6");
            let decomposition = decomposed(&Region::aztec(order).unwrap(), weights);
            let problem = Problem::new(
                largest(&decomposition).unwrap(),
                false,
                Estimate::UNLIMITED,
                &control,
            );
            let shuffled =
                decomposition.probabilities(None, Estimate::UNLIMITED, &control).unwrap().unwrap();
            let (factorisation, chances) =
                Factorisation::new(problem.unwrap(), f64::INFINITY, &control).unwrap();
            for (black, way) in factorisation.graph().all_edges() {
                let domino = factorisation.graph().domino(black, way);
                let table =
                    if domino.upright { shuffled.vertical() } else { shuffled.horizontal() };
                assert!(
                    (table[domino.row as usize * 2 * order + domino.column as usize]
                        - chances[black][way])
                        .abs()
                        < 1e-11
                );
            }
        }
    }
}
