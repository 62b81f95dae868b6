//! Makes running out of memory, wherever it happens, an exit with code 3 instead of an abort.

#![allow(unsafe_code, reason = "calls to the system's allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Mutex;

use crate::io::terminal;
use crate::process::failure::{Outcome, notice};
use crate::process::interrupt;

/// The system's allocator, but for what follows a failure. The binary installs it.
pub struct GivingUp;

// SAFETY: each call goes to the system's allocator unchanged, and `granted` never unwinds.
unsafe impl GlobalAlloc for GivingUp {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() && !gridproof_core::memory::may_be_refused() {
        give_up();
    }
    block
}

#[cold]
fn give_up() -> ! {
    static FIRST_TO_FAIL: Mutex<()> = Mutex::new(());
    thread_local!(static IS_GIVING_UP: Cell<bool> = const { Cell::new(false) });
    // Tidying up may run out of memory too, and come back here.
    if !IS_GIVING_UP.replace(true) {
        std::mem::forget(FIRST_TO_FAIL.lock());
        terminal::restore();
        notice("gave up: this needs more memory than is to be had");
        interrupt::remove_unfinished();
    }
    std::process::exit(Outcome::GaveUp as i32)
}
