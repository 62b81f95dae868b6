//! The one reader of text input. It takes files as people save them, and its errors name the place.

mod decode;
mod error;
mod pieces;
mod region;
mod words;

pub use decode::read_text;
pub use error::{InputError, Place};
pub use pieces::{read_pieces, read_start};
pub use region::read_region;
pub use words::Words;
