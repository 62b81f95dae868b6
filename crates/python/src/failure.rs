//! A job's errors as Python's exceptions, in the package's words.

use gridproof_formats::message::{Parameter, Value};
use gridproof_jobs::{Error, Kind};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::{PyErr, PyResult, create_exception};
use serde::de::DeserializeOwned;

create_exception!(gridproof, InvalidProof, PyValueError, "A proof is wrong, or can't be read.");
create_exception!(gridproof, Timeout, PyTimeoutError, "A job took, or would take, too long.");

/// A parameter as a keyword argument.
pub(crate) fn keyword(Parameter { name, value }: &Parameter) -> String {
    match value {
        Value::Unsaid => name.trim_end_matches("_file").to_owned(),
        Value::On => format!("{name}=True"),
        Value::Bare(value) => format!("{name}={value}"),
        Value::Text(text) => format!("{name}={}", serde_json::json!(text)),
    }
}

pub(crate) fn raised(error: impl Into<Error>) -> PyErr {
    let error: Error = error.into();
    let exception = match error.kind {
        Kind::Input => PyValueError::new_err,
        Kind::Size | Kind::Memory => PyMemoryError::new_err,
        Kind::Time(_) => Timeout::new_err,
        Kind::Stopped => PyKeyboardInterrupt::new_err,
    };
    exception(error.message().spelled(keyword))
}

/// A request from its JSON. An error names the key at fault.
pub(crate) fn request<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    let value: serde_json::Value =
        serde_json::from_str(json).map_err(|error| raised(Error::input(error)))?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let key = error.path().iter().next_back().map(ToString::to_string);
        PyValueError::new_err(format!("{}: {}", key.unwrap_or_default(), error.inner()))
    })
}
