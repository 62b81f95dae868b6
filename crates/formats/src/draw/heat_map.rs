//! The chances of a region's dominoes or lozenges, as shades.

use gridproof_core::domino::{Cover, Region, Way};

use super::canvas::{Canvas, Cells, Label, Picture, squares};
use super::colour_bar::ColourBar;
use super::kinds::Kinds;
use super::palette::{Ink, Ramp};
use super::sheet::{Plan, Sheet};
use super::style::{Kind, Shown, Span, Style};
use crate::wording::piece_words;

/// Each domino is shown in a box of up to this side.
const LONGEST_WITH_BARS: usize = 40;
/// A cell of this many pixels has room for numbers on its bars.
const NUMBERED_BARS: f64 = 72.0;
/// And one of this many, for a number of its own.
const NUMBERED_CELL: f64 = 46.0;
/// A piece's bar, along the line between its cells' centres and across it, from the middle of that line and in its lengths.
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
        let of_way = |way: Way| {
            let is_first = self.region.lattice().way(row, column, way.is_upright()) == Some(way);
            chance(HALVES[2 * usize::from(way.is_upright()) + usize::from(!is_first)])
        };
        match self.shown {
            Shown::Left => of_way(Way::Left),
            Shown::Right => of_way(Way::Right),
            Shown::Below => of_way(Way::Below),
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
        let places = squares(self.region.width(), self.region.height());
        places.filter(|&(row, column)| self.region.contains(row, column))
    }

    /// It spans what is shown, since on most boards all chances are near a quarter.
    fn bar(&self, fixed: Option<Span>) -> ColourBar {
        let start = (if self.shown == Shown::Each { 0.0f64 } else { 1.0 }, 0.0f64);
        let (low, high) = (self.cells().map(|(row, column)| self.at_cell(row, column)))
            .fold(start, |(low, high), chance| (low.min(chance), high.max(chance)));
        let (low, high) =
            if high - low < 0.01 { (0.0, 1.0) } else { (low.max(0.0), high.min(1.0)) };
        ColourBar::new(Ramp::Chance, fixed, [low, high], |length| length / 8.0)
    }

    fn caption(&self) -> String {
        let piece = piece_words(self.region.lattice())[0];
        match (self.shown, <&str>::from(self.shown)) {
            (Shown::Each, _) => format!("The chance of each {piece}, drawn between its two cells."),
            (Shown::Likeliest, _) => format!("The chance of each cell's likeliest {piece}."),
            (Shown::Below, _) => {
                "The chance that a cell is in an upright lozenge, of the way below.".into()
            }
            (Shown::East, _) => "The chance that a cell is in an east domino.".into(),
            (_, kind) => format!("The chance that a cell is in a {kind} {piece}."),
        }
    }
}

/// The tables have the box's size, row by row. An entry belongs to a flat or an upright piece's first cell.
pub fn heat_map<'a>(
    region: &'a Region,
    horizontal: &'a [f64],
    vertical: &'a [f64],
    style: Style,
) -> Picture<'a> {
    let (columns, rows) = (region.width(), region.height());
    let is_cell = |row, column| region.contains(row, column);
    let has_room = columns.max(rows) <= LONGEST_WITH_BARS
        && style.scale.is_none_or(|scale| {
            scale >= Style { shown: Some(Shown::Each), ..style }.least_scale(region.lattice())
        });
    let shown = style.shown.unwrap_or(if has_room { Shown::Each } else { Shown::Likeliest });
    let kinds = Kinds::new(columns, rows, is_cell);
    let chances = Chances { region, horizontal, vertical, kinds, shown };
    let (bar, caption) = (chances.bar(style.range), vec![chances.caption()]);
    let wanted_side = if shown == Shown::Each { 76.0 } else { 48.0 };
    let plan = Plan {
        lattice: region.lattice(),
        wanted_side,
        bar: Some(bar),
        caption,
        ..Plan::plain(columns, rows, &is_cell)
    };
    Sheet::new(plan, style).picture(move |sheet, canvas| paint(&chances, bar, sheet, canvas))
}

fn paint(chances: &Chances, bar: ColourBar, sheet: &Sheet, canvas: &mut dyn Canvas) {
    let (region, has_bars) = (chances.region, chances.shown == Shown::Each);
    let numbered_side = if has_bars { NUMBERED_BARS } else { NUMBERED_CELL };
    let (has_numbers, size) = (sheet.side() >= numbered_side, sheet.size_in_cell(numbered_side));
    let number = |place, chance: f64| {
        let ink = bar.ink(chance).contrast(sheet.style.palette);
        Label::centred(sheet.frame.on_page(place), size, ink, format_args!("{:.2}", chance.abs()))
    };
    let ink = |row, column| match region.contains(row, column) {
        false => Ink::PAPER,
        true if has_bars => Ink::FAINT,
        true => bar.ink(chances.at_cell(row, column)),
    };
    // A mesh over small cells would only dim their shades.
    let mesh =
        sheet.outline().filter(|_| sheet.style.outlines.is_some() || has_bars || has_numbers);
    let cells = Cells { columns: region.width(), rows: region.height(), ink: &ink };
    cells.paint(canvas, sheet.frame, mesh);
    if !has_bars {
        for (row, column) in chances.cells().take_while(|_| has_numbers) {
            let place = sheet.frame.centre(row, column);
            canvas.label(number(place, chances.at_cell(row, column)));
        }
        return;
    }
    canvas.layer(sheet.frame, None);
    for (row, column) in chances.cells() {
        for (half, down, right) in [(Cover::Left, 0, 1), (Cover::Top, 1, 0)] {
            let exists = region.lattice().way(row, column, down == 1).is_some();
            if exists && region.contains(row + down, column + right) {
                let [from, to] =
                    [(0, 0), (down, right)].map(|at| sheet.frame.centre(row + at.0, column + at.1));
                let (x, y, dx, dy) =
                    ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0, to.0 - from.0, to.1 - from.1);
                let corners = BAR.map(|(along, across)| {
                    (x + along * dx - across * dy, y + along * dy + across * dx)
                });
                let chance = chances.of_half(half, row, column);
                canvas.polygon(&corners, bar.ink(chance));
                if has_numbers {
                    canvas.label(number((x, y), chance));
                }
            }
        }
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
        let map = heat_map(&region, &horizontal, &vertical, Style { shown, ..Style::default() });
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
