//! Setups, as fumens with a piece on each page.

use super::error::{Parsed, refuse};
use super::fumen::{Cells, Fumen, is_fumen, read_fumen};
use crate::wording::quoted;

pub struct PlayedSetup {
    pub fumen: String,
    pub filled: Cells,
    /// Each one's letter, and its cells in the rows that remain.
    pub pieces: Vec<(char, Cells)>,
}

/// A fumen on each line, and comments that start with `#`.
pub fn read_setups(text: &str) -> Parsed<Vec<PlayedSetup>> {
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut fumens: Vec<String> = Vec::new();
    for line in lines {
        match fumens.last_mut().filter(|_| !is_fumen(line)) {
            Some(wrapped) => wrapped.extend([" ", line]),
            None => fumens.push(line.to_owned()),
        }
    }
    if !fumens.first().is_some_and(|first| is_fumen(first)) {
        return refuse!("found no fumen, expected one with a piece on each page");
    }
    fumens.iter().map(|fumen| read_setup(read_fumen(fumen)?)).collect()
}

/// As in solution-finder, `#2:5` after a fumen picks those pages.
fn read_setup(Fumen { mut text, pages, fragment }: Fumen) -> Parsed<PlayedSetup> {
    // A link's own fragment, or a comment, starts with a letter or a space.
    let range =
        fragment.split([' ', '\t', '#']).next().filter(|it| !it.starts_with(char::is_alphabetic));
    let range = range.unwrap_or("");
    let (first, last) = range.split_once(':').unwrap_or((range, ""));
    let number = |text: &str, usual| if text.is_empty() { Some(usual) } else { text.parse().ok() };
    let Some((first, last)) = number(first, 1).zip(number(last, pages.len())) else {
        return refuse!("found {} after the fumen's #, expected pages such as 2:5", quoted(range));
    };
    if !(1..=last).contains(&first) || last > pages.len() {
        return refuse!("found the pages {first} to {last}, expected some of 1 to {}", pages.len());
    }
    if (first, last) != (1, pages.len()) {
        text += &format!("#{first}:{last}");
    }
    let (mut filled, mut pieces, mut left) = (None, Vec::new(), Cells::new());
    for (page, number) in pages.into_iter().zip(1..=last).skip(first - 1) {
        let Some(piece) = page.piece else { continue };
        if filled.is_some() && page.filled != left {
            return refuse!("the field of page {number} is not what the pieces before it leave");
        }
        left = settled(page.filled.iter().chain(&piece.1));
        filled.get_or_insert(page.filled);
        pieces.push(piece);
    }
    let Some(filled) = filled else {
        return refuse!("found only coloured cells in the fumen, expected a piece on each page");
    };
    Ok(PlayedSetup { fumen: text, filled, pieces })
}

/// After full rows have vanished, row by row.
fn settled<'a>(cells: impl Iterator<Item = &'a (usize, usize)>) -> Cells {
    let mut rows = [0u16; 23];
    cells.for_each(|&(x, y)| rows[y] |= 1 << x);
    let remaining = rows.into_iter().filter(|row| row.count_ones() < 10).zip(0..);
    remaining
        .flat_map(|(row, y)| (0..10).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y)))
        .collect()
}
