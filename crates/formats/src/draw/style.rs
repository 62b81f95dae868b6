//! What the user may choose about a picture.

use std::f64::consts::SQRT_2;

use gridproof_core::domino::Lattice;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

/// `None` leaves a choice to the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Style {
    pub palette: Palette,
    pub outlines: Option<Outlines>,
    /// A cell's side in pixels.
    pub scale: Option<u32>,
    /// Clockwise: squares by 45°, and triangles by 30°.
    pub turned: bool,
    pub transparent: bool,
    pub no_caption: bool,
    /// Each kind of domino in a pale and a deep colour, by its parity.
    pub eight_colours: bool,
    #[serde(rename = "show")]
    pub shown: Option<Shown>,
    pub range: Option<Span>,
}

/// The two ends of a colour bar.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "[f64; 2]")]
pub struct Span(pub(super) [f64; 2]);

impl Span {
    pub const EXPECTED: &str = "expected a range of two numbers within ±1e9, the second at least 0.001 above the first, such as 0,0.5";
}

impl TryFrom<[f64; 2]> for Span {
    type Error = &'static str;

    fn try_from(ends @ [low, high]: [f64; 2]) -> Result<Self, Self::Error> {
        let is_sound = low >= -1e9 && high <= 1e9 && high - low > 0.000_999;
        if is_sound { Ok(Self(ends)) } else { Err(Self::EXPECTED) }
    }
}

impl Style {
    /// The fewest pixels along a cell's side that can show what is asked for.
    pub(super) fn least_scale(self, lattice: Lattice) -> u32 {
        let for_squares = match (self.shown, self.outlines) {
            (Some(Shown::Each), _) => 8,
            (_, Some(Outlines::Dark | Outlines::Light)) => 4,
            _ => 1,
        };
        for_squares << u32::from(lattice.is_triangular())
    }

    /// The pixels of a step along a row, for cells of about this side. A turned square's go right, and are whole.
    pub(super) fn step_for(self, side: f64, lattice: Lattice) -> f64 {
        match (lattice.is_triangular(), self.turned) {
            (true, _) => side / 2.0,
            (false, true) => (side / SQRT_2).round().max(1.0),
            (false, false) => side,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Palette {
    #[default]
    Default,
    /// Colours that stay apart when printed in grey.
    Print,
    #[serde(alias = "gray")]
    Grey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outlines {
    Dark,
    Light,
    None,
}

/// The four kinds of domino, each named after the corner of an Aztec diamond that it fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    North,
    South,
    West,
    East,
}

/// What a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Shown {
    /// Every domino, as a bar between its cells. The others give one number for each cell.
    Each,
    Likeliest,
    Horizontal,
    Vertical,
    North,
    South,
    West,
    East,
    Left,
    Right,
    Below,
}

impl Shown {
    pub(super) fn suits(self, lattice: Lattice) -> bool {
        match self {
            Self::Each | Self::Likeliest => true,
            Self::Left | Self::Right | Self::Below => lattice.is_triangular(),
            _ => !lattice.is_triangular(),
        }
    }
}
