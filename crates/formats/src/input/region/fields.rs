//! Lines, and how they part into fields.

use std::cell::RefCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    /// The characters that have been cut from its start.
    pub cut: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn from(self, byte: usize) -> Self {
        let (cut, text) = self.text.split_at_checked(byte).unwrap_or((self.text, ""));
        Self { cut: self.cut + cut.chars().count(), text, ..self }
    }

    pub fn is_blank(&self) -> bool {
        self.text.bytes().all(|byte| b" \t,;\"".contains(&byte))
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, cut: 0, text })
}

pub struct Separator(pub char, RefCell<Reader>);

impl Separator {
    /// The first of `;`, tab and `,` that parts these lines, or else spaces.
    pub fn of(lines: &[Line]) -> Self {
        let new = |c| Self(c, ReaderBuilder::new().delimiter(c as u8).build().into());
        let is_decimal = |word: &str| {
            !word.contains(',') || !word.ends_with(',') && value(word.trim_matches('"')).is_some()
        };
        let parts = |own: &Self| {
            let having = || lines.iter().map(|line| line.text).filter(|text| text.contains(own.0));
            let last = having().next_back().unwrap_or_default().trim();
            let all_values =
                || lines.iter().flat_map(|line| own.names(line)).all(|name| value(name).is_some());
            !(own.0 == ',' && last.contains(' ') && last.split(' ').all(is_decimal))
                && (having().any(|text| own.fields(text).skip(1).any(|field| !field.0.is_empty()))
                    || having().any(|text| own.fields(text).count() > 1) && all_values())
        };
        [';', '\t', ','].into_iter().map(new).find(parts).unwrap_or_else(|| new(' '))
    }

    /// Each field without its quotes, and the bytes that it spans.
    pub fn fields<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let (rest, mut reader) = (text[next?..].trim_start_matches(' '), self.1.borrow_mut());
            reader.reset();
            let (start, read) =
                (text.len() - rest.len(), reader.read_field(rest.as_bytes(), &mut [0; 128]));
            next = matches!(read.0, ReadFieldResult::Field { .. }).then_some(start + read.1);
            let span = start..next.map_or(text.len(), |next| next - 1);
            (self.0 != ' ' || !rest.is_empty())
                .then(|| (text[span.clone()].trim_matches([' ', '\t', '"', '\'']), span))
        })
    }

    /// How far a line's first field that isn't empty stands from its start.
    pub fn indent(&self, line: &Line) -> usize {
        line.text.chars().take_while(|&c| " \t,;\"".contains(c)).filter(|&c| c == self.0).count()
    }

    /// Cuts each line after the field that `is_last` picks. Rows that were aligned with spaces stay so.
    pub fn cut<'a>(
        &self,
        lines: &[Line<'a>],
        is_last: impl Fn(usize, &str) -> bool,
    ) -> Vec<Line<'a>> {
        let end = |line: &Line| {
            let last =
                self.fields(line.text).enumerate().find(|(index, field)| is_last(*index, field.0));
            last.map_or(line.text.len(), |(_, field)| field.1.end + 1)
        };
        let common = lines.iter().map(end).max().unwrap_or(0);
        let is_padded =
            |line: &Line| line.text.bytes().take(common).skip(end(line)).all(|byte| byte == b' ');
        let is_aligned = self.0 == ' ' && lines.iter().all(is_padded);
        lines.iter().map(|line| line.from(if is_aligned { common } else { end(line) })).collect()
    }

    /// The fields that aren't empty.
    pub fn names<'a>(&self, line: &Line<'a>) -> impl Iterator<Item = &'a str> {
        self.fields(line.text).map(|field| field.0).filter(|name| !name.is_empty())
    }
}

/// The one mark that a field stands for: itself, a space if empty, or 0 or 1 however they are spelt.
pub fn value(field: &str) -> Option<char> {
    let mut chars = field.chars();
    match (chars.next(), chars.next()) {
        (mark, None) => Some(mark.unwrap_or(' ')),
        _ if field.eq_ignore_ascii_case("true") => Some('1'),
        _ if field.eq_ignore_ascii_case("false") => Some('0'),
        (Some(digit @ ('0' | '1')), Some('.' | ',' | 'e' | 'E')) => {
            (field.replace(',', ".").parse() == Ok(f64::from(digit as u8 - b'0'))).then_some(digit)
        }
        _ => None,
    }
}
