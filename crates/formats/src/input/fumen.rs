//! The first page of a fumen, the text in which Tetris players share fields.
//!
//! The crate `fumen` writes them, but its reader panics on damaged ones, and names no cause.

use percent_encoding::percent_decode_str;

use super::error::{Parsed, refuse};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A page has 23 rows from the top, and then one under the floor.
const ROWS: usize = 23;
const CELLS: usize = 10 * (ROWS + 1);
/// A cell is written as its change from the page before, plus this.
const UNCHANGED: usize = 8;
const HAS_COMMENT: usize = 8;
const NOT_LOCKED: usize = 16;

/// Whether the text is meant as a fumen, sound or not.
pub fn is_fumen(text: &str) -> bool {
    let text = percent_decode_str(text).decode_utf8_lossy();
    text.contains("://") || version_and_data(&text).is_some()
}

fn version_and_data(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let version =
            text.get(at.checked_sub(4)?..at)?.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        version.bytes().all(|byte| byte.is_ascii_digit()).then(|| (version, &text[at + 1..]))
    })
}

/// The filled cells `(x, y)`, from the bottom left, of a fumen that is alone or in a link. The page's piece is
/// among them if it is locked, as in solution-finder.
pub fn read_fumen(text: &str) -> Parsed<Vec<(usize, usize)>> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let Some((version, data)) = version_and_data(&text) else {
        return refuse!("found a link with no fumen in it, expected v115@ and its data");
    };
    if version != "115" {
        return refuse!("found a fumen of version {version}; save it again in an editor, as v115");
    }
    let data = data.chars().take_while(|c| !"#&".contains(*c));
    let digit = |c: char| match DIGITS.find(c) {
        Some(digit) => Ok(digit),
        None => refuse!("found {c:?} in the fumen, expected letters, digits, + and /"),
    };
    let digits = data.filter(|&c| c != '?' && !c.is_whitespace()).map(digit);
    let digits = digits.collect::<Parsed<Vec<_>>>()?;
    let mut pages = Pages { digits: &digits, page: 1, repeats: 0 };
    let (mut filled, (action, flags)) = (pages.changes()?, pages.action()?);
    if flags & NOT_LOCKED == 0 {
        let Some(piece) = piece_cells(action % 8, action / 8 % 4, action / 32 % CELLS) else {
            return refuse!("the fumen is damaged: its first page's piece lies outside the field");
        };
        filled.extend(piece);
    }
    // Damage to the first page may show only in what is left over.
    while !pages.digits.is_empty() {
        pages.page += 1;
        pages.changes()?;
        pages.action()?;
    }
    Ok(filled)
}

struct Pages<'a> {
    digits: &'a [usize],
    page: usize,
    /// So many more pages change no cell, and have only their action.
    repeats: usize,
}

impl Pages<'_> {
    fn number(&mut self, length: usize) -> Parsed<usize> {
        let Some(digits) = self.digits.split_off(..length) else {
            return refuse!("the fumen is cut off within its page {}", self.page);
        };
        Ok(digits.iter().rfold(0, |number, digit| number << 6 | digit))
    }

    /// The cells above the floor that differ from the page before.
    fn changes(&mut self) -> Parsed<Vec<(usize, usize)>> {
        let (mut changed, mut next) = (Vec::new(), 0);
        if self.repeats > 0 {
            self.repeats -= 1;
            return Ok(changed);
        }
        let least = if self.page == 1 { UNCHANGED } else { 0 };
        while next < CELLS {
            let run = self.number(2)?;
            let (change, length) = (run / CELLS, run % CELLS + 1);
            if !(least..=2 * UNCHANGED).contains(&change) || next + length > CELLS {
                return refuse!("the fumen is damaged: its page {} is no field", self.page);
            }
            if change != UNCHANGED {
                let cells = (next..next + length).filter(|cell| cell / 10 < ROWS);
                changed.extend(cells.map(|cell| (cell % 10, ROWS - 1 - cell / 10)));
            } else if length == CELLS {
                self.repeats = self.number(1)?;
            }
            next += length;
        }
        Ok(changed)
    }

    /// The page's piece and flags. Its comment is passed over.
    fn action(&mut self) -> Parsed<(usize, usize)> {
        let number = self.number(3)?;
        let flags = number / (32 * CELLS);
        if flags & HAS_COMMENT != 0 {
            for _ in 0..self.number(2)?.div_ceil(4) {
                self.number(5)?;
            }
        }
        Ok((number, flags))
    }
}

/// The turns 0 to 3 are south, east, north and west.
fn piece_cells(kind: usize, turn: usize, place: usize) -> Option<Vec<(usize, usize)>> {
    // The cells facing north around the centre, and the centre's offset from `place` for each turn.
    const STILL: [(isize, isize); 4] = [(0, 0); 4];
    let (north, centres) = match kind {
        1 => ([(-1, 0), (1, 0), (2, 0)], [(1, 0), (0, 0), (0, 0), (0, -1)]),
        2 => ([(-1, 0), (1, 0), (1, 1)], STILL),
        3 => ([(1, 0), (0, 1), (1, 1)], [(1, 0), (0, 0), (0, -1), (1, -1)]),
        4 => ([(1, 0), (0, 1), (-1, 1)], [(0, 0), (0, 0), (0, -1), (1, 0)]),
        5 => ([(-1, 0), (1, 0), (0, 1)], STILL),
        6 => ([(-1, 0), (1, 0), (-1, 1)], STILL),
        7 => ([(-1, 0), (0, 1), (1, 1)], [(0, 0), (-1, 0), (0, -1), (0, 0)]),
        _ => return Some(Vec::new()),
    };
    let cell = |(x, y): (isize, isize)| {
        let ((right, up), centre) = ([(-x, -y), (y, -x), (x, y), (-y, x)][turn], centres[turn]);
        let x = (place % 10).checked_add_signed(centre.0 + right)?;
        let y = (ROWS - 1).checked_add_signed(centre.1 + up)?.checked_sub(place / 10)?;
        (x < 10 && y < ROWS).then_some((x, y))
    };
    north.into_iter().chain([(0, 0)]).map(cell).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use ::fumen::{CellColor, Fumen, Piece, PieceType, RotationState};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_first_page_is_what_another_program_wrote(
            cells in prop::collection::vec((0..9usize, 0..23usize), 0..40),
            (kind, turn, x, y) in (0..8usize, 0..4usize, 2..7u32, 2..20u32),
            comment in prop::option::of("[a-z ]{0,9}"),
            (is_locked, still_pages) in (any::<bool>(), 0..3),
        ) {
            use {PieceType::*, RotationState::*};
            let mut fumen = Fumen::default();
            let page = fumen.add_page();
            cells.iter().for_each(|&(x, y)| page.field[y][x] = CellColor::Grey);
            let rotation = [North, East, South, West][turn];
            page.piece = [I, O, T, S, Z, J, L].get(kind).map(|&kind| Piece { kind, rotation, x, y });
            (page.comment, page.garbage_row[3], page.lock) = (comment, CellColor::T, is_locked);
            let one_page = fumen.encode();
            let locked = fumen.add_page().field;
            (0..still_pages).for_each(|_| fumen.add_page().comment = Some("later".into()));
            fumen.add_page().field = [[CellColor::Empty; 10]; ROWS];
            let all = (0..230).map(|at| (at % 10, at / 10));
            let expected: BTreeSet<_> = all.filter(|&(x, y)| locked[y][x] != CellColor::Empty).collect();
            prop_assert_eq!(BTreeSet::from_iter(read_fumen(&fumen.encode()).unwrap()), expected);
            prop_assert!((0..one_page.len()).all(|end| read_fumen(&one_page[..end]).is_err()));
        }
    }
}
