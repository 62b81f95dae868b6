//! A packing, and its arrays.

use std::num::NonZeroU64;
use std::sync::Arc;

use gridproof_core::Control;
use gridproof_core::domino::{self, Cover};
use gridproof_formats::draw::{HeightsPicture, PackingPicture};
use gridproof_formats::input::{InputError, read_tiling};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::bytes::Bytes;
use crate::failure::bad_value;
use crate::picture::Style;
use crate::work::{Stoppable, is_small, require_memory, run, tabulate};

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
        run(py, &Control::new(), json.len() < 1 << 14, move |control| {
            let number = NonZeroU64::MIN.saturating_add(index);
            let read = read_tiling(Stoppable(&json[..], control), Some(number), &mut Vec::new());
            // The reader counts from 1.
            let own = |error: InputError| {
                error
                    .to_string()
                    .replace(&format!("--index is {number}"), &format!("index is {index}"))
            };
            Ok(read.map_err(|error| bad_value(own(error)))?.into())
        })
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    fn dominoes(&self) -> usize {
        self.0.dominoes()
    }

    fn uncovered(&self) -> usize {
        self.0.uncovered()
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.table(py, |packing, row, column| packing.cover(row, column) != Cover::Gap)
    }

    fn horizontal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.table(py, |packing, row, column| packing.cover(row, column) == Cover::Left)
    }

    fn vertical<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.table(py, |packing, row, column| packing.cover(row, column) == Cover::Top)
    }

    fn obstruction<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.table(py, domino::Packing::obstructs)
    }

    /// The least `i32` stands for no height.
    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let table = self.with(py, 9, |packing, control| {
            let heights = packing.heights().map_err(no_heights)?;
            let height = |row, column| heights.get(row, column).unwrap_or(i32::MIN);
            tabulate((heights.columns(), heights.rows()), control, height)
        })?;
        Ok(table.into_pyarray(py))
    }

    fn text(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.with(py, 3, |packing, _| Ok(Bytes(packing.to_string().into())))
    }

    fn proof(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.with(py, 6, |packing, control| {
            let mut out = Stoppable(Vec::new(), control);
            packing.write_proof(&mut out)?;
            Ok(Bytes(out.0))
        })
    }

    fn draw(&self, py: Python<'_>, style: &Style) -> PyResult<Bytes> {
        let (packing, style) = (self.0.clone(), style.admit(self.0.width(), self.0.height())?);
        run(py, &Control::new(), false, move |control| {
            style.render(&PackingPicture::styled(&packing, style.looks), control)
        })
    }

    fn draw_heights(&self, py: Python<'_>, style: &Style) -> PyResult<Bytes> {
        let (packing, style) = (self.0.clone(), style.admit(self.0.width(), self.0.height())?);
        run(py, &Control::new(), false, move |control| {
            let heights = packing.heights().map_err(no_heights)?;
            style.render(&HeightsPicture::new(&packing, &heights, style.looks), control)
        })
    }
}

impl Packing {
    /// Makes one pass over the box, which takes so many bytes for each square.
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        bytes: u8,
        pass: impl FnOnce(&domino::Packing, &Control) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (packing, width, height) = (self.0.clone(), self.0.width(), self.0.height());
        require_memory(f64::from(bytes) * (width + 1) as f64 * (height + 1) as f64)?;
        run(py, &Control::new(), is_small(width, height), move |control| pass(&packing, control))
    }

    fn table<'py>(
        &self,
        py: Python<'py>,
        test: impl Fn(&domino::Packing, usize, usize) -> bool + Send + 'static,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let table = self.with(py, 0, move |packing, control| {
            let size = (packing.width(), packing.height());
            tabulate(size, control, |row, column| test(packing, row, column))
        })?;
        Ok(table.into_pyarray(py))
    }
}

fn no_heights(error: domino::HeightsError) -> PyErr {
    bad_value(format_args!("there are no heights: {error}"))
}
