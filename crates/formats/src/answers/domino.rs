//! Packings, heights and counts.

use std::fmt::Display;
use std::io::{self, Write};

use gridproof_core::domino::{Heights, HeightsError, Lattice, Packing, Region};
use serde_json::{Value, json};

use crate::draw::{
    PackingText, Style, Terminal, heights_picture, mean_heights_picture, packing_picture,
    write_image,
};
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
    match format.image() {
        Some(image) => write_image(&heights_picture(packing, heights, style), image, out),
        None => write_corners(heights, format, |height| height, out),
    }
}

/// JSON has 12 decimals, and text 6.
pub fn write_mean_heights(
    region: &Region,
    heights: &Heights<f64>,
    format: Format,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let unit = if format == Format::Json { 1e12 } else { 1e6 };
    match format.image() {
        Some(image) => write_image(
            &mean_heights_picture(region, |row, column| heights.get(row, column), style),
            image,
            out,
        ),
        None => write_corners(heights, format, |height| (height * unit).round() / unit + 0.0, out),
    }
}

fn write_corners<T: Copy + PartialEq + From<i32> + Display + serde::Serialize>(
    heights: &Heights<T>,
    format: Format,
    round: impl Fn(T) -> T + Copy,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut rows = (0..heights.rows())
        .map(|row| (0..heights.columns()).map(move |column| heights.get(row, column).map(round)));
    if format == Format::Json {
        out.write_all(b"{\"heights\":")?;
        write_json_array(out, rows, |out, row| {
            out.write_all(&serde_json::to_vec(&Vec::from_iter(row))?)
        })?;
        return out.write_all(b"}\n");
    }
    let (mut width, mut line) = (1, Vec::new());
    for height in rows.clone().flatten().flatten() {
        line.clear();
        write!(line, "{height}")?;
        width = line.len().max(width);
    }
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

pub fn write_json_without_heights(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"{{"heights":null}}"#)
}

/// With rows and columns counted from 1.
pub fn why_no_heights(error: &HeightsError, lattice: Lattice) -> String {
    let [first, second] =
        if lattice.is_triangular() { ["^", "v"] } else { ["dark", "light squares"] };
    match *error {
        HeightsError::Uncovered { row, column, .. } => format!(
            "row {}, column {}: found an uncovered cell, expected a tiling; only tilings have heights",
            row + 1,
            column + 1
        ),
        HeightsError::UnbalancedHole { row, column, dark, light, .. } => format!(
            "row {}, column {}: found a hole of {dark} {first} and {light} {second}, expected as many of each; heights don't exist round it",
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

pub fn log_json(log: Option<f64>) -> Value {
    json!({"log": log.map(shown_log)})
}

/// With 12 digits, of which none is past the twelfth decimal.
pub fn shown_log(log: f64) -> f64 {
    with_twelve_digits(if log.abs() < 1.0 { (log * 1e12).round() / 1e12 + 0.0 } else { log })
}

pub(super) fn with_twelve_digits(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}
