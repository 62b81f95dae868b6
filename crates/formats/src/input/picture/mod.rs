//! PNG, PBM and PGM pictures, and which of their pixels are cells.

pub(super) mod netpbm;
pub(super) mod pixels;
pub(super) mod png;

use gridproof_core::domino::Region;
use num_integer::gcd;

use self::pixels::Pixels;
use super::error::{Notices, Parsed};
use crate::message;
use crate::message::Parameter;
use crate::wording::{counted, dimensions};

/// Takes each pixel as a cell or a gap, or each `block` of them, and says what was taken.
pub fn cells(
    pixels: Pixels,
    block: Option<usize>,
    invert: bool,
    notices: Notices,
) -> Parsed<Region> {
    let (has_many_shades, is_bitmap) = (pixels.has_many_shades(), pixels.white == 1);
    if has_many_shades && block.is_none() {
        let blocks = message![Parameter::set("block", "K"), " takes K × K pixels as a cell"];
        let level = message![Parameter::set("threshold", "LEVEL"), " those darker, from 0 to 255"];
        return Err(message!["found many shades, not dark and light; ", blocks, ", ", level].into());
    }
    let (mut shape, is_dark) = pixels.shape();
    let (width, height) = (shape.width(), shape.height());
    if invert {
        let others = shape.packed_rows().iter().map(|byte| !byte);
        shape = Region::from_packed_rows(width, height, others.collect());
    }
    // A bitmap is a region as programs write one, so it is not searched for blocks.
    let (side, corner) = if is_bitmap && block.is_none() { (1, [0; 2]) } else { blocks(&shape) };
    if let Some(k) = block {
        if side % k != 0 && !has_many_shades {
            let cause = format!(", but the shape's largest blocks are {side} × {side}");
            return Err(message!["found ", Parameter::set("block", k), cause].into());
        }
        let [top, left] = corner.map(|at| if side % k == 0 { at % k } else { 0 });
        shape = Region::from_fn((width - left) / k, (height - top) / k, |row, column| {
            let is_in =
                |at: &usize| shape.contains(top + row * k + at / k, left + column * k + at % k);
            2 * (0..k * k).filter(is_in).count() > k * k
        })?;
    }
    let (size, cells) = (dimensions([shape.width(), shape.height()]), shape.cells());
    let shade = if is_dark == invert { "light" } else { "dark" };
    let taken =
        format!("read {size}, with {} of {shade} pixels", counted(cells as u64, "cell", "cells"));
    let others = message!["; ", Parameter::on("invert"), " takes the others"];
    notices.push(message![taken, if invert { "".into() } else { others }]);
    if block.is_none() && side > 1 && cells < width * height {
        let blocks = format!(" takes each block of {side} × {side} as one cell");
        notices.push(message![Parameter::set("block", side), blocks]);
    }
    Ok(shape)
}

/// The side of the largest blocks that make up the shape, and the row and column of one's corner.
fn blocks(shape: &Region) -> (usize, [usize; 2]) {
    let (mut first, mut side) = (None, 0);
    let is_edge =
        |row, at: usize| shape.contains(row, at) != shape.contains(row, at.wrapping_sub(1));
    let bytes = |row| shape.packed_rows().chunks(shape.width().div_ceil(8).max(1)).nth(row);
    for row in (0..=shape.height()).filter(|&row| bytes(row) != bytes(row.wrapping_sub(1))) {
        for column in 0..if side == 1 { 0 } else { shape.width() + 1 } {
            // The shape's outline turns at this corner.
            if is_edge(row, column) != is_edge(row.wrapping_sub(1), column) {
                let [top, left] = *first.get_or_insert([row, column]);
                side = gcd(gcd(side, row - top), column.abs_diff(left));
            }
        }
    }
    (side, first.unwrap_or_default())
}
