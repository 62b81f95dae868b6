//! A failing input, as it is shown.

use std::time::Duration;

use crate::trial::Trial;

/// How long the judge looks for a smaller one.
pub(crate) const SEARCH_TIME: Duration = Duration::from_secs(10);

pub struct Counterexample {
    pub trial: Trial,
    /// Whether it failed again when it was rerun; `None` if it wasn't, or wasn't shrunk.
    pub repeats: Option<bool>,
    /// The search for a smaller one ran out of time.
    pub cut_short: bool,
    pub picture: String,
    /// `FILE:LINE`.
    pub crash_place: Option<String>,
}

impl Counterexample {
    pub(crate) fn of(trial: Trial) -> Self {
        Self { trial, repeats: None, cut_short: false, picture: String::new(), crash_place: None }
    }
}
