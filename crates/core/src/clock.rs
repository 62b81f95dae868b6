//! The time, as the Tetris searches need it to take turns and to meet a deadline.

#[cfg(not(feature = "clock"))]
pub(crate) use counted::Moment;
#[cfg(feature = "clock")]
pub(crate) use web_time::Instant as Moment;

/// With no clock, work stands in for time: a search looks at the time after every few hundred steps.
#[cfg(not(feature = "clock"))]
mod counted {
    use std::ops::Add;
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::Duration;

    const MICROSECONDS_PER_LOOK: u64 = 250;

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    pub(crate) struct Moment(Duration);

    impl Moment {
        pub(crate) fn now() -> Self {
            static MICROSECONDS: AtomicU64 = AtomicU64::new(0);
            Self(Duration::from_micros(MICROSECONDS.fetch_add(MICROSECONDS_PER_LOOK, Relaxed)))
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
