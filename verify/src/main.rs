//! The checker alone, for those who would rather not trust the rest of gridproof.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::process::ExitCode;

use gridproof_verify::{Error, verify_each};

const USAGE: &str =
    "usage: gridproof-verify [PROOF]\nChecks a proof in UTF-8, from a file or from standard input.";

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).filter(|argument| argument != "-").collect();
    let checked = match &arguments[..] {
        [] => check(io::stdin()),
        [flag] if flag == "--help" || flag == "-h" => return finish(io::stdout(), USAGE, 0),
        [path] => File::open(path).and_then(check),
        _ => return finish(io::stderr(), USAGE, 2),
    };
    match checked
        .unwrap_or_else(|error| Err(Error::Unreadable(format!("can't check the proof: {error}"))))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Wrong(reason)) => finish(io::stdout(), &format!("WRONG: {reason}"), 1),
        Err(error @ (Error::OutOfMemory | Error::GaveUp(_))) => {
            finish(io::stderr(), &format!("gave up: {error}"), 3)
        }
        Err(error) => finish(io::stderr(), &format!("error: {error}"), 2),
    }
}

/// Prints the claims only once all of them hold. Until then, many wait in a temporary file.
fn check(source: impl Read) -> io::Result<Result<(), Error>> {
    let mut source = BufReader::new(source);
    if source.fill_buf()?.starts_with("\u{FEFF}".as_bytes()) {
        source.consume(3);
    }
    let mut claims = BufWriter::new(tempfile::spooled_tempfile(1 << 20));
    for claim in verify_each(source) {
        match claim {
            Ok(claim) => writeln!(claims, "OK: {claim}")?,
            Err(error) => return Ok(Err(error)),
        }
    }
    claims.rewind()?;
    let _ = io::copy(claims.get_mut(), &mut io::stdout());
    Ok(Ok(()))
}

fn finish(mut stream: impl Write, message: &str, code: u8) -> ExitCode {
    let _ = writeln!(stream, "{message}");
    ExitCode::from(code)
}
