//! Holds any work to its deadline, even in a step that can't be stopped, such as one huge multiplication.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::context::Context;
use crate::error::{Error, Kind};

const TICK: Duration = Duration::from_millis(40);
/// Stopped work has this long to say what it knows.
const GRACE: Duration = Duration::from_millis(500);
/// As a main thread has. The Tetris searches recurse deeply.
const STACK_BYTES: usize = 8 << 20;

impl Context {
    /// Does the work on a thread of its own, while this one waits and calls `poll`. At the deadline, or when `poll`
    /// fails, the work is stopped. If it doesn't end at once, it is left to end unheard.
    pub fn supervise<T: Send + 'static, E: From<Error>>(
        &self,
        work: impl FnOnce(&Self) -> T + Send + 'static,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<T, E> {
        let (context, (sender, receiver)) = (self.clone(), sync_channel(1));
        let worker = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || drop(sender.send(work(&context))))
            .map_err(|error| {
                Error::new(Kind::Memory, format_args!("can't start a thread: {error}"))
            })?;
        let polled = loop {
            // Asked before the wait, so that a search with a clock of its own is the first to notice.
            let is_overdue = self.is_overdue();
            match receiver.recv_timeout(TICK) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("it sent no answer"))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let polled = poll();
            if is_overdue || polled.is_err() {
                break polled;
            }
        };
        self.control.stop();
        let last_word = receiver.recv_timeout(GRACE);
        polled?;
        Ok(last_word.map_err(|_| self.stopped())?)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex, mpsc};

    use gridproof_core::Control;

    use super::*;
    use crate::context::Budget;

    fn context(max_seconds: Option<Duration>) -> Context {
        let budget = Budget { max_seconds, ..Budget::DEFAULT };
        Context::new(budget, Control::new(), Arc::new(Mutex::new(Vec::new())))
    }

    #[test]
    fn work_that_never_listens_is_left_behind() {
        let (_held, never) = mpsc::channel::<()>();
        let ended =
            context(Some(Duration::ZERO)).supervise(move |_| never.recv(), || Ok::<_, Error>(()));
        assert_eq!(ended.unwrap_err().kind, Kind::Time(None));
    }

    #[test]
    fn a_failed_poll_stops_the_work_and_is_the_error() {
        let (sender, heard) = mpsc::channel();
        let work = move |context: &Context| {
            let stop = std::iter::repeat_with(|| context.check()).find_map(Result::err);
            sender.send(stop.map(|error| error.kind))
        };
        let ended = context(None).supervise(work, || Err(Error::new(Kind::Memory, "")));
        assert_eq!(ended.unwrap_err().kind, Kind::Memory);
        assert_eq!(heard.recv(), Ok(Some(Kind::Stopped)));
    }
}
