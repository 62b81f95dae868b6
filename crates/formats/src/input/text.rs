//! Text as people save it, made plain.

use std::io::{self, BufRead, BufReader, Read};
use std::str::Utf8Error;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::InputError;

/// UTF-16 with a byte-order mark becomes UTF-8, and any such mark goes. All other bytes stay as they are.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Decoded text with `\n` for every line end, a space for every kind of space, U+FFFD for bytes that are not UTF-8, and
/// nothing invisible. It waits for no more bytes than make one character, so a dialogue over a pipe works.
pub struct PlainText<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// The start of a character whose end is still to come.
    held: Vec<u8>,
    plain: Vec<u8>,
    consumed: usize,
    after_carriage_return: bool,
}

impl<'a> PlainText<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = BufReader::with_capacity(32 << 10, Box::new(decoded(source)) as Box<dyn Read>);
        let (held, plain, consumed, after_carriage_return) = Default::default();
        Self { source, held, plain, consumed, after_carriage_return }
    }

    /// What can be read without waiting.
    pub(super) fn ready(&self) -> &[u8] {
        &self.plain[self.consumed..]
    }

    /// Returns false at the end.
    #[inline(never)]
    fn refill(&mut self) -> io::Result<bool> {
        let chunk = self.source.fill_buf()?;
        let (mut bytes, len) = ([&self.held, chunk].concat(), chunk.len());
        self.source.consume(len);
        // The last character may be cut short. DOS's Ctrl-Z is dropped only if it ends the file.
        let is_cut = |error: Utf8Error| error.valid_up_to() == 0 && error.error_len().is_none();
        let is_open =
            |end: &[u8]| end == b"\x1A" || len > 0 && str::from_utf8(end).is_err_and(is_cut);
        let open = (bytes.len().saturating_sub(3)..bytes.len()).find(|&at| is_open(&bytes[at..]));
        self.held = bytes.split_off(open.unwrap_or(bytes.len()));
        self.consumed = 0;
        self.plain.clear();
        let is_ascii = |byte: u8| matches!(byte, b'\t' | b'\n' | b' '..=b'~');
        let is_plain = bytes.iter().fold(true, |all, &byte| all & is_ascii(byte));
        if is_plain && !self.after_carriage_return {
            self.plain = bytes;
            return Ok(len > 0);
        }
        for c in String::from_utf8_lossy(&bytes).chars() {
            match c {
                '\n' if self.after_carriage_return => {}
                '\r' => self.plain.push(b'\n'),
                '\t' | '\n' | ' '..='~' => self.plain.push(c as u8),
                // A stray byte-order mark, and a zero-width space.
                '\u{FEFF}' | '\u{200B}' => {}
                _ if c.is_whitespace() => self.plain.push(b' '),
                _ => self.plain.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
            }
            self.after_carriage_return = c == '\r';
        }
        Ok(len > 0)
    }
}

impl BufRead for PlainText<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.plain.len() {
            match self.refill() {
                Ok(false) => break,
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        Ok(self.ready())
    }

    #[inline]
    fn consume(&mut self, len: usize) {
        self.consumed += len;
    }
}

impl Read for PlainText<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}

/// A whole file as [`PlainText`]. Binary data is refused as soon as it shows.
pub fn read_text(source: impl Read) -> Result<String, InputError> {
    /// More than any file within the stated limits needs.
    const LONGEST_TEXT: u64 = 4 << 30;
    let (mut source, mut text) = (PlainText::new(source).take(LONGEST_TEXT), Vec::new());
    source.read_until(0, &mut text)?;
    if text.last() == Some(&0) {
        let line = text.iter().filter(|&&byte| byte == b'\n').count() + 1;
        return Err(InputError::new(format_args!(
            "line {line}: found binary data, expected text; if it is text, save it as UTF-8"
        )));
    }
    if source.limit() == 0 {
        return Err(InputError::new("found 4 GiB of text, expected less"));
    }
    String::from_utf8(text).map_err(InputError::new)
}
