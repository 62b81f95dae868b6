//! Which method draws a part, and what its draws share.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::coupling;
use super::cutting::{self, FirstCut};
use crate::control::Control;
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::diamond::biases::{self, Biases};
use crate::domino::diamond::shuffling;
use crate::domino::dissection::ladder::{self, Ladder};
use crate::domino::ensemble::Ensemble;
use crate::domino::part::Part;
use crate::domino::placed::Domino;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Shuffling,
    WeightedShuffling,
    Coupling,
    Cutting,
    Floating,
}

/// A method, with its set-up done.
pub(super) enum Sampler {
    Shuffling(Option<Biases>),
    Coupling,
    Cutting(Option<Box<FirstCut>>),
    Floating(Box<Ladder>),
}

impl Method {
    /// The quickest that is exact without weights.
    pub(super) fn exact(part: &Part) -> Self {
        if part.diamond_order().is_some() {
            return Self::Shuffling;
        }
        // By Euler's formula, cells − joints + 2 × 2 blocks is 1 less the number of holes.
        let region = part.region();
        let euler = |(row, column): (usize, usize)| {
            let (east, south) =
                (region.contains(row, column + 1), region.contains(row + 1, column));
            1 - i64::from(east) - i64::from(south)
                + i64::from(east && south && region.contains(row + 1, column + 1))
        };
        if part.cells().map(euler).sum::<i64>() == 1 { Self::Coupling } else { Self::Cutting }
    }

    /// The quickest, if floating point will do.
    pub(super) fn any(ensemble: &Ensemble, part: &Part) -> Self {
        match (part.diamond_order(), ensemble.weights.is_uniform()) {
            (Some(_), true) => Self::Shuffling,
            (Some(_), false) => Self::WeightedShuffling,
            (None, _) => Self::Floating,
        }
    }

    pub(super) fn cost(
        self,
        ensemble: &Ensemble,
        part: &Part,
        draws: u64,
        control: &Control,
    ) -> Cost {
        let (order, at_once) = (part.width / 2, draws.min(control.threads() as u64) as f64);
        let repeated =
            |each: Cost| Cost::new(each.nanoseconds * draws as f64, each.bytes * at_once);
        match self {
            Self::Shuffling => repeated(shuffling::cost(order, false)),
            Self::WeightedShuffling => {
                let biases = biases::cost(order, &ensemble.weights, draws);
                repeated(shuffling::cost(order, true) + Cost::new(0.0, biases.bytes))
                    + Cost::new(biases.nanoseconds, 0.0)
            }
            Self::Coupling => repeated(Cost::new(coupling::nanoseconds(part), 0.0)),
            Self::Cutting => cutting::cost(part, draws, control.threads()),
            Self::Floating => ladder::cost(&ensemble.graph(part), draws, control),
        }
    }

    pub(super) fn set_up(
        self,
        ensemble: &Ensemble,
        part: &Part,
        is_shared: bool,
        budget: Estimate,
        control: &Control,
    ) -> Result<Sampler, Unanswered> {
        Ok(match self {
            Self::WeightedShuffling => {
                Sampler::Shuffling(Some(Biases::new(part, &ensemble.weights, control)?))
            }
            Self::Cutting if is_shared => {
                Sampler::Cutting(Some(FirstCut::new(part, control)?.into()))
            }
            Self::Floating => {
                Sampler::Floating(Ladder::new(ensemble, part, true, budget, control)?.0.into())
            }
            _ => self.with_nothing_shared(),
        })
    }

    /// For an exact method.
    fn with_nothing_shared(self) -> Sampler {
        match self {
            Self::Shuffling => Sampler::Shuffling(None),
            Self::Coupling => Sampler::Coupling,
            _ => Sampler::Cutting(None),
        }
    }
}

impl Sampler {
    /// Adds a tiling of the part to `tiling`.
    pub(super) fn draw(
        &self,
        part: &Part,
        tiling: &mut Vec<Domino>,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<(), Unanswered> {
        let dominoes = match self {
            Self::Shuffling(biases) => {
                shuffling::draw(part.width / 2, biases.as_ref(), rng, control)?
            }
            Self::Coupling => coupling::draw(part, rng, control)?,
            Self::Cutting(first) => {
                let mut left = cutting::halves(part, first.as_deref(), rng, control)?;
                for half in &left.parts {
                    Method::exact(half).with_nothing_shared().draw(
                        half,
                        &mut left.forced,
                        rng,
                        control,
                    )?;
                }
                left.forced
            }
            Self::Floating(ladder) => {
                let ways = ladder.draw(&ChaCha8Rng::from_rng(rng), control)?;
                ladder.graph().dominoes(&ways).collect()
            }
        };
        tiling.extend(dominoes.into_iter().map(|domino| part.place(domino)));
        Ok(())
    }
}
