//! Splits text into words, in constant memory, and reads numbers and keywords from them.

use std::io::Read;
use std::ops::RangeInclusive;

use super::decode::Decoder;
use super::error::{InputError, Place};
use crate::wording::{quoted, suggestion};

/// No valid word is this long, so a longer one is refused without being read to its end.
const LONGEST_WORD: usize = 64;

pub struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
}

pub struct Words<'a> {
    decoder: Decoder<'a>,
    chunk: String,
    consumed: usize,
    /// Of the next character.
    place: Place,
    after_carriage_return: bool,
    word: String,
    word_place: Place,
    typed: bool,
}

impl<'a> Words<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let place = Place { line: 1, column: 1 };
        Self {
            decoder: Decoder::new(source),
            chunk: String::new(),
            consumed: 0,
            place,
            after_carriage_return: false,
            word: String::new(),
            word_place: place,
            typed: false,
        }
    }

    /// For input typed at a terminal, which ends with the line that completes it.
    pub fn typed(self, typed: bool) -> Self {
        Self { typed, ..self }
    }

    /// The next word, or `None` at the end.
    pub fn next_word(&mut self) -> Result<Option<Word<'_>>, InputError> {
        self.word.clear();
        while self.word.len() <= LONGEST_WORD {
            if self.consumed == self.chunk.len() {
                self.consumed = 0;
                self.decoder.next_chunk(&mut self.chunk)?;
            }
            let rest = &self.chunk[self.consumed..];
            let Some(first) = rest.chars().next() else { break };
            if is_space(first) {
                self.skip_space(first);
                if self.word.is_empty() {
                    continue;
                }
                break;
            }
            if self.word.is_empty() {
                self.word_place = self.place;
            }
            let ascii =
                rest.bytes().take(LONGEST_WORD + 1).take_while(u8::is_ascii_graphic).count();
            let bytes = ascii.max(first.len_utf8());
            self.word.push_str(&rest[..bytes]);
            self.consumed += bytes;
            self.place.column += ascii.max(1) as u64;
            self.after_carriage_return = false;
        }
        Ok((!self.word.is_empty()).then_some(Word { text: &self.word, place: self.word_place }))
    }

    fn skip_space(&mut self, space: char) {
        self.consumed += space.len_utf8();
        match space {
            '\n' if self.after_carriage_return => {}
            '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
            '\u{FEFF}' => {}
            _ => self.place.column += 1,
        }
        self.after_carriage_return = space == '\r';
    }

    /// Whether [`next_word`](Self::next_word) would return without waiting for more input.
    pub fn has_word_ready(&self) -> bool {
        self.chunk[self.consumed..].trim_start_matches(is_space).contains(is_space)
    }

    /// Where the last word began.
    pub fn word_place(&self) -> Place {
        self.word_place
    }

    /// The next word as a number within `range`.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        // An overlong word is only the start of what was written, however well it parses.
        let found = self.next_word()?.filter(|word| word.text.len() <= LONGEST_WORD);
        let number =
            found.and_then(|word| word.text.parse().ok()).filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.unexpected(&format!(
                "{what}, a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    /// The meaning of the next word, in any letter case and with or without Polish diacritics.
    /// Each choice has a name and an alias, in capitals.
    pub fn keyword<T: Copy>(
        &mut self,
        what: &str,
        choices: &[([&str; 2], T)],
    ) -> Result<T, InputError> {
        let found = self.next_word()?.map(|word| plain_capitals(word.text)).unwrap_or_default();
        let chosen = choices.iter().find(|(names, _)| names.contains(&found.as_str()));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(names, _)| names[0]).collect();
            let hint = suggestion(&found, choices.iter().flat_map(|(names, _)| *names));
            self.unexpected(&format!("{what}, one of {}{hint}", names.join(", ")))
        })
    }

    /// Fails if anything but space is left.
    pub fn finish(&mut self) -> Result<(), InputError> {
        if self.typed && !self.has_word_ready() || self.next_word()?.is_none() {
            return Ok(());
        }
        Err(self.unexpected("the end of the input"))
    }

    fn unexpected(&self, expected: &str) -> InputError {
        if self.word.is_empty() {
            InputError::at(
                self.place,
                format_args!("found the end of the input, expected {expected}"),
            )
        } else {
            InputError::at(
                self.word_place,
                format_args!("found {}, expected {expected}", quoted(&self.word)),
            )
        }
    }
}

/// White space, and the invisible marks that editors leave: byte-order mark, zero-width space, Ctrl-Z.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

fn plain_capitals(word: &str) -> String {
    // "ÓŁ" in Windows-1250 happens to be valid UTF-8 for U+04E3.
    word.replace('\u{4E3}', "OL")
        .to_uppercase()
        .replace('Ó', "O")
        .replace('Ł', "L")
        .replace('\u{301}', "")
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
        let mut encodings = vec![encoding_rs::WINDOWS_1250.encode(text).0.into_owned()];
        for text in [text, &marked] {
            encodings.push(text.into());
            encodings.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            encodings.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in &encodings {
            for mut words in [Words::new(&bytes[..]), Words::new(Trickle(bytes))] {
                for expected in [("12", 1, 1), ("północ", 1, 4), ("WSCHÓD", 3, 2), ("7", 3, 9)] {
                    let word = words.next_word().unwrap().unwrap();
                    assert_eq!(
                        (word.text, word.place.line, word.place.column),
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
