//! Packings and counts.

use std::io::{self, Write};

use gridproof_core::domino::{Packing, Prime};
use serde_json::{Value, json};

use crate::draw::{PackingPicture, PackingText, Terminal, write_image};
use crate::format::Format;

/// Returns whether the region is shown. A terminal gets only the verdict on a large one.
pub fn write_packing(
    packing: &Packing,
    format: Format,
    terminal: Option<Terminal>,
    out: &mut dyn Write,
) -> io::Result<bool> {
    match format.image() {
        Some(image) => write_image(&PackingPicture::new(packing), image, out).map(|()| true),
        None if format == Format::Json => packing.write_proof(out).map(|()| true),
        None => {
            let text = PackingText::new(packing, terminal);
            text.write(out).map(|()| text.fits())
        }
    }
}

/// The count is a string, since most JSON parsers would round it.
pub fn count_json(count: &str, modulo: Option<Prime>) -> Value {
    json!({"count": count, "modulo": modulo.map(Prime::get)})
}
