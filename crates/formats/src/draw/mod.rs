//! Pictures of what the engines return: text, SVG and PNG.
//!
//! A [`Picture`] paints rectangles and text on a [`Canvas`], so it is written once for both formats.

mod canvas;
mod heat_map;
mod image;
mod packing;
mod packing_text;
mod palette;
mod raster;
mod style;
mod svg;
mod wells;
mod window;

pub use canvas::{Canvas, Picture};
pub use heat_map::HeatMap;
pub use image::{ImageFormat, TooLarge, write_image};
pub use packing::PackingPicture;
pub use packing_text::{PackingText, Terminal};
pub use style::{Kind, Outlines, Palette, Shown, Style};
pub use wells::wells_in_bands;
pub use window::WindowPicture;
