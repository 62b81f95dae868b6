//! The calls out to JavaScript. `web/src/engine/instance.ts` is their other side.

#![allow(unsafe_code, reason = "the host's functions are this target's system calls")]

use gridproof_core::Control;
use serde::{Serialize, Serializer};
use ts_rs::TS;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn take(index: usize, start: *mut u8, len: usize);
    fn give(start: *const u8, len: usize);
    safe fn progress(done: f64, total: f64);
    pub(crate) safe fn random() -> u64;
}

/// One of the job's inputs.
pub(crate) fn input(index: usize, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: the host writes at most `len` bytes.
    unsafe { take(index, bytes.as_mut_ptr(), len) };
    bytes
}

pub(crate) fn output(bytes: &[u8]) {
    // SAFETY: the host copies the slice before it returns.
    unsafe { give(bytes.as_ptr(), bytes.len()) };
}

/// A part of an answer that would be too long as JSON. It is handed over as it is, and the JSON marks its place.
#[derive(TS)]
#[ts(type = "ArrayBuffer")]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Bytes {
    pub(crate) fn of_floats(all: impl IntoIterator<Item = f32>) -> Self {
        Self(all.into_iter().flat_map(f32::to_le_bytes).collect())
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        output(&self.0);
        serializer.collect_map([("$bytes", true)])
    }
}

/// A control whose progress the page sees.
pub(crate) fn control() -> Control {
    Control::new().with_watcher(|done, total| progress(done as f64, total as f64))
}
