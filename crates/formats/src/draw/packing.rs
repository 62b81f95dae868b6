//! A packing, coloured by the kinds of its dominoes; beside it, the obstruction if there is one.

use gridproof_core::domino::{Cover, Packing};

use super::canvas::{CHAR_WIDTH, Canvas, Cells, Frame, LINE_HEIGHT, Label, Pen, Picture, Rect};
use super::kinds::{Kinds, Parities};
use super::palette::Ink;
use super::sheet::{Plan, Sheet};
use super::style::{Palette, Style};
use crate::wording::counted;

/// In pixels.
const WANTED_SIDE: f64 = 40.0;

/// A cell's part in the proof.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Obstruction,
    Neighbour,
    Other,
}

impl Role {
    pub(super) fn of(packing: &Packing, row: usize, column: usize) -> Option<Self> {
        let around = [
            (row, column + 1),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row.wrapping_sub(1), column),
        ];
        (packing.cover(row, column) != Cover::Gap).then(|| match () {
            () if packing.obstructs(row, column) => Self::Obstruction,
            () if around.into_iter().any(|(row, column)| packing.obstructs(row, column)) => {
                Self::Neighbour
            }
            () => Self::Other,
        })
    }

    pub(super) fn look(self) -> (Ink, &'static str) {
        match self {
            Self::Obstruction => (Ink::OBSTRUCTION, "x"),
            Self::Neighbour => (Ink::NEIGHBOUR, "o"),
            Self::Other => (Ink::BYSTANDER, "-"),
        }
    }
}

pub(super) fn kinds_of(packing: &Packing) -> Kinds {
    let is_cell = |row, column| packing.cover(row, column) != Cover::Gap;
    Kinds::new(packing.width(), packing.height(), is_cell)
}

/// Both halves of a domino get the ink of its kind.
pub(super) fn cover_ink(kinds: Kinds, cover: Cover, row: usize, column: usize) -> Ink {
    match (kinds.of(cover, row, column), cover) {
        (Some(kind), _) => Ink::of(kind),
        (None, Cover::Gap) => Ink::PAPER,
        (None, _) => Ink::BARE,
    }
}

/// Paints each domino and bare cell, in the ink of its first cell.
pub(super) fn paint_tiles(
    canvas: &mut dyn Canvas,
    packing: &Packing,
    frame: Frame,
    outline: Option<Pen>,
    cells: Cells,
) {
    if outline.is_none() {
        return canvas.cells(frame, cells);
    }
    canvas.layer(frame, outline);
    for (row, column) in squares(packing) {
        let (columns, rows) = match packing.cover(row, column) {
            Cover::Gap | Cover::Right | Cover::Bottom => continue,
            Cover::Bare => (1, 1),
            Cover::Left => (2, 1),
            Cover::Top => (1, 2),
        };
        canvas.rect(Rect::of_cells(row, column, columns, rows), cells.ink.at(row, column));
    }
}

fn squares(packing: &Packing) -> impl Iterator<Item = (usize, usize)> {
    (0..packing.height()).flat_map(|row| (0..packing.width()).map(move |column| (row, column)))
}

/// The answer in a line.
pub(super) fn verdict(packing: &Packing) -> String {
    let dominoes = counted(packing.dominoes() as u64, "domino", "dominoes");
    match packing.uncovered() {
        0 => format!("Tiled with {dominoes}."),
        bare => format!(
            "No tiling: a largest packing has {dominoes} and leaves {}.",
            counted(bare as u64, "cell", "cells")
        ),
    }
}

/// Why no packing does better, given what the picture calls the obstruction and its neighbours.
pub(super) fn reason(packing: &Packing, marked: &str, neighbours: &str) -> String {
    let (cells, bare) = (packing.obstruction().count(), packing.uncovered());
    let subject = if cells == 1 {
        format!("The {marked} cell")
    } else {
        format!("Each of the {cells} {marked} cells")
    };
    let supply = match cells - bare {
        0 => "there are none".to_owned(),
        1 => format!("there is only 1 ({neighbours})"),
        count => format!("there are only {count} ({neighbours})"),
    };
    format!(
        "{subject} needs a neighbour of its own to share a domino with, but {supply}, so {bare} must stay uncovered."
    )
}

pub struct PackingPicture<'a> {
    packing: &'a Packing,
    numbered: bool,
    sheet: Sheet,
}

impl<'a> PackingPicture<'a> {
    pub fn new(packing: &'a Packing) -> Self {
        Self::styled(packing, Style::default())
    }

    pub fn styled(packing: &'a Packing, style: Style) -> Self {
        let caption = match (packing.uncovered(), style.palette) {
            (0, _) => Vec::new(),
            (_, Palette::Grey) => {
                vec![verdict(packing), reason(packing, "dark grey", "light grey")]
            }
            _ => vec![verdict(packing), reason(packing, "dark red", "blue")],
        };
        let plan = Plan {
            columns: packing.width(),
            rows: packing.height(),
            is_cell: &|row, column| packing.cover(row, column) != Cover::Gap,
            has_second_panel: packing.uncovered() > 0,
            wanted_side: WANTED_SIDE,
            bar: None,
            caption,
        };
        Self { packing, numbered: false, sheet: Sheet::new(plan, style) }
    }

    /// Writes each cell's number on it, row by row from 1, where there is room.
    pub fn numbered(self) -> Self {
        let digits = (self.packing.width() * self.packing.height()).to_string().len() as f64;
        Self { numbered: self.sheet.side() >= LINE_HEIGHT.max(digits * CHAR_WIDTH) + 4.0, ..self }
    }

    fn label(&self, frame: Frame, cell: Rect, ground: Ink, text: impl ToString) -> Label {
        let (size, ink) =
            (self.sheet.size_in_cell(WANTED_SIDE), ground.contrast(self.sheet.style.palette));
        Label::centred(frame.on_page(cell.centre()), size, ink, text)
    }

    fn paint_cover(&self, canvas: &mut dyn Canvas) {
        let (packing, frame, kinds) = (self.packing, self.sheet.frame, kinds_of(self.packing));
        let covers =
            [Cover::Gap, Cover::Bare, Cover::Left, Cover::Right, Cover::Top, Cover::Bottom];
        let parities = self.sheet.style.eight_colours.then(|| Parities::new(packing));
        let inks = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| {
            covers.map(|cover| match kinds.of(cover, row, column).zip(parities) {
                Some((kind, parities)) => {
                    Ink::of_eight(kind, parities.is_commoner(cover, row, column))
                }
                None => cover_ink(kinds, cover, row, column),
            })
        });
        let ink = |row: usize, column: usize| {
            inks[row % 2 * 2 + column % 2][packing.cover(row, column) as usize]
        };
        let cells = Cells { columns: packing.width(), rows: packing.height(), ink: &ink };
        paint_tiles(canvas, packing, frame, self.sheet.outline(), cells);
        for ((row, column), number) in squares(packing).zip(1u64..).take_while(|_| self.numbered) {
            if packing.cover(row, column) != Cover::Gap {
                canvas.label(self.label(
                    frame,
                    Rect::of_cells(row, column, 1, 1),
                    ink(row, column),
                    number,
                ));
            }
        }
    }

    fn paint_roles(&self, canvas: &mut dyn Canvas, frame: Frame) {
        let (packing, outline) = (self.packing, self.sheet.outline());
        let ink =
            |row, column| Role::of(packing, row, column).map_or(Ink::PAPER, |role| role.look().0);
        match outline {
            None => canvas.cells(
                frame,
                Cells { columns: packing.width(), rows: packing.height(), ink: &ink },
            ),
            Some(_) => canvas.layer(frame, outline),
        }
        let has_marks = self.sheet.side() >= LINE_HEIGHT;
        for (row, column) in squares(packing).take_while(|_| outline.is_some() || has_marks) {
            let Some(role) = Role::of(packing, row, column) else { continue };
            let (cell, (ink, mark)) = (Rect::of_cells(row, column, 1, 1), role.look());
            if outline.is_some() {
                canvas.rect(cell, ink);
            }
            if has_marks && role != Role::Other {
                canvas.label(self.label(frame, cell, ink, mark));
            }
        }
    }
}

impl Picture for PackingPicture<'_> {
    fn size(&self) -> (usize, usize) {
        self.sheet.size()
    }

    fn style(&self) -> Style {
        self.sheet.style
    }

    fn description(&self) -> String {
        if self.packing.uncovered() == 0 {
            verdict(self.packing)
        } else {
            self.sheet.description.clone()
        }
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        self.paint_cover(canvas);
        if let Some(frame) = self.sheet.second_frame {
            self.paint_roles(canvas, frame);
        }
        self.sheet.paint(canvas);
    }
}
