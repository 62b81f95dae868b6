//! The two ends that run no destructors: a lack of memory, and a panic in a release build.

use std::cell::Cell;
use std::sync::Mutex;

use gridproof_jobs::Allocator;

use crate::io::terminal;
use crate::process::failure::{Outcome, notice};
use crate::process::interrupt;

/// Makes a lack of memory an exit with code 3 instead of an abort. The binary installs it.
pub const GIVING_UP: Allocator = Allocator { on_refusal: |_| give_up() };

fn give_up() -> ! {
    static FIRST_TO_FAIL: Mutex<()> = Mutex::new(());
    thread_local!(static IS_GIVING_UP: Cell<bool> = const { Cell::new(false) });
    // Tidying up may run out of memory too, and come back here.
    if !IS_GIVING_UP.replace(true) {
        std::mem::forget(FIRST_TO_FAIL.lock());
        tidy_up(|| notice("gave up: this needs more memory than is to be had"));
    }
    std::process::exit(Outcome::GaveUp as i32)
}

pub(crate) fn tidy_up_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| tidy_up(|| report(panic))));
}

/// The report comes where the terminal keeps it, and before the step that may fail again.
fn tidy_up(report: impl FnOnce()) {
    terminal::restore();
    report();
    interrupt::remove_unfinished();
}
