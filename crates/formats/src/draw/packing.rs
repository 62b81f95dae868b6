//! A packing, coloured by the kinds of its dominoes or as a stack of cubes; beside it, the obstruction if there is one.

use gridproof_core::domino::{Cover, Lattice, Packing};

use super::canvas::{
    CHAR_WIDTH, Canvas, Cells, Frame, Inks, LINE_HEIGHT, Label, Pen, Picture, Rect, squares,
};
use super::kinds::{Kinds, Parities};
use super::palette::Ink;
use super::sheet::{PLAIN_SIDE, Plan, Sheet};
use super::style::{Outlines, Palette, Style};
use crate::wording::{counted, piece_words};

/// A cell's part in the proof.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Obstruction,
    Neighbour,
    Other,
}

impl Role {
    pub(super) fn of(packing: &Packing, row: usize, column: usize) -> Option<Self> {
        let obstructs = |(row, column)| packing.obstructs(row, column);
        match packing.cover(row, column) {
            Cover::Gap => None,
            _ if obstructs((row, column)) => Some(Self::Obstruction),
            _ if packing.lattice().neighbours(row, column).any(obstructs) => Some(Self::Neighbour),
            _ => Some(Self::Other),
        }
    }

    pub(super) fn look(self) -> (Ink, char) {
        match self {
            Self::Obstruction => (Ink::OBSTRUCTION, 'x'),
            Self::Neighbour => (Ink::NEIGHBOUR, 'o'),
            Self::Other => (Ink::BYSTANDER, '-'),
        }
    }
}

pub(super) fn kinds_of(packing: &Packing) -> Kinds {
    let is_cell = |row, column| packing.cover(row, column) != Cover::Gap;
    Kinds::new(packing.width(), packing.height(), is_cell)
}

/// Both halves of a domino get the ink of its kind, and those of a lozenge that of its way.
pub(super) fn cover_ink(
    lattice: Lattice,
    kinds: Kinds,
    cover: Cover,
    row: usize,
    column: usize,
) -> Ink {
    match (kinds.of(cover, row, column), cover) {
        (Some(_), _) if lattice.is_triangular() => {
            // A second half's own colour is the other one.
            let first = column + usize::from(matches!(cover, Cover::Right | Cover::Bottom));
            let way = lattice.way(row, first, matches!(cover, Cover::Top | Cover::Bottom));
            way.map_or(Ink::BARE, Ink::of_face)
        }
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
    ink: &dyn Inks,
) {
    let (columns, rows) = (packing.width(), packing.height());
    if outline.is_none() {
        return Cells { columns, rows, ink }.paint(canvas, frame, None);
    }
    canvas.layer(frame, outline);
    for (row, column) in squares(columns, rows) {
        let (columns, rows) = match packing.cover(row, column) {
            Cover::Gap | Cover::Right | Cover::Bottom => continue,
            Cover::Bare => (1, 1),
            Cover::Left => (2, 1),
            Cover::Top => (1, 2),
        };
        let ink = ink.at(row, column);
        match (frame.lattice.is_triangular(), rows) {
            (false, _) => canvas.rect(Rect::of_cells(row, column, columns, rows), ink),
            (true, 1) => canvas.polygon(&frame.trapezium(row, column, columns), ink),
            (true, _) => {
                let corners = [(0, 1), (1, 2), (2, 1), (1, 0)];
                canvas.polygon(&corners.map(|at| frame.corner((row + at.0, column + at.1))), ink)
            }
        }
    }
}

/// The answer in a line.
pub(super) fn verdict(packing: &Packing) -> String {
    let [one, many] = piece_words(packing.lattice());
    let dominoes = counted(packing.dominoes() as u64, one, many);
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
    let piece = piece_words(packing.lattice())[0];
    let subject = match cells {
        1 => format!("The {marked} cell"),
        _ => format!("Each of the {cells} {marked} cells"),
    };
    let supply = match cells - bare {
        0 => "there are none".to_owned(),
        1 => format!("there is only 1 ({neighbours})"),
        count => format!("there are only {count} ({neighbours})"),
    };
    format!(
        "{subject} needs a neighbour of its own to share a {piece} with, but {supply}, so {bare} must stay uncovered."
    )
}

pub fn packing_picture(packing: &Packing, style: Style) -> Picture<'_> {
    picture(packing, style, false)
}

/// With each cell's number on it, row by row from 1, where there is room.
pub fn numbered_packing_picture(packing: &Packing, style: Style) -> Picture<'_> {
    picture(packing, style, true)
}

fn picture(packing: &Packing, style: Style, is_numbered: bool) -> Picture<'_> {
    let is_cell = |row, column| packing.cover(row, column) != Cover::Gap;
    let mut plan = Plan::plain(packing.width(), packing.height(), &is_cell);
    plan.lattice = packing.lattice();
    let (marked, neighbours) = match style.palette {
        Palette::Grey => ("dark grey", "light grey"),
        _ => ("dark red", "blue"),
    };
    if packing.uncovered() > 0 {
        plan.has_second_panel = true;
        plan.caption = vec![verdict(packing), reason(packing, marked, neighbours)];
    }
    let picture = Sheet::new(plan, style).picture(move |sheet, canvas| {
        paint_cover(packing, is_numbered, sheet, canvas);
        sheet.second_frame.inspect(|&frame| paint_roles(packing, frame, sheet, canvas));
    });
    match packing.uncovered() {
        0 => Picture { description: verdict(packing), ..picture },
        _ => picture,
    }
}

fn label(
    sheet: &Sheet,
    frame: Frame,
    at: (usize, usize),
    ground: Ink,
    text: impl ToString,
) -> Label {
    let place = frame.on_page(frame.centre(at.0, at.1));
    let (size, ink) = (sheet.size_in_cell(PLAIN_SIDE), ground.contrast(sheet.style.palette));
    Label::centred(place, size, ink, text)
}

fn paint_cover(packing: &Packing, is_numbered: bool, sheet: &Sheet, canvas: &mut dyn Canvas) {
    let (columns, rows, kinds) = (packing.width(), packing.height(), kinds_of(packing));
    let covers = [Cover::Gap, Cover::Bare, Cover::Left, Cover::Right, Cover::Top, Cover::Bottom];
    let parities = sheet.style.eight_colours.then(|| Parities::new(packing));
    let inks = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| {
        covers.map(|cover| match (kinds.of(cover, row, column), parities) {
            (Some(kind), Some(by)) => Ink::of_eight(kind, by.is_commoner(cover, row, column)),
            _ => cover_ink(packing.lattice(), kinds, cover, row, column),
        })
    });
    let ink = |row: usize, column: usize| {
        inks[row % 2 * 2 + column % 2][packing.cover(row, column) as usize]
    };
    // Dark edges make the cubes stand out.
    let edges = if packing.lattice().is_triangular() { Outlines::Dark } else { Outlines::Light };
    paint_tiles(canvas, packing, sheet.frame, sheet.outline_or(edges), &ink);
    let widest = (columns * rows).to_string().len() as f64 * CHAR_WIDTH;
    let has_numbers = is_numbered && sheet.side() >= LINE_HEIGHT.max(widest) + 4.0;
    for ((row, column), number) in squares(columns, rows).zip(1u64..).take_while(|_| has_numbers) {
        if packing.cover(row, column) != Cover::Gap {
            canvas.label(label(sheet, sheet.frame, (row, column), ink(row, column), number));
        }
    }
}

fn paint_roles(packing: &Packing, frame: Frame, sheet: &Sheet, canvas: &mut dyn Canvas) {
    let (columns, rows) = (packing.width(), packing.height());
    let ink = |row, column| Role::of(packing, row, column).map_or(Ink::PAPER, |role| role.look().0);
    Cells { columns, rows, ink: &ink }.paint(canvas, frame, sheet.outline());
    for (row, column) in squares(columns, rows).take_while(|_| sheet.side() >= LINE_HEIGHT) {
        let role = Role::of(packing, row, column).filter(|&role| role != Role::Other);
        if let Some((ink, mark)) = role.map(Role::look) {
            canvas.label(label(sheet, frame, (row, column), ink, mark));
        }
    }
}
