//! Runs a program under a launcher, and carries its input and output. No read or write can block for good.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use gridproof_core::Control;

use crate::contest::Speaker;
use crate::job::JudgeError;
use crate::launcher;
use crate::launcher::{Caps, Usage, is_readable};

pub(super) const MOST_OUTPUT: usize = 32 << 20;
/// How long after its own limit a launcher is given up on.
const GRACE: Duration = Duration::from_secs(5);

pub(super) struct Program {
    pub(super) arguments: Vec<OsString>,
    /// It brings a runtime that reserves far more address space than it uses.
    pub(super) is_managed: bool,
}

pub(super) enum Feed<'a> {
    /// As a file, as on a contest's judge, so that it can be mapped or measured.
    Whole(&'a str),
    Dialogue(Speaker<'a>),
}

pub(super) struct Run {
    /// Longer than [`MOST_OUTPUT`] if the program was stopped for that.
    pub(super) output: Vec<u8>,
    pub(super) usage: Usage,
}

impl Program {
    pub(super) fn run(
        &self,
        feed: Feed,
        caps: Caps,
        folder: &Path,
        control: &Control,
    ) -> Result<Run, JudgeError> {
        control.check()?;
        let (stdin, speaker) = match feed {
            Feed::Whole(input) => {
                let path = folder.join("gridproof-input");
                // A new file is quicker than truncating the old one, which some file systems then flush.
                let _ = fs::remove_file(&path);
                fs::write(&path, input)?;
                (File::open(path)?.into(), None)
            }
            Feed::Dialogue(speaker) => (Stdio::piped(), Some(speaker)),
        };
        let (mut leash, launchers_end) = UnixStream::pair()?;
        leash.set_read_timeout(Some(GRACE))?;
        // In a process group of its own, the launcher outlives a Ctrl-C long enough to clean up.
        let mut launcher = Command::new(std::env::current_exe()?)
            .args([launcher::FLAG, &serde_json::to_string(&caps).map_err(io::Error::from)?])
            .args(&self.arguments)
            .current_dir(folder)
            .env("TMPDIR", folder)
            .process_group(0)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(OwnedFd::from(launchers_end))
            .spawn()?;

        let output = carry(&mut launcher, speaker, Instant::now() + caps.wall + GRACE, control);
        // If anything still runs, this tells the launcher to end it.
        let _ = leash.shutdown(Shutdown::Write);
        let mut message = Vec::new();
        if leash.read_to_end(&mut message).is_err() {
            let _ = launcher.kill();
        }
        launcher.wait()?;
        control.check()?;
        let usage: Result<Usage, String> = serde_json::from_slice(&message)
            .map_err(|_| io::Error::other("its launcher was killed"))?;
        let name = self.arguments[0].to_string_lossy();
        Ok(Run {
            output: output?,
            usage: usage.map_err(|error| {
                JudgeError::Refused(format!("can't run {}: {error}", name.escape_debug()))
            })?,
        })
    }
}

/// Collects the output to its end, and meanwhile says the speaker's next part after each line.
fn carry(
    launcher: &mut Child,
    mut speaker: Option<Speaker>,
    deadline: Instant,
    control: &Control,
) -> io::Result<Vec<u8>> {
    let mut stdout = launcher.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let mut stdin = launcher.stdin.take();
    // A dialogue says less in all than a pipe holds, so a program that doesn't read can't block it.
    let mut speak = |answer: Option<&str>| {
        let said = stdin
            .as_mut()
            .zip(speaker.as_mut())
            .and_then(|(stdin, speaker)| stdin.write_all(speaker(answer)?.as_bytes()).ok());
        stdin = stdin.take().filter(|_| said.is_some());
        stdin.is_some()
    };
    let mut talking = speak(None);
    let (mut output, mut chunk, mut line_start) = (Vec::new(), [0; 64 << 10], 0);
    while output.len() <= MOST_OUTPUT && control.check().is_ok() && Instant::now() < deadline {
        if !is_readable([&stdout], Duration::from_millis(50))[0] {
            continue;
        }
        let mut scanned = output.len();
        match stdout.read(&mut chunk)? {
            0 => break,
            len => output.extend_from_slice(&chunk[..len]),
        }
        while talking && let Some(len) = output[scanned..].iter().position(|&byte| byte == b'\n') {
            scanned += len + 1;
            talking = speak(Some(&String::from_utf8_lossy(&output[line_start..scanned])));
            line_start = scanned;
        }
    }
    Ok(output)
}
