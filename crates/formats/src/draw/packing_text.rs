//! A packing as text: the proof's marks, or coloured blocks on a terminal.

use std::io::{self, Write};

use gridproof_core::domino::{Cover, Packing};

use super::kinds::Kinds;
use super::packing::{Role, cover_ink, kinds_of, reason, verdict};
use super::palette::Ink;
use super::terminal::{Terminal, on_colour};

const GUTTER: &str = "    ";

/// A cell's ink and mark, or `None` for a gap.
type Look = Option<(Ink, char)>;
type Panel<Text> = fn(&Text, usize, usize) -> Look;

pub struct PackingText<'a> {
    packing: &'a Packing,
    kinds: Kinds,
    terminal: Option<Terminal>,
}

impl<'a> PackingText<'a> {
    pub fn new(packing: &'a Packing, terminal: Option<Terminal>) -> Self {
        Self { packing, kinds: kinds_of(packing), terminal }
    }

    /// Whether [`write`](Self::write) draws the region, and not only the verdict.
    pub fn fits(&self) -> bool {
        self.terminal
            .is_none_or(|terminal| terminal.fits(self.packing.width(), self.packing.height()))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", verdict(self.packing))?;
        if self.packing.uncovered() == 0 {
            return if self.fits() { self.write_rows(out, &[Self::cover_look]) } else { Ok(()) };
        }
        let columns = self.terminal.map_or(100, |terminal| terminal.columns);
        if self.fits() {
            writeln!(out)?;
            if 2 * self.cell_width() * self.packing.width() + GUTTER.len() <= columns {
                self.write_rows(out, &[Self::cover_look, Self::role_look])?;
            } else {
                self.write_rows(out, &[Self::cover_look])?;
                writeln!(out)?;
                self.write_rows(out, &[Self::role_look])?;
            }
            writeln!(out)?;
        }
        let (marked, neighbours) = if self.fits() { ("x", "o") } else { ("obstructing", "in all") };
        let sentence = reason(self.packing, marked, neighbours);
        writeln!(out, "{}", textwrap::fill(&sentence, columns.min(100)))
    }

    /// Coloured squares are two characters wide where there is room, which makes them square.
    fn cell_width(&self) -> usize {
        1 + usize::from(self.terminal.is_some_and(|terminal| {
            terminal.colour
                && !self.packing.lattice().is_triangular()
                && 2 * self.packing.width() <= terminal.columns
        }))
    }

    fn write_rows(&self, out: &mut dyn Write, panels: &[Panel<Self>]) -> io::Result<()> {
        let colour = self.terminal.is_some_and(|terminal| terminal.colour);
        let mut line = String::new();
        for row in 0..self.packing.height() {
            line.clear();
            for (index, panel) in panels.iter().enumerate() {
                line.push_str(if index == 0 { "" } else { GUTTER });
                for column in 0..self.packing.width() {
                    match panel(self, row, column) {
                        Some((ink, mark)) if colour => {
                            line.push_str(&coloured(ink, mark, self.cell_width()))
                        }
                        None if colour => line.push_str(&"  "[..self.cell_width()]),
                        look => line.push(look.map_or('.', |look| look.1)),
                    }
                }
            }
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn cover_look(&self, row: usize, column: usize) -> Look {
        let cover = self.packing.cover(row, column);
        let ink = match cover {
            Cover::Gap => return None,
            Cover::Bare => Ink::OBSTRUCTION,
            _ => cover_ink(self.packing.lattice(), self.kinds, cover, row, column),
        };
        Some((ink, self.packing.mark(row, column)))
    }

    fn role_look(&self, row: usize, column: usize) -> Look {
        Role::of(self.packing, row, column).map(Role::look)
    }
}

fn coloured(ink: Ink, mark: char, width: usize) -> String {
    let text = match (mark, width) {
        (_, 1) => mark.to_string(),
        ('<', _) => "[ ".to_owned(),
        ('>', _) => " ]".to_owned(),
        ('^', _) => "/\\".to_owned(),
        ('v', _) => "\\/".to_owned(),
        ('-', _) => "  ".to_owned(),
        _ => format!("{mark} "),
    };
    on_colour(ink, &text)
}
