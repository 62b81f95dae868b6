//! Packings, heights and counts.

use std::io::{self, Write};

use gridproof_core::domino::{Heights, HeightsError, Packing};
use serde_json::{Value, json};

use crate::draw::{PackingText, Style, Terminal, heights_picture, packing_picture, write_image};
use crate::format::Format;
use crate::json::write_json_array;

/// Returns whether the region is shown. A terminal gets only the verdict on a large one.
pub fn write_packing(
    packing: &Packing,
    format: Format,
    style: Style,
    terminal: Option<Terminal>,
    out: &mut dyn Write,
) -> io::Result<bool> {
    match format.image() {
        Some(image) => write_image(&packing_picture(packing, style), image, out).map(|()| true),
        None if format == Format::Json => packing.write_proof(out).map(|()| true),
        None => {
            let text = PackingText::new(packing, terminal);
            text.write(out).map(|()| text.fits())
        }
    }
}

pub fn write_heights(
    packing: &Packing,
    heights: &Heights,
    format: Format,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(image) = format.image() {
        return write_image(&heights_picture(packing, heights, style), image, out);
    }
    let mut rows = (0..heights.rows())
        .map(|row| (0..heights.columns()).map(move |column| heights.get(row, column)));
    if format == Format::Json {
        out.write_all(b"{\"heights\":")?;
        write_json_array(out, rows, |out, row| {
            out.write_all(&serde_json::to_vec(&Vec::from_iter(row))?)
        })?;
        return out.write_all(b"}\n");
    }
    let all = rows.clone().flatten().flatten();
    let (low, high) = all.fold((0, 0), |(low, high), height| (height.min(low), height.max(high)));
    let (width, mut line) = (low.to_string().len().max(high.to_string().len()), Vec::new());
    rows.try_for_each(|mut row| {
        line.clear();
        row.try_for_each(|height| match height {
            Some(height) => write!(line, " {height:>width$}"),
            None => write!(line, " {:>width$}", "."),
        })?;
        line.push(b'\n');
        out.write_all(&line[1..])
    })
}

/// With rows and columns counted from 1.
pub fn why_no_heights(error: &HeightsError) -> String {
    match *error {
        HeightsError::Uncovered { row, column, .. } => format!(
            "row {}, column {}: found an uncovered cell, expected a tiling; only tilings have heights",
            row + 1,
            column + 1
        ),
        HeightsError::UnbalancedHole { row, column, dark, light, .. } => format!(
            "row {}, column {}: found a hole of {dark} dark and {light} light squares, expected as many of each; heights don't exist round it",
            row + 1,
            column + 1
        ),
        _ => error.to_string(),
    }
}

/// The count is a string, since most JSON parsers would round it.
pub fn count_json(count: &str, modulo: Option<u64>) -> Value {
    json!({"count": count, "modulo": modulo})
}
