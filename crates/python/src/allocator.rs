//! Keeps a failed allocation from aborting the interpreter.
//!
//! An allocator may not unwind, so a thread that is refused memory waits for it, while its caller stops the work and raises.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridproof_jobs::{Allocator, Ask};

static REFUSALS: AtomicU64 = AtomicU64::new(0);

/// How many allocations have had to wait.
pub(crate) fn refusals() -> u64 {
    REFUSALS.load(Relaxed)
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { on_refusal: wait };

#[allow(unsafe_code, reason = "a call to Python's C interface")]
fn wait(ask: Ask) -> *mut u8 {
    // SAFETY: any thread may ask this, with or without the interpreter's lock.
    let is_interpreters = !unsafe { pyo3::ffi::PyGILState_GetThisThreadState() }.is_null();
    // Nobody would be left to raise if one of Python's own threads waited. They make no large allocation here.
    if is_interpreters {
        return std::ptr::null_mut();
    }
    REFUSALS.fetch_add(1, Relaxed);
    loop {
        std::thread::sleep(Duration::from_millis(200));
        let block = ask();
        if !block.is_null() {
            return block;
        }
    }
}
