//! Text as people save it, made plain.

use std::io::{self, BufRead, BufReader, Read};

use super::decoding::decoded;
use super::error::InputError;

/// Decoded text with `\n` for every line end, a space for every kind of space, and nothing invisible.
/// It waits for no more bytes than make one character, so a dialogue over a pipe works.
pub struct PlainText<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// The start of a character whose end is still to come.
    held: Vec<u8>,
    plain: Vec<u8>,
    consumed: usize,
    /// Whether the text starts with a NUL beside each character. Anywhere else, a NUL is damage.
    has_padding: Option<bool>,
    last_byte: u8,
    after_carriage_return: bool,
}

impl<'a> PlainText<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = BufReader::with_capacity(32 << 10, Box::new(decoded(source)) as Box<dyn Read>);
        let (held, plain, consumed, has_padding, after_carriage_return) = Default::default();
        Self { source, held, plain, consumed, has_padding, last_byte: b' ', after_carriage_return }
    }

    /// What can be read without waiting.
    pub(super) fn ready(&self) -> &[u8] {
        &self.plain[self.consumed..]
    }

    /// Returns false at the end.
    #[inline(never)]
    fn refill(&mut self) -> io::Result<bool> {
        let mut start = Vec::new();
        if self.has_padding.is_none()
            && self.source.fill_buf()?.iter().take(2).any(|&byte| byte == 0)
        {
            // One NUL may be damage; a second in step with it is UTF-16.
            self.source.by_ref().take(4).read_to_end(&mut start)?;
        }
        let is_padded = matches!(start[..], [_, 0] | [0, _] | [_, 0, _, 0] | [0, _, 0, _]);
        let chunk = if start.is_empty() { self.source.fill_buf()? } else { &start };
        let mut bytes = std::mem::take(&mut self.held);
        if *self.has_padding.get_or_insert(is_padded) {
            bytes.extend(
                chunk.iter().filter(|&&byte| {
                    std::mem::replace(&mut self.last_byte, byte) == 0 || byte != 0
                }),
            );
        } else {
            bytes.extend(chunk);
        }
        let len = chunk.len();
        self.source.consume(len - start.len());
        self.consumed = 0;
        self.plain.clear();
        for piece in bytes.utf8_chunks() {
            self.push(piece.valid());
            let odd = piece.invalid();
            if len > 0
                && odd.as_ptr_range().end == bytes.as_ptr_range().end
                && str::from_utf8(odd).is_err_and(|error| error.error_len().is_none())
            {
                self.held = odd.to_vec();
            } else {
                // A0 is the no-break space of the 8-bit encodings.
                self.plain.extend(odd.iter().map(|&byte| if byte == 0xA0 { b' ' } else { byte }));
                self.after_carriage_return &= odd.is_empty();
            }
        }
        Ok(len > 0)
    }

    fn push(&mut self, text: &str) {
        let is_plain =
            text.bytes().fold(true, |all, byte| all & matches!(byte, b'\t' | b'\n' | b' '..=b'~'));
        if is_plain && !self.after_carriage_return {
            return self.plain.extend(text.as_bytes());
        }
        for c in text.chars() {
            match c {
                '\n' if self.after_carriage_return => {}
                '\r' => self.plain.push(b'\n'),
                '\t' | '\n' | ' '..='~' => self.plain.push(c as u8),
                // A stray byte-order mark, a zero-width space, and DOS's Ctrl-Z.
                '\u{FEFF}' | '\u{200B}' | '\u{1A}' => {}
                _ if c.is_whitespace() => self.plain.push(b' '),
                _ => self.plain.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
            }
            self.after_carriage_return = c == '\r';
        }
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

/// A whole file as [`PlainText`], with U+FFFD for bytes that are not UTF-8. Binary data is refused as soon as it shows.
pub fn read_text(source: impl Read) -> Result<String, InputError> {
    /// More than any file within the stated limits needs.
    const LONGEST_TEXT: u64 = 4 << 30;
    let (mut source, mut text) = (PlainText::new(source).take(LONGEST_TEXT), Vec::new());
    source.read_until(0, &mut text)?;
    if text.last() == Some(&0) {
        let line = text.iter().filter(|&&byte| byte == b'\n').count() + 1;
        return Err(InputError::new(format_args!("line {line}: found binary data, expected text")));
    }
    if source.limit() == 0 {
        return Err(InputError::new("found 4 GiB of text, expected less"));
    }
    Ok(String::from_utf8(text)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
