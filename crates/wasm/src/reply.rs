//! What a job gives back.

use std::fmt::Display;

use serde_json::{Value, json};

pub(crate) type Answer = Result<Reply, Failure>;

pub(crate) struct Reply {
    pub(crate) json: Value,
    /// The page finds each beside the JSON's keys, as an `ArrayBuffer`.
    pub(crate) arrays: Vec<(&'static str, Vec<u8>)>,
}

impl Reply {
    pub(crate) fn new(json: Value) -> Self {
        Self { json, arrays: Vec::new() }
    }

    pub(crate) fn file(bytes: Vec<u8>) -> Self {
        Self::new(json!({})).with("file", bytes)
    }

    pub(crate) fn with(mut self, name: &'static str, bytes: Vec<u8>) -> Self {
        self.arrays.push((name, bytes));
        self
    }

    pub(crate) fn with_floats(self, name: &'static str, all: impl Iterator<Item = f32>) -> Self {
        self.with(name, all.flat_map(f32::to_le_bytes).collect())
    }
}

pub(crate) struct Failure {
    pub(crate) message: String,
    /// What does the job outside a browser.
    pub(crate) command: Option<String>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), command: None }
    }

    /// Names the input at fault.
    pub(crate) fn of(input: &str, message: impl Display) -> Self {
        Self::new(format_args!("{input}: {message}"))
    }

    pub(crate) fn too_large(cause: impl Display, command: String) -> Self {
        Self { message: format!("too large for a browser: {cause}"), command: Some(command) }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
