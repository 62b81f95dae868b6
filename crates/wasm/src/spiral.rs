//! The jobs about spirals. Their numbers travel as text or as 64 bits, never as JavaScript's doubles.

use gridproof_core::spiral::{Heading, Spiral, Turn};
use gridproof_formats::wording::quoted;
use serde::Deserialize;
use serde_json::json;

use crate::reply::{Answer, Failure, Reply};

const MOST_COPIED: u64 = 1 << 20;

#[derive(Deserialize)]
struct Form {
    side: u32,
    heading: String,
    turn: String,
    outward: bool,
}

impl Form {
    fn spiral(&self) -> Result<Spiral, Failure> {
        let heading = match &*self.heading {
            "north" => Heading::North,
            "east" => Heading::East,
            "south" => Heading::South,
            "west" => Heading::West,
            other => return Err(Failure::of("found no such heading", quoted(other))),
        };
        let turn = if self.turn == "left" { Turn::Left } else { Turn::Right };
        let inward = Spiral::new(self.side, heading, turn)?;
        Ok(if self.outward { inward.outward() } else { inward })
    }
}

#[derive(Deserialize)]
pub(crate) struct Grid {
    form: Form,
    xs: Vec<u32>,
    ys: Vec<u32>,
}

/// The numbers where some columns cross some rows, row by row.
pub(crate) fn cells(Grid { form, xs, ys }: Grid) -> Answer {
    let (spiral, mut values) = (form.spiral()?, Vec::with_capacity(8 * xs.len() * ys.len()));
    for y in ys {
        for &x in &xs {
            values.extend(spiral.at(x, y)?.to_le_bytes());
        }
    }
    Ok(Reply::new(json!({})).with("values", values))
}

#[derive(Deserialize)]
pub(crate) struct Cell {
    form: Form,
    x: u32,
    y: u32,
}

pub(crate) fn at(Cell { form, x, y }: Cell) -> Answer {
    Ok(Reply::new(json!({"value": form.spiral()?.at(x, y)?.to_string()})))
}

#[derive(Deserialize)]
pub(crate) struct Number {
    form: Form,
    value: String,
}

pub(crate) fn find(Number { form, value }: Number) -> Answer {
    let number = value.replace(char::is_whitespace, "").parse().map_err(|_| {
        let (found, last) = (quoted(&value), u64::from(form.side).pow(2));
        Failure::new(format_args!("found {found}, expected a whole number from 1 to {last}"))
    })?;
    let (x, y) = form.spiral()?.find(number)?;
    Ok(Reply::new(json!({"x": x, "y": y})))
}

#[derive(Deserialize)]
pub(crate) struct Window {
    form: Form,
    xs: (u32, u32),
    ys: (u32, u32),
}

/// As the contest prints it.
pub(crate) fn window(Window { form, xs: (west, east), ys: (south, north) }: Window) -> Answer {
    let window = form.spiral()?.window(west..=east, south..=north)?;
    let cells = u64::from(window.width()) * u64::from(window.height());
    if cells > MOST_COPIED {
        let Form { side, heading, turn, outward } = form;
        let outward = if outward { " --outward" } else { "" };
        return Err(Failure::too_large(
            format_args!("the window has {cells} cells, and the page copies up to {MOST_COPIED}"),
            format!(
                "gridproof spiral window {side} --heading {heading} --turn {turn}{outward} --x {west}..{east} --y {south}..{north}"
            ),
        ));
    }
    let mut text = Vec::new();
    window.write_text(&mut text)?;
    Ok(Reply::file(text))
}
