//! The engines' errors as Python's exceptions.

use std::fmt::Display;

use gridproof_core::Stopped;
use gridproof_core::domino::Unanswered;
use gridproof_formats::admission::Refusal;
use gridproof_formats::wording::quoted;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::{PyErr, PyResult, create_exception};

create_exception!(gridproof, InvalidProof, PyValueError, "A proof is wrong, or can't be read.");
create_exception!(gridproof, Timeout, PyTimeoutError, "A job took, or would take, too long.");

/// The command's flags that shared messages name.
const FLAGS: [&str; 6] =
    ["--block", "--cell", "--max-seconds", "--scale", "--skip-columns", "--skip-rows"];

/// A message with the package's arguments in place of the command's flags.
pub(crate) fn reworded(message: impl Display) -> String {
    let text = message.to_string().replace("--show each", "show=\"each\"");
    FLAGS.iter().fold(text, |text, flag| text.replace(flag, &flag[2..].replace('-', "_")))
}

pub(crate) fn bad_value(message: impl Display) -> PyErr {
    PyValueError::new_err(reworded(message))
}

pub(crate) fn no_memory(message: impl Display) -> PyErr {
    PyMemoryError::new_err(reworded(message))
}

pub(crate) fn no_time(message: impl Display) -> PyErr {
    Timeout::new_err(reworded(message))
}

/// Nobody sees it: work is stopped only once its caller has something else to raise.
pub(crate) fn stopped(_: Stopped) -> PyErr {
    PyKeyboardInterrupt::new_err(())
}

pub(crate) fn refused(refusal: impl Into<Refusal>) -> PyErr {
    match refusal.into() {
        Refusal::Unanswered(Unanswered::Stopped(reason)) => stopped(reason),
        refusal @ (Refusal::Memory(_) | Refusal::Size(_)) => no_memory(refusal),
        refusal => no_time(refusal),
    }
}

/// One of an argument's values by its name, in any letter case.
pub(crate) fn chosen<T: Copy>(argument: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let is_named = |choice: &&(&str, T)| choice.0.eq_ignore_ascii_case(&name.replace('_', "-"));
    choices.iter().find(is_named).map(|choice| choice.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
        bad_value(format_args!("{argument}: found {}, expected one of {names}", quoted(name)))
    })
}
