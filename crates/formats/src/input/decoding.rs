//! UTF-16 with a byte-order mark becomes UTF-8, and any such mark goes. All other bytes stay as they are.
//!
//! The decoder is the standard library's. `encoding_rs` would link the tables of every other
//! encoding, for which the page has no room.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

pub fn decoded(source: impl Read) -> impl Read {
    Decoded { source: BufReader::new(source), has_begun: false, unit: None, ready: VecDeque::new() }
}

struct Decoded<R> {
    source: BufReader<R>,
    has_begun: bool,
    /// The byte order, if it is UTF-16.
    unit: Option<fn([u8; 2]) -> u16>,
    ready: VecDeque<u8>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !self.has_begun
            && let Some(&first @ 0xEF..) = self.source.fill_buf()?.first()
        {
            let mut mark = Vec::new();
            self.source.by_ref().take(if first == 0xEF { 3 } else { 2 }).read_to_end(&mut mark)?;
            match mark[..] {
                [0xFF, 0xFE] => self.unit = Some(u16::from_le_bytes),
                [0xFE, 0xFF] => self.unit = Some(u16::from_be_bytes),
                [0xEF, 0xBB, 0xBF] => {}
                _ => self.ready = mark.into(),
            }
        }
        self.has_begun = true;
        if let Some(unit) = self.unit.filter(|_| self.ready.is_empty()) {
            // What has arrived, and the rest of its last character.
            let mut bytes = self.source.fill_buf()?.to_vec();
            self.source.consume(bytes.len());
            self.source.by_ref().take(bytes.len() as u64 % 2).read_to_end(&mut bytes)?;
            let is_half =
                bytes.last_chunk().is_some_and(|&last| (0xD800..0xDC00).contains(&unit(last)));
            self.source.by_ref().take(2 * u64::from(is_half)).read_to_end(&mut bytes)?;
            let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
            self.ready = String::from_utf16_lossy(&Vec::from_iter(units)).into_bytes().into();
        }
        if self.ready.is_empty() { self.source.read(out) } else { self.ready.read(out) }
    }
}
