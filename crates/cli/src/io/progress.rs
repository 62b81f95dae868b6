//! Shows long work's progress on a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gridproof_core::Control;
use indicatif::{ProgressBar, ProgressStyle};

/// Quicker work shows nothing.
const TICK: Duration = Duration::from_millis(50);

/// Runs `work` under a bar that follows `control`.
pub(crate) fn with_bar<T>(label: &str, control: &Control, work: impl FnOnce() -> T) -> T {
    let update = |bar: &ProgressBar| {
        let (done, total) = control.progress();
        bar.set_length(total.max(1));
        bar.set_position(done);
    };
    watched(&format!("{label} [{{bar:30}}] {{percent}}% {{elapsed}}"), update, work)
}

/// For work whose progress has no total. `template` says what it counts.
pub(crate) fn with_count<T>(template: &str, control: &Control, work: impl FnOnce() -> T) -> T {
    watched(&format!("{template} {{elapsed}}"), |bar| bar.set_position(control.progress().0), work)
}

/// For work that has nothing to count.
pub(crate) fn with_time<T>(label: &str, work: impl FnOnce() -> T) -> T {
    watched(&format!("{label} {{elapsed}}"), |_| (), work)
}

/// Runs `work`, and meanwhile has `update` refresh a line drawn by indicatif's `template`.
pub(crate) fn watched<T>(
    template: &str,
    update: impl Fn(&ProgressBar) + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // With no thread to be had, the work goes on unseen.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                update(&bar);
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
