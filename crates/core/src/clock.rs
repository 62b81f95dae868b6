//! The time, as the Tetris searches need it to take turns and to meet a deadline.

#[cfg(not(feature = "clock"))]
pub(crate) use counted::Moment;
#[cfg(feature = "clock")]
pub(crate) use web_time::Instant as Moment;

/// Tells of work that takes about this long in a browser. With a clock it does nothing.
#[inline(always)]
pub(crate) fn count_work(_nanoseconds: usize) {
    #[cfg(not(feature = "clock"))]
    counted::pass(_nanoseconds as u64);
}

/// With no clock, work stands in for time, so the same calls always have the same results.
#[cfg(not(feature = "clock"))]
mod counted {
    use std::ops::Add;
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    const NANOSECONDS_PER_LOOK: u64 = 10_000;

    pub(super) fn pass(nanoseconds: u64) -> u64 {
        static PASSED: AtomicU64 = AtomicU64::new(0);
        PASSED.fetch_add(nanoseconds, Relaxed)
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    pub(crate) struct Moment(Duration);

    impl Moment {
        pub(crate) fn now() -> Self {
            Self(Duration::from_nanos(pass(NANOSECONDS_PER_LOOK)))
        }

        pub(crate) fn checked_add(self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }
    }

    impl Add<Duration> for Moment {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0 + time)
        }
    }
}
