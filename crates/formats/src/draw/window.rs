//! A spiral's window: its numbers, with walls that leave the path open and rings in alternate tints.

use gridproof_core::spiral::Window;

use super::canvas::{CHAR_WIDTH, Canvas, Frame, Label, MARGIN, Picture, Rect, squares};
use super::image::BadSize;
use super::palette::Ink;
use super::style::Style;

const ROW_HEIGHT: f64 = 34.0;

/// Of the style, it takes the palette and the background.
pub fn window_picture(window: &Window, style: Style) -> Result<Picture<'static>, BadSize> {
    let (columns, rows) = (window.width(), window.height());
    BadSize::unless_within([columns, rows].map(u64::from), 20_000, "a picture of numbers".into())?;
    let (spiral, columns, rows) = (window.spiral(), columns as usize, rows as usize);
    let numbers: Vec<u64> = window.rows().flatten().collect();
    let digits = numbers.iter().max().unwrap_or(&0).to_string().len();
    let (width, height) = (ROW_HEIGHT.max(digits as f64 * CHAR_WIDTH + 12.0), ROW_HEIGHT);
    let corner = move |row, column| (MARGIN + column as f64 * width, MARGIN + row as f64 * height);
    let paint = Box::new(move |canvas: &mut dyn Canvas| {
        canvas.layer(Frame::PAGE, None);
        for ((row, column), &number) in squares(columns, rows).zip(&numbers) {
            let (x, y) = spiral.find(number).unwrap_or((1, 1));
            let ring = (x.min(y) - 1).min(spiral.side() - x.max(y));
            let (x, y) = corner(row, column);
            let rect = Rect { x, y, width, height };
            canvas.rect(rect, if number == 1 { Ink::START } else { Ink::RINGS[ring as usize % 2] });
            canvas.label(Label::centred(rect.centre(), 1.0, Ink::TEXT, number));
        }
        canvas.layer(Frame::PAGE, None);
        for (at, (row, column)) in squares(columns, rows).enumerate() {
            let is_apart = |other: usize| numbers[other].abs_diff(numbers[at]) != 1;
            let mut wall =
                |x, y, width, height| canvas.rect(Rect { x, y, width, height }, Ink::TEXT);
            let (x, y) = corner(row, column);
            if column + 1 < columns && is_apart(at + 1) {
                wall(x + width - 1.0, y - 1.0, 2.0, height + 2.0);
            }
            if row + 1 < rows && is_apart(at + columns) {
                wall(x - 1.0, y + height - 1.0, width + 2.0, 2.0);
            }
        }
    });
    let (right, bottom) = corner(rows, columns);
    let size = ((right + MARGIN) as usize, (bottom + MARGIN) as usize);
    let description =
        format!("A window of a numbered spiral, {columns} cells wide and {rows} high");
    Ok(Picture { size, style, description, paint })
}
