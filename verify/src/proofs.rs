//! Takes a file's proofs one at a time, and hands each to its format's check.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::claim::{Claim, Error, require_memory, unreadable};
use crate::stop::Stop;
use crate::tetris::proof::Proof as TetrisProof;
use crate::{count, domino, polyomino, tetris};

/// Checks one proof, or several in a row, and returns what each shows.
///
/// # Errors
/// At the first thing that is unreadable or wrong, if there is no proof at all, if memory runs out, and
/// if a count is too large to check.
pub fn verify(text: &str) -> Result<Vec<Claim>, Error> {
    verify_each(text.trim_start_matches('\u{FEFF}').as_bytes()).collect()
}

/// As [`verify`], holding only one proof at a time. An error is the last item.
///
/// A domino proof takes up to three times its size in memory, and a Tetris proof up to a few hundred times.
pub fn verify_each<R: BufRead>(source: R) -> Claims<R> {
    Claims { source, json: Vec::new(), number: 0, has_failed: false, must_stop: || false }
}

/// What each of a file's proofs shows, from [`verify_each`].
pub struct Claims<R, F = fn() -> bool> {
    source: R,
    json: Vec<u8>,
    number: u64,
    has_failed: bool,
    must_stop: F,
}

impl<R> Claims<R> {
    /// Calls `must_stop` about once a millisecond, and ends with [`Error::Stopped`] once it returns true.
    pub fn stop_when<F: Fn() -> bool>(self, must_stop: F) -> Claims<R, F> {
        let Self { source, json, number, has_failed, .. } = self;
        Claims { source, json, number, has_failed, must_stop }
    }
}

impl<R: BufRead, F: Fn() -> bool> Iterator for Claims<R, F> {
    type Item = Result<Claim, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.number += 1;
        let stop = &Stop::new(&self.must_stop);
        let mut file = File { source: &mut self.source, json: &mut self.json, stop };
        let result = file.check_next(self.number)?;
        let result = if stop.has_come() { Err(Error::Stopped) } else { result };
        self.has_failed = result.is_err();
        Some(result)
    }
}

fn verify_one(json: &str, stop: &Stop) -> Result<Claim, Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "a proof")]
    struct Header {
        format: String,
    }
    // Parsing may copy as much as the text's length.
    require_memory(json.len())?;
    match serde_json::from_str::<Header>(json).map_err(unreadable)?.format.as_str() {
        "gridproof.count/1" => count::check(serde_json::from_str(json).map_err(unreadable)?, stop),
        "gridproof.lozenge-count/1" => {
            count::check_lozenges(serde_json::from_str(json).map_err(unreadable)?, stop)
        }
        "gridproof.domino/1" => {
            domino::check(serde_json::from_str(json).map_err(unreadable)?, false, stop)
        }
        "gridproof.lozenge/1" => {
            domino::check(serde_json::from_str(json).map_err(unreadable)?, true, stop)
        }
        "gridproof.polyomino/1" => polyomino::check(json, stop),
        "gridproof.tetris/1" => tetris::check(TetrisProof::from_format_1(json)?, stop),
        "gridproof.tetris/2" => tetris::check(TetrisProof::from_format_2(json)?, stop),
        other => Err(Error::Unreadable(format!(
            "found the format \"{:.40}\", expected gridproof.count/1, gridproof.domino/1, gridproof.lozenge/1, gridproof.lozenge-count/1, gridproof.polyomino/1, gridproof.tetris/1 or gridproof.tetris/2",
            other.escape_debug().to_string()
        ))),
    }
}

fn numbered(number: u64, error: Error) -> Error {
    match error {
        Error::Wrong(reason) => Error::Wrong(format!("proof {number}: {reason}")),
        Error::Unreadable(reason) => Error::Unreadable(format!("proof {number}: {reason}")),
        Error::GaveUp(reason) => Error::GaveUp(format!("proof {number}: {reason}")),
        Error::OutOfMemory | Error::Stopped => error,
    }
}

/// Keeps what is read through it, so that the JSON parser can show where a proof ends.
struct File<'a, R> {
    source: &'a mut R,
    json: &'a mut Vec<u8>,
    stop: &'a Stop<'a>,
}

impl<R: BufRead> File<'_, R> {
    /// Checks the proof with this number, from 1; `None` after the last.
    fn check_next(&mut self, number: u64) -> Option<Result<Claim, Error>> {
        let result = match self.next_proof() {
            Ok(true) => match str::from_utf8(self.json) {
                Ok(json) => verify_one(json, self.stop),
                Err(_) => verify_one(&String::from_utf8_lossy(self.json), self.stop),
            },
            Ok(false) if number > 1 => return None,
            Ok(false) => Err(Error::Unreadable("found nothing, expected a proof in JSON".into())),
            Err(error) => {
                return Some(Err(if number > 1 { numbered(number, error) } else { error }));
            }
        };
        // A damaged file is no proof, whatever its sound part says.
        let mut last = number;
        Some(result.map_err(|error| {
            loop {
                match self.next_proof() {
                    Ok(true) => last += 1,
                    Ok(false) => break if last > 1 { numbered(number, error) } else { error },
                    Err(damage) => break numbered(last + 1, damage),
                }
            }
        }))
    }

    /// Puts the next value in `json`; false at the end.
    fn next_proof(&mut self) -> Result<bool, Error> {
        self.json.clear();
        let mut values = serde_json::Deserializer::from_reader(self).into_iter::<IgnoredAny>();
        Ok(values.next().transpose().map_err(unreadable)?.is_some())
    }
}

impl<R: BufRead> Read for File<'_, R> {
    #[inline]
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (Some(&byte), Some(out)) = (self.source.fill_buf()?.first(), out.first_mut()) else {
            return Ok(0);
        };
        if self.json.len().is_multiple_of(4096) && self.stop.after(4096) {
            return Err(io::ErrorKind::Other.into());
        }
        if self.json.len() == self.json.capacity() {
            self.json.try_reserve_exact(self.json.len() / 4 + 4096)?;
        }
        self.source.consume(1);
        *out = byte;
        // The line break after one proof is no line of the next.
        self.json.extend((!self.json.is_empty() || !byte.is_ascii_whitespace()).then_some(byte));
        Ok(1)
    }
}
