//! The SVG canvas.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::canvas::{CHAR_WIDTH, Canvas, Picture, Rect};
use super::palette::Ink;

pub(super) fn write(picture: &dyn Picture, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = picture.size();
    let mut svg = Svg::default();
    svg.fill(Rect { x: 0, y: 0, width, height }, Ink::Paper);
    picture.paint(&mut svg);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="monospace" font-size="15" shape-rendering="crispEdges">"#
    )?;
    writeln!(
        out,
        "<title>{}</title>\n{}{}</svg>",
        escaped(&picture.description()),
        svg.shapes,
        svg.texts
    )
}

/// Text lies above all shapes.
#[derive(Default)]
struct Svg {
    shapes: String,
    texts: String,
}

impl Canvas for Svg {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, ink: Ink) {
        let _ = writeln!(
            self.shapes,
            r#"<path d="M{x} {y}h{width}v{height}H{x}z" fill="{}"/>"#,
            hex(ink)
        );
    }

    fn text(&mut self, x: usize, y: usize, text: &str, ink: Ink) {
        let (baseline, length) = (y + 14, text.len() * CHAR_WIDTH);
        let _ = writeln!(
            self.texts,
            r#"<text x="{x}" y="{baseline}" textLength="{length}" fill="{}">{}</text>"#,
            hex(ink),
            escaped(text)
        );
    }
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
