//! What the user may choose about a picture.

use std::f64::consts::SQRT_2;

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

/// `None` leaves a choice to the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Style {
    pub palette: Palette,
    pub outlines: Option<Outlines>,
    /// A cell's side in pixels.
    pub scale: Option<u32>,
    /// By 45°, clockwise.
    pub turned: bool,
    pub transparent: bool,
    pub no_caption: bool,
    /// Each kind of domino in a pale and a deep colour, by its parity.
    pub eight_colours: bool,
    #[serde(rename = "show")]
    pub shown: Option<Shown>,
}

impl Style {
    pub(super) const LEAST_SCALE_OF_BARS: u32 = 8;

    /// The fewest pixels along a cell's side that can show what is asked for.
    pub(super) fn least_scale(self) -> u32 {
        match (self.shown, self.outlines) {
            (Some(Shown::Each), _) => Self::LEAST_SCALE_OF_BARS,
            (_, Some(Outlines::Dark | Outlines::Light)) => 4,
            _ => 1,
        }
    }

    /// The whole pixels that a step along a row goes right, for cells of about this side.
    pub(super) fn step_for(self, side: f64) -> f64 {
        if self.turned { (side / SQRT_2).round().max(1.0) } else { side }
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
}
