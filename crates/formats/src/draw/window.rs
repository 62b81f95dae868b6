//! A spiral's window: its numbers, with walls that leave the path open and rings in alternate tints.

use gridproof_core::spiral::Window;

use super::canvas::{CHAR_WIDTH, Canvas, Frame, Label, MARGIN, Picture, Rect};
use super::image::BadSize;
use super::palette::Ink;
use super::style::Style;

const ROW_HEIGHT: f64 = 34.0;

pub struct WindowPicture {
    /// Each cell's number and ring.
    rows: Vec<Vec<(u64, u32)>>,
    column_width: f64,
    style: Style,
}

impl WindowPicture {
    pub fn new(window: &Window) -> Result<Self, BadSize> {
        BadSize::unless_within(
            window.width().into(),
            window.height().into(),
            20_000,
            "a picture of numbers",
        )?;
        let spiral = window.spiral();
        let with_ring = |value| {
            let (x, y) = spiral.find(value).unwrap_or((1, 1));
            (value, (x.min(y) - 1).min(spiral.side() - x.max(y)))
        };
        let rows: Vec<Vec<_>> = window.rows().map(|row| row.map(with_ring).collect()).collect();
        let digits = rows.iter().flatten().map(|cell| cell.0).max().unwrap_or(0).to_string().len();
        Ok(Self {
            rows,
            column_width: ROW_HEIGHT.max(digits as f64 * CHAR_WIDTH + 12.0),
            style: Style::default(),
        })
    }

    /// Takes the palette and the background.
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, Rect)> {
        let (width, height) = (self.column_width, ROW_HEIGHT);
        let places = (0..self.rows.len())
            .flat_map(|row| (0..self.rows[0].len()).map(move |column| (row, column)));
        places.map(move |(row, column)| {
            (
                row,
                column,
                Rect {
                    x: MARGIN + column as f64 * width,
                    y: MARGIN + row as f64 * height,
                    width,
                    height,
                },
            )
        })
    }
}

impl Picture for WindowPicture {
    fn size(&self) -> (usize, usize) {
        (
            (2.0 * MARGIN + self.rows[0].len() as f64 * self.column_width) as usize,
            (2.0 * MARGIN + self.rows.len() as f64 * ROW_HEIGHT) as usize,
        )
    }

    fn style(&self) -> Style {
        self.style
    }

    fn description(&self) -> String {
        format!(
            "A window of a numbered spiral, {} cells wide and {} high",
            self.rows[0].len(),
            self.rows.len()
        )
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        canvas.layer(Frame::PAGE, None);
        for (row, column, rect) in self.cells() {
            let (value, ring) = self.rows[row][column];
            let tint = Ink::RINGS[ring as usize % 2];
            canvas.rect(rect, if value == 1 { Ink::START } else { tint });
            canvas.label(Label::centred(rect.centre(), 1.0, Ink::TEXT, value));
        }
        canvas.layer(Frame::PAGE, None);
        for (row, column, Rect { x, y, width, height }) in self.cells() {
            let is_apart = |other: Option<&(u64, u32)>| {
                other.is_some_and(|other| other.0.abs_diff(self.rows[row][column].0) != 1)
            };
            if is_apart(self.rows[row].get(column + 1)) {
                canvas.rect(
                    Rect { x: x + width - 1.0, y: y - 1.0, width: 2.0, height: height + 2.0 },
                    Ink::TEXT,
                );
            }
            if is_apart(self.rows.get(row + 1).map(|below| &below[column])) {
                canvas.rect(
                    Rect { x: x - 1.0, y: y + height - 1.0, width: width + 2.0, height: 2.0 },
                    Ink::TEXT,
                );
            }
        }
    }
}
