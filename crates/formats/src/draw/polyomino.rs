//! A tiling by polyominoes, or the colouring that forbids one.

use std::collections::BTreeSet;

use gridproof_core::polyomino::{Answer, Argument, Puzzle, Tiling};

use super::canvas::{CHAR_WIDTH, Canvas, Cells, LINE_HEIGHT, Label, Picture, Rect, squares};
use super::palette::{Ink, Ramp};
use super::sheet::{PLAIN_SIDE, Plan, Sheet};
use super::style::{Outlines, Style};
use crate::argument::{reason, verdict};

/// A caption lists up to so many numbers that have no room on their cells.
const MOST_IN_CAPTION: usize = 12;

/// What an answer shows on each cell.
pub(super) struct Marks<'a> {
    puzzle: Puzzle<'a>,
    answer: &'a Answer,
    /// For a tiling: a colour from 0 for each tile, which no tile beside it has.
    colours: Vec<u8>,
    /// For a colouring that shows its numbers: those, in rising order.
    pub(super) numbers: Vec<i64>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(puzzle: Puzzle<'a>, answer: &'a Answer) -> Self {
        let (region, mut marks) =
            (puzzle.region(), Self { puzzle, answer, colours: Vec::new(), numbers: Vec::new() });
        match answer {
            Answer::Tiling(tiling) => marks.colours = map_colours(tiling),
            Answer::Colouring(colouring) if *colouring.argument() == Argument::Sums => {
                let cells = squares(region.width(), region.height())
                    .filter(|&(row, column)| region.contains(row, column));
                let mut numbers = BTreeSet::new();
                numbers.extend(cells.map(|(row, column)| colouring.cell(row, column)));
                marks.numbers = numbers.into_iter().collect();
            }
            Answer::Colouring(_) | Answer::Cases(_) => {}
        }
        marks
    }

    /// Whether the argument is about this cell.
    pub(super) fn is_shaded(&self, row: usize, column: usize) -> bool {
        match self.answer {
            Answer::Colouring(colouring) => {
                matches!(colouring.argument(), Argument::Shading(shading) if shading.number == colouring.cell(row, column))
            }
            Answer::Cases(cells) => cells.first() == Some(&(row as u32, column as u32)),
            Answer::Tiling(_) => false,
        }
    }

    pub(super) fn colour(&self, tile: usize) -> u8 {
        self.colours[tile]
    }

    /// Whether a tiling has copies of more than one piece.
    pub(super) fn is_mixed(&self) -> bool {
        matches!(self.answer, Answer::Tiling(it) if (0..it.tiles()).any(|tile| it.piece(tile) != it.piece(0)))
    }

    pub(super) fn digits(&self) -> usize {
        self.numbers.iter().map(|number| number.to_string().len()).max().unwrap_or(0)
    }

    /// With `by_piece`, copies of a piece have one ink, so they need outlines.
    pub(super) fn ink(&self, row: usize, column: usize, by_piece: bool) -> Ink {
        match self.answer {
            _ if !self.puzzle.region().contains(row, column) => Ink::PAPER,
            Answer::Tiling(tiling) => tiling.tile_at(row, column).map_or(Ink::PAPER, |tile| {
                Ink::of_many(if by_piece { tiling.piece(tile) } else { self.colours[tile].into() })
            }),
            Answer::Colouring(colouring) if self.numbers.len() > 1 => {
                match colouring.cell(row, column) {
                    0 => Ink::FAINT,
                    number => Ramp::Height.ink(
                        self.numbers.partition_point(|&it| it < number) as f64
                            / (self.numbers.len() - 1) as f64,
                    ),
                }
            }
            _ if self.is_shaded(row, column) => Ink::SHADED,
            _ => Ink::FAINT,
        }
    }
}

/// Gives each tile in turn the first colour that no earlier neighbour has.
fn map_colours(tiling: &Tiling) -> Vec<u8> {
    let mut colours: Vec<u8> = Vec::new();
    for cells in tiling.cells() {
        let beside = cells.into_iter().flat_map(|(r, c)| {
            [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
        });
        let taken = beside.filter_map(|(row, column)| colours.get(tiling.tile_at(row, column)?));
        colours
            .push(taken.fold(0u64, |all, colour| all | 1 << (colour % 64)).trailing_ones() as u8);
    }
    colours
}

pub fn polyomino_picture<'a>(puzzle: Puzzle<'a>, answer: &'a Answer, style: Style) -> Picture<'a> {
    let (region, marks) = (puzzle.region(), Marks::new(puzzle, answer));
    let (columns, rows, is_cell) =
        (region.width(), region.height(), |row, column| region.contains(row, column));
    let needed_side = (marks.digits() as f64 * CHAR_WIDTH).max(LINE_HEIGHT) + 4.0;
    // Labels are ASCII, and a piece's name need not be.
    let reason = reason(puzzle, answer)
        .map(|text| text.replace(|c: char| !c.is_ascii() || c.is_control(), "?"));
    let caption = Vec::from_iter(reason.map(|reason| format!("{} {reason}", verdict(answer))));
    let sheet = |caption| {
        Sheet::new(
            Plan {
                caption,
                wanted_side: needed_side.max(PLAIN_SIDE),
                ..Plan::plain(columns, rows, &is_cell)
            },
            style,
        )
    };
    let has_numbers = sheet(Vec::new()).side() >= needed_side;
    let key = (!has_numbers && !marks.numbers.is_empty()).then(|| match marks.numbers.len() {
        ..=MOST_IN_CAPTION => format!("Grey is 0, if any cell has it. From the coldest colour to the warmest, the other numbers are {:?}.", Vec::from_iter(marks.numbers.iter().filter(|it| **it != 0))),
        _ => "A warmer colour is a higher number; the proof has them all.".to_owned(),
    });
    let picture =
        sheet(caption.into_iter().chain(key).collect()).picture(
            move |sheet, canvas| match answer {
                Answer::Tiling(tiling) => paint_tiles(tiling, &marks, sheet, canvas),
                Answer::Colouring(_) | Answer::Cases(_) => {
                    let ink = |row, column| marks.ink(row, column, false);
                    Cells { columns, rows, ink: &ink }.paint(canvas, sheet.frame, sheet.outline());
                    let Answer::Colouring(colouring) = answer else { return };
                    let numbered = squares(columns, rows)
                        .take_while(|_| has_numbers && !marks.numbers.is_empty());
                    for (row, column) in
                        numbered.filter(|&(row, column)| region.contains(row, column))
                    {
                        let place = sheet.frame.on_page(Rect::of_cells(row, column, 1, 1).centre());
                        let (size, ink) = (
                            sheet.size_in_cell(needed_side.max(PLAIN_SIDE)),
                            ink(row, column).contrast(style.palette),
                        );
                        canvas.label(Label::centred(place, size, ink, colouring.cell(row, column)));
                    }
                }
            },
        );
    if let Answer::Tiling(_) = answer {
        Picture { description: verdict(answer), ..picture }
    } else {
        picture
    }
}

fn paint_tiles(tiling: &Tiling, marks: &Marks, sheet: &Sheet, canvas: &mut dyn Canvas) {
    let (columns, rows) = (marks.puzzle.region().width(), marks.puzzle.region().height());
    let outline = sheet.outline_or(Outlines::Dark);
    let by_piece = outline.is_some() && marks.is_mixed();
    canvas.cells(
        sheet.frame,
        Cells { columns, rows, ink: &|row, column| marks.ink(row, column, by_piece) },
    );
    if outline.is_none() {
        return;
    }
    canvas.layer(sheet.frame, outline);
    for (lines, len, is_upright) in [(rows, columns, false), (columns, rows, true)] {
        let tile = |line, along| {
            if is_upright { tiling.tile_at(along, line) } else { tiling.tile_at(line, along) }
        };
        let point = |line: usize, along: usize| {
            if is_upright { (line as f64, along as f64) } else { (along as f64, line as f64) }
        };
        for line in 0..=lines {
            let mut start = 0;
            for along in (0..=len).filter(|&along| {
                along == len || tile(line, along) == tile(line.wrapping_sub(1), along)
            }) {
                if start < along {
                    canvas.line(point(line, start), point(line, along));
                }
                start = along + 1;
            }
        }
    }
}
