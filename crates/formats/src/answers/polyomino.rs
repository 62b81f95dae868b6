//! Tilings by polyominoes, and the reasons that there are none.

use std::io::{self, Write};

use gridproof_core::polyomino::{Answer, Puzzle};

use crate::draw::{Style, Terminal, polyomino_picture, write_image, write_polyomino_text};
use crate::format::Format;

/// Returns whether the region is shown. A `sample` has its seed and its number.
pub fn write_answer(
    puzzle: Puzzle,
    answer: &Answer,
    sample: Option<(u64, u64)>,
    format: Format,
    style: Style,
    terminal: Option<Terminal>,
    out: &mut dyn Write,
) -> io::Result<bool> {
    match format.image() {
        Some(image) => {
            write_image(&polyomino_picture(puzzle, answer, style), image, out).map(|()| true)
        }
        None if format == Format::Json => puzzle.write_proof(answer, sample, out).map(|()| true),
        None => write_polyomino_text(puzzle, answer, terminal, out),
    }
}
