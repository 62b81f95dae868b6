//! Windows and cells of a spiral.

use std::io::Write;

use gridproof_core::spiral::Window;
use serde_json::{Value, json};

use crate::draw::{Style, window_picture, write_image};
use crate::format::{Format, WriteError};
use crate::json::write_json_array;

pub fn write_window(
    window: &Window,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    match format.image() {
        Some(image) => write_image(&window_picture(window, Style::default())?, image, out)?,
        None if format == Format::Json => {
            out.write_all(b"{\"rows\":")?;
            write_json_array(out, window.rows(), |out, row| {
                write_json_array(out, row, |out, value| write!(out, "{value}"))
            })?;
            out.write_all(b"}\n")?;
        }
        None => window.write_text(out)?,
    }
    Ok(())
}

pub fn cell_json((x, y): (u32, u32), value: u64) -> Value {
    json!({"x": x, "y": y, "value": value})
}
