//! A packing as text: the proof's marks, or coloured blocks on a terminal.

use std::io::{self, Write};

use gridproof_core::domino::{Cover, Packing};

use super::kinds::Kinds;
use super::packing::{Role, cover_ink, kinds_of, reason, verdict};
use super::palette::Ink;
use super::style::Palette;

/// More rows than this would only scroll past.
const MOST_TERMINAL_ROWS: usize = 100;
const GUTTER: &str = "    ";

/// A cell's ink and mark, or `None` for a gap.
type Look = Option<(Ink, &'static str)>;
type Panel<Text> = fn(&Text, usize, usize) -> Look;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub columns: usize,
    pub colour: bool,
}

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
        self.terminal.is_none_or(|terminal| {
            self.packing.width() <= terminal.columns && self.packing.height() <= MOST_TERMINAL_ROWS
        })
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

    /// Coloured cells are two characters wide where there is room, which makes them square.
    fn cell_width(&self) -> usize {
        1 + usize::from(self.terminal.is_some_and(|terminal| {
            terminal.colour && 2 * self.packing.width() <= terminal.columns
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
                        look => line.push_str(look.map_or(".", |look| look.1)),
                    }
                }
            }
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn cover_look(&self, row: usize, column: usize) -> Look {
        let cover = self.packing.cover(row, column);
        let mark = match cover {
            Cover::Gap => return None,
            Cover::Bare => return Some((Ink::OBSTRUCTION, "#")),
            Cover::Left => "<",
            Cover::Right => ">",
            Cover::Top => "^",
            Cover::Bottom => "v",
        };
        Some((cover_ink(self.kinds, cover, row, column), mark))
    }

    fn role_look(&self, row: usize, column: usize) -> Look {
        Role::of(self.packing, row, column).map(Role::look)
    }
}

/// In the nearest of the 256 colours that every current terminal has.
fn coloured(ink: Ink, mark: &str, width: usize) -> String {
    let code = |ink: Ink| {
        let [red, green, blue] = ink.rgb(Palette::Default).map(|it| it.saturating_sub(35) / 40);
        16 + 36 * red + 6 * green + blue
    };
    let text = match (mark, width) {
        (_, 1) => mark.to_owned(),
        ("<", _) => "[ ".to_owned(),
        (">", _) => " ]".to_owned(),
        ("^", _) => "/\\".to_owned(),
        ("v", _) => "\\/".to_owned(),
        ("-", _) => "  ".to_owned(),
        _ => format!("{mark} "),
    };
    format!("\x1B[48;5;{};38;5;{}m{text}\x1B[0m", code(ink), code(ink.contrast(Palette::Default)))
}
