//! Messages that name parameters. Each front end spells those its own way: as flags, or as keywords.

use std::fmt::{self, Display};

/// A parameter of a request, under the name of its field, such as `skip_rows`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub value: Value,
}

/// What a message says that a parameter is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Unsaid,
    /// A switch that is on.
    On,
    /// A number, or a placeholder such as `K`.
    Bare(String),
    /// Text, which a front end may have to quote.
    Text(String),
}

impl Parameter {
    pub fn named(name: &'static str) -> Self {
        Self { name, value: Value::Unsaid }
    }

    pub fn on(name: &'static str) -> Self {
        Self { name, value: Value::On }
    }

    /// Set to a number, or to a placeholder such as `K`.
    pub fn set(name: &'static str, value: impl Display) -> Self {
        Self { name, value: Value::Bare(value.to_string()) }
    }

    pub fn text(name: &'static str, value: &str) -> Self {
        Self { name, value: Value::Text(value.to_owned()) }
    }

    /// As it is typed in a shell.
    pub fn flag(&self) -> String {
        let flag = format!("--{}", self.name.replace('_', "-"));
        match &self.value {
            Value::Unsaid | Value::On => flag,
            Value::Bare(value) => format!("{flag} {value}"),
            Value::Text(text) => format!("{flag} {}", shell_word(text)),
        }
    }
}

/// The user's text as one word of a command.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace(char::is_control, " ")).unwrap_or_default().into_owned()
}

/// Text with parameters in it, made by [`message!`](crate::message!). It displays them as flags, so a message that is
/// to be passed on must be joined to others by that macro, never by `format!`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Parameter(Parameter),
}

impl Message {
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The same, said of a parameter's value.
    #[must_use]
    pub fn about(self, name: &'static str) -> Self {
        Self::from(Parameter::named(name)).and(": ").and(self)
    }

    pub fn spelled(&self, spell: impl Fn(&Parameter) -> String) -> String {
        let part = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Parameter(parameter) => spell(parameter),
        };
        self.0.iter().map(part).collect()
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Parameter::flag))
    }
}

impl From<Parameter> for Message {
    fn from(parameter: Parameter) -> Self {
        Self(vec![Part::Parameter(parameter)])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Joins strings, parameters and messages: `message!["give ", Parameter::set("skip_rows", 1)]`.
#[macro_export]
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::message::Message::default()$(.and($part))+
    };
}
