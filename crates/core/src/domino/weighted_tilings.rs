//! Tilings with weights: their sum, each domino's probability, and draws in proportion.

use std::num::NonZeroU64;
use std::ops::Range;
use std::time::Duration;

use super::cost::{Cost, Estimate, Unanswered, Work};
use super::graph::Decomposition;
use super::grid::{Domino, Packing, Way};
use super::numbers::Fraction;
use super::probabilities::Probabilities;
use super::sampling::series;
use crate::control::{Control, Stoppable, Stopped};

/// A region's tilings, each weighing the product of its dominoes' weights. It comes from
/// [`Tilings::weighted`](super::Tilings::weighted).
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::Control;
/// use gridproof::domino::{Region, Weights};
///
/// let (weights, control) = (Weights::default().with_vertical(1, vec!["1/2".parse()?])?, Control::new());
/// let tilings = Region::rectangle(2, 2)?.tilings()?.weighted(weights, &control)?;
/// assert_eq!(tilings.total(&control)?.to_string(), "5/4");
///
/// let chances = tilings.probabilities(&control)?.expect("there are tilings");
/// assert!((chances.horizontal()[0] - 0.8).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Its methods add to a control's progress in nanoseconds of their [`estimate`](Self::estimate), and to its total
/// if they need longer numbers.
#[derive(Clone, Debug)]
pub struct WeightedTilings {
    decomposition: Decomposition,
    /// All the tilings, if some pieces are given.
    all: Option<Decomposition>,
    budget: Estimate,
}

impl WeightedTilings {
    pub(crate) fn new(decomposition: Decomposition) -> Self {
        Self { decomposition, all: None, budget: Estimate::UNLIMITED }
    }

    /// Gives up, with [`Unanswered::Imprecise`], rather than try numbers so long that they would take more than this.
    #[must_use]
    pub fn within(self, time: Duration, bytes: u64) -> Self {
        Self { budget: Estimate { time, bytes }, ..self }
    }

    /// Keeps only the tilings that have all these pieces, each by the row and the column of its first cell in reading order.
    /// The [`Probabilities`] are then among those, and say how likely they are.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn given(self, pieces: &[(usize, usize, Way)], control: &Control) -> Result<Self, Stopped> {
        let Decomposition { width, height, lattice, .. } = self.decomposition;
        let domino = |&(row, column, way): &(usize, usize, Way)| {
            let exists = row < height
                && column < width
                && lattice.way(row, column, way.is_upright()) == Some(way);
            // No tiling has a domino outside the box.
            if exists {
                Domino::new(row, column, way.is_upright())
            } else {
                Domino::new(height, width, false)
            }
        };
        let decomposition =
            self.decomposition.given(&Vec::from_iter(pieces.iter().map(domino)), control)?;
        Ok(Self { decomposition, all: self.all.or(Some(self.decomposition)), budget: self.budget })
    }

    /// Whether the sum of the weights is 0.
    pub fn is_empty(&self) -> bool {
        self.decomposition.split.is_none()
    }

    /// What the work will take, if plain doubles are precise enough. See [`Tilings::estimate`](super::Tilings::estimate).
    pub fn estimate(&self, work: Work, control: &Control) -> Estimate {
        let own = &self.decomposition;
        let cost = || match (work, &self.all) {
            (Work::Probabilities, Some(all)) => Ok(own.floating_cost([true; 2], control)?
                + all.floating_cost([false, true], control)?),
            (Work::ExactProbabilities, Some(all)) => {
                Ok(all.total_cost(None, control)? * 2.0 + own.cost(work, false, control)?)
            }
            _ => own.cost(work, false, control),
        };
        cost().unwrap_or_default().estimate()
    }

    /// The exact sum of the tilings' weights.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn total(&self, control: &Control) -> Result<Fraction, Stopped> {
        self.decomposition.total(control)
    }

    /// The same modulo any number, far sooner; `None` if the sum's denominator has no inverse.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn total_modulo(
        &self,
        modulus: NonZeroU64,
        control: &Control,
    ) -> Result<Option<u64>, Stopped> {
        self.decomposition.residue(modulus.get(), control)
    }

    /// The natural logarithm of the sum, or `None` if this [is empty](Self::is_empty). It is right to 9 digits, or if it is
    /// below 1 in size, to 9 decimals. It takes no longer than the [`probabilities`](Self::probabilities).
    ///
    /// # Errors
    /// If it is stopped, or can't reach that precision.
    pub fn log_total(&self, control: &Control) -> Result<Option<f64>, Unanswered> {
        self.decomposition.logarithm(self.budget, control)
    }

    /// Each domino's probability to within 10⁻⁹, or `None` if this [is empty](Self::is_empty). For a region n cells
    /// across, the time grows as n³.
    ///
    /// # Errors
    /// If it is stopped, or can't reach that precision.
    pub fn probabilities(&self, control: &Control) -> Result<Option<Probabilities>, Unanswered> {
        self.decomposition.probabilities(self.all.as_ref(), self.budget, control)
    }

    /// The same exactly, in time that grows as n⁶.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn exact_probabilities(
        &self,
        control: &Control,
    ) -> Result<Option<Probabilities<Fraction>>, Stopped> {
        let mut chances = self.decomposition.fractions(control)?;
        if let (Some(chances), Some(all)) = (&mut chances, &self.all) {
            chances.given = Some(self.total(control)?.over(&all.total(control)?, control)?);
        }
        Ok(chances)
    }

    /// The samples with these numbers in a seed's endless series; none if this [is empty](Self::is_empty). They are
    /// independent, and each choice in them has its probability to within 10⁻⁹. The threads change none.
    pub fn samples(
        &self,
        seed: u64,
        numbers: Range<u64>,
        control: &Control,
    ) -> impl Iterator<Item = Result<Packing, Unanswered>> {
        series::draws(&self.decomposition, Some(self.budget), seed, numbers, control)
    }
}

impl Decomposition {
    pub(crate) fn cost(&self, work: Work, is_exact: bool, control: &Control) -> Stoppable<Cost> {
        match work {
            Work::Count => self.total_cost(None, control),
            Work::Residue(modulus) => self.total_cost(Some(modulus.get()), control),
            Work::Samples(draws) => series::cost(self, is_exact, draws, control),
            Work::Probabilities => self.floating_cost([true, false], control),
            Work::Logarithm => self.floating_cost([false, true], control),
            Work::ExactProbabilities => self.fractions_cost(control),
        }
    }
}
