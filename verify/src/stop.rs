//! Cancellation: the caller's request to end a check early.
//!
//! Once it has come, every long loop just ends, and leaves a result that means nothing. `Claims::next`
//! then drops that result, so no check needs to pass the news up.

use std::cell::Cell;

/// A step takes some nanoseconds, so the caller is asked about once a millisecond.
pub(crate) const STEPS_PER_QUESTION: usize = 1 << 16;

pub(crate) struct Stop<'a> {
    is_wanted: &'a dyn Fn() -> bool,
    steps_left: Cell<usize>,
    has_come: Cell<bool>,
}

impl<'a> Stop<'a> {
    pub(crate) fn new(is_wanted: &'a dyn Fn() -> bool) -> Self {
        Self { is_wanted, steps_left: Cell::new(0), has_come: Cell::new(false) }
    }

    /// Counts so many steps of work, and says whether to give up.
    #[inline]
    pub(crate) fn after(&self, steps: usize) -> bool {
        let left = self.steps_left.get().checked_sub(steps);
        self.steps_left.set(left.unwrap_or(STEPS_PER_QUESTION));
        if left.is_none() && (self.is_wanted)() {
            self.has_come.set(true);
        }
        self.has_come()
    }

    pub(crate) fn has_come(&self) -> bool {
        self.has_come.get()
    }
}
