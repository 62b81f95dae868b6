//! Tetris fields side by side, each under its caption.

use super::canvas::{CHAR_WIDTH, Canvas, Frame, LINE_HEIGHT, Label, MARGIN, Picture, Point, Rect};
use super::palette::Ink;
use super::style::{Palette, Style};

const CELL: f64 = 18.0;
/// Room for five fields of ten columns.
const BAND_WIDTH: f64 = 5.0 * (10.0 * CELL + MARGIN);

/// A caption, and rows from the top: `.` is empty, a piece's letter is that piece, `@` is any piece, a space is
/// outside the field, and the rest is filled.
pub type CaptionedField = (String, Vec<String>);

pub struct FieldsPicture {
    pub title: String,
    pub fields: Vec<CaptionedField>,
    pub style: Style,
}

impl FieldsPicture {
    pub fn laid_out(self) -> Picture<'static> {
        let Self { title, fields, style } = self;
        let rows = fields.iter().map(|field| field.1.len()).max().unwrap_or(0);
        let width = |(caption, rows): &CaptionedField| {
            let columns = rows.iter().map(String::len).max().unwrap_or(0);
            (columns as f64 * CELL).max((caption.chars().count() as f64 * CHAR_WIDTH).ceil())
        };
        let width = fields.iter().map(width).fold(CELL, f64::max);
        let pitch = (width + MARGIN, LINE_HEIGHT + 4.0 + rows as f64 * CELL + MARGIN);
        let (across, count) = (((BAND_WIDTH / pitch.0) as usize).max(1), fields.len());
        let width =
            (count.min(across) as f64 * pitch.0).max(title.len() as f64 * CHAR_WIDTH + MARGIN);
        let height = LINE_HEIGHT + MARGIN + count.div_ceil(across) as f64 * pitch.1;
        let size = ((MARGIN + width) as usize, (MARGIN + height) as usize);
        let description = format!("Tetris fields. {title}");
        let paint = Box::new(move |canvas: &mut dyn Canvas| {
            canvas.layer(Frame::PAGE, None);
            canvas.label(Label::starting((MARGIN, MARGIN + LINE_HEIGHT / 2.0), 1.0, &title));
            for (index, (caption, rows)) in fields.iter().enumerate() {
                let left = MARGIN + (index % across) as f64 * pitch.0;
                let top = 2.0 * MARGIN + LINE_HEIGHT + (index / across) as f64 * pitch.1;
                canvas.label(Label::starting((left, top + LINE_HEIGHT / 2.0), 1.0, caption));
                paint_field(canvas, rows, (left, top + pitch.1 - MARGIN), style.palette);
            }
        });
        Picture { size, style, description, paint }
    }
}

fn paint_field(canvas: &mut dyn Canvas, rows: &[String], (left, floor): Point, palette: Palette) {
    for (above_floor, row) in rows.iter().rev().enumerate() {
        for (column, mark) in row.chars().enumerate().filter(|&(_, mark)| mark != ' ') {
            let (x, y) = (left + column as f64 * CELL, floor - (above_floor + 1) as f64 * CELL);
            let rect = Rect { x, y, width: CELL - 1.0, height: CELL - 1.0 };
            let piece = Ink::of_piece(mark);
            let plain = match mark {
                '.' => Ink::FAINT,
                '@' => Ink::OBSTRUCTION,
                _ => Ink::STACK,
            };
            canvas.rect(rect, piece.unwrap_or(plain));
            // Seven greys can't be told apart.
            if let Some(ink) = piece.filter(|_| palette != Palette::Default) {
                canvas.label(Label::centred(rect.centre(), 1.0, ink.contrast(palette), mark));
            }
        }
    }
}
