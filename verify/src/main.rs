//! The checker alone, for those who would rather not trust the rest of gridproof.

use std::io::{self, Write};
use std::process::ExitCode;

use gridproof_verify::{Error, verify};

const USAGE: &str =
    "usage: gridproof-verify [PROOF]\nChecks a proof in UTF-8, from a file or from standard input.";

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).filter(|argument| argument != "-").collect();
    let text = match &arguments[..] {
        [] => io::read_to_string(io::stdin()),
        [flag] if flag == "--help" || flag == "-h" => return finish(io::stdout(), USAGE, 0),
        [path] => std::fs::read_to_string(path),
        _ => return finish(io::stderr(), USAGE, 2),
    };
    match text
        .map_err(|error| Error::Unreadable(format!("can't read the proof: {error}")))
        .and_then(|text| verify(&text))
    {
        Ok(claims) => finish(
            io::stdout(),
            &claims.iter().map(|claim| format!("OK: {claim}")).collect::<Vec<_>>().join("\n"),
            0,
        ),
        Err(Error::Wrong(reason)) => finish(io::stdout(), &format!("WRONG: {reason}"), 1),
        Err(error @ Error::OutOfMemory) => finish(io::stderr(), &format!("gave up: {error}"), 3),
        Err(error) => finish(io::stderr(), &format!("error: {error}"), 2),
    }
}

fn finish(mut stream: impl Write, message: &str, code: u8) -> ExitCode {
    let _ = writeln!(stream, "{message}");
    ExitCode::from(code)
}
