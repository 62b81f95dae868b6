//! What a browser has to spare, and the commands that go further.

use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::domino::Estimate;
use gridproof_formats::admission::{Allowance, Refusal, roughly};

use crate::reply::Failure;

pub(crate) const MEMORY: usize = 768 << 20;

/// The time is the program's, and WebAssembly takes a few times as long.
pub(crate) const ALLOWANCE: Allowance =
    Allowance { time: Duration::from_secs(60), free_memory: || Some(MEMORY as u64) };

/// Past this, the program too wants `--max-seconds`.
const PROGRAM_PATIENCE: Duration = Duration::from_secs(3600);

/// Admits some work, and makes it the length of the progress bar.
pub(crate) fn admit(work: Estimate, control: &Control) -> Result<(), Refusal> {
    let (time, _) = ALLOWANCE.admit(work)?;
    control.report(0, time.as_nanos().try_into().unwrap_or(u64::MAX));
    Ok(())
}

pub(crate) fn refuse(refusal: Refusal, mut command: String) -> Failure {
    let cause = match refusal {
        Refusal::Time(time) => {
            if time > PROGRAM_PATIENCE {
                command += &format!(" --max-seconds {}", time.as_secs().min(500_000_000) * 2);
            }
            format!("it would take {}", roughly(time))
        }
        Refusal::Memory(bytes) => format!("it needs about {} MiB of memory", bytes >> 20),
        Refusal::Unanswered(reason) => reason.to_string(),
        Refusal::Size(error) => return error.into(),
    };
    Failure::too_large(cause, command)
}

/// The user's text as one word of a command.
pub(crate) fn word(text: &str) -> String {
    shlex::try_quote(&text.replace(char::is_control, " ")).unwrap_or_default().into_owned()
}

/// A file's name as one word of a command, and never as a flag.
pub(crate) fn file_word(name: &str) -> String {
    word(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
}

/// A command that prints these rows.
pub(crate) fn printed<'a>(rows: impl Iterator<Item = &'a str>) -> String {
    format!("printf '%s\\n' {}", Vec::from_iter(rows.map(word)).join(" "))
}
