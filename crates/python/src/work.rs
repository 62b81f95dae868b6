//! Runs work so that Python's other threads go on, and Ctrl-C is heard.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gridproof_core::Control;
use gridproof_formats::admission::Allowance;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::allocator::refusals;
use crate::failure::{no_memory, no_time, refused};

const LISTEN_EVERY: Duration = Duration::from_millis(40);
/// Stopped work that is in one long step is left to end by itself after this long.
const GRACE: Duration = Duration::from_millis(300);
/// As the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn control(threads: Option<NonZeroUsize>) -> Control {
    threads.map_or_else(Control::new, |threads| Control::new().with_threads(threads))
}

pub(crate) fn allowance(time: Duration) -> Allowance {
    Allowance { time, free_memory: gridproof_cli::free_memory }
}

/// Raises `MemoryError` unless so many bytes can be filled.
#[pyfunction]
pub(crate) fn require_memory(bytes: f64) -> PyResult<()> {
    allowance(Duration::MAX).require_memory(bytes as u64).map_err(refused)
}

/// Work that `is_quick`, a few milliseconds at most, is done on the spot. Other work gets a thread, since only
/// Python's main one can hear a signal.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    control: &Control,
    is_quick: bool,
    work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    if is_quick { work(control) } else { run_for(py, control, Duration::MAX, work) }
}

/// Runs work on a thread, and raises `Timeout` once it has taken so long.
pub(crate) fn run_for<T: Send + 'static>(
    py: Python<'_>,
    control: &Control,
    time: Duration,
    work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = sync_channel(1);
    let (shared, refused_before, start) = (control.clone(), refusals(), Instant::now());
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(work(&shared))))
        .map_err(|error| no_memory(format_args!("can't start a thread: {error}")))?;
    let receiver = Mutex::new(receiver);
    let wait = |time| {
        py.detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(time))
    };
    let reason = loop {
        match wait(LISTEN_EVERY) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => {
                break PyRuntimeError::new_err("the work failed, which is a fault in gridproof");
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(signalled) = py.check_signals() {
            break signalled;
        }
        if refusals() != refused_before {
            break no_memory("this needs more memory than is to be had");
        }
        if start.elapsed() > time {
            break no_time("the time ran out; raise max_seconds");
        }
    };
    control.stop();
    let _ = wait(GRACE);
    Err(reason)
}

/// A stream that fails once the work is stopped.
pub(crate) struct Stoppable<'a, S>(pub(crate) S, pub(crate) &'a Control);

impl<S: Read> Read for Stoppable<'_, S> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.read(bytes)
    }
}

impl<S: Write> Write for Stoppable<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Whether a pass over so large a box is quick.
pub(crate) fn is_small(width: usize, height: usize) -> bool {
    (width + 2) * (height + 2) <= 1 << 14
}

/// A table of a box's size, row by row.
pub(crate) fn tabulate<T>(
    (width, height): (usize, usize),
    control: &Control,
    entry: impl Fn(usize, usize) -> T,
) -> PyResult<Vec<T>> {
    require_memory((width * height * size_of::<T>()) as f64)?;
    let mut table = Vec::with_capacity(width * height);
    for row in 0..height {
        control.check().map_err(crate::failure::stopped)?;
        table.extend((0..width).map(|column| entry(row, column)));
    }
    Ok(table)
}
