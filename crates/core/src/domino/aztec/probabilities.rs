//! Every domino's probability in a diamond, by shuffling the probabilities themselves.
//!
//! A block's four probabilities fall short of 1 by the chance that it is empty, less the chance that it is full.
//! That shortfall goes to the flat sides by the bias, and to the upright ones by the rest.

use super::biases::Biases;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::Model;
use crate::domino::grid::Domino;

const NANOSECONDS_PER_BLOCK: f64 = 1.5;

pub(crate) fn cost(order: usize) -> Cost {
    let order = order as f64;
    Cost::new(NANOSECONDS_PER_BLOCK * order.powi(3) / 3.0, 32.0 * order * order)
}

pub(crate) fn chances(
    model: Model,
    control: &Control,
    set: &mut impl FnMut(Domino, f64),
) -> Stoppable<()> {
    let order = model.component.width / 2;
    // The sides that move as the diamond grows are stored from their far ends, and so stay put.
    let mut sides = [(); 4].map(|()| vec![0.0; order * order]);
    let (mut size, mut spare) = (0, Vec::new());
    Biases::new(model, control)?.for_each(control, &mut |level| {
        size += 1;
        let ([north, south, west, east], left) = (&mut sides, order - size);
        for i in 0..size {
            let biases = &level.row(i, size, &mut spare)[..size];
            let (north, south) =
                (&mut north[i * order..][..size], &mut south[(i + left) * order + left..][..size]);
            let (west, east) =
                (&mut west[(i + left) * order..][..size], &mut east[i * order + left..][..size]);
            for j in 0..size {
                let shortfall = 1.0 - (north[j] + south[j]) - (west[j] + east[j]);
                let flat = shortfall * biases[j];
                (north[j], south[j]) = (north[j] + flat, south[j] + flat);
                (west[j], east[j]) = (west[j] + (shortfall - flat), east[j] + (shortfall - flat));
            }
        }
        control.advance((NANOSECONDS_PER_BLOCK * (size * size) as f64) as u64);
    })?;
    for (side, chances) in sides.into_iter().enumerate() {
        for (i, row) in chances.chunks(order).enumerate() {
            row.iter()
                .enumerate()
                .for_each(|(j, &chance)| set(Domino::in_block(order, i, j, side), chance));
        }
    }
    Ok(())
}
