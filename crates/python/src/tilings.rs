//! Counts, samples and probabilities.

use std::sync::Arc;

use gridproof_core::domino::{self, Fraction};
use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_jobs::domino::{Chances, Count, Probabilities, Sample, Total, WeightedRegion};
use gridproof_jobs::{Context, Error};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::packing::Packing;
use crate::region::Region;
use crate::weights::Table;
use crate::work::{Limits, Stoppable};

/// One count, sample or heat map in a box of up to so many squares is quick; with weights, in a quarter of that.
const QUICK_SQUARES: usize = 400;
/// What a sample or a fraction takes in Python, besides its squares or its digits.
const OBJECT_BYTES: u64 = 300;

/// A fraction's two sides in base 256, the lowest digit first.
type Digits = (Bytes, Bytes);

fn digits(fraction: &Fraction) -> Digits {
    (Bytes(fraction.numerator().to_le_bytes()), Bytes(fraction.denominator().to_le_bytes()))
}

#[derive(IntoPyObject)]
pub(crate) enum Number {
    Exact(Digits),
    Residue(u64),
}

#[derive(IntoPyObject)]
pub(crate) enum Tables<'py> {
    /// The two tables, the horizontal first.
    Float(Bound<'py, PyArray1<f64>>),
    /// The entries that are not 0, each with its place in the two tables.
    Exact(Vec<(usize, Digits)>),
}

/// A region, its two tables of weights, and the limits of any work on them.
#[derive(FromPyObject)]
pub(crate) struct Tilings<'py>(Bound<'py, Region>, Option<Table>, Option<Table>, Limits);

impl Tilings<'_> {
    fn solve<T: Send + 'static>(
        self,
        is_light: bool,
        work: impl FnOnce(&WeightedRegion, &Context) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let Self(region, horizontal, vertical, limits) = self;
        let (py, region): (_, Arc<domino::Region>) = (region.py(), region.get().0.clone());
        let (tables, squares) =
            ([horizontal, vertical], region.width().max(1) * region.height().max(1));
        let is_short = |table: &Table| 4 * squares.max(table.bytes() / 8) <= QUICK_SQUARES;
        let is_quick =
            is_light && squares <= QUICK_SQUARES && tables.iter().flatten().all(is_short);
        limits.run(py, is_quick, move |context| {
            let read = |name, table: Table| table.read(name, context);
            work(&WeightedRegion::new(region, tables, context, read)?, context)
        })
    }
}

fn no_tiling() -> Error {
    Error::input("the region has no tiling; tile() shows why")
}

#[pyfunction]
pub(crate) fn count(tilings: Tilings<'_>, modulo: Option<u64>) -> PyResult<Number> {
    tilings.solve(true, move |of, context| {
        Ok(match (Count { of, modulo }).run(context)? {
            Total::Exact(total) => Number::Exact(digits(&total)),
            Total::Residue(residue) => Number::Residue(residue),
        })
    })
}

#[pyfunction]
pub(crate) fn count_proof(tilings: Tilings<'_>) -> PyResult<Bytes> {
    tilings.solve(true, |of, context| {
        context.require_memory(4 * (of.region.width() * of.region.height()) as u64)?;
        let total = Count { of, modulo: None }.run(context)?;
        let mut out = Stoppable(Vec::new(), context);
        let written = write_count_proof(&of.region, &of.weights, &total.to_string(), &mut out);
        context.check().and(written.map_err(Error::from)).map(|()| Bytes(out.0))
    })
}

#[pyfunction]
pub(crate) fn probabilities(tilings: Tilings<'_>, exact: bool) -> PyResult<Tables<'_>> {
    let py = tilings.0.py();
    let (floats, fractions) = tilings.solve(!exact, move |of, context| {
        let request = Probabilities { of, exact };
        match request.run(context)?.ok_or_else(no_tiling)? {
            Chances::Float(all) => {
                context.require_memory(16 * all.horizontal().len() as u64)?;
                Ok(([all.horizontal(), all.vertical()].concat(), Vec::new()))
            }
            Chances::Exact(all) => {
                let entries = all.horizontal().iter().chain(all.vertical()).map(digits).enumerate();
                let entries =
                    Vec::from_iter(entries.filter(|(_, (numerator, _))| numerator.0 != [0]));
                let bytes =
                    entries.iter().map(|(_, (_, below))| 4 * below.0.len() as u64 + OBJECT_BYTES);
                context.require_memory(bytes.sum()).map(|()| (Vec::new(), entries))
            }
        }
    })?;
    Ok(if exact { Tables::Exact(fractions) } else { Tables::Float(floats.into_pyarray(py)) })
}

/// Those with the numbers from `start` up to `stop`.
#[pyfunction]
pub(crate) fn samples(
    tilings: Tilings<'_>,
    seed: Option<u64>,
    start: u64,
    stop: u64,
    float: bool,
) -> PyResult<Vec<Packing>> {
    let count = stop.saturating_sub(start);
    tilings.solve(count <= 1, move |of, context| {
        let squares = (of.region.width() as u64 + 2) * (of.region.height() as u64 + 2);
        context.require_memory(count.saturating_mul(squares + OBJECT_BYTES))?;
        let samples = Sample { of, seed, numbers: start..stop, float }.run(context)?;
        samples.ok_or_else(no_tiling)?.draw(context).map(|drawn| drawn.map(Packing::from)).collect()
    })
}
