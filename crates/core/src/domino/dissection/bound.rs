//! A certain upper bound on a component's count, within a few bits of it, from floating point.
//!
//! Let A be K with its rows and columns scaled by powers of 2, and R the computed Cholesky factor of Aᵀ·A + δ·I.
//! Rounding makes Rᵀ·R = Aᵀ·A + δ·I + E, where |E| ≤ γ·(|Rᵀ|·|R| + |Aᵀ|·|A| + δ·I) in every entry, and γ is the unit roundoff
//! times the most terms in a sum, in whatever order they are added (Higham, Accuracy and Stability of Numerical
//! Algorithms, theorem 10.3). We check that this makes E's norm at most δ/2. Then each eigenvalue of Rᵀ·R is at
//! least δ/2 above Aᵀ·A's, so |det A| ≤ det R. A poor scaling only loosens the bound.

use std::array::from_fn;

use super::cholesky::Cholesky;
use super::scaling::Scaling;
use super::tree::{Piece, SMALLEST_PIECE};
use crate::control::{Control, Stoppable};
use crate::domino::graph::{BLACK, Graph};

/// Exponents of 2.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// On |det K|.
    pub(crate) count: u64,
    /// On the norm of K's adjugate, det K · K⁻¹.
    pub(crate) adjugate: u64,
}

/// For a graph with no weights; `None` if doubles can't hold its scaling.
pub(crate) fn bounds(graph: &Graph, control: &Control) -> Stoppable<Option<Bounds>> {
    let whole = Piece::new(graph, SMALLEST_PIECE, control)?;
    let scaling = Scaling::new(graph, &whole, |_, _| 0.0, false, control)?;
    let columns: Vec<i64> = (0..graph.len()).map(|white| scaling.power(white)).collect();
    let row =
        |black: usize| graph.edges(black).map(|(_, white)| -columns[white]).min().unwrap_or(0);
    let rows: Vec<i64> = (0..graph.len()).map(row).collect();
    let entries = graph.by_edge(0.0, |black, way| {
        let white = graph.neighbours[BLACK][black][way] as usize;
        let size = Some(rows[black] + columns[white]).filter(|&power| power > -400);
        size.map_or(f64::NAN, |power| 2f64.powi(power as i32))
            * if graph.is_negative[black][way] { -1.0 } else { 1.0 }
    });
    let term = |black: usize| from_fn(|a| from_fn(|b| entries[black][a] * entries[black][b]));
    // Twice the unit roundoff covers the higher orders, underflow, and the rounding of the norm itself.
    let gamma = f64::EPSILON * (graph.len() + 16) as f64;
    for allowed_norm in [1e3, 1e5] {
        let ridge = 2.0 * gamma * allowed_norm;
        let factor = Cholesky::new(&whole, &term, ridge, control)?.0;
        let (mut log, mut sums) = (0.0, vec![0.0; graph.len()]);
        factor.walk(&whole, true, &mut |piece, rows| {
            for pivot in 0..piece.finished {
                log += rows[pivot][pivot].log2();
                let length: f64 = rows[pivot].iter().map(|entry| entry.abs()).sum();
                for (&white, entry) in piece.whites.iter().zip(&rows[pivot]) {
                    sums[white as usize] += entry.abs() * length;
                }
            }
        });
        // A's entries are at most 1, so a row of |Aᵀ|·|A| adds up to at most 16.
        if log.is_finite() && sums.iter().all(|sum| sum + 16.0 + ridge <= allowed_norm) {
            let count = log - columns.iter().chain(&rows).sum::<i64>() as f64;
            let largest = |powers: &[i64]| powers.iter().copied().max().unwrap_or(0) as f64;
            // The adjugate's norm is the product of all singular values but the least.
            let adjugate = count - (ridge / 2.0).log2() / 2.0 + largest(&columns) + largest(&rows);
            return Ok(Some(Bounds { count: count as u64 + 2, adjugate: adjugate as u64 + 2 }));
        }
    }
    Ok(None)
}
