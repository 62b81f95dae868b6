//! The terminal that text goes to.

use super::palette::Ink;
use super::style::Palette;

/// More rows than this would only scroll past.
const MOST_ROWS: usize = 100;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub columns: usize,
    pub colour: bool,
}

impl Terminal {
    pub(super) fn fits(self, columns: usize, rows: usize) -> bool {
        columns <= self.columns && rows <= MOST_ROWS
    }
}

/// Text on the nearest of the 256 colours that every current terminal has.
pub(super) fn on_colour(ink: Ink, text: &str) -> String {
    let code = |ink: Ink| {
        let [red, green, blue] = ink.rgb(Palette::Default).map(|it| it.saturating_sub(35) / 40);
        16 + 36 * red + 6 * green + blue
    };
    format!("\x1B[48;5;{};38;5;{}m{text}\x1B[0m", code(ink), code(ink.contrast(Palette::Default)))
}
