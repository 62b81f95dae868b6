//! Grids of cells and gaps, and what their marks mean.

use std::borrow::Cow;

use gridproof_core::domino::{Lattice, Region};
use unicode_segmentation::UnicodeSegmentation;

use super::blanks::{Row, drop_blank_lines, spaces_part};
use super::error::{Parsed, refuse};
use super::table::remarks::{is_remark, is_word, tokens};
use super::table::rows::{Entries, Grid, Rows, filled};
use crate::message;
use crate::message::Parameter;
use crate::wording::quoted;

const CELLS: &[u8] = b"#XxOo1*";
const GAPS: &[u8] = b".0_- ";
/// A mark is coded as a byte. One in ASCII is itself, and these stand for the rest.
const CHOSEN: u8 = 0x80;
const OTHER: u8 = 0x81;

#[derive(Clone, Copy, PartialEq)]
pub enum Marks<'a> {
    /// One of the usual marks is for cells.
    Usual,
    /// These are cells, and any other mark is a gap.
    Chosen(&'a str),
    /// One of the usual marks, or one letter.
    Piece,
    /// All the usual marks and all letters. Every row must have the width, if one is given.
    Well(Option<usize>),
    /// `^` and `v`, which must fit one lattice.
    Triangles,
}

impl Marks<'_> {
    /// The mark that a field stands for: a grapheme, or 0 or 1 however they are spelt.
    fn code(self, field: &str) -> Option<u8> {
        // A variation selector only says whether to show a mark as an emoji.
        let plain = |mark: &str| mark.replace(['\u{FE0E}', '\u{FE0F}'], "");
        let is_among = |all: &str| all.graphemes(true).any(|own| plain(own) == plain(field));
        match *field.as_bytes() {
            [] => Some(b' '),
            [mark] => Some(mark),
            _ if field.eq_ignore_ascii_case("true") => Some(b'1'),
            _ if field.eq_ignore_ascii_case("false") => Some(b'0'),
            [digit @ (b'0' | b'1'), b'.' | b',' | b'e' | b'E', ..] if !field.ends_with(',') => {
                (field.replace(',', ".").parse() == Ok(f64::from(digit - b'0'))).then_some(digit)
            }
            _ if field.graphemes(true).nth(1).is_some() => None,
            _ if matches!(self, Self::Chosen(all) if is_among(all)) => Some(CHOSEN),
            _ => Some(OTHER),
        }
    }

    fn is_cell(self, mark: u8) -> bool {
        match self {
            Self::Usual => CELLS.contains(&mark),
            Self::Chosen(_) if !mark.is_ascii() => mark == CHOSEN,
            Self::Chosen(chosen) => chosen.bytes().any(|own| own.eq_ignore_ascii_case(&mark)),
            Self::Piece | Self::Well(_) => CELLS.contains(&mark) || mark.is_ascii_alphabetic(),
            Self::Triangles => b"^vV".contains(&mark),
        }
    }

    fn is_known(self, mark: u8) -> bool {
        self.is_cell(mark)
            || CELLS.contains(&mark) && self != Self::Triangles
            || GAPS.contains(&mark)
    }

    /// The rows as codes; each mark with the field where it first stands, in the file's order; and
    /// whether each has one spelling.
    fn coded<'a>(self, rows: &Rows<'a>, is_table: bool) -> Parsed<(Vec<Row<'a>>, Used<'a>, bool)> {
        let (mut coded, mut first, mut is_alike) = (Vec::new(), [None; 256], true);
        for (at, &line) in rows.lines.iter().enumerate() {
            let neighbour = rows.lines[at.checked_sub(1).unwrap_or(rows.lines.len().min(2) - 1)];
            if !is_table && self.has_words(line, neighbour) {
                return rows.refuse(line, "found words among the rows");
            }
            // A large drawing is not copied.
            if !is_table && line.is_ascii() {
                for (at, mark) in line.trim_end().bytes().enumerate() {
                    first[usize::from(mark)].get_or_insert_with(|| &line[at..=at]);
                }
                coded.push((line, Cow::from(line.trim_end_matches('\t').as_bytes())));
                continue;
            }
            let fields = if is_table { rows.fields(line) } else { line.graphemes(true).collect() };
            let mut codes = vec![b' '; fields.len()];
            for (&field, code) in fields[..filled(&fields)].iter().zip(&mut codes) {
                let Some(mark) = self.code(field) else {
                    let found = format!("found {}, expected one mark in each field", quoted(field));
                    return rows.refuse(field, found);
                };
                is_alike &= *first[usize::from(mark)].get_or_insert(field) == field;
                *code = mark;
            }
            coded.push((line, codes.into()));
        }
        let mut used: Used = (0..=255).zip(first).filter_map(|own| Some((own.0, own.1?))).collect();
        used.sort_by_key(|(_, field)| field.as_ptr());
        // `0` is not of a kind with `1.0` or `True`.
        let spelt_out = used.iter().filter(|own| own.0.is_ascii() && own.1.len() > 1).count();
        is_alike &= spelt_out == 0 || spelt_out == used.len();
        Ok((coded, used, is_alike))
    }

    fn has_words(self, row: &str, neighbour: &str) -> bool {
        // Most rows show at a glance that they have none.
        let is_letter = |byte: u8| (byte | 32 >= b'a') & (byte | 32 != b'x') & (byte != b'_');
        row.bytes().fold(false, |any, byte| any | is_letter(byte))
            && tokens(row).any(|token| is_word(token, &self))
            && (row.contains(' ') || is_remark(row, neighbour, &self))
    }

    /// Refuses the first mark that leaves a doubt.
    fn check(self, used: &Used, rows: &Rows) -> Parsed<()> {
        let (mut cell, has_one_cell) = (None, matches!(self, Self::Usual | Self::Piece));
        let advice = message!["; say which are cells with ", Parameter::set("cell", "CHARS")];
        let advice = if self == Self::Usual { advice } else { "".into() };
        for &(mark, field) in used {
            let other = if self.is_cell(mark) { *cell.get_or_insert(field) } else { field };
            let is_allowed = self.is_known(mark) || matches!(self, Self::Chosen(_));
            if !is_allowed || mark.is_ascii_control() {
                let cells = if self == Self::Triangles { "^ or v" } else { "# X O 1 *" };
                let expected = format!(", expected {cells} for a cell, or . 0 _ - for a gap");
                return rows.refuse(field, message!["found ", quoted(field), expected, advice]);
            }
            if has_one_cell && !other.eq_ignore_ascii_case(field) {
                let found = format!("found the marks {other:?} and {field:?}");
                return rows.refuse(field, message![found, ", expected one for cells", advice]);
            }
        }
        Ok(())
    }

    /// The first triangle says which way all the others must point.
    fn lattice(self, coded: &[Row], rows: &Rows, is_table: bool) -> Parsed<Lattice> {
        let mut lattice = None;
        for (row, (line, marks)) in coded.iter().enumerate() {
            for (column, &mark) in marks.iter().enumerate().filter(|own| self.is_cell(*own.1)) {
                let own = Lattice::triangular((mark == b'^') == (row + column).is_multiple_of(2));
                if *lattice.get_or_insert(own) != own {
                    let before =
                        marks[..column].iter().filter(|&&other| self.is_cell(other)).count();
                    let at = line.matches(['^', 'v', 'V']).nth(before).unwrap_or(line);
                    let expected = if mark == b'^' { 'v' } else { '^' };
                    let spaces =
                        if is_table && !rows.is_table { "; write . for a gap" } else { "" };
                    let why = "since ^ and v take turns along every row and column";
                    return rows
                        .refuse(at, format!("found {at}, expected {expected}, {why}{spaces}"));
                }
            }
        }
        Ok(lattice.unwrap_or(Lattice::triangular(true)))
    }
}

type Used<'a> = Vec<(u8, &'a str)>;

impl Entries for Marks<'_> {
    type Value = Region;

    fn is_entry(&self, field: &str) -> bool {
        // A well may have any letter, but only those of the pieces show that a line is a row.
        let own = if matches!(self, Self::Well(_)) { Self::Chosen("ITSZJLG") } else { *self };
        !field.is_empty() && own.code(field).is_some_and(|mark| own.is_known(mark))
    }

    fn is_drawn(&self, line: &str, neighbour: &str) -> bool {
        let is_block = line.len() == neighbour.len() && line != neighbour && !line.contains(' ');
        let is_shared = |letter| !"XO".contains(letter) && neighbour.contains(letter);
        match self {
            Self::Chosen(_) if line.contains(char::is_lowercase) => false,
            Self::Chosen(_) => is_block && line.matches(char::is_uppercase).any(is_shared),
            Self::Well(_) => {
                line.contains('_') && !line.contains(' ') || is_block && line.contains('.')
            }
            _ => false,
        }
    }

    fn has_flags(&self) -> bool {
        matches!(self, Self::Usual | Self::Chosen(_) | Self::Triangles)
    }

    fn grid(&self, rows: &Rows) -> Parsed<Grid<Region>> {
        // An aligned header makes every row as wide as itself, however short.
        Region::packed_len(rows.ends.len(), rows.lines.len())?;
        let (mut notices, blank_is_cell) = (Vec::new(), self.is_cell(b' '));
        let is_cell = |word: &str| self.code(word).map(|mark| self.is_cell(mark));
        let is_table = rows.is_table || !blank_is_cell && spaces_part(rows, is_cell, &mut notices)?;
        let (mut coded, used, is_alike) = self.coded(rows, is_table)?;
        self.check(&used, rows)?;
        let gaps = Vec::from_iter(used.iter().filter(|(mark, _)| !self.is_cell(*mark)));
        let writes_gaps = !blank_is_cell && gaps.iter().any(|(mark, _)| *mark != b' ');
        let written = drop_blank_lines(rows, &mut coded, is_table, writes_gaps, &mut notices)?;
        if let Self::Well(Some(width)) = *self
            && let Some((line, row)) = coded.iter().find(|row| row.1.len() != width)
        {
            return rows.refuse(line, format!("found a row {} wide, expected {width}", row.len()));
        }
        // Blanks at the ends of rows are gaps only where they square the grid off.
        let longest = coded.iter().map(|row| row.1.len()).max().unwrap_or(0);
        let is_square = coded.iter().all(|row| row.1.len() == longest) && (is_table || written > 0);
        let width = if blank_is_cell || !writes_gaps && is_square { longest } else { written };
        if width == 0 {
            let example = if *self == Self::Triangles { "^v^." } else { "##.#" };
            return refuse!("found no grid, expected rows of marks such as {example}");
        }
        let mut bits = vec![0; Region::packed_len(width, coded.len())?];
        let bit: [u8; 256] = std::array::from_fn(|mark| self.is_cell(mark as u8).into());
        let pack = |marks: &[u8]| marks.iter().fold(0, |all, &own| all << 1 | bit[own as usize]);
        for (bytes, (_, row)) in bits.chunks_mut(width.div_ceil(8)).zip(&coded) {
            let packed = row.chunks(8).map(|marks| pack(marks) << (8 - marks.len()));
            bytes.iter_mut().zip(packed).for_each(|(byte, packed)| *byte = packed);
        }
        let unknown = gaps.iter().filter(|gap| !self.is_known(gap.0)).map(|gap| quoted(gap.1));
        let unknown = Vec::from_iter(unknown.take(8)).join(" and ");
        notices.extend((!unknown.is_empty()).then(|| format!("read {unknown} as gaps").into()));
        if matches!(self, Self::Chosen(_)) && gaps.len() == used.len() && !blank_is_cell {
            notices.push(message!["the grid has none of the marks of ", Parameter::named("cell")]);
        }
        let mut value = Region::from_packed_rows(width, coded.len(), bits);
        if *self == Self::Triangles {
            value = value.on(self.lattice(&coded, rows, is_table)?)?;
        }
        let is_clean = is_alike && gaps.len() < 2;
        Ok(Grid { value, size: [width, coded.len()], is_clean, notices })
    }
}
