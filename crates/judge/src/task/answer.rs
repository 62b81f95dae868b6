//! Reads a contestant's output: spaces are free, but line breaks and letter case count.

use std::fmt;

use gridproof_formats::input::{InputError, Words};
use gridproof_formats::wording::quoted;

/// The first thing wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Fault {
    pub line: u64,
    pub reason: String,
}

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    UnreadableAnswer(InputError),
    #[error(transparent)]
    Wrong(#[from] Fault),
}

/// The JSON of `gridproof check`: why an answer is right, or its first fault.
pub fn verdict_json(verdict: &Result<String, Fault>) -> serde_json::Value {
    match verdict {
        Ok(shown) => serde_json::json!({"verdict": "OK", "line": null, "reason": shown}),
        Err(fault) => {
            serde_json::json!({"verdict": "WA", "line": fault.line, "reason": fault.reason})
        }
    }
}

pub struct Answer<'a> {
    words: Words<'a>,
    /// The line being judged.
    line: u64,
    /// The next word and its line; at the end, no word.
    ahead: Vec<u8>,
    ahead_line: Option<u64>,
}

impl<'a> Answer<'a> {
    pub fn new(words: Words<'a>) -> Result<Self, CheckError> {
        let mut answer = Self { words, line: 1, ahead: Vec::new(), ahead_line: None };
        answer.advance()?;
        Ok(answer)
    }

    #[inline]
    fn advance(&mut self) -> Result<(), CheckError> {
        let word = self.words.next_word().map_err(CheckError::UnreadableAnswer)?;
        self.ahead.clear();
        self.ahead.extend_from_slice(word.unwrap_or_default());
        self.ahead_line = word.is_some().then(|| self.words.word_place().line);
        Ok(())
    }

    /// The next word, if the current line has one.
    #[inline]
    pub fn peek(&self) -> Option<&[u8]> {
        (self.ahead_line == Some(self.line)).then_some(&self.ahead)
    }

    pub fn is_over(&self) -> bool {
        self.ahead_line.is_none()
    }

    /// Takes exactly this word.
    pub fn word(&mut self, word: &str, expected: impl fmt::Display) -> Result<(), CheckError> {
        let is_found = self.peek() == Some(word.as_bytes());
        if is_found { self.advance() } else { Err(self.unexpected(expected)) }
    }

    /// Takes a number as a contest prints it: no sign, and no leading zero.
    pub fn number(&mut self, expected: impl fmt::Display) -> Result<u64, CheckError> {
        let word = self.peek().and_then(|word| str::from_utf8(word).ok());
        let plain = word.filter(|word| *word == "0" || !word.starts_with(['0', '+']));
        let number =
            plain.and_then(|word| word.parse().ok()).ok_or_else(|| self.unexpected(expected))?;
        self.advance()?;
        Ok(number)
    }

    /// Moves to the next line, which the current one must have no words left for.
    pub fn end_line(&mut self, after: impl fmt::Display) -> Result<(), CheckError> {
        if self.peek().is_some() {
            return Err(self.unexpected(format_args!("the end of the line after {after}")));
        }
        self.line += 1;
        Ok(())
    }

    /// Fails if any word is left.
    pub fn finish(&mut self, after: impl fmt::Display) -> Result<(), CheckError> {
        let Some(line) = self.ahead_line else { return Ok(()) };
        self.line = line;
        Err(self.unexpected(format_args!("the end of the output after {after}")))
    }

    pub fn fault(&self, reason: impl fmt::Display) -> CheckError {
        Fault { line: self.line, reason: reason.to_string() }.into()
    }

    /// Fails for this reason, unless the rule `holds`.
    pub fn require(&self, holds: bool, reason: impl fmt::Display) -> Result<(), CheckError> {
        if holds { Ok(()) } else { Err(self.fault(reason)) }
    }

    fn unexpected(&self, expected: impl fmt::Display) -> CheckError {
        let found = match self.peek() {
            Some(word) => quoted(&String::from_utf8_lossy(word)),
            None if self.is_over() => "the end of the output".to_owned(),
            None => "the end of the line".to_owned(),
        };
        self.fault(format_args!("found {found}, expected {expected}"))
    }
}
