//! Reads a region from a PBM, PNG or text file. The content decides which, not the name.

mod layout;
mod marks;
mod pbm;
mod png;
mod printed;
mod text;

use std::io::{BufReader, Read};

use gridproof_core::domino::Region;
pub(super) use layout::Line;
pub(super) use text::read_drawing;

use super::error::InputError;
use super::text::read_text;

/// `cell_marks` says which marks of a text are cells. Whatever is skipped or assumed goes to `notices`.
pub fn read_region(
    mut source: impl Read,
    cell_marks: Option<&str>,
    notices: &mut Vec<String>,
) -> Result<Region, InputError> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let whole = BufReader::new(start.as_slice().chain(source));
    let foreign = |found: &str| {
        Err(InputError::new(format_args!("found {found}, expected PBM, PNG or text")))
    };
    let picture = match start[..] {
        [0x89, b'P', b'N', b'G'] => png::read(whole),
        [b'P', b'4', b' ' | b'\t'..=b'\r' | b'#', ..] => pbm::read(whole),
        [b'P', b'2' | b'3' | b'5' | b'6' | b'7', b'\n' | b'\r', ..] => {
            foreign("a grey or colour Netpbm picture")
        }
        [0xFF, 0xD8, 0xFF, _] => foreign("a JPEG picture"),
        [b'G', b'I', b'F', b'8'] => foreign("a GIF picture"),
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, 0xE0] => {
            foreign("a workbook or an archive (save a sheet as CSV)")
        }
        [0x93, b'N', b'U', b'M'] => foreign("a binary NumPy array (save it with numpy.savetxt)"),
        _ => {
            let text = read_text(whole)?;
            if !pbm::is_plain(&text) {
                return text::read(&text, cell_marks, notices);
            }
            pbm::read(text.trim_start().as_bytes())
        }
    }?;
    if cell_marks.is_some() {
        return Err(InputError::new(
            "found a picture, whose dark pixels are its cells; --cell is for text",
        ));
    }
    Ok(picture)
}
