//! Makes running out of memory, wherever it happens, an exit with code 3 instead of an abort.

use std::cell::Cell;
use std::sync::Mutex;

use gridproof_jobs::Allocator;

use crate::io::terminal;
use crate::process::failure::{Outcome, notice};
use crate::process::interrupt;

/// The binary installs it.
pub const GIVING_UP: Allocator = Allocator { on_refusal: |_| give_up() };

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
