//! Runs work so that Python's other threads go on, and Ctrl-C is heard.

use std::ffi::CString;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gridproof_core::Control;
use gridproof_formats::message::Message;
use gridproof_jobs::{Budget, Context, Error, Kind};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::allocator::refusals;
use crate::failure::{keyword, raised};

/// The arguments `threads`, `max_seconds` and `max_memory`. Infinite seconds also lift the bound on estimates.
#[derive(Clone, Copy, Default, FromPyObject)]
pub(crate) struct Limits(Option<NonZeroUsize>, Option<f64>, Option<u32>);

/// Why the wait for some work ended without its result.
enum Unfinished {
    Job(Error),
    Signal(PyErr),
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self::Job(error)
    }
}

impl Limits {
    /// Work that `is_quick`, a few milliseconds at most, is done on the spot. Other work gets a thread, since only
    /// Python's main one can hear a signal. Notices become warnings.
    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        is_quick: bool,
        work: impl FnOnce(&Context) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let Self(threads, seconds, max_memory) = self;
        let budget = Budget {
            max_seconds: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            longest_estimate: seconds.map_or(Budget::DEFAULT.longest_estimate, |_| Duration::MAX),
            max_memory,
        };
        let control =
            threads.map_or_else(Control::new, |threads| Control::new().with_threads(threads));
        let notices = Arc::new(Mutex::new(Vec::<Message>::new()));
        let (context, refused_before) =
            (Context::new(budget, control, notices.clone()), refusals());
        let poll = || {
            Python::attach(|py| py.check_signals()).map_err(Unfinished::Signal)?;
            if refusals() != refused_before {
                Err(Error::new(Kind::Memory, "this needs more memory than is to be had"))?;
            }
            Ok(())
        };
        let ended =
            if is_quick { Ok(work(&context)) } else { py.detach(|| context.supervise(work, poll)) };
        let answer = match ended {
            Ok(Ok(answer)) => answer,
            Ok(Err(error)) | Err(Unfinished::Job(error)) => return Err(raised(error)),
            Err(Unfinished::Signal(signalled)) => return Err(signalled),
        };
        for notice in notices.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let text = CString::new(notice.spelled(keyword))?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)?;
        }
        Ok(answer)
    }
}

/// For work that has no arguments to limit it.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    is_quick: bool,
    work: impl FnOnce(&Context) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    Limits::default().run(py, is_quick, work)
}

/// Raises `MemoryError` unless so many bytes can be filled.
#[pyfunction]
pub(crate) fn require_memory(py: Python<'_>, bytes: f64) -> PyResult<()> {
    run(py, true, move |context| context.require_memory(bytes as u64))
}

/// A stream that fails once the work is stopped.
pub(crate) struct Stoppable<'a, S>(pub(crate) S, pub(crate) &'a Context);

impl<S: Read> Read for Stoppable<'_, S> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.control.check().map_err(io::Error::other)?;
        self.0.read(bytes)
    }
}

impl<S: Write> Write for Stoppable<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.control.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Whether a pass over so large a box is quick.
pub(crate) fn is_small(width: usize, height: usize) -> bool {
    (width + 2).saturating_mul(height + 2) <= 1 << 14
}

/// A table of a box's size, row by row.
pub(crate) fn tabulate<T>(
    (width, height): (usize, usize),
    context: &Context,
    entry: impl Fn(usize, usize) -> T,
) -> Result<Vec<T>, Error> {
    context.require_memory((width * height * size_of::<T>()) as u64)?;
    let mut table = Vec::with_capacity(width * height);
    for row in 0..height {
        context.check()?;
        table.extend((0..width).map(|column| entry(row, column)));
    }
    Ok(table)
}
