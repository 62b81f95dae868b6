//! A region's cells, with nothing on them.

use gridproof_core::domino::Region;

use super::canvas::{Cells, Picture};
use super::palette::Ink;
use super::sheet::{Plan, Sheet};
use super::style::Style;
use crate::wording::counted;

/// Unless it `is_chequered` they have one shade, which gives no argument away.
pub fn region_picture(region: &Region, is_chequered: bool, style: Style) -> Picture<'_> {
    let (columns, rows) = (region.width(), region.height());
    let is_cell = |row, column| region.contains(row, column);
    let sheet = Sheet::new(
        Plan { lattice: region.lattice(), ..Plan::plain(columns, rows, &is_cell) },
        style,
    );
    let picture = sheet.picture(move |sheet, canvas| {
        let outline = sheet.outline();
        // Squares too small for an outline would only shimmer.
        let ink = |row: usize, column: usize| match is_cell(row, column) {
            false => Ink::PAPER,
            true if !is_chequered => Ink::FAINT,
            true if outline.is_some() && !region.lattice().is_dark(row, column) => Ink::BYSTANDER,
            true => Ink::STACK,
        };
        Cells { columns, rows, ink: &ink }.paint(canvas, sheet.frame, outline);
    });
    let description = format!("A region of {}", counted(region.cells() as u64, "cell", "cells"));
    Picture { description, ..picture }
}
