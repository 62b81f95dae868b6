//! The jobs about spirals. Their numbers travel as text or as 64 bits, never as JavaScript's doubles.

use gridproof_formats::wording::quoted;
use gridproof_jobs::spiral::SpiralForm;
use serde::Deserialize;
use ts_rs::TS;

use crate::call::Call;
use crate::failure::Failure;
use crate::host::Bytes;

const MOST_COPIED: u64 = 1 << 20;

/// Some columns and rows of a spiral.
#[derive(Deserialize, TS)]
pub(crate) struct Lines {
    form: SpiralForm,
    xs: Vec<u32>,
    ys: Vec<u32>,
}

/// The numbers where they cross, row by row.
pub(crate) fn cells(Lines { form, xs, ys }: Lines, _: &Call) -> Result<Bytes, Failure> {
    let (spiral, mut values) = (form.spiral()?, Vec::with_capacity(8 * xs.len() * ys.len()));
    for y in ys {
        for &x in &xs {
            values.extend(spiral.at(x, y)?.to_le_bytes());
        }
    }
    Ok(Bytes(values))
}

pub(crate) fn at((form, x, y): (SpiralForm, u32, u32), _: &Call) -> Result<String, Failure> {
    Ok(form.spiral()?.at(x, y)?.to_string())
}

pub(crate) fn find((form, value): (SpiralForm, String), _: &Call) -> Result<(u32, u32), Failure> {
    let number = value.replace(char::is_whitespace, "").parse().map_err(|_| {
        let (found, last) = (quoted(&value), u64::from(form.side).pow(2));
        Failure::new(format_args!("found {found}, expected a whole number from 1 to {last}"))
    })?;
    Ok(form.spiral()?.find(number)?)
}

#[derive(Deserialize, TS)]
pub(crate) struct Window {
    form: SpiralForm,
    xs: (u32, u32),
    ys: (u32, u32),
}

/// As the contest prints it.
pub(crate) fn window(
    Window { form, xs: (west, east), ys: (south, north) }: Window,
    _: &Call,
) -> Result<Bytes, Failure> {
    let window = form.spiral()?.window(west..=east, south..=north)?;
    let cells = u64::from(window.width()) * u64::from(window.height());
    if cells > MOST_COPIED {
        let (side, heading, turn) =
            (form.side, <&str>::from(form.heading), <&str>::from(form.turn));
        let outward = if form.outward { " --outward" } else { "" };
        return Err(Failure::too_large(
            format_args!("the window has {cells} cells, and the page copies up to {MOST_COPIED}"),
            format!(
                "gridproof spiral window {side} --heading {heading} --turn {turn}{outward} --x {west}..{east} --y {south}..{north}"
            ),
        ));
    }
    let mut text = Vec::new();
    window.write_text(&mut text)?;
    Ok(Bytes(text))
}
