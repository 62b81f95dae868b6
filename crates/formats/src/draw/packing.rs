//! A packing, coloured by orientation and parity; beside it, the obstruction if there is one.

use gridproof_core::domino::{Cover, Packing};

use super::canvas::{CHAR_WIDTH, Canvas, LINE_HEIGHT, MARGIN, Picture, Rect};
use super::palette::Ink;
use crate::wording::counted;

/// The panels aim at this many pixels across.
const WANTED_SIZE: usize = 1200;
const LARGEST_CELL: usize = 40;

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
            Self::Obstruction => (Ink::Vermilion, "x"),
            Self::Neighbour => (Ink::Sky, "o"),
            Self::Other => (Ink::Grey, "-"),
        }
    }
}

/// Both halves of a domino get the ink of its orientation and its first cell's colour.
pub(super) fn cover_ink(cover: Cover, row: usize, column: usize) -> Ink {
    let parity = (row + column + usize::from(matches!(cover, Cover::Right | Cover::Bottom))) % 2;
    match cover {
        Cover::Gap => Ink::Paper,
        Cover::Bare => Ink::Text,
        Cover::Left | Cover::Right => [Ink::Orange, Ink::Yellow][parity],
        Cover::Top | Cover::Bottom => [Ink::Blue, Ink::Sky][parity],
    }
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
    /// A cell's side in pixels.
    side: usize,
    numbered: bool,
    /// From the packing's panel to the obstruction's, if there is one.
    second_panel: Option<(usize, usize)>,
    caption: Vec<String>,
}

impl<'a> PackingPicture<'a> {
    pub fn new(packing: &'a Packing) -> Self {
        let (columns, rows) = (packing.width(), packing.height());
        let (across, down) = match packing.uncovered() {
            0 => (1, 1),
            _ if columns > 2 * rows => (1, 2),
            _ => (2, 1),
        };
        let side =
            (WANTED_SIZE / (columns * across).max(rows * down).max(1)).clamp(1, LARGEST_CELL);
        let second_panel = (across * down == 2).then(|| {
            ((across - 1) * (columns * side + 2 * MARGIN), (down - 1) * (rows * side + 2 * MARGIN))
        });
        let mut picture =
            Self { packing, side, numbered: false, second_panel, caption: Vec::new() };
        if second_panel.is_some() {
            let width = (picture.panels_size().0 / CHAR_WIDTH).clamp(44, 110);
            picture.caption = [verdict(packing), reason(packing, "dark red", "blue")]
                .iter()
                .flat_map(|text| textwrap::wrap(text, width))
                .map(String::from)
                .collect();
        }
        picture
    }

    /// Writes each cell's number on it, row by row from 1, where there is room.
    pub fn numbered(self) -> Self {
        let digits = (self.packing.width() * self.packing.height()).to_string().len();
        Self { numbered: self.side >= LINE_HEIGHT.max(digits * CHAR_WIDTH) + 4, ..self }
    }

    fn panels_size(&self) -> (usize, usize) {
        let (x, y) = self.second_panel.unwrap_or_default();
        (x + self.packing.width() * self.side, y + self.packing.height() * self.side)
    }

    fn paint_cover(&self, canvas: &mut dyn Canvas, row: usize, column: usize, cell: Rect) {
        let cover = self.packing.cover(row, column);
        let ink = cover_ink(cover, row, column);
        match cover {
            Cover::Gap => return,
            Cover::Right | Cover::Bottom => {}
            Cover::Bare => canvas.fill(self.spaced(cell), ink),
            Cover::Left => canvas.fill(self.spaced(Rect { width: 2 * self.side, ..cell }), ink),
            Cover::Top => canvas.fill(self.spaced(Rect { height: 2 * self.side, ..cell }), ink),
        }
        if self.numbered {
            canvas.centred_text(
                cell,
                &(row * self.packing.width() + column + 1).to_string(),
                ink.contrast(),
            );
        }
    }

    fn paint_role(&self, canvas: &mut dyn Canvas, role: Role, cell: Rect) {
        let (ink, mark) = role.look();
        canvas.fill(self.spaced(cell), ink);
        if role != Role::Other && self.side >= LINE_HEIGHT {
            canvas.centred_text(cell, mark, ink.contrast());
        }
    }

    /// Leaves a joint between tiles, where cells are large enough to spare it.
    fn spaced(&self, rect: Rect) -> Rect {
        match self.side {
            ..5 => rect,
            5..16 => Rect { width: rect.width - 1, height: rect.height - 1, ..rect },
            _ => rect.inset(1),
        }
    }
}

impl Picture for PackingPicture<'_> {
    fn size(&self) -> (usize, usize) {
        let (width, height) = self.panels_size();
        let caption_width = self.caption.iter().map(|line| line.len() * CHAR_WIDTH).max();
        let caption_height = caption_width.map_or(0, |_| MARGIN + self.caption.len() * LINE_HEIGHT);
        (2 * MARGIN + width.max(caption_width.unwrap_or(0)), 2 * MARGIN + height + caption_height)
    }

    fn description(&self) -> String {
        if self.caption.is_empty() { verdict(self.packing) } else { self.caption.join(" ") }
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        for row in 0..self.packing.height() {
            for column in 0..self.packing.width() {
                let cell = Rect {
                    x: MARGIN + column * self.side,
                    y: MARGIN + row * self.side,
                    width: self.side,
                    height: self.side,
                };
                self.paint_cover(canvas, row, column, cell);
                if let Some((x, y)) = self.second_panel
                    && let Some(role) = Role::of(self.packing, row, column)
                {
                    self.paint_role(canvas, role, Rect { x: cell.x + x, y: cell.y + y, ..cell });
                }
            }
        }
        for (index, line) in self.caption.iter().enumerate() {
            canvas.text(
                MARGIN,
                2 * MARGIN + self.panels_size().1 + index * LINE_HEIGHT,
                line,
                Ink::Text,
            );
        }
    }
}
