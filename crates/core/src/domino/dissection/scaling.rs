//! A guess at the probabilities: scales the weights until those at every cell add up to 1.
//!
//! Scaling all the edges of one cell changes no probability. Give white cell w the factor 2^y(w), and let each
//! black cell share 1 among its edges in proportion. The y at which each white cell also gets 1 is the minimum of
//! a convex function, Σ log₂(a black cell's sum) − Σ y. Sinkhorn's rounds mend local faults, but take n² rounds to carry
//! one across the component, so Newton's method does that.
//!
//! On a steep slope that guess is off, by a share of the slope's length. There a domino's weight is in truth in proportion to sin(π·p), and not to its
//! probability p (Cohn, Kenyon and Propp). *Refining* corrects each weight by the ratio of the two, and scales again. It tends to the limit shape.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_4, LN_2, PI};

use super::cholesky::{Cholesky, Term};
use super::tree::Piece;
use crate::control::{Control, Stoppable};
use crate::domino::graph::{BLACK, Graph, NONE};

/// The white cells' sums may miss 1 by so much in all, which is then the most that a height is off.
const ENOUGH: f64 = 0.2;
const MOST_STEPS: usize = 60;
/// Newton's method copes with weights at one cell that are so many bits apart.
const MILD: f64 = 32.0;
/// A share this near to 0 or 1 is refined no further.
const FROZEN: f64 = 1e-9;
/// On an open grid, probabilities answer to a small tilt of the weights 4/π times as strongly as shares do.
const TEMPERATURE: f64 = FRAC_PI_4;

pub(super) struct Scaling {
    /// By white cell: y.
    logs: Vec<f64>,
    /// By black cell and direction.
    pub(super) shares: Vec<[f64; 4]>,
    /// By white cell: the sum of its shares.
    sums: Vec<f64>,
    /// Of the convex function.
    value: f64,
}

impl Scaling {
    /// `log` gives log₂ of an edge's weight. It takes about 3 steps on
    /// an open square, and 20 with wild weights; each is one factorisation. A rough one is only fit to be refined.
    pub(super) fn new(
        graph: &Graph,
        whole: &Piece,
        log: impl Fn(usize, usize) -> f64,
        is_rough: bool,
        control: &Control,
    ) -> Stoppable<Self> {
        let roughly = graph.len() as f64 / 1e3;
        let weights = graph.by_edge(f64::NEG_INFINITY, |black, way| log(black, way) / TEMPERATURE);
        let spread = |row: &[f64; 4]| {
            let logs = || row.iter().copied().filter(|log| log.is_finite());
            logs().fold(f64::MIN, f64::max) - logs().fold(f64::MAX, f64::min)
        };
        // Newton's method is lost among weights that are far apart, so it starts on their square roots, taken again and again.
        let stages = (weights.iter().map(spread).fold(MILD, f64::max) / MILD).log2().ceil() as i32;
        let mut logs = vec![0.0; graph.len()];
        for stage in (1..=stages).rev() {
            let roots: Vec<_> =
                weights.iter().map(|row| row.map(|log| log * 0.5f64.powi(stage))).collect();
            let rough = Self::improved(graph, whole, &roots, logs, (roughly, MOST_STEPS), control)?;
            logs = rough.logs.iter().map(|log| 2.0 * log).collect();
        }
        Self::improved(
            graph,
            whole,
            &weights,
            logs,
            (if is_rough { roughly } else { ENOUGH }, MOST_STEPS),
            control,
        )
    }

    pub(super) fn refined(
        mut self,
        graph: &Graph,
        whole: &Piece,
        log: impl Fn(usize, usize) -> f64,
        rounds: usize,
        control: &Control,
    ) -> Stoppable<Self> {
        for left in (0..rounds).rev() {
            let weights = graph.by_edge(f64::NEG_INFINITY, |black, way| {
                let share = self.shares[black][way].clamp(FROZEN, 1.0 - FROZEN);
                share.log2() + (log(black, way) - (PI * share).sin().log2()) / TEMPERATURE
            });
            let steps = if left == 0 { MOST_STEPS } else { 1 };
            self = Self::improved(graph, whole, &weights, self.logs, (ENOUGH, steps), control)?;
        }
        Ok(self)
    }

    fn improved(
        graph: &Graph,
        whole: &Piece,
        weights: &[[f64; 4]],
        logs: Vec<f64>,
        (enough, steps): (f64, usize),
        control: &Control,
    ) -> Stoppable<Self> {
        let at = |logs: Vec<f64>| Self::at(graph, weights, logs);
        let mut now = at(logs);
        for step in 0..steps {
            let rounds = if step == 0 && steps > 1 { 8 } else { 1 };
            for _ in 0..rounds {
                control.check()?;
                let mended = |(log, sum): (&f64, &f64)| log - sum.max(1e-30).log2();
                now = at(now.logs.iter().zip(&now.sums).map(mended).collect());
            }
            let mut change: Vec<f64> = now.sums.iter().map(|sum| (1.0 - sum) / LN_2).collect();
            let fault: f64 = now.sums.iter().map(|sum| (1.0 - sum).abs()).sum();
            if fault < enough {
                break;
            }
            // Far from the end, edges with next to no share would send the step far too far.
            let padding = (fault / graph.len() as f64).min(0.05);
            let curvature = |black: usize| now.curvature(graph, black, padding);
            Cholesky::new(whole, &curvature, 1e-12, control)?.0.solve(whole, &mut change);
            let stepped = |halvings: i32| {
                let (length, pairs) = (0.5f64.powi(halvings), now.logs.iter().zip(&change));
                at(pairs.map(|(log, change)| log + length * change).collect())
            };
            let mut tries = (0..20).take_while(|_| control.check().is_ok()).map(stepped);
            let Some(next) = tries.find(|next| next.value < now.value) else { break };
            now = next;
        }
        control.check().map(|()| now)
    }

    /// The power of 2 by which to scale a white cell's edges.
    pub(super) fn power(&self, white: usize) -> i64 {
        (self.logs[white] * TEMPERATURE).round() as i64
    }

    fn at(graph: &Graph, weights: &[[f64; 4]], logs: Vec<f64>) -> Self {
        let (mut sums, mut value) = (vec![0.0; graph.len()], 0.0);
        let share_out = |((whites, weights), own): ((&[u32; 4], &[f64; 4]), &f64)| {
            let scaled: [f64; 4] =
                from_fn(|way| weights[way] + logs.get(whites[way] as usize).unwrap_or(&0.0));
            let most = scaled.into_iter().fold(f64::MIN, f64::max);
            let sizes = scaled.map(|log| (log - most).exp2());
            let sum: f64 = sizes.iter().sum();
            value += most + sum.log2() - own;
            let shares = sizes.map(|size| size / sum);
            for (&white, share) in whites.iter().zip(shares).filter(|edge| *edge.0 != NONE) {
                sums[white as usize] += share;
            }
            shares
        };
        let shares =
            graph.neighbours[BLACK].iter().zip(weights).zip(&logs).map(share_out).collect();
        Self { logs, shares, sums, value }
    }

    /// A black cell's term of the Hessian, with each share raised by `padding`.
    fn curvature(&self, graph: &Graph, black: usize, padding: f64) -> Term {
        let mut shares = [0.0; 4];
        graph.edges(black).for_each(|(way, _)| shares[way] = self.shares[black][way] + padding);
        let sum: f64 = shares.iter().sum();
        from_fn(|a| from_fn(|b| shares[a] * (f64::from(a == b) - shares[b] / sum)))
    }
}
