//! Polyominoes and lozenges as coloured cells and their joints, for a front end that zooms.

use gridproof_core::domino::{Cover, Packing, Region};
use gridproof_core::polyomino::{Answer, Puzzle};

use super::canvas::squares;
use super::packing::{self, cover_ink, kinds_of};
use super::palette::{Ink, colour_table};
use super::polyomino::Marks;
use super::style::Palette;
use crate::argument;

/// A larger tiling is first seen from too far for outlines, so colours must tell its tiles apart.
const MOST_OUTLINED: usize = 1 << 12;

/// Its tables have an entry for each square or triangle of the box, row by row.
#[derive(Default)]
pub struct Mosaic {
    /// 0 is a gap.
    pub inks: Vec<u8>,
    /// Each ink's red, green and blue.
    pub colours: Vec<u8>,
    /// Bit 0 says that a cell's piece goes on to the right, and bit 1 that it goes on below. Empty if there are no pieces.
    pub joints: Vec<u8>,
    /// Those of a colouring that shows them; otherwise empty.
    pub numbers: Vec<i64>,
    pub verdict: Option<String>,
    /// Why there is no tiling.
    pub reason: Option<String>,
}

fn table<T>(region: &Region, entry: impl Fn(usize, usize) -> T) -> Vec<T> {
    squares(region.width(), region.height()).map(|(row, column)| entry(row, column)).collect()
}

impl Mosaic {
    fn of_inks(region: &Region, ink: impl Fn(usize, usize) -> Ink) -> Self {
        let inks = table(region, |row, column| {
            if region.contains(row, column) { ink(row, column).0 } else { Ink::PAPER.0 }
        });
        Self { inks, colours: colour_table(Palette::Default), ..Self::default() }
    }

    /// The cells alone, which give no answer away.
    pub fn of_region(region: &Region) -> Self {
        Self::of_inks(region, |_, _| Ink::FAINT)
    }

    pub fn of_packing(region: &Region, packing: &Packing) -> Self {
        let kinds = kinds_of(packing);
        let ink = |row, column| {
            cover_ink(packing.lattice(), kinds, packing.cover(row, column), row, column)
        };
        let joints = table(region, |row, column| match packing.cover(row, column) {
            Cover::Left => 1,
            Cover::Top => 2,
            _ => 0,
        });
        Self { joints, verdict: Some(packing::verdict(packing)), ..Self::of_inks(region, ink) }
    }

    pub fn of_answer(puzzle: Puzzle, answer: &Answer) -> Self {
        let (region, marks) = (puzzle.region(), Marks::new(puzzle, answer));
        let by_piece = region.cells() <= MOST_OUTLINED && marks.is_mixed();
        let mut mosaic = Self {
            verdict: Some(argument::verdict(answer)),
            reason: argument::reason(puzzle, answer),
            ..Self::of_inks(region, |row, column| marks.ink(row, column, by_piece))
        };
        match answer {
            Answer::Tiling(tiling) => {
                mosaic.joints = table(region, |row, column| {
                    let own = tiling.tile_at(row, column);
                    let joins = |row, column| own.is_some() && tiling.tile_at(row, column) == own;
                    u8::from(joins(row, column + 1)) | u8::from(joins(row + 1, column)) << 1
                })
            }
            Answer::Colouring(colouring) if !marks.numbers.is_empty() => {
                mosaic.numbers = table(region, |row, column| colouring.cell(row, column))
            }
            Answer::Colouring(_) | Answer::Cases(_) => {}
        }
        mosaic
    }
}
