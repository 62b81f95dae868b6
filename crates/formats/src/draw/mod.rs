//! Pictures of what the engines return: text, SVG, PNG, PDF and TikZ.
//!
//! A [`Picture`] paints shapes and text on a `Canvas`, so it is written once for all formats.

mod canvas;
mod characters;
mod colour_bar;
mod contours;
mod drawing;
mod fields;
mod font;
mod heat_map;
mod heights;
mod image;
mod kinds;
mod mosaic;
mod packing;
mod packing_text;
mod palette;
mod pdf;
mod polyomino;
mod polyomino_text;
mod raster;
mod region;
mod screen;
mod sheet;
mod style;
mod svg;
mod terminal;
mod tikz;
mod wells;
mod window;

pub use canvas::Picture;
pub use fields::{CaptionedField, FieldsPicture};
pub use heat_map::heat_map;
pub use heights::{heights_picture, mean_heights_picture};
pub use image::{BadSize, ImageFormat, write_image};
pub use mosaic::Mosaic;
pub use packing::{numbered_packing_picture, packing_picture};
pub use packing_text::PackingText;
pub use polyomino::polyomino_picture;
pub use polyomino_text::write_polyomino_text;
pub use region::region_picture;
pub use screen::{ScreenPacking, Shading};
pub use style::{Outlines, Palette, Shown, Span, Style};
pub use terminal::Terminal;
pub use wells::wells_in_bands;
pub use window::window_picture;
