//! Reads a contestant's output: spaces are free, but line breaks and letter case count.

use std::fmt;

use super::CheckError;
use crate::input::{Words, quoted};

/// The first thing wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub(crate) struct Fault {
    pub(crate) line: u64,
    pub(crate) reason: String,
}

pub(crate) struct Answer<'a> {
    words: Words<'a>,
    /// The line being judged.
    line: u64,
    /// The next word and its line; at the end, no word.
    ahead: String,
    ahead_line: Option<u64>,
}

impl<'a> Answer<'a> {
    pub(crate) fn new(words: Words<'a>) -> Result<Self, CheckError> {
        let mut answer = Self { words, line: 1, ahead: String::new(), ahead_line: None };
        answer.advance()?;
        Ok(answer)
    }

    fn advance(&mut self) -> Result<(), CheckError> {
        let word = self.words.next().map_err(CheckError::UnreadableAnswer)?;
        self.ahead.clear();
        self.ahead.extend(word.as_ref().map(|word| word.text));
        self.ahead_line = word.map(|word| word.place.line);
        Ok(())
    }

    /// The next word, if the current line has one.
    pub(super) fn peek(&self) -> Option<&str> {
        (self.ahead_line == Some(self.line)).then_some(&self.ahead)
    }

    pub(super) fn is_over(&self) -> bool {
        self.ahead_line.is_none()
    }

    /// Takes exactly this word.
    pub(super) fn word(
        &mut self,
        word: &str,
        expected: impl fmt::Display,
    ) -> Result<(), CheckError> {
        if self.peek() == Some(word) { self.advance() } else { Err(self.unexpected(expected)) }
    }

    /// Takes a number as a contest prints it: no sign, and no leading zero.
    pub(super) fn number(&mut self, expected: impl fmt::Display) -> Result<u64, CheckError> {
        let plain = self.peek().filter(|word| *word == "0" || !word.starts_with(['0', '+']));
        let number =
            plain.and_then(|word| word.parse().ok()).ok_or_else(|| self.unexpected(expected))?;
        self.advance()?;
        Ok(number)
    }

    /// Moves to the next line, which the current one must have no words left for.
    pub(super) fn end_line(&mut self, after: impl fmt::Display) -> Result<(), CheckError> {
        if self.peek().is_some() {
            return Err(self.unexpected(format_args!("the end of the line after {after}")));
        }
        self.line += 1;
        Ok(())
    }

    /// Fails if any word is left.
    pub(super) fn finish(&mut self, after: impl fmt::Display) -> Result<(), CheckError> {
        let Some(line) = self.ahead_line else { return Ok(()) };
        self.line = line;
        Err(self.unexpected(format_args!("the end of the output after {after}")))
    }

    pub(super) fn fault(&self, reason: impl fmt::Display) -> CheckError {
        Fault { line: self.line, reason: reason.to_string() }.into()
    }

    fn unexpected(&self, expected: impl fmt::Display) -> CheckError {
        let found = match self.peek() {
            Some(word) => quoted(word),
            None if self.is_over() => "the end of the output".to_owned(),
            None => "the end of the line".to_owned(),
        };
        self.fault(format_args!("found {found}, expected {expected}"))
    }
}
