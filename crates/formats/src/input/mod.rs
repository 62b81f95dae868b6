//! The readers. They take files as people save them, and their errors name the place.

mod decoding;
mod error;
mod field;
mod fumen;
mod pattern;
mod pieces;
mod region;
mod text;
mod tiling;
mod weights;
mod words;

pub use decoding::decoded;
pub use error::{InputError, Place};
pub use field::{Field, read_field};
pub use fumen::is_fumen;
pub use pattern::read_patterns;
pub use pieces::{read_pieces, read_start};
pub use region::{RegionOptions, read_region};
pub use text::{PlainText, read_text};
pub use tiling::read_tiling;
pub use weights::read_weights;
pub use weights::table::WeightTable;
pub use weights::written::{is_written_weights, parse_written_weights};
pub use words::Words;
