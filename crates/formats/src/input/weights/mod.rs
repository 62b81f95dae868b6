//! Reads a table of weights from a NumPy array or from text. The content decides which, not the name.

mod entries;
mod layout;
mod npy;
pub(super) mod table;
#[cfg(test)]
mod tests;
pub(super) mod written;

use std::io::Read;

use self::table::WeightTable;
use super::error::{Notices, Parsed, refuse};
use super::text::read_text;

/// Whatever is left out or assumed goes to `notices`.
pub fn read_weights(mut source: impl Read, _as_is: bool, notices: Notices) -> Parsed<WeightTable> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(source);
    match start[..] {
        [0x93, b'N', b'U', b'M'] => npy::read(whole),
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, _] => {
            refuse!("found a workbook or an .npz archive, expected CSV or .npy")
        }
        _ => layout::read(&read_text(whole)?, notices),
    }
}
