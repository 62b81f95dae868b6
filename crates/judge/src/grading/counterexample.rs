//! A failing input, as it is shown.

use std::time::Duration;

use crate::exec::{Overrides, ample_time};
use crate::grading::test_result::TestResult;

/// How long the judge looks for a smaller one. A raised time limit tells of a slow solution or a busy machine.
pub(crate) fn search_time(overrides: Overrides) -> Duration {
    ample_time(overrides.time.unwrap_or_default())
}

#[derive(Default)]
pub struct Counterexample {
    pub result: TestResult,
    /// Whether it failed again when it was rerun; `None` if it wasn't, or wasn't shrunk.
    pub repeats: Option<bool>,
    /// The search for a smaller one ran out of time.
    pub cut_short: bool,
    pub picture: String,
    /// Where the program crashed, as `FILE:LINE`.
    pub crash_location: Option<String>,
}

impl Counterexample {
    pub(crate) fn of(result: TestResult) -> Self {
        Self { result, ..Self::default() }
    }

    pub(crate) fn reason(&self) -> String {
        let at = self.crash_location.as_ref().map(|location| format!(" at {location}"));
        format!("{}{}", self.result.reason, at.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_high_time_limit_lengthens_the_search() {
        let searched = |limit: Option<u64>| {
            search_time(Overrides { time: limit.map(Duration::from_secs), memory_bytes: None })
                .as_secs()
        };
        assert_eq!([None, Some(1), Some(2), Some(20)].map(searched), [10, 10, 10, 100]);
    }
}
