//! Admission goes by estimates, so memory may run out all the same. This lets a front end say what happens then.

#![allow(unsafe_code, reason = "calls to the system's allocator")]

use std::alloc::{GlobalAlloc, Layout, System};

/// Asks the system for one block, and gives null if it is refused.
pub type Ask<'a> = &'a dyn Fn() -> *mut u8;

/// The system's allocator, but for a refusal that the caller is not ready for.
pub struct Allocator {
    /// It must not unwind. It may end the process, or return null or what `Ask` gives.
    pub on_refusal: fn(Ask) -> *mut u8,
}

impl Allocator {
    #[inline]
    fn granted(&self, ask: impl Fn() -> *mut u8) -> *mut u8 {
        let block = ask();
        let is_unforeseen = block.is_null() && !gridproof_core::memory::may_be_refused();
        if is_unforeseen { (self.on_refusal)(&ask) } else { block }
    }
}

// SAFETY: each call goes to the system's allocator unchanged, and `on_refusal` never unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        self.granted(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        self.granted(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and a failure leaves the block as it was.
        self.granted(|| unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
