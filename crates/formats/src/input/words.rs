//! Splits text into words, in constant memory, and reads numbers and keywords from them.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::{InputError, Parsed, Place};
use super::text::plain_text;
use crate::wording::{quoted, suggestion};

/// No valid word is this long, so a longer one is refused without being read to its end.
const LONGEST_WORD: usize = 64;

pub struct Words<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    /// Of the next character.
    place: Place,
    word: Vec<u8>,
    word_place: Place,
    typed: bool,
}

impl<'a> Words<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self::of(plain_text(source))
    }

    /// Nothing is decoded or dropped: a judge compares a program's output as bytes.
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        Self::of(BufReader::new(Box::new(bytes)))
    }

    fn of(text: BufReader<Box<dyn Read + 'a>>) -> Self {
        let place = Place { line: 1, column: 1 };
        Self { text, place, word: Vec::new(), word_place: place, typed: false }
    }

    /// For input typed at a terminal, which ends with the line that completes it.
    pub fn typed(self, typed: bool) -> Self {
        Self { typed, ..self }
    }

    /// The next word, or `None` at the end.
    pub fn next_word(&mut self) -> Parsed<Option<&[u8]>> {
        self.word.clear();
        self.word_place = self.place;
        // Most words are ASCII, with one space after them and none before.
        let rest = self.text.buffer();
        let len = rest.iter().take(LONGEST_WORD).take_while(|byte| byte.is_ascii_graphic()).count();
        if len > 0 && rest.get(len) == Some(&b' ') {
            self.word.extend_from_slice(&rest[..len]);
            self.place.column += len as u64 + 1;
            self.text.consume(len + 1);
            return Ok(Some(&self.word));
        }
        while let Some(&byte) = self.text.fill_buf()?.first() {
            self.text.consume(1);
            match byte {
                b'\n' => self.place = Place { line: self.place.line + 1, column: 1 },
                // A character's later bytes.
                0x80..0xC0 => {}
                _ => self.place.column += 1,
            }
            match byte.is_ascii_whitespace() {
                true if self.word.is_empty() => self.word_place = self.place,
                false if self.word.len() <= LONGEST_WORD => self.word.push(byte),
                _ => break,
            }
        }
        Ok((!self.word.is_empty()).then_some(&self.word))
    }

    /// Whether [`next_word`](Self::next_word) would return without waiting for more input.
    pub fn has_word_ready(&self) -> bool {
        self.text.buffer().trim_ascii_start().iter().any(u8::is_ascii_whitespace)
    }

    /// Where the last word began.
    pub fn word_place(&self) -> Place {
        self.word_place
    }

    /// The next word as a number within `range`.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        // An overlong word is only the start of what was written, however well it parses.
        let word = self.next_word()?.filter(|word| word.len() <= LONGEST_WORD);
        let number = word.and_then(|word| str::from_utf8(word).ok()?.parse().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.unexpected(&format!("{what}, a whole number from {least} to {most}"))
        })
    }

    /// The meaning of the next word, in any letter case and with or without Polish diacritics.
    /// Each choice has a name and an alias, in capitals.
    pub fn keyword<T: Copy>(&mut self, what: &str, choices: &[([&str; 2], T)]) -> Parsed<T> {
        self.next_word()?;
        let found = plain_capitals(&self.word);
        let chosen = choices.iter().find(|(names, _)| names.contains(&found.as_str()));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(names, _)| names[0]).collect();
            let hint = suggestion(&found, choices.iter().flat_map(|(names, _)| *names));
            // Bytes of another encoding are replaced, or by chance spell some other letter.
            let hint = if found.is_ascii() { hint } else { hint + " (save it as UTF-8)" };
            self.unexpected(&format!("{what}, one of {}{hint}", names.join(", ")))
        })
    }

    /// Fails if anything but space is left.
    pub fn finish(&mut self) -> Parsed<()> {
        if self.typed && !self.has_word_ready() || self.next_word()?.is_none() {
            return Ok(());
        }
        Err(self.unexpected("the end of the input"))
    }

    fn unexpected(&self, expected: &str) -> InputError {
        let found = match &self.word[..] {
            [] => "the end of the input".to_owned(),
            word => quoted(&String::from_utf8_lossy(word)),
        };
        InputError::at(self.word_place, format!("found {found}, expected {expected}"))
    }
}

/// The Polish keywords have Ó, whose accent may be a character of its own, and Ł.
fn plain_capitals(word: &[u8]) -> String {
    let capitals = String::from_utf8_lossy(word).to_uppercase();
    capitals.replace('Ó', "O").replace('Ł', "L").replace('\u{301}', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over a byte at a time, so every character and word straddles a chunk.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn words_and_places_survive_any_encoding_and_chunking() {
        let text = "12\u{A0}północ\r\n\r\tWSCHÓD 7";
        let marked = format!("\u{FEFF}{text}");
        let encodings: [Vec<u8>; 4] = [
            text.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in &encodings {
            for mut words in [Words::new(&bytes[..]), Words::new(Trickle(bytes))] {
                for expected in [("12", 1, 1), ("POLNOC", 1, 4), ("WSCHOD", 3, 2), ("7", 3, 9)] {
                    words.next_word().unwrap().unwrap();
                    let place = words.word_place();
                    assert_eq!(
                        (plain_capitals(&words.word).as_str(), place.line, place.column),
                        expected,
                        "{bytes:?}"
                    );
                }
                assert_eq!(words.finish(), Ok(()));
            }
        }
    }

    #[test]
    fn a_long_run_of_zeros_is_not_read_as_two_numbers() {
        let text = "0".repeat(100) + "5";
        assert!(Words::new(text.as_bytes()).number("n", 0..=9u8).is_err());
    }

    #[test]
    fn typed_input_ends_with_its_line() {
        let mut words = Words::new(b"1\n".chain(&b"2\n"[..])).typed(true);
        assert_eq!(words.number("n", 0..=9u8), Ok(1));
        assert_eq!(words.finish(), Ok(()));
    }
}
