//! The readers. They take files as people save them, and their errors name the place.

mod error;
mod pieces;
mod region;
mod text;
mod words;

pub use error::{InputError, Place};
pub use pieces::{read_pieces, read_start};
pub use region::{RegionOptions, read_region};
pub use text::{PlainText, decoded, read_text};
pub use words::Words;
