//! Counts, samples and probabilities.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::domino::{self, Estimate, Fraction, WeightedTilings, Weights, Work};
use gridproof_formats::admission::Allowance;
use gridproof_formats::answers::proofs::write_count_proof;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::{bad_value, refused, stopped};
use crate::packing::Packing;
use crate::region::Region;
use crate::weights::{Table, read_weights};
use crate::work::{Stoppable, allowance, control, require_memory, run};

/// In a box of up to so many squares, finding a job's cost would take about as long as the job.
const TINY: usize = 100;
/// And in one of up to so many, finding it is quick.
const SMALL: usize = 1024;
const QUICK: Duration = Duration::from_millis(2);
/// What a sample or a fraction takes in Python, besides its squares or its digits.
const OBJECT_BYTES: f64 = 300.0;

/// A fraction's two sides in base 256, the lowest digit first.
type Digits = (Bytes, Bytes);

fn digits(fraction: &Fraction) -> Digits {
    (Bytes(fraction.numerator().to_le_bytes()), Bytes(fraction.denominator().to_le_bytes()))
}

/// A region's tilings, with their weights and the limits of any work on them.
#[pyclass(frozen, module = "gridproof._native")]
pub(crate) struct Tilings(Arc<Job>);

struct Job {
    region: Arc<domino::Region>,
    tables: [Option<Table>; 2],
    threads: Option<NonZeroUsize>,
    time: Duration,
}

#[pymethods]
impl Tilings {
    #[new]
    fn new(
        region: &Region,
        horizontal: Option<Table>,
        vertical: Option<Table>,
        threads: Option<NonZeroUsize>,
        max_seconds: f64,
    ) -> Self {
        let time = Duration::try_from_secs_f64(max_seconds).unwrap_or(Duration::MAX);
        Self(Arc::new(Job {
            region: region.0.clone(),
            tables: [horizontal, vertical],
            threads,
            time,
        }))
    }

    fn count(&self, py: Python<'_>) -> PyResult<Digits> {
        self.solve(py, Work::Count, Job::weighted, |tilings, control| {
            Ok(digits(&tilings.total(control).map_err(stopped)?))
        })
    }

    fn residue(&self, py: Python<'_>, modulus: NonZeroU64) -> PyResult<u64> {
        self.solve(py, Work::Residue(modulus), Job::weighted, move |tilings, control| {
            tilings.total_modulo(modulus, control).map_err(stopped)?.ok_or_else(|| {
                bad_value(format_args!(
                    "the sum of the weights is a fraction whose denominator has no inverse modulo {modulus}"
                ))
            })
        })
    }

    fn count_proof(&self, py: Python<'_>) -> PyResult<Bytes> {
        let job = self.0.clone();
        require_memory(4.0 * job.squares() as f64)?;
        let total = self.solve(py, Work::Count, Job::weighted, |tilings, control| {
            tilings.total(control).map_err(stopped)
        })?;
        run(py, &Control::new(), job.is_within(TINY), move |control| {
            let mut out = Stoppable(Vec::new(), control);
            write_count_proof(&job.region, &job.weights(control)?, &total.to_string(), &mut out)?;
            Ok(Bytes(out.0))
        })
    }

    /// The two tables, the horizontal first.
    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let tables = self.solve(py, Work::Probabilities, Job::random, |tilings, control| {
            let all = tilings.probabilities(control).map_err(refused)?.expect("there are tilings");
            require_memory(16.0 * all.horizontal().len() as f64)?;
            Ok([all.horizontal(), all.vertical()].concat())
        })?;
        Ok(tables.into_pyarray(py))
    }

    /// Those that are not 0, each with its place in the two tables.
    fn exact_probabilities(&self, py: Python<'_>) -> PyResult<Vec<(usize, Digits)>> {
        self.solve(py, Work::ExactProbabilities, Job::random, |tilings, control| {
            let all =
                tilings.exact_probabilities(control).map_err(stopped)?.expect("there are tilings");
            let entries = all.horizontal().iter().chain(all.vertical()).map(digits).enumerate();
            let entries = Vec::from_iter(entries.filter(|(_, (numerator, _))| numerator.0 != [0]));
            let bytes =
                entries.iter().map(|(_, (_, below))| 4.0 * below.0.len() as f64 + OBJECT_BYTES);
            require_memory(bytes.sum()).map(|()| entries)
        })
    }

    /// Those with the numbers from `start` up to `stop`.
    fn samples(
        &self,
        py: Python<'_>,
        seed: u64,
        start: u64,
        stop: u64,
        float: bool,
    ) -> PyResult<Vec<Packing>> {
        let (job, count) = (&self.0, stop.saturating_sub(start));
        let squares = (job.region.width() + 2) as f64 * (job.region.height() + 2) as f64;
        require_memory(count as f64 * (squares + OBJECT_BYTES))?;
        if float || job.has_weights() {
            return self.solve(py, Work::Samples(count), Job::random, move |tilings, control| {
                let samples = tilings.samples(seed, start..stop, control);
                samples.map(|drawn| drawn.map(Packing::from).map_err(refused)).collect()
            });
        }
        self.solve(py, Work::Samples(count), Job::tileable, move |tilings, control| {
            let samples = tilings.numbered_samples(seed, start..stop, control);
            samples.map(|drawn| drawn.map(Packing::from).map_err(stopped)).collect()
        })
    }
}

trait Estimated: Send + 'static {
    fn cost(&self, work: Work, control: &Control) -> Estimate;
}

impl Estimated for domino::Tilings {
    fn cost(&self, work: Work, control: &Control) -> Estimate {
        self.estimate(work, control)
    }
}

impl Estimated for WeightedTilings {
    fn cost(&self, work: Work, control: &Control) -> Estimate {
        self.estimate(work, control)
    }
}

impl Tilings {
    /// Prepares the tilings, admits the work, and does it.
    fn solve<E: Estimated, T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: Work,
        prepare: fn(&Job, &Control) -> PyResult<E>,
        answer: impl FnOnce(E, &Control) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (job, control) = (self.0.clone(), control(self.0.threads));
        let is_light = !matches!(work, Work::ExactProbabilities | Work::Samples(2..));
        if is_light && job.is_within(TINY) && !job.has_weights() && job.time > QUICK {
            return answer(prepare(&job, &control)?, &control);
        }
        // Uneven weights may call for longer numbers than the estimate allows for.
        let is_sure = !job.has_weights() || job.is_within(TINY);
        let (tilings, time) = run(py, &control, job.is_within(SMALL), move |control| {
            let tilings = prepare(&job, control)?;
            let (time, _) =
                allowance(job.time).admit(tilings.cost(work, control)).map_err(refused)?;
            Ok((tilings, time))
        })?;
        let is_quick = is_sure && time < QUICK && self.0.is_within(SMALL);
        run(py, &control, is_quick, move |control| answer(tilings, control))
    }
}

impl Job {
    fn squares(&self) -> usize {
        self.region.width().max(1) * self.region.height().max(1)
    }

    fn is_within(&self, squares: usize) -> bool {
        self.squares() <= squares
            && self.tables.iter().flatten().all(|table| table.bytes() <= 8 * squares)
    }

    fn has_weights(&self) -> bool {
        self.tables.iter().any(Option::is_some)
    }

    fn weights(&self, control: &Control) -> PyResult<Weights> {
        read_weights(&self.tables, control)
    }

    fn tilings(&self, control: &Control) -> PyResult<domino::Tilings> {
        require_memory(self.region.tilings_bytes() as f64)?;
        self.region.tilings_with(control).map_err(refused)?.map_err(stopped)
    }

    fn weighted(&self, control: &Control) -> PyResult<WeightedTilings> {
        let weights = self.weights(control)?;
        self.tilings(control)?.weighted(weights, control).map_err(stopped)
    }

    fn tileable(&self, control: &Control) -> PyResult<domino::Tilings> {
        Some(self.tilings(control)?)
            .filter(|tilings| !tilings.is_empty())
            .ok_or_else(|| bad_value("the region has no tiling; tile() shows why"))
    }

    /// Tilings that have chances.
    fn random(&self, control: &Control) -> PyResult<WeightedTilings> {
        let (weights, mut allowance) = (self.weights(control)?, allowance(self.time));
        if self.is_within(TINY) {
            // Asking the machine would take longer than the job.
            allowance = Allowance { free_memory: || None, ..allowance };
        }
        let tilings =
            allowance.weighted(self.tileable(control)?, weights, control).map_err(refused)?;
        Some(tilings).filter(|tilings| !tilings.is_empty()).ok_or_else(|| {
            bad_value("every tiling of this region has a domino of weight 0, so none has a chance")
        })
    }
}
