//! Turns bytes into text, a chunk at a time: UTF-8, UTF-16, or else Windows-1250.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250};

use super::error::InputError;

const CHUNK: usize = 32 << 10;

pub(super) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    /// Bytes read and not yet decoded.
    raw: Vec<u8>,
    started: bool,
    ended: bool,
    /// `None` while the input is valid UTF-8.
    transcoder: Option<encoding_rs::Decoder>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            raw: Vec::new(),
            started: false,
            ended: false,
            transcoder: None,
        }
    }

    /// Replaces `text` with the next chunk, which is empty only at the end. It waits for no more
    /// bytes than make one character, so a dialogue over a pipe works.
    pub(super) fn next_chunk(&mut self, text: &mut String) -> io::Result<()> {
        text.clear();
        while text.is_empty() && !self.ended {
            self.read_more()?;
            if !self.started {
                if self.raw.len() < 2 && !self.ended {
                    continue;
                }
                self.started = true;
                self.transcoder = utf16(&self.raw).map(Encoding::new_decoder_without_bom_handling);
            }
            self.decode(text);
        }
        Ok(())
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut bytes = [0; CHUNK];
        let count = loop {
            match self.source.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.raw.extend_from_slice(&bytes[..count]);
        self.ended = count == 0;
        Ok(())
    }

    fn decode(&mut self, text: &mut String) {
        if self.transcoder.is_none() {
            let valid = Encoding::utf8_valid_up_to(&self.raw);
            text.push_str(&UTF_8.decode_without_bom_handling(&self.raw[..valid]).0);
            self.raw.drain(..valid);
            // The chunk may have ended inside a character.
            if str::from_utf8(&self.raw)
                .is_err_and(|error| error.error_len().is_some() || self.ended)
            {
                self.transcoder = Some(WINDOWS_1250.new_decoder_without_bom_handling());
            }
        }
        if let Some(transcoder) = &mut self.transcoder {
            text.reserve(3 * self.raw.len() + 16);
            let _all_read = transcoder.decode_to_string(&self.raw, text, self.ended);
            self.raw.clear();
        }
    }
}

/// UTF-16 shows in its byte-order mark, or in the zero half of a first ASCII character.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A whole text file, with `\n` for every line end and no byte-order mark. Binary data is refused as
/// soon as it shows.
pub fn read_text(source: impl Read) -> Result<String, InputError> {
    /// More than any file within the stated limits needs.
    const LONGEST_TEXT: u64 = 4 << 30;
    let (mut decoder, mut text, mut chunk) = (Decoder::new(source), String::new(), String::new());
    loop {
        decoder.next_chunk(&mut chunk)?;
        if chunk.is_empty() {
            break;
        }
        let is_binary = |byte: u8| byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1A);
        if chunk.bytes().fold(false, |any, byte| any | is_binary(byte)) {
            let before = text.bytes().chain(chunk.bytes().take_while(|&byte| !is_binary(byte)));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            return Err(InputError::new(format_args!(
                "line {line}: found binary data, expected text"
            )));
        }
        if text.len() as u64 > LONGEST_TEXT || text.try_reserve(chunk.len()).is_err() {
            return Err(InputError::new("found more text than fits in memory or in 4 GiB"));
        }
        text.push_str(&chunk);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        text = text
            .replace(['\u{FEFF}', '\u{200B}'], "")
            .replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    }
    text.truncate(text.trim_end_matches('\u{1A}').len());
    Ok(text)
}
