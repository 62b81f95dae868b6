//! A drawing as a PDF of one page.

use std::io::{self, Write};

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::canvas::{Frame, Label, Picture, Point, Rect};
use super::characters::characters;
use super::drawing::{Drawing, Layer, Medium, Shape, short};
use super::font;
use super::palette::{Ink, colour_table};

const FONT: Name = Name(b"Text");
const COMPRESSION: u8 = 4;
/// Viewers take more than linear time over one path.
const SHAPES_A_PATH: usize = 1024;

pub(super) fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::of(picture, Medium::Print { has_bitmaps: true });
    let mut next = Ref::new(1);
    let [catalog, pages, page, contents, info] = [(); 5].map(|()| next.bump());
    let mut pdf = Pdf::new();
    // pdfTeX warns of an included file that is newer than its own output.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.document_info(info).title(TextStr(&picture.description)).creator(TextStr("gridproof"));

    let mut bitmaps = Vec::new();
    for (index, layer) in drawing.layers.iter().enumerate() {
        let Some(bitmap) = &layer.bitmap else { continue };
        let (id, inks) = (next.bump(), compress_to_vec_zlib(&bitmap.inks, COMPRESSION));
        let mut image = pdf.image_xobject(id, &inks);
        image.filter(Filter::FlateDecode);
        image.width(bitmap.columns as i32).height(bitmap.rows as i32).bits_per_component(8);
        image.color_mask([Ink::PAPER.0.into(); 2]);
        let colours = colour_table(drawing.style.palette);
        image.color_space().indexed(Name(b"DeviceRGB"), i32::from(Ink::COUNT) - 1, &colours);
        bitmaps.push((bitmap_name(index), id));
    }
    let font = (!drawing.labels.is_empty()).then(|| (FONT, embed_font(&mut pdf, &mut next)));

    let (width, height) = (drawing.size.0 * drawing.pixel(), drawing.size.1 * drawing.pixel());
    let mut page = pdf.page(page);
    page.parent(pages).contents(contents);
    page.media_box(pdf_writer::Rect::new(0.0, 0.0, width as f32, height as f32));
    let mut resources = page.resources();
    resources.fonts().pairs(font);
    resources.x_objects().pairs(bitmaps.iter().map(|(name, id)| (Name(name), *id)));
    resources.finish();
    page.finish();

    let mut content = paint_layers(&drawing, height);
    drawing.labels.iter().for_each(|label| paint_label(&drawing, label, &mut content));
    let content = compress_to_vec_zlib(&content.finish(), COMPRESSION);
    pdf.stream(contents, &content).filter(Filter::FlateDecode);
    out.write_all(&pdf.finish())
}

/// Text names the glyphs by their numbers, and a table leads back to the characters, for searching and copying.
fn embed_font(pdf: &mut Pdf, next: &mut Ref) -> Ref {
    /// The six letters say that it is a subset.
    const NAME: Name = Name(b"GRIDPF+NotoSans");
    const SYSTEM: SystemInfo =
        SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
    let [whole, glyphs, descriptor, file, table] = [(); 5].map(|()| next.bump());
    let thousandths = |units: i16| (1000.0 * font::ems(units)).round() as f32;
    let (face, bounds) = (&*font::FACE, font::FACE.global_bounding_box());
    let [left, bottom, right, top] =
        [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
    pdf.type0_font(whole)
        .base_font(NAME)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(table);
    pdf.cid_font(glyphs)
        .subtype(CidFontType::Type2)
        .base_font(NAME)
        .system_info(SYSTEM)
        .font_descriptor(descriptor)
        .cid_to_gid_map_predefined(Name(b"Identity"))
        .widths()
        .consecutive(
            1,
            characters().map(|(_, glyph)| (1000.0 * font::advance(glyph)).round() as f32),
        );
    pdf.font_descriptor(descriptor)
        .name(NAME)
        .flags(FontFlags::SYMBOLIC)
        .bbox(pdf_writer::Rect::new(left, bottom, right, top))
        .italic_angle(0.0)
        .ascent(thousandths(face.ascender()))
        .descent(thousandths(face.descender()))
        .cap_height(714.0)
        .stem_v(90.0)
        .font_file2(file);
    pdf.stream(file, &compress_to_vec_zlib(font::FILE, COMPRESSION))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), font::FILE.len() as i32);
    let mut map = UnicodeCmap::new(Name(b"Custom"), SYSTEM);
    characters().for_each(|(character, glyph)| map.pair(glyph, character));
    pdf.cmap(table, &map.finish());
    whole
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
        let Frame { origin: (x, y), step, slant, .. } = layer.frame;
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
        if layer.frame.lattice.is_triangular() {
            content.set_line_join(LineJoinStyle::RoundJoin);
        }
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
    let (text, x) =
        (Vec::from_iter(label.glyphs().into_iter().flat_map(u16::to_be_bytes)), label.left());
    let [red, green, blue] = levels(drawing, label.ink);
    content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, label.font_size() as f32);
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(x) as f32, short(label.baseline()) as f32]);
    content.show(Str(&text)).end_text();
}

fn levels(drawing: &Drawing, ink: Ink) -> [f32; 3] {
    drawing.rgb(ink).map(|level| (f32::from(level) / 0.0255).round() / 10_000.0)
}
