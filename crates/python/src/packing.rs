//! A packing, and its arrays.

use std::num::NonZeroU64;
use std::sync::Arc;

use gridproof_core::domino::{self, Cover, Lattice};
use gridproof_formats::draw::{heights_picture, packing_picture};
use gridproof_formats::input::read_tiling;
use gridproof_jobs::{Context, Error};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::bytes::Bytes;
use crate::picture::Style;
use crate::region::Region;
use crate::work::{Stoppable, is_small, run, tabulate};

#[pyclass(frozen, eq, module = "gridproof._native")]
#[derive(PartialEq)]
pub(crate) struct Packing(Arc<domino::Packing>);

impl From<domino::Packing> for Packing {
    fn from(packing: domino::Packing) -> Self {
        Self(Arc::new(packing))
    }
}

#[pymethods]
impl Packing {
    /// The proofs count from 0.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        json: PyBackedBytes,
        index: u64,
        is_triangular: bool,
    ) -> PyResult<Self> {
        let like = if is_triangular { Lattice::triangular(true) } else { Lattice::SQUARE };
        run(py, json.len() < 1 << 14, move |context| {
            let number = NonZeroU64::MIN.saturating_add(index);
            Ok(read_tiling(Stoppable(&json[..], context), like, Some(number), &mut Vec::new())?
                .into())
        })
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    /// The dominoes, and the uncovered cells.
    fn counts(&self) -> (usize, usize) {
        (self.0.dominoes(), self.0.uncovered())
    }

    /// A sample's seed and number.
    fn origin(&self) -> Option<(u64, u64)> {
        self.0.origin()
    }

    fn region(&self, py: Python<'_>) -> PyResult<Region> {
        self.with(py, 1, |packing, _| {
            let is_cell = |row, column| packing.cover(row, column) != Cover::Gap;
            let region = domino::Region::from_fn(packing.width(), packing.height(), is_cell)?;
            Ok(Region(region.on(packing.lattice())?.into()))
        })
    }

    /// True at each first cell of a piece that lies this way, or at each cell of the `obstruction`.
    fn squares<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let Some(&way) = self.0.lattice().ways().iter().find(|way| way.name() == kind) else {
            return self.table(py, domino::Packing::obstructs);
        };
        let first = if way.is_upright() { Cover::Top } else { Cover::Left };
        self.table(py, move |it, row, column| {
            it.cover(row, column) == first
                && it.lattice().way(row, column, way.is_upright()) == Some(way)
        })
    }

    /// The least `i32` stands for no height.
    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let table = self.with(py, 9, |packing, context| {
            let heights = packing.heights().map_err(no_heights)?;
            let height = |row, column| heights.get(row, column).unwrap_or(i32::MIN);
            tabulate((heights.columns(), heights.rows()), context, height)
        })?;
        Ok(table.into_pyarray(py))
    }

    fn text(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.with(py, 3, |packing, _| Ok(Bytes(packing.to_string().into())))
    }

    fn proof(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.with(py, 6, |packing, context| {
            let mut out = Stoppable(Vec::new(), context);
            packing.write_proof(&mut out)?;
            Ok(Bytes(out.0))
        })
    }

    fn draw(&self, py: Python<'_>, style: Style) -> PyResult<Bytes> {
        let packing = self.0.clone();
        style.draw(py, self.shape(), packing.lattice(), move |context| {
            style.render(&packing_picture(&packing, style.looks), context)
        })
    }

    fn draw_heights(&self, py: Python<'_>, style: Style) -> PyResult<Bytes> {
        let packing = self.0.clone();
        style.draw(py, self.shape(), packing.lattice(), move |context| {
            let heights = packing.heights().map_err(no_heights)?;
            style.render(&heights_picture(&packing, &heights, style.looks), context)
        })
    }
}

impl Packing {
    /// Makes one pass over the box, which takes so many bytes for each square.
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        bytes: u64,
        pass: impl FnOnce(&domino::Packing, &Context) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (packing, width, height) = (self.0.clone(), self.0.width(), self.0.height());
        run(py, is_small(width, height), move |context| {
            context.require_memory(bytes * (width as u64 + 1) * (height as u64 + 1))?;
            pass(&packing, context)
        })
    }

    fn table<'py>(
        &self,
        py: Python<'py>,
        test: impl Fn(&domino::Packing, usize, usize) -> bool + Send + 'static,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let table = self.with(py, 0, move |packing, context| {
            let size = (packing.width(), packing.height());
            tabulate(size, context, |row, column| test(packing, row, column))
        })?;
        Ok(table.into_pyarray(py))
    }
}

fn no_heights(error: domino::HeightsError) -> Error {
    Error::input(format_args!("there are no heights: {error}"))
}
