//! A picture's style, and its bytes in a format.

use std::path::PathBuf;

use gridproof_core::domino::Lattice;
use gridproof_formats::Format;
use gridproof_formats::draw::{
    self, CaptionedField, FieldsPicture, ImageFormat, Picture, write_image,
};
use gridproof_jobs::{Context, Error};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::{raised, request};
use crate::work::{Stoppable, run};

/// How a picture looks, and the format that it is wanted in.
#[pyclass(frozen, from_py_object, module = "gridproof._native")]
#[derive(Clone, Copy, serde::Deserialize)]
pub(crate) struct Style {
    format: ImageFormat,
    pub(crate) looks: draw::Style,
}

#[pymethods]
impl Style {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        request(json)
    }
}

impl Style {
    /// Refuses a box whose picture would be too large, and else runs `work`, which draws it.
    pub(crate) fn draw(
        self,
        py: Python<'_>,
        (height, width): (usize, usize),
        lattice: Lattice,
        work: impl FnOnce(&Context) -> Result<Bytes, Error> + Send + 'static,
    ) -> PyResult<Bytes> {
        self.format
            .check_size([width as u64, height as u64], lattice, self.looks)
            .map_err(raised)?;
        run(py, false, work)
    }

    pub(crate) fn render(self, picture: &Picture, context: &Context) -> Result<Bytes, Error> {
        let mut out = Stoppable(Vec::new(), context);
        write_image(picture, self.format, &mut out)?;
        Ok(Bytes(out.0))
    }
}

/// The picture format that a file's extension calls for.
#[pyfunction]
pub(crate) fn format_of_file(path: PathBuf) -> Option<&'static str> {
    Format::of_file(&path).filter(|format| format.image().is_some()).map(Format::name)
}

/// A title, and Tetris fields under their captions.
pub(crate) type Fields = (String, Vec<CaptionedField>);

#[pyfunction]
pub(crate) fn draw_fields(py: Python<'_>, fields: Fields, style: Style) -> PyResult<Bytes> {
    let (title, fields) = fields;
    run(py, false, move |context| {
        style.render(&FieldsPicture { title, fields, style: style.looks }.laid_out(), context)
    })
}
