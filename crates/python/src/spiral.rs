//! A spiral, and its windows.

use gridproof_core::spiral;
use gridproof_formats::draw::window_picture;
use gridproof_jobs::spiral::SpiralForm;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::{raised, request};
use crate::picture::Style;
use crate::work::{is_small, run};

type Ends = (u32, u32);

#[pyclass(frozen, module = "gridproof._native")]
pub(crate) struct Spiral(spiral::Spiral);

#[pymethods]
impl Spiral {
    #[new]
    fn new(form: &str) -> PyResult<Self> {
        request::<SpiralForm>(form)?.spiral().map(Self).map_err(raised)
    }

    fn at(&self, x: u32, y: u32) -> PyResult<u64> {
        self.0.at(x, y).map_err(raised)
    }

    fn find(&self, value: u64) -> PyResult<(u32, u32)> {
        self.0.find(value).map_err(raised)
    }

    fn window<'py>(
        &self,
        py: Python<'py>,
        x: Ends,
        y: Ends,
    ) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let window = self.0.window(x.0..=x.1, y.0..=y.1).map_err(raised)?;
        let (width, height) = (window.width() as usize, window.height() as usize);
        let values = run(py, is_small(width, height), move |context| {
            context.require_memory((width as u64 * height as u64).saturating_mul(8))?;
            let mut values = Vec::with_capacity(width * height);
            for mut row in window.rows() {
                // One row may be billions long.
                for _ in 0..width.div_ceil(1 << 20) {
                    context.check()?;
                    values.extend(row.by_ref().take(1 << 20));
                }
            }
            Ok(values)
        })?;
        Ok(values.into_pyarray(py))
    }

    fn draw(&self, py: Python<'_>, x: Ends, y: Ends, style: Style) -> PyResult<Bytes> {
        let window = self.0.window(x.0..=x.1, y.0..=y.1).map_err(raised)?;
        run(py, false, move |context| style.render(&window_picture(&window, style.looks)?, context))
    }
}
