//! The verdicts, with their usual abbreviations.

use serde::Deserialize;
use strum::{EnumMessage, EnumString, IntoStaticStr};

#[derive(Clone, Copy, Default, PartialEq, EnumMessage, EnumString, IntoStaticStr, Deserialize)]
#[serde(try_from = "&str")]
pub enum Verdict {
    #[default]
    #[strum(serialize = "OK", message = "accepted")]
    Ok,
    #[strum(serialize = "WA", message = "wrong answer")]
    WrongAnswer,
    #[strum(serialize = "TLE", message = "time limit exceeded")]
    TimeLimit,
    #[strum(serialize = "MLE", message = "memory limit exceeded")]
    MemoryLimit,
    #[strum(serialize = "RE", message = "runtime error")]
    RuntimeError,
    #[strum(serialize = "OLE", message = "output limit exceeded")]
    OutputLimit,
    #[strum(serialize = "CE", message = "compile error")]
    CompileError,
}

impl Verdict {
    pub(crate) fn code(self) -> &'static str {
        self.into()
    }

    /// Such as "WA, wrong answer".
    pub(crate) fn in_full(self) -> String {
        format!("{}, {}", self.code(), self.get_message().unwrap_or_default())
    }
}
