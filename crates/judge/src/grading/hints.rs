//! Likely causes that a verdict alone would leave a solution's author to guess.

use crate::exec::{Limits, Reservations};
use crate::language::Language;
use crate::languages::Code;

const OPENS_FILES: [&str; 9] = [
    "freopen",
    "fopen",
    "ifstream",
    "ofstream",
    "fstream",
    "File",
    "FileReader",
    "FileWriter",
    "FileInputStream",
];

/// For code that seems to work with files, and not with the standard streams.
pub(crate) fn on_files(code: &Code, lacks_online_judge: bool) -> Option<String> {
    let opens_files = code.sources.iter().any(|source| {
        let has = |text: &[u8]| source.bytes.windows(text.len()).any(|window| window == text);
        match code.language {
            Language::Python => has(b"open('") || has(b"open(\""),
            Language::Pascal => source.uses("assign") || source.uses("assignfile"),
            Language::Rust => has(b"File::") || has(b"fs::"),
            // Behind a guard, it is usually meant for the author's own machine.
            _ if source.uses("ifdef") || source.uses("ifndef") && !lacks_online_judge => false,
            _ => OPENS_FILES.iter().any(|name| source.uses(name)),
        }
    });
    if opens_files && lacks_online_judge && code.sources.iter().any(|it| it.uses("ONLINE_JUDGE")) {
        return Some("it opens files unless ONLINE_JUDGE is defined, and this package's judge doesn't define that".to_owned());
    }
    opens_files.then(|| "it opens files; if the task's input and output are files, name them with --files IN,OUT".to_owned())
}

pub(super) fn on_reservations(reserved_bytes: u64, limits: Limits) -> Option<String> {
    let mib = reserved_bytes.div_ceil(1 << 20);
    (limits.reservations == Reservations::Noted && reserved_bytes > limits.memory_bytes).then(|| {
        format!("it reserves {mib} MiB, which is over the limit; problemtools caps the address space, and would fail it")
    })
}
