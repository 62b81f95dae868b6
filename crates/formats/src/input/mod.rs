//! The readers. They take files as people save them, and their errors name the place.

mod blanks;
mod error;
mod field;
mod fumen;
mod marks;
mod npy;
mod pattern;
mod picture;
mod pieces;
mod region;
mod setup;
mod table;
mod text;
mod tiling;
mod weights;
#[cfg(test)]
mod weights_tests;
mod words;

pub use error::{InputError, Place};
pub use field::{Field, read_field};
pub use fumen::{Cells, is_fumen};
pub use pattern::read_patterns;
pub use pieces::{read_pieces, read_polyominoes, read_start};
pub use region::{RegionOptions, read_region, read_triangles};
pub use setup::{PlayedSetup, read_setups};
pub use text::{decoded, plain_text, read_text};
pub use tiling::read_tiling;
pub use weights::{WeightTable, is_written_weights, parse_written_weights, read_weights};
pub use words::Words;
