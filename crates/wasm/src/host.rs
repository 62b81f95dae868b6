//! The calls out to JavaScript. `web/src/engine/instance.ts` is their other side.

#![allow(unsafe_code, reason = "the host's functions are this target's system calls")]

use gridproof_core::Control;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn take(index: usize, start: *mut u8, len: usize);
    fn give(name: *const u8, name_len: usize, start: *const u8, len: usize);
    safe fn progress(done: f64, total: f64);
    safe fn random() -> u64;
}

/// One of the job's inputs.
pub(crate) fn input(index: usize, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: the host writes at most `len` bytes.
    unsafe { take(index, bytes.as_mut_ptr(), len) };
    bytes
}

pub(crate) fn output(name: &str, bytes: &[u8]) {
    // SAFETY: the host copies both slices before it returns.
    unsafe { give(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) };
}

/// A control whose progress the page sees.
pub(crate) fn control() -> Control {
    Control::new().with_watcher(|done, total| progress(done as f64, total as f64))
}

pub(crate) fn random_word() -> u64 {
    random()
}
