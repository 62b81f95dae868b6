//! A region's cells, in the two shades of a chessboard.

use gridproof_core::domino::Region;

use super::canvas::{Canvas, Cells, Picture, Rect};
use super::palette::Ink;
use super::sheet::{Plan, Sheet};
use super::style::Style;
use crate::wording::counted;

pub struct RegionPicture<'a> {
    region: &'a Region,
    sheet: Sheet,
}

impl<'a> RegionPicture<'a> {
    pub fn new(region: &'a Region, style: Style) -> Self {
        let plan = Plan {
            columns: region.width(),
            rows: region.height(),
            is_cell: &|row, column| region.contains(row, column),
            has_second_panel: false,
            wanted_side: 40.0,
            bar: None,
            caption: Vec::new(),
        };
        Self { region, sheet: Sheet::new(plan, style) }
    }
}

impl Picture for RegionPicture<'_> {
    fn size(&self) -> (usize, usize) {
        self.sheet.size()
    }

    fn style(&self) -> Style {
        self.sheet.style
    }

    fn description(&self) -> String {
        format!("A region of {}", counted(self.region.cells() as u64, "cell", "cells"))
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        let Self { region, sheet } = self;
        let (columns, rows, outline) = (region.width(), region.height(), sheet.outline());
        // Squares too small for an outline would only shimmer.
        let ink = |row: usize, column: usize| match region.contains(row, column) {
            false => Ink::PAPER,
            true if outline.is_some() && (row + column) % 2 == 1 => Ink::BYSTANDER,
            true => Ink::STACK,
        };
        if outline.is_none() {
            return canvas.cells(sheet.frame, Cells { columns, rows, ink: &ink });
        }
        canvas.layer(sheet.frame, outline);
        for row in 0..rows {
            for column in (0..columns).filter(|&column| region.contains(row, column)) {
                canvas.rect(Rect::of_cells(row, column, 1, 1), ink(row, column));
            }
        }
    }
}
