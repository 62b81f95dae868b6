//! Largest packings, counts, samples, probabilities and mean heights.

use std::sync::Arc;

use gridproof_core::domino::{self, Fraction, Way};
use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_jobs::domino::{
    Chances, Count, MeanHeights, Probabilities, Sample, Tile, Total, WeightedRegion,
};
use gridproof_jobs::{Context, Error};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::request;
use crate::packing::Packing;
use crate::region::Region;
use crate::weights::Table;
use crate::work::{Limits, Stoppable, is_small, tabulate};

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
    Float(f64),
}

#[derive(IntoPyObject)]
pub(crate) enum Tables<'py> {
    /// A table for each way.
    Float(Bound<'py, PyArray1<f64>>),
    /// The entries that are not 0, each with its place in the tables.
    Exact(Vec<(usize, Digits)>),
}

/// A region, a table of weights for each way, its q, and the limits of any work on them.
#[derive(FromPyObject)]
pub(crate) struct Tilings<'py>(Bound<'py, Region>, Vec<Option<Table>>, Option<Table>, Limits);

impl Tilings<'_> {
    fn solve<T: Send + 'static>(
        self,
        is_light: bool,
        work: impl FnOnce(&WeightedRegion, &Context) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let Self(region, tables, q, limits) = self;
        let (py, region): (_, Arc<domino::Region>) = (region.py(), region.get().0.clone());
        let squares = region.width().max(1) * region.height().max(1);
        let is_short = |table: &Table| 4 * squares.max(table.bytes() / 8) <= QUICK_SQUARES;
        let is_quick = is_light
            && q.is_none()
            && squares <= QUICK_SQUARES
            && tables.iter().flatten().all(is_short);
        limits.run(py, is_quick, move |context| {
            let read = |name, table: Table| table.read(name, context);
            work(&WeightedRegion::new(region, tables, q, context, read)?, context)
        })
    }
}

fn no_tiling() -> Error {
    Error::input("the region has no tiling; tile() shows why")
}

#[pyfunction]
pub(crate) fn tile(region: Bound<'_, Region>, limits: Limits) -> PyResult<Packing> {
    let (py, region) = (region.py(), region.get().0.clone());
    let is_quick = is_small(region.width(), region.height());
    limits.run(py, is_quick, move |context| Ok(Tile(&region).run(context)?.into()))
}

#[pyfunction]
pub(crate) fn count(tilings: Tilings<'_>, modulo: Option<u64>, log: bool) -> PyResult<Number> {
    tilings.solve(true, move |of, context| {
        Ok(match (Count { of, modulo, log }).run(context)? {
            Total::Exact(total) => Number::Exact(digits(&total)),
            Total::Residue(residue) => Number::Residue(residue),
            Total::Log(log) => Number::Float(log.unwrap_or(f64::NEG_INFINITY)),
        })
    })
}

#[pyfunction]
pub(crate) fn count_proof(tilings: Tilings<'_>) -> PyResult<Bytes> {
    tilings.solve(true, |of, context| {
        context.require_memory(4 * (of.region.width() * of.region.height()) as u64)?;
        let total = Count { of, modulo: None, log: false }.run(context)?;
        let mut out = Stoppable(Vec::new(), context);
        let written = write_count_proof(&of.region, &of.weights, &total.to_string(), &mut out);
        context.check().and(written.map_err(Error::from)).map(|()| Bytes(out.0))
    })
}

/// Every entry of the tables, in their order.
fn entries<'a, T>(
    all: &'a domino::Probabilities<T>,
    region: &'a domino::Region,
) -> impl Iterator<Item = &'a T> {
    let rows = region
        .lattice()
        .ways()
        .iter()
        .flat_map(|&way| (0..region.height()).map(move |row| (way, row)));
    rows.flat_map(move |(way, row)| {
        (0..region.width()).map(move |column| all.get(row, column, way))
    })
}

/// `given` is a list of pieces in JSON, or is empty. Also returns their chance.
#[pyfunction]
pub(crate) fn probabilities<'py>(
    tilings: Tilings<'py>,
    exact: bool,
    given: &str,
) -> PyResult<(Tables<'py>, Option<Number>)> {
    let py = tilings.0.py();
    let given: Vec<(usize, usize, Way)> =
        if given.is_empty() { Vec::new() } else { request(given)? };
    let (floats, fractions, chance) =
        tilings.solve(!exact && given.is_empty(), move |of, context| {
            let request = Probabilities { of, exact, given: &given };
            match request.run(context)?.ok_or_else(no_tiling)? {
                Chances::Float(all) => {
                    let len = of.region.lattice().ways().len() * all.horizontal().len();
                    context.require_memory(8 * len as u64)?;
                    let mut floats = Vec::with_capacity(len);
                    entries(&all, &of.region).for_each(|&chance| floats.push(chance));
                    Ok((floats, Vec::new(), all.given().map(|&chance| Number::Float(chance))))
                }
                Chances::Exact(all) => {
                    let entries = entries(&all, &of.region).map(digits).enumerate();
                    let entries =
                        Vec::from_iter(entries.filter(|(_, (numerator, _))| numerator.0 != [0]));
                    let bytes = entries
                        .iter()
                        .map(|(_, (_, below))| 4 * below.0.len() as u64 + OBJECT_BYTES);
                    context.require_memory(bytes.sum())?;
                    Ok((
                        Vec::new(),
                        entries,
                        all.given().map(|chance| Number::Exact(digits(chance))),
                    ))
                }
            }
        })?;
    Ok((
        if exact { Tables::Exact(fractions) } else { Tables::Float(floats.into_pyarray(py)) },
        chance,
    ))
}

/// NaN stands for no height.
#[pyfunction]
pub(crate) fn mean_heights(tilings: Tilings<'_>) -> PyResult<Bound<'_, PyArray1<f64>>> {
    let py = tilings.0.py();
    let table = tilings.solve(true, |of, context| {
        let heights = MeanHeights(of).run(context)?.ok_or_else(no_tiling)?;
        let height = |row, column| heights.get(row, column).unwrap_or(f64::NAN);
        tabulate((heights.columns(), heights.rows()), context, height)
    })?;
    Ok(table.into_pyarray(py))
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
