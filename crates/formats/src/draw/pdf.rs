//! A drawing as a PDF of one page.

use std::io::{self, Write};

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::canvas::{Frame, Label, Picture, Point, Rect};
use super::drawing::{Drawing, Layer, Medium, Shape, short};
use super::palette::{Ink, colour_table};

const FONT: Name = Name(b"Text");
const COMPRESSION: u8 = 4;
/// Viewers take more than linear time over one path.
const SHAPES_A_PATH: usize = 1024;

pub(super) fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::of(picture, Medium::Print { has_bitmaps: true });
    let [catalog, pages, page, contents, font, info] = [1, 2, 3, 4, 5, 6].map(Ref::new);
    let mut pdf = Pdf::new();
    // pdfTeX warns of an included file that is newer than its own output.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.document_info(info).title(TextStr(&picture.description)).creator(TextStr("gridproof"));

    let mut bitmaps = Vec::new();
    for (index, layer) in drawing.layers.iter().enumerate() {
        let Some(bitmap) = &layer.bitmap else { continue };
        let (id, inks) =
            (Ref::new(7 + index as i32), compress_to_vec_zlib(&bitmap.inks, COMPRESSION));
        let mut image = pdf.image_xobject(id, &inks);
        image.filter(Filter::FlateDecode);
        image.width(bitmap.columns as i32).height(bitmap.rows as i32).bits_per_component(8);
        image.color_mask([Ink::PAPER.0.into(); 2]);
        let colours = colour_table(drawing.style.palette);
        image.color_space().indexed(Name(b"DeviceRGB"), i32::from(Ink::COUNT) - 1, &colours);
        bitmaps.push((bitmap_name(index), id));
    }
    let has_text = !drawing.labels.is_empty();
    if has_text {
        pdf.type1_font(font)
            .base_font(Name(b"Helvetica"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }

    let (width, height) = (drawing.size.0 * drawing.pixel(), drawing.size.1 * drawing.pixel());
    let mut page = pdf.page(page);
    page.parent(pages).contents(contents);
    page.media_box(pdf_writer::Rect::new(0.0, 0.0, width as f32, height as f32));
    let mut resources = page.resources();
    resources.fonts().pairs(has_text.then_some((FONT, font)));
    resources.x_objects().pairs(bitmaps.iter().map(|(name, id)| (Name(name), *id)));
    resources.finish();
    page.finish();

    let mut content = paint_layers(&drawing, height);
    drawing.labels.iter().for_each(|label| paint_label(&drawing, label, &mut content));
    let content = compress_to_vec_zlib(&content.finish(), COMPRESSION);
    pdf.stream(contents, &content).filter(Filter::FlateDecode);
    out.write_all(&pdf.finish())
}

fn bitmap_name(layer: usize) -> Vec<u8> {
    format!("Cells{layer}").into()
}

/// The operators that paint all but the text, with the picture's top edge at `top` points.
pub(super) fn paint_layers(drawing: &Drawing, top: f64) -> Content {
    let (mut content, pixel) = (Content::new(), drawing.pixel() as f32);
    content.transform([pixel, 0.0, 0.0, -pixel, 0.0, top as f32]);
    content.set_line_cap(LineCapStyle::RoundCap);
    for (index, layer) in drawing.layers.iter().enumerate() {
        let Frame { origin: (x, y), step, turned } = layer.frame;
        let slant = if turned { step } else { 0.0 };
        content.save_state().transform([step, slant, -slant, step, x, y].map(|value| value as f32));
        paint_shapes(drawing, layer, &mut content);
        if let Some(bitmap) = &layer.bitmap {
            let (columns, rows) = (bitmap.columns as f32, bitmap.rows as f32);
            content.transform([columns, 0.0, 0.0, -rows, 0.0, rows]);
            content.x_object(Name(&bitmap_name(index)));
        }
        content.restore_state();
    }
    content
}

fn paint_shapes(drawing: &Drawing, layer: &Layer, content: &mut Content) {
    if let Some(pen) = layer.pen {
        let [red, green, blue] = levels(drawing, pen.ink);
        content.set_stroke_rgb(red, green, blue);
        content.set_line_width((pen.width / layer.frame.side()) as f32);
    }
    for (&ink, shapes) in &layer.fills {
        let [red, green, blue] = levels(drawing, ink);
        content.set_fill_rgb(red, green, blue);
        for shapes in shapes.chunks(SHAPES_A_PATH) {
            for shape in shapes {
                match shape {
                    &Shape::Rect(Rect { x, y, width, height }) => {
                        let [x, y, width, height] =
                            [x, y, width, height].map(|at| short(at) as f32);
                        content.rect(x, y, width, height)
                    }
                    Shape::Polygon(corners) => trace(corners, content).close_path(),
                };
            }
            match layer.pen {
                Some(_) => content.fill_nonzero_and_stroke(),
                None => content.fill_nonzero(),
            };
        }
    }
    for lines in layer.lines.chunks(SHAPES_A_PATH) {
        lines.iter().fold(&mut *content, |content, line| trace(line, content)).stroke();
    }
}

fn trace<'c>(points: &[Point], content: &'c mut Content) -> &'c mut Content {
    points.iter().enumerate().fold(content, |content, (index, &(x, y))| {
        let (x, y) = (short(x) as f32, short(y) as f32);
        if index == 0 { content.move_to(x, y) } else { content.line_to(x, y) }
    })
}

fn paint_label(drawing: &Drawing, label: &Label, content: &mut Content) {
    /// In the font's encoding. It stands for a minus, and is as wide as a digit.
    const EN_DASH: &[u8] = b"\x96";
    let text = label
        .after_minus()
        .map_or(label.text.clone().into_bytes(), |rest| [EN_DASH, rest.as_bytes()].concat());
    // Only numbers and the marks x and o are centred.
    let ems = |byte: &u8| match byte {
        b'.' => 0.278,
        b'x' => 0.5,
        _ => 0.556,
    };
    let width = text.iter().map(ems).sum::<f64>() * label.font_size();
    let x = label.place.0 - if label.centred { width / 2.0 } else { 0.0 };
    let [red, green, blue] = levels(drawing, label.ink);
    content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, label.font_size() as f32);
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(x) as f32, short(label.baseline()) as f32]);
    content.show(Str(&text)).end_text();
}

fn levels(drawing: &Drawing, ink: Ink) -> [f32; 3] {
    drawing.rgb(ink).map(|level| (f32::from(level) / 0.0255).round() / 10_000.0)
}
