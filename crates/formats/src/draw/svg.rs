//! A drawing as SVG.

use std::io::{self, BufWriter, Write};

use super::canvas::{Frame, Picture, Point, Rect};
use super::drawing::{Drawing, Layer, Medium, Shape, short};
use super::palette::Rgb;

/// Up to so many shapes of one colour get an element each, which an editor can move.
const MOST_SINGLE_SHAPES: usize = 2048;
/// XML parsers refuse very long attributes.
const SHAPES_A_PATH: usize = 4096;

pub(super) fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::of(picture, Medium::Screen);
    let (mut out, (width, height)) = (BufWriter::new(out), drawing.size);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">"#
    )?;
    writeln!(out, "<title>{}</title>", escaped(&picture.description))?;
    drawing.layers.iter().try_for_each(|layer| write_layer(&drawing, layer, &mut out))?;
    for label in &drawing.labels {
        writeln!(
            out,
            r#"<text x="{}" y="{}" font-size="{}"{} fill="{}">{}</text>"#,
            short(label.place.0),
            short(label.baseline()),
            short(label.font_size()),
            if label.centred { r#" text-anchor="middle""# } else { "" },
            hex(drawing.rgb(label.ink)),
            label.after_minus().map_or(escaped(&label.text), |rest| format!("&#8722;{rest}"))
        )?;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}

fn write_layer(drawing: &Drawing, layer: &Layer, out: &mut impl Write) -> io::Result<()> {
    let Frame { origin: (x, y), step, slant, .. } = layer.frame;
    write!(out, r#"<g transform="matrix({step} {slant} {} {step} {x} {y})""#, 0.0 - slant)?;
    if let Some(pen) = layer.pen {
        let (ink, width) = (hex(drawing.rgb(pen.ink)), pen.width / layer.frame.side());
        let joins =
            if layer.frame.lattice.is_triangular() { r#" stroke-linejoin="round""# } else { "" };
        write!(out, r#" stroke="{ink}" stroke-width="{width:.4}" stroke-linecap="round"{joins}"#)?;
    } else if layer.is_seamless() {
        write!(out, r#" shape-rendering="crispEdges""#)?;
    }
    writeln!(out, ">")?;
    for (&ink, shapes) in &layer.fills {
        let are_single = layer.pen.is_some() && shapes.len() <= MOST_SINGLE_SHAPES;
        for shapes in shapes.chunks(if are_single { 1 } else { SHAPES_A_PATH }) {
            write!(out, r#"<path d=""#)?;
            shapes.iter().try_for_each(|shape| match shape {
                &Shape::Rect(Rect { x, y, width, height }) => {
                    let [x, y, width, height] = [x, y, width, height].map(short);
                    write!(out, "M{x} {y}h{width}v{height}H{x}z")
                }
                Shape::Polygon(corners) => {
                    write_points(corners, out).and_then(|()| write!(out, "z"))
                }
            })?;
            writeln!(out, r#"" fill="{}"/>"#, hex(drawing.rgb(ink)))?;
        }
    }
    for lines in layer.lines.chunks(SHAPES_A_PATH) {
        write!(out, r#"<path d=""#)?;
        lines.iter().try_for_each(|line| write_points(line, out))?;
        writeln!(out, r#"" fill="none"/>"#)?;
    }
    writeln!(out, "</g>")
}

fn write_points(points: &[Point], out: &mut impl Write) -> io::Result<()> {
    points.iter().enumerate().try_for_each(|(index, &(x, y))| {
        write!(out, "{}{} {}", if index == 0 { 'M' } else { 'L' }, short(x), short(y))
    })
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
