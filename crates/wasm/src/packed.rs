//! Bytes in a link: zlib, whose checksum shows damage, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

pub(crate) fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 4))
}

/// `None` if the text is damaged, or holds more than `most` bytes.
pub(crate) fn unpack(text: &str, most: usize) -> Option<Vec<u8>> {
    decompress_to_vec_zlib_with_limit(&URL_SAFE_NO_PAD.decode(text).ok()?, most).ok()
}
