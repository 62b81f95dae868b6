//! What a picture is painted with.

use super::palette::Ink;

/// Text is set in a font of this pitch and line height, in pixels.
pub(super) const CHAR_WIDTH: usize = 9;
pub(super) const LINE_HEIGHT: usize = 18;
pub(super) const MARGIN: usize = 16;

#[derive(Clone, Copy)]
pub struct Rect {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Rect {
    pub(super) fn inset(self, by: usize) -> Self {
        Self {
            x: self.x + by,
            y: self.y + by,
            width: self.width - 2 * by,
            height: self.height - 2 * by,
        }
    }
}

pub trait Canvas {
    fn fill(&mut self, rect: Rect, ink: Ink);

    /// One line of ASCII, from its top left corner.
    fn text(&mut self, x: usize, y: usize, text: &str, ink: Ink);

    fn centred_text(&mut self, within: Rect, text: &str, ink: Ink) {
        let x = within.x + within.width.saturating_sub(text.len() * CHAR_WIDTH) / 2;
        self.text(x, within.y + within.height.saturating_sub(LINE_HEIGHT) / 2, text, ink);
    }
}

pub trait Picture {
    /// Width and height in pixels.
    fn size(&self) -> (usize, usize);

    /// What the picture shows, for those who can't see it.
    fn description(&self) -> String;

    fn paint(&self, canvas: &mut dyn Canvas);
}
