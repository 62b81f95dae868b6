//! UTF-16 with a byte-order mark becomes UTF-8, and any such mark goes. All other bytes stay as they are.

use std::io::Read;

#[cfg(not(target_family = "wasm"))]
pub fn decoded(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// The library would add 150 kB of other encodings' tables to the page, where every source is in memory anyway.
#[cfg(target_family = "wasm")]
pub fn decoded(mut source: impl Read) -> impl Read {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).expect("memory can be read");
    std::io::Cursor::new(decoded_whole(bytes))
}

#[cfg(any(test, target_family = "wasm"))]
fn decoded_whole(bytes: Vec<u8>) -> Vec<u8> {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => (u16::from_le_bytes, rest),
        [0xFE, 0xFF, rest @ ..] => (u16::from_be_bytes, rest),
        [0xEF, 0xBB, 0xBF, rest @ ..] => return rest.to_vec(),
        _ => return bytes,
    };
    let (pairs, odd) = rest.as_chunks();
    let text = String::from_utf16_lossy(&Vec::from_iter(pairs.iter().copied().map(unit)));
    (text + if odd.is_empty() { "" } else { "\u{FFFD}" }).into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_decodes_as_the_program_does() {
        let marks: [&[u8]; 4] = [b"", b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB\xBF"];
        let rests: [&[u8]; 5] =
            [b"#\0.\0", b"\0#\x01\x41\n", b"\xD8\xD8\xDC\xDC", b"\xDC\xDC#\0", "ż#".as_bytes()];
        for bytes in marks.iter().flat_map(|&mark| rests.map(|rest| [mark, rest].concat())) {
            // Buffered, as the readers use it: into a few spare bytes, it cuts a last U+FFFD short.
            let buffered = std::io::BufReader::new(decoded(&bytes[..]));
            let expected: Vec<u8> = buffered.bytes().map(Result::unwrap).collect();
            assert_eq!(decoded_whole(bytes.clone()), expected, "{bytes:x?}");
        }
    }
}
