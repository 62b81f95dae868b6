//! Text as people save it, made plain.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{InputError, Parsed, refuse};

/// UTF-16 with a byte-order mark becomes UTF-8, and any such mark goes. All other bytes stay as they are.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Decoded text with `\n` for every line end, a space for every kind of space, U+FFFD for bytes that are not UTF-8, and
/// nothing invisible. It waits for no more bytes than make one character, so a dialogue over a pipe works.
pub fn plain_text<'a>(source: impl Read + 'a) -> BufReader<Box<dyn Read + 'a>> {
    const CHUNK: usize = 32 << 10;
    let source = BufReader::with_capacity(CHUNK, Box::new(decoded(source)) as Box<dyn Read>);
    let text = PlainText { source, held: Vec::new(), plain: VecDeque::new(), after_return: false };
    BufReader::with_capacity(CHUNK, Box::new(text))
}

struct PlainText<'a> {
    /// Not generic, so that this is compiled here, where it is optimised.
    source: BufReader<Box<dyn Read + 'a>>,
    /// The start of a character whose end is still to come.
    held: Vec<u8>,
    plain: VecDeque<u8>,
    after_return: bool,
}

impl PlainText<'_> {
    /// Makes the next chunk plain. Returns false at the end.
    fn refill(&mut self) -> io::Result<bool> {
        let chunk = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            chunk => chunk?,
        };
        let (mut bytes, len) = ([&self.held, chunk].concat(), chunk.len());
        self.source.consume(len);
        let is_plain = |byte: u8| matches!(byte, b'\t' | b'\n' | b' '..=b'~');
        if !self.after_return && bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            self.plain = bytes.into();
            return Ok(len > 0);
        }
        let unfinished = match bytes.utf8_chunks().last() {
            // DOS's Ctrl-Z is dropped only if it ends the file.
            _ if bytes.ends_with(b"\x1A") => 1,
            Some(last) if len > 0 => last.invalid().len(),
            _ => 0,
        };
        self.held = bytes.split_off(bytes.len() - unfinished);
        for c in String::from_utf8_lossy(&bytes).chars() {
            match c {
                '\n' if self.after_return => {}
                '\r' => self.plain.push_back(b'\n'),
                '\t' | '\n' | ' '..='~' => self.plain.push_back(c as u8),
                // A stray byte-order mark, and a zero-width space.
                '\u{FEFF}' | '\u{200B}' => {}
                _ if c.is_whitespace() => self.plain.push_back(b' '),
                _ => self.plain.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
            }
            self.after_return = c == '\r';
        }
        Ok(len > 0)
    }
}

impl Read for PlainText<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.plain.is_empty() && self.refill()? {}
        self.plain.read(out)
    }
}

/// A whole file as [`plain_text`]. Binary data is refused as soon as it shows.
pub fn read_text(source: impl Read) -> Parsed<String> {
    /// More than any file within the stated limits needs.
    const LONGEST_TEXT: u64 = 4 << 30;
    let (mut source, mut text) = (plain_text(source).take(LONGEST_TEXT), Vec::new());
    source.read_until(0, &mut text)?;
    if text.last() == Some(&0) {
        let line = text.iter().filter(|&&byte| byte == b'\n').count() + 1;
        return refuse!("line {line}: found binary data; if it is text, save it as UTF-8");
    }
    if source.limit() == 0 {
        return refuse!("found 4 GiB of text, expected less");
    }
    String::from_utf8(text).map_err(InputError::new)
}
