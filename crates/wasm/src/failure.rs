//! Why a job has no answer, in the page's words, and the command that goes further.

use std::fmt::Display;

use gridproof_formats::message::{Message, Value, shell_word};
use gridproof_jobs::{Budget, Error, Kind};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Failure {
    message: String,
    /// What does the job outside a browser.
    command: Option<String>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), command: None }
    }

    pub(crate) fn too_large(cause: impl Display, command: String) -> Self {
        Self { message: format!("too large for a browser: {cause}"), command: Some(command) }
    }

    pub(crate) fn without_command(self) -> Self {
        Self { command: None, ..self }
    }

    /// An error in a file, which stands for the request's `parameter`.
    pub(crate) fn of_file(name: &str, parameter: &str, error: &Error) -> Self {
        Self::new(error.cause.spelled(|it| {
            if it.name == parameter { name.into() } else { spelled(&it.clone().into()) }
        }))
    }

    /// If only the page's budget stood in the way, `command` is offered.
    pub(crate) fn or_run(error: Error, command: String) -> Self {
        let cause = spelled(&error.cause);
        match error.kind {
            Kind::Input | Kind::Size | Kind::Stopped => Self::new(cause),
            Kind::Time(Some(time)) if time > Budget::DEFAULT.longest_estimate => {
                let seconds = time.as_secs().min(500_000_000) * 2;
                Self::too_large(cause, format!("{command} --max-seconds {seconds}"))
            }
            Kind::Time(_) | Kind::Memory => Self::too_large(cause, command),
        }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(spelled(&error.into().cause))
    }
}

/// Parameters go by what the page calls its fields. Those for reading files are labelled with their flags.
pub(crate) fn spelled(message: &Message) -> String {
    message.spelled(|parameter| match (parameter.name, &parameter.value) {
        (way @ ("horizontal" | "vertical"), Value::Unsaid) => format!("the {way} weights"),
        ("pieces", Value::Unsaid) => "the named pieces".into(),
        ("pieces_file", _) => "the drawn pieces".into(),
        ("queue", _) => "the queues".into(),
        (name @ ("start" | "field" | "lines"), Value::Unsaid) => format!("the {name}"),
        _ => parameter.flag(),
    })
}

/// A file's name as one word of a command, and never as a flag.
pub(crate) fn file_word(name: &str) -> String {
    shell_word(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
}

/// A command that prints this text.
pub(crate) fn printed(text: &str) -> String {
    format!("printf '%s\\n' {}", Vec::from_iter(text.lines().map(shell_word)).join(" "))
}
