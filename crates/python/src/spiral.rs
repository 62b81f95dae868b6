//! A spiral, and its windows.

use gridproof_core::Control;
use gridproof_core::spiral::{self, Heading, Turn, Window};
use gridproof_formats::draw::WindowPicture;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::{bad_value, chosen, stopped};
use crate::picture::Style;
use crate::work::{is_small, require_memory, run};

const HEADINGS: [(&str, Heading); 4] = [
    ("north", Heading::North),
    ("east", Heading::East),
    ("south", Heading::South),
    ("west", Heading::West),
];
const TURNS: [(&str, Turn); 2] = [("right", Turn::Right), ("left", Turn::Left)];

type Ends = (u32, u32);

#[pyclass(frozen, module = "gridproof._native")]
pub(crate) struct Spiral(spiral::Spiral);

#[pymethods]
impl Spiral {
    #[new]
    fn new(side: u32, heading: &str, turn: &str, outward: bool) -> PyResult<Self> {
        let (heading, turn) =
            (chosen("heading", heading, &HEADINGS)?, chosen("turn", turn, &TURNS)?);
        let inward = spiral::Spiral::new(side, heading, turn).map_err(bad_value)?;
        Ok(Self(if outward { inward.outward() } else { inward }))
    }

    fn at(&self, x: u32, y: u32) -> PyResult<u64> {
        self.0.at(x, y).map_err(bad_value)
    }

    fn find(&self, value: u64) -> PyResult<(u32, u32)> {
        self.0.find(value).map_err(bad_value)
    }

    fn window<'py>(
        &self,
        py: Python<'py>,
        x: Ends,
        y: Ends,
    ) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let window = self.cut_out(x, y)?;
        let (width, height) = (window.width() as usize, window.height() as usize);
        require_memory(8.0 * width as f64 * height as f64)?;
        let values = run(py, &Control::new(), is_small(width, height), move |control| {
            let mut values = Vec::with_capacity(width * height);
            for mut row in window.rows() {
                // One row may be billions long.
                for _ in 0..width.div_ceil(1 << 20) {
                    control.check().map_err(stopped)?;
                    values.extend(row.by_ref().take(1 << 20));
                }
            }
            Ok(values)
        })?;
        Ok(values.into_pyarray(py))
    }

    fn draw(&self, py: Python<'_>, x: Ends, y: Ends, style: &Style) -> PyResult<Bytes> {
        let (window, style) = (self.cut_out(x, y)?, *style);
        run(py, &Control::new(), false, move |control| {
            style.render(
                &WindowPicture::new(&window).map_err(bad_value)?.styled(style.looks),
                control,
            )
        })
    }
}

impl Spiral {
    fn cut_out(&self, x: Ends, y: Ends) -> PyResult<Window> {
        self.0.window(x.0..=x.1, y.0..=y.1).map_err(bad_value)
    }
}
