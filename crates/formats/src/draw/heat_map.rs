//! The chances of a region's dominoes, as shades.

use gridproof_core::domino::{Cover, Region};

use super::canvas::{Canvas, Cells, Label, Picture, Rect};
use super::colour_bar::ColourBar;
use super::kinds::Kinds;
use super::palette::{Ink, Ramp};
use super::sheet::{Plan, Sheet};
use super::style::{Kind, Shown, Style};

/// Each domino is shown in a box of up to this side.
const LONGEST_WITH_BARS: usize = 40;
/// A cell of this many pixels has room for numbers on its bars.
const NUMBERED_BARS: f64 = 72.0;
/// And one of this many, for a number of its own.
const NUMBERED_CELL: f64 = 46.0;
/// A flat domino's bar, from the middle of the side that it crosses.
const BAR: [(f64, f64); 6] =
    [(-0.46, 0.0), (-0.19, -0.27), (0.19, -0.27), (0.46, 0.0), (0.19, 0.27), (-0.19, 0.27)];
const HALVES: [Cover; 4] = [Cover::Left, Cover::Right, Cover::Top, Cover::Bottom];

struct Chances<'a> {
    region: &'a Region,
    horizontal: &'a [f64],
    vertical: &'a [f64],
    kinds: Kinds,
    shown: Shown,
}

impl Chances<'_> {
    /// The chance that a cell is this half of a domino.
    fn of_half(&self, half: Cover, row: usize, column: usize) -> f64 {
        let (width, index) = (self.region.width(), row * self.region.width() + column);
        match half {
            Cover::Left => self.horizontal[index],
            Cover::Top => self.vertical[index],
            Cover::Right if column > 0 => self.horizontal[index - 1],
            Cover::Bottom if row > 0 => self.vertical[index - width],
            _ => 0.0,
        }
    }

    fn at_cell(&self, row: usize, column: usize) -> f64 {
        let chance = |half| self.of_half(half, row, column);
        let of_kind = |kind| {
            let is_of_kind = |&half: &Cover| self.kinds.of(half, row, column) == Some(kind);
            HALVES.into_iter().find(is_of_kind).map_or(0.0, chance)
        };
        match self.shown {
            Shown::Each | Shown::Likeliest => HALVES.map(chance).into_iter().fold(0.0, f64::max),
            Shown::Horizontal => chance(Cover::Left) + chance(Cover::Right),
            Shown::Vertical => chance(Cover::Top) + chance(Cover::Bottom),
            Shown::North => of_kind(Kind::North),
            Shown::South => of_kind(Kind::South),
            Shown::West => of_kind(Kind::West),
            Shown::East => of_kind(Kind::East),
        }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = (0..self.region.height())
            .flat_map(|row| (0..self.region.width()).map(move |column| (row, column)));
        places.filter(|&(row, column)| self.region.contains(row, column))
    }

    /// It spans what is shown, since on most boards all chances are near a quarter.
    fn bar(&self) -> ColourBar {
        let start = (if self.shown == Shown::Each { 0.0f64 } else { 1.0 }, 0.0f64);
        let (low, high) = (self.cells().map(|(row, column)| self.at_cell(row, column)))
            .fold(start, |(low, high), chance| (low.min(chance), high.max(chance)));
        let (low, high) =
            if high - low < 0.01 { (0.0, 1.0) } else { (low.max(0.0), high.min(1.0)) };
        ColourBar::spanning(Ramp::Chance, low, high, (high - low) / 8.0)
    }

    fn caption(&self) -> String {
        let kind = match self.shown {
            Shown::Each => return "The chance of each domino, drawn between its two cells.".into(),
            Shown::Likeliest => return "The chance of each cell's likeliest domino.".into(),
            Shown::Horizontal => "a horizontal",
            Shown::Vertical => "a vertical",
            Shown::North => "a north",
            Shown::South => "a south",
            Shown::West => "a west",
            Shown::East => "an east",
        };
        format!("The chance that a cell is in {kind} domino.")
    }
}

pub struct HeatMap<'a> {
    chances: Chances<'a>,
    bar: ColourBar,
    sheet: Sheet,
}

impl<'a> HeatMap<'a> {
    /// The tables have the box's size, row by row. An entry belongs to a domino's left or upper cell.
    pub fn new(
        region: &'a Region,
        horizontal: &'a [f64],
        vertical: &'a [f64],
        style: Style,
    ) -> Self {
        let (columns, rows) = (region.width(), region.height());
        let is_cell = |row, column| region.contains(row, column);
        let has_room = columns.max(rows) <= LONGEST_WITH_BARS
            && style.scale.is_none_or(|scale| scale >= Style::LEAST_SCALE_OF_BARS);
        let shown = style.shown.unwrap_or(if has_room { Shown::Each } else { Shown::Likeliest });
        let chances = Chances {
            region,
            horizontal,
            vertical,
            kinds: Kinds::new(columns, rows, is_cell),
            shown,
        };
        let bar = chances.bar();
        let plan = Plan {
            columns,
            rows,
            is_cell: &is_cell,
            has_second_panel: false,
            wanted_side: if shown == Shown::Each { 76.0 } else { 48.0 },
            bar: Some(bar),
            caption: vec![chances.caption()],
        };
        Self { chances, bar, sheet: Sheet::new(plan, style) }
    }

    /// Writes a chance on its shade, if a cell is at least `least_side` pixels wide.
    fn number(&self, canvas: &mut dyn Canvas, place: (f64, f64), chance: f64, least_side: f64) {
        if self.sheet.side() >= least_side {
            let ink = self.bar.ink(chance).contrast(self.sheet.style.palette);
            let (place, size) =
                (self.sheet.frame.on_page(place), self.sheet.size_in_cell(least_side));
            canvas.label(Label::centred(place, size, ink, format_args!("{:.2}", chance.abs())));
        }
    }

    fn paint_bars(&self, canvas: &mut dyn Canvas) {
        canvas.layer(self.sheet.frame, None);
        for (row, column) in self.chances.cells() {
            let (x, y) = Rect::of_cells(row, column, 1, 1).centre();
            for (half, down, right) in [(Cover::Left, 0, 1), (Cover::Top, 1, 0)] {
                if self.chances.region.contains(row + down, column + right) {
                    let (x, y) = (x + right as f64 / 2.0, y + down as f64 / 2.0);
                    let corners = BAR.map(|(along, across)| match half {
                        Cover::Left => (x + along, y + across),
                        _ => (x - across, y + along),
                    });
                    let chance = self.chances.of_half(half, row, column);
                    canvas.polygon(&corners, self.bar.ink(chance));
                    self.number(canvas, (x, y), chance, NUMBERED_BARS);
                }
            }
        }
    }
}

impl Picture for HeatMap<'_> {
    fn size(&self) -> (usize, usize) {
        self.sheet.size()
    }

    fn style(&self) -> Style {
        self.sheet.style
    }

    fn description(&self) -> String {
        self.sheet.description.clone()
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        let Self { chances, bar, sheet } = self;
        let (region, has_bars) = (chances.region, chances.shown == Shown::Each);
        let ink = |row, column| match region.contains(row, column) {
            false => Ink::PAPER,
            true if has_bars => Ink::FAINT,
            true => bar.ink(chances.at_cell(row, column)),
        };
        // A mesh over small cells would only dim their shades.
        match sheet
            .outline()
            .filter(|_| sheet.style.outlines.is_some() || has_bars || sheet.side() >= NUMBERED_CELL)
        {
            None => canvas.cells(
                sheet.frame,
                Cells { columns: region.width(), rows: region.height(), ink: &ink },
            ),
            pen => {
                canvas.layer(sheet.frame, pen);
                for (row, column) in chances.cells() {
                    canvas.rect(Rect::of_cells(row, column, 1, 1), ink(row, column));
                }
            }
        }
        if has_bars {
            self.paint_bars(canvas);
        } else if sheet.side() >= NUMBERED_CELL {
            for (row, column) in chances.cells() {
                let place = Rect::of_cells(row, column, 1, 1).centre();
                self.number(canvas, place, chances.at_cell(row, column), NUMBERED_CELL);
            }
        }
        sheet.paint(canvas);
    }
}

#[cfg(test)]
mod tests {
    use super::super::image::{ImageFormat, write_image};
    use super::*;

    /// The numbers on the map of a board of 3 × 2, whose three tilings are equally likely.
    fn numbers(shown: Option<Shown>) -> String {
        let horizontal = [1.0, 1.0, 0.0, 1.0, 1.0, 0.0].map(|tilings| tilings / 3.0);
        let vertical = [2.0, 1.0, 2.0, 0.0, 0.0, 0.0].map(|tilings| tilings / 3.0);
        let (region, mut svg) = (Region::rectangle(3, 2).unwrap(), Vec::new());
        let map =
            HeatMap::new(&region, &horizontal, &vertical, Style { shown, ..Style::default() });
        write_image(&map, ImageFormat::Svg, &mut svg).unwrap();
        let lines = str::from_utf8(&svg).unwrap().lines().filter(|line| line.contains("middle"));
        Vec::from_iter(lines.filter_map(|line| line.strip_suffix("</text>")?.rsplit(">0").next()))
            .join(" ")
    }

    #[test]
    fn each_view_shows_its_own_chances() {
        assert_eq!(numbers(None), ".33 .67 .33 .33 .67 .33 .33");
        for (shown, expected) in [
            (Shown::Likeliest, ".67 .33 .67 .67 .33 .67"),
            (Shown::Horizontal, ".33 .67 .33 .33 .67 .33"),
            (Shown::Vertical, ".67 .33 .67 .67 .33 .67"),
            (Shown::North, ".33 .33 .00 .00 .33 .33"),
            (Shown::South, ".00 .33 .33 .33 .33 .00"),
            (Shown::West, ".67 .00 .67 .67 .00 .67"),
            (Shown::East, ".00 .33 .00 .00 .33 .00"),
        ] {
            assert_eq!(numbers(Some(shown)), expected, "{shown:?}");
        }
    }
}
