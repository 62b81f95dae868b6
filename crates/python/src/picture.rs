//! A picture's style, and its bytes in a format.

use std::path::PathBuf;

use gridproof_core::Control;
use gridproof_formats::Format;
use gridproof_formats::draw::{
    self, CaptionedField, FieldsPicture, ImageFormat, Outlines, Palette, Picture, Shown,
    write_image,
};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::{bad_value, chosen};
use crate::work::{Stoppable, run};

const FORMATS: [(&str, ImageFormat); 4] = [
    ("svg", ImageFormat::Svg),
    ("png", ImageFormat::Png),
    ("pdf", ImageFormat::Pdf),
    ("tikz", ImageFormat::Tikz),
];
const PALETTES: [(&str, Palette); 4] = [
    ("default", Palette::Default),
    ("print", Palette::Print),
    ("grey", Palette::Grey),
    ("gray", Palette::Grey),
];
const OUTLINES: [(&str, Outlines); 3] =
    [("dark", Outlines::Dark), ("light", Outlines::Light), ("none", Outlines::None)];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    palette: String,
    outlines: Option<String>,
    scale: Option<u32>,
    rotate: bool,
    transparent: bool,
    caption: bool,
    eight_colours: bool,
    show: Option<String>,
}

/// How a picture looks, and the format that it is wanted in.
#[pyclass(frozen, module = "gridproof._native")]
#[derive(Clone, Copy)]
pub(crate) struct Style {
    format: ImageFormat,
    pub(crate) looks: draw::Style,
}

#[pymethods]
impl Style {
    #[new]
    fn new(format: &str, options: Options) -> PyResult<Self> {
        let outlines = options.outlines.map(|name| chosen("outlines", &name, &OUTLINES));
        let looks = draw::Style {
            palette: chosen("palette", &options.palette, &PALETTES)?,
            outlines: outlines.transpose()?,
            scale: options.scale,
            turned: options.rotate,
            transparent: options.transparent,
            no_caption: !options.caption,
            eight_colours: options.eight_colours,
            shown: options.show.map(|name| chosen("show", &name, &Shown::BY_NAME)).transpose()?,
        };
        let (format, least) = (chosen("format", format, &FORMATS)?, looks.least_scale());
        match looks.scale.filter(|&scale| format == ImageFormat::Png && scale < least) {
            Some(scale) => Err(bad_value(format_args!(
                "scale: found {scale}, expected at least {least} for this style in a PNG picture"
            ))),
            None => Ok(Self { format, looks }),
        }
    }
}

impl Style {
    /// Refuses a box whose picture would be too large.
    pub(crate) fn admit(self, width: usize, height: usize) -> PyResult<Self> {
        self.format.admit_styled(width as u64, height as u64, self.looks).map_err(bad_value)?;
        Ok(self)
    }

    pub(crate) fn render(self, picture: &dyn Picture, control: &Control) -> PyResult<Bytes> {
        let mut out = Stoppable(Vec::new(), control);
        write_image(picture, self.format, &mut out).map_err(bad_value)?;
        Ok(Bytes(out.0))
    }
}

/// The picture format that a file's extension calls for.
#[pyfunction]
pub(crate) fn format_of_file(path: PathBuf) -> Option<&'static str> {
    Format::of_file(&path, false).ok().filter(|format| format.image().is_some()).map(Format::name)
}

/// A title, and Tetris fields under their captions.
pub(crate) type Fields = (String, Vec<CaptionedField>);

#[pyfunction]
pub(crate) fn draw_fields(py: Python<'_>, fields: Fields, style: &Style) -> PyResult<Bytes> {
    let (style, (title, fields)) = (*style, fields);
    run(py, &Control::new(), false, move |control| {
        style.render(&FieldsPicture { title, fields, style: style.looks }, control)
    })
}
