//! Keeps a failed allocation from aborting the interpreter.
//!
//! Admission refuses most jobs that are too large, but it goes by estimates. An allocator may not unwind, so a
//! thread that is refused memory all the same waits for it, while its caller stops the work and raises.

#![allow(unsafe_code, reason = "calls to the system's allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

static REFUSALS: AtomicU64 = AtomicU64::new(0);

/// How many allocations have had to wait.
pub(crate) fn refusals() -> u64 {
    REFUSALS.load(Relaxed)
}

pub(crate) struct Waiting;

// SAFETY: each call goes to the system's allocator unchanged, and `granted` never unwinds.
unsafe impl GlobalAlloc for Waiting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        granted(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and a failure leaves the block as it was.
        granted(|| unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(ask: impl Fn() -> *mut u8) -> *mut u8 {
    let block = ask();
    if block.is_null() { after_refusal(&ask) } else { block }
}

#[cold]
fn after_refusal(ask: &dyn Fn() -> *mut u8) -> *mut u8 {
    // SAFETY: any thread may ask this, with or without the interpreter's lock.
    let is_interpreters = !unsafe { pyo3::ffi::PyGILState_GetThisThreadState() }.is_null();
    // Nobody would be left to raise if one of Python's own threads waited. They make no large allocation here.
    if is_interpreters || gridproof_core::memory::may_be_refused() {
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
