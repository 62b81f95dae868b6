//! A colouring without a modulus, by linear programming.
//!
//! It maximises λ, so that placements in any amounts ≥ 0 cover each cell λ times, give or take a half. λ is bounded just when no
//! fractional tiling exists. The dual solution is then the colouring whose numbers are least in sum for its total, so it marks few cells.
//! The method is the revised simplex with bounded variables, in floating point. Its result is rounded, and tested exactly.

use super::equations::{Equations, LARGEST, Numbers};
use crate::control::{Control, Stoppable};

/// A λ that reaches this counts as unbounded.
const FAR: f64 = 1e7;
const TOLERANCE: f64 = 1e-9;

struct Variable {
    column: Vec<(usize, f64)>,
    most: f64,
    is_at_most: bool,
}

pub(super) fn colouring(equations: &Equations, control: &Control) -> Stoppable<Option<Numbers>> {
    let Some(duals) = duals(equations, control)? else { return Ok(None) };
    let largest = duals.iter().fold(0.0, |all: f64, dual| all.max(dual.abs())).max(TOLERANCE);
    // Rounding up keeps each placement's sum at least 0, and at a fine enough scale the total stays below it.
    let scales = std::iter::successors(Some(1), |&scale| {
        Some(scale + 1 + scale / 64).filter(|&next| next < LARGEST / 2)
    });
    let rounded = |scale: i64| {
        let spare = if scale < 1 << 16 { -1e-4 } else { 1.0 };
        Vec::from_iter(
            duals.iter().map(|dual| (dual / largest * scale as f64 + spare).ceil() as i64),
        )
    };
    Ok(scales.map(rounded).find_map(|numbers| equations.bounded(&numbers)))
}

/// A row for each class, and two for each limited piece, which keep its copies within λ times its supply.
fn variables(equations: &Equations) -> (usize, Vec<Variable>) {
    let mut lambda =
        Vec::from_iter(equations.totals.iter().map(|&cells| -cells as f64).enumerate());
    let mut of_piece = vec![Vec::new(); equations.kinds.len()];
    for (kind, own) in equations.kinds.iter().zip(&mut of_piece) {
        for (copies, sign) in [(kind.most, 1.0), (kind.least, -1.0)] {
            if copies < u64::MAX && (copies > 0 || sign > 0.0) {
                own.push((lambda.len(), sign));
                lambda.push((lambda.len(), -sign * copies as f64));
            }
        }
    }
    let variable = |column, most| Variable { column, most, is_at_most: false };
    let (rows, classes) = (lambda.len(), equations.totals.len());
    let slacks = (0..rows)
        .map(|row| variable(vec![(row, 1.0)], if row < classes { 1.0 } else { f64::INFINITY }));
    let placements = equations.placements.iter().map(|(piece, classes)| {
        let column =
            classes.iter().map(|&class| (class, 1.0)).chain(of_piece[*piece].iter().copied());
        variable(column.collect(), f64::INFINITY)
    });
    (rows, slacks.chain([variable(lambda, FAR)]).chain(placements).collect())
}

/// The classes' duals, unless λ is unbounded.
fn duals(equations: &Equations, control: &Control) -> Stoppable<Option<Vec<f64>>> {
    let (rows, mut variables) = variables(equations);
    let (lambda, mut basis) = (rows, Vec::from_iter(0..rows));
    // Uneven halves leave no ties, so the method can't cycle.
    let mut values = Vec::from_iter(
        (0..rows).map(|row| 0.45 + 0.1 * (row as f64 * 0.618_033_988_749_895).fract()),
    );
    let mut inverse = vec![0.0; rows * rows];
    inverse.iter_mut().step_by(rows + 1).for_each(|entry| *entry = 1.0);
    let (mut duals, mut weights) = (vec![0.0; rows], vec![1.0f64; variables.len()]);
    let dot = |row: &[f64], variable: &Variable| {
        variable.column.iter().map(|&(at, entry)| row[at] * entry).sum::<f64>()
    };
    let mut gains = Vec::from_iter((0..variables.len()).map(|at| f64::from(at == lambda)));
    for _ in 0..100 * rows + 100 {
        control.check()?;
        let gain = |at: usize| if variables[at].is_at_most { -gains[at] } else { gains[at] };
        let useful = (0..variables.len())
            .filter(|&at| gain(at) > TOLERANCE)
            .map(|at| (gain(at).powi(2) / weights[at], at));
        let Some((_, entering)) = useful.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(Some(duals[..equations.totals.len()].to_vec()));
        };
        let sign = if variables[entering].is_at_most { -1.0 } else { 1.0 };
        let rates = Vec::from_iter(inverse.chunks(rows).map(|row| dot(row, &variables[entering])));
        let room = |row: usize| match sign * rates[row] {
            rate if rate > 1e-7 => values[row].max(0.0) / rate,
            rate if rate < -1e-7 => (variables[basis[row]].most - values[row]).max(0.0) / -rate,
            _ => f64::INFINITY,
        };
        let (step, row) = (0..rows)
            .map(|row| (room(row), row))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or((FAR, 0));
        let own_room = variables[entering].most;
        if (if step < own_room { basis[row] } else { entering }) == lambda
            || step.min(own_room).is_infinite()
        {
            break;
        }
        values
            .iter_mut()
            .zip(&rates)
            .for_each(|(value, rate)| *value -= sign * rate * step.min(own_room));
        if own_room <= step {
            variables[entering].is_at_most ^= true;
            continue;
        }
        values[row] = if sign > 0.0 { step } else { own_room - step };
        let leaving = std::mem::replace(&mut basis[row], entering);
        (variables[leaving].is_at_most, variables[entering].is_at_most) =
            (sign * rates[row] < 0.0, false);
        let pivot_row =
            Vec::from_iter(inverse[row * rows..][..rows].iter().map(|entry| entry / rates[row]));
        for (entries, &rate) in inverse.chunks_mut(rows).zip(&rates).filter(|it| it.1.abs() > 1e-13)
        {
            entries.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= rate * pivot);
        }
        inverse[row * rows..][..rows].copy_from_slice(&pivot_row);
        // Devex pricing: a weight estimates how far a variable's edge goes for each unit of it.
        let (gain, weight) = (gains[entering], weights[entering]);
        duals.iter_mut().zip(&pivot_row).for_each(|(dual, pivot)| *dual += gain * pivot);
        for ((variable, own_gain), own_weight) in variables.iter().zip(&mut gains).zip(&mut weights)
        {
            let share = dot(&pivot_row, variable);
            (*own_gain, *own_weight) =
                (*own_gain - gain * share, own_weight.max(share * share * weight));
        }
        weights[leaving] = (weight / rates[row].powi(2)).max(1.0);
        basis.iter().for_each(|&at| gains[at] = 0.0);
        if weight > 1e6 {
            weights.fill(1.0);
        }
    }
    Ok(None)
}
