//! A packing, and its arrays.

use std::num::NonZeroU64;
use std::sync::Arc;

use gridproof_core::domino::{self, Cover};
use gridproof_formats::draw::{heights_picture, packing_picture};
use gridproof_formats::input::read_tiling;
use gridproof_jobs::{Context, Error};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::bytes::Bytes;
use crate::picture::Style;
use crate::work::{Stoppable, is_small, run, tabulate};

#[pyclass(frozen, module = "gridproof._native")]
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
    fn read(py: Python<'_>, json: PyBackedBytes, index: u64) -> PyResult<Self> {
        run(py, json.len() < 1 << 14, move |context| {
            let number = NonZeroU64::MIN.saturating_add(index);
            Ok(read_tiling(Stoppable(&json[..], context), Some(number), &mut Vec::new())?.into())
        })
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    /// The dominoes, and the uncovered cells.
    fn counts(&self) -> (usize, usize) {
        (self.0.dominoes(), self.0.uncovered())
    }

    /// True at each square that is a `cell`, `left` or `top` in its domino, or in the `obstruction`.
    fn squares<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<Bound<'py, PyArray1<bool>>> {
        match kind {
            "cell" => self.table(py, |it, row, column| it.cover(row, column) != Cover::Gap),
            "left" => self.table(py, |it, row, column| it.cover(row, column) == Cover::Left),
            "top" => self.table(py, |it, row, column| it.cover(row, column) == Cover::Top),
            _ => self.table(py, domino::Packing::obstructs),
        }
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
        style.draw(py, self.shape(), move |context| {
            style.render(&packing_picture(&packing, style.looks), context)
        })
    }

    fn draw_heights(&self, py: Python<'_>, style: Style) -> PyResult<Bytes> {
        let packing = self.0.clone();
        style.draw(py, self.shape(), move |context| {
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
