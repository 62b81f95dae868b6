//! Fumens, the text in which Tetris players share fields.
//!
//! The crate `fumen` writes them, but its reader panics on damaged ones, and names no cause.

use gridproof_core::tetris::tetromino;
use percent_encoding::percent_decode_str;

use super::error::{Notices, Parsed, refuse};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A page has 23 rows from the top, and then one under the floor.
const ROWS: usize = 23;
const CELLS: usize = 10 * (ROWS + 1);
/// A cell is written as its change from the page before, plus this.
const UNCHANGED: usize = 8;
const GREY: usize = 8;
const MOST_PAGES: usize = 10_000;
const RISES: usize = 1;
const IS_MIRRORED: usize = 2;
const HAS_COMMENT: usize = 8;
const NOT_LOCKED: usize = 16;

/// Each as `(x, y)`, from 0 at the bottom left.
pub type Cells = Vec<(usize, usize)>;

pub(super) struct Page {
    pub(super) filled: Cells,
    /// Its letter and its cells, if it is locked.
    pub(super) piece: Option<(char, Cells)>,
    /// Only its own, as in solution-finder.
    pub(super) comment: String,
}

pub(super) struct Fumen {
    /// With no link round it.
    pub(super) text: String,
    pub(super) pages: Vec<Page>,
    /// What follows a `#`.
    pub(super) fragment: String,
}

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

/// A page, counting from 1, with its piece among the filled cells, as in solution-finder.
pub(super) fn read_page(text: &str, number: Option<usize>, notices: Notices) -> Parsed<Page> {
    let mut pages = read_fumen(text)?.pages;
    let (count, asked) = (pages.len(), number.unwrap_or(1));
    if !(1..=count).contains(&asked) {
        return refuse!("found no page {asked} in the fumen, expected 1 to {count}");
    }
    if number.is_none() && count > 1 {
        notices.push(format!("read the first of the fumen's {count} pages").into());
    }
    let mut page = pages.swap_remove(asked - 1);
    page.filled.extend(page.piece.take().into_iter().flat_map(|piece| piece.1));
    Ok(page)
}

/// It may be alone or in a link, and wrapped as chats do it.
pub(super) fn read_fumen(text: &str) -> Parsed<Fumen> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let Some((version, data)) = version_and_data(&text) else {
        return refuse!("found a link with no fumen in it, expected v115@ and its data");
    };
    if version != "115" {
        return refuse!("found a fumen of version {version}; save it again in an editor, as v115");
    }
    let data = data.trim_end_matches(|c: char| c.is_whitespace() || "`>|)\"'".contains(c));
    let (data, fragment) = data.split_once('#').unwrap_or((data, ""));
    let data = data.split('&').next().unwrap_or("").replace(char::is_whitespace, "");
    let digit = |c: char| match DIGITS.find(c) {
        Some(digit) => Ok(digit as u8),
        None => refuse!("found {c:?} in the fumen, expected letters, digits, + and /"),
    };
    let digits = data.chars().filter(|&c| c != '?').map(digit).collect::<Parsed<Vec<_>>>()?;
    let mut reader = Reader { digits: &digits, page: 0, repeats: 0, colours: [[0; 10]; ROWS + 1] };
    let mut pages = vec![reader.page()?];
    while !reader.digits.is_empty() {
        pages.push(reader.page()?);
    }
    Ok(Fumen { text: format!("v115@{data}"), pages, fragment: fragment.to_owned() })
}

struct Reader<'a> {
    digits: &'a [u8],
    page: usize,
    /// So many more pages change no cell, and have only their action.
    repeats: usize,
    /// From the top. 0 is empty.
    colours: [[usize; 10]; ROWS + 1],
}

impl Reader<'_> {
    fn number(&mut self, length: usize) -> Parsed<usize> {
        let Some(digits) = self.digits.split_off(..length) else {
            return refuse!("the fumen is cut off within its page {}", self.page);
        };
        Ok(digits.iter().rfold(0, |number, &digit| number << 6 | usize::from(digit)))
    }

    fn page(&mut self) -> Parsed<Page> {
        self.page += 1;
        if self.page > MOST_PAGES {
            return refuse!("found more than {MOST_PAGES} pages in the fumen, which is the limit");
        }
        self.change_cells()?;
        let all = (0..10 * ROWS).map(|at| (at % 10, at / 10));
        let filled = all.filter(|&(x, y)| self.colours[ROWS - 1 - y][x] != 0).collect();
        let action = self.number(3)?;
        let (kind, flags) = (action % 8, action / (32 * CELLS));
        let comment = if flags & HAS_COMMENT != 0 { self.comment()? } else { String::new() };
        if flags & NOT_LOCKED != 0 {
            return Ok(Page { filled, piece: None, comment });
        }
        let piece = piece(kind, action / 8 % 4, action / 32 % CELLS);
        if kind != 0 && piece.is_none() {
            return refuse!(
                "the fumen is damaged: the piece of its page {} lies outside the field",
                self.page
            );
        }
        piece.iter().flat_map(|it| &it.1).for_each(|&(x, y)| self.colours[ROWS - 1 - y][x] = kind);
        self.settle(flags);
        Ok(Page { filled, piece, comment })
    }

    fn change_cells(&mut self) -> Parsed<()> {
        if self.repeats > 0 {
            self.repeats -= 1;
            return Ok(());
        }
        let mut next = 0;
        while next < CELLS {
            let run = self.number(2)?;
            let (change, length) = (run / CELLS, run % CELLS + 1);
            let is_sound = |cells: &&mut [usize]| {
                cells
                    .iter()
                    .all(|colour| (UNCHANGED..=UNCHANGED + GREY).contains(&(colour + change)))
            };
            let Some(cells) =
                self.colours.as_flattened_mut().get_mut(next..next + length).filter(is_sound)
            else {
                return refuse!("the fumen is damaged: its page {} is no field", self.page);
            };
            cells.iter_mut().for_each(|colour| *colour = *colour + change - UNCHANGED);
            if (change, length) == (UNCHANGED, CELLS) {
                self.repeats = self.number(1)?;
            }
            next += length;
        }
        Ok(())
    }

    /// Four characters take five digits. Those beyond ASCII stay escaped, since no option has any.
    fn comment(&mut self) -> Parsed<String> {
        let (length, mut bytes) = (self.number(2)?, Vec::new());
        while bytes.len() < length {
            let four = self.number(5)?;
            bytes.extend((0..4).map(|place| b' ' + (four / 96usize.pow(place) % 96) as u8));
        }
        Ok(percent_encoding::percent_decode(&bytes[..length]).decode_utf8_lossy().into_owned())
    }

    /// What happens between a locked page and the next.
    fn settle(&mut self, flags: usize) {
        for row in 0..ROWS {
            if !self.colours[row].contains(&0) {
                self.colours[row] = [0; 10];
                self.colours[..=row].rotate_right(1);
            }
        }
        if flags & RISES != 0 {
            self.colours[0] = [0; 10];
            self.colours.rotate_left(1);
        }
        if flags & IS_MIRRORED != 0 {
            self.colours[..ROWS].iter_mut().for_each(|row| row.reverse());
        }
    }
}

/// The turns 0 to 3 are south, east, north and west.
fn piece(kind: usize, turn: usize, place: usize) -> Option<(char, Cells)> {
    let letter = "ILOZTJS".chars().nth(kind.checked_sub(1)?)?;
    // The offset of its centre from `place`.
    let centre = match letter {
        'I' => [(1, 0), (0, 0), (0, 0), (0, -1)][turn],
        'O' => [(1, 0), (0, 0), (0, -1), (1, -1)][turn],
        'Z' => [(0, 0), (0, 0), (0, -1), (1, 0)][turn],
        'S' => [(0, 0), (-1, 0), (0, -1), (0, 0)][turn],
        _ => (0, 0),
    };
    let cell = |(right, up): (i32, i32)| {
        let x = (place % 10).checked_add_signed((centre.0 + right) as isize)?;
        let y = (ROWS - 1).checked_add_signed((centre.1 + up) as isize)?.checked_sub(place / 10)?;
        (x < 10 && y < ROWS).then_some((x, y))
    };
    Some((letter, tetromino(letter, 6 - turn)?.into_iter().map(cell).collect::<Option<_>>()?))
}

#[cfg(test)]
mod tests {
    use ::fumen::{CellColor, Fumen, Piece, PieceType, RotationState};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_page_is_what_another_program_wrote(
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
            (fumen.pages[0].rise, fumen.pages[0].mirror) = (is_locked && x == 2, is_locked && y % 2 == 0);
            (0..=still_pages).for_each(|_| fumen.add_page().comment = Some("-p *p7".into()));
            fumen.add_page().field = [[CellColor::Empty; 10]; ROWS];
            let pages = read_fumen(&fumen.encode()).unwrap().pages;
            prop_assert_eq!(pages.len(), fumen.pages.len());
            for (read, written) in pages.iter().zip(&fumen.pages) {
                let all = (0..230).map(|at| (at % 10, at / 10));
                let expected = Vec::from_iter(all.filter(|&(x, y)| written.field[y][x] != CellColor::Empty));
                prop_assert_eq!((&read.filled, &read.comment), (&expected, &written.comment.clone().unwrap_or_default()));
            }
            prop_assert!((0..one_page.len()).all(|end| read_fumen(&one_page[..end]).is_err()));
        }
    }
}
