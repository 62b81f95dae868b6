//! Runs a program under a launcher, and carries its input and output. No read or write can block for ever.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridproof_formats::wording::harmless;
use tempfile::TempDir;

use crate::error::{JudgeError, Result, refused};
use crate::exec::context::Context;
use crate::exec::failure::{denial_in, run_failure};
use crate::exec::launcher::{self, Caps, Termination, Usage, is_readable};
use crate::exec::limits::{Limits, MIB};
use crate::exec::sandbox::Sandbox;
use crate::language::Language;
use crate::task::contest::Interactor;
use crate::verdict::Verdict;

/// How long after the wall-clock limit the judge stops waiting for a launcher.
const GRACE: Duration = Duration::from_secs(5);
/// How soon a stop is noticed.
const POLL: Duration = Duration::from_millis(50);
/// All that a program inherits of the user's environment: what finds programs and libraries.
const INHERITED: [&str; 4] = ["PATH", "HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
/// A compiler inherits all but these, as it may be a shim that needs the rest.
const HIDDEN_FROM_COMPILERS: [&str; 5] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Plain,
    /// Java's virtual machine, which takes the sizes of its heap and stack as flags.
    Jvm,
    /// Built to name the line of a crash, and so slower and larger.
    Traced,
    Compiler,
}

#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// By default, each run gets a fresh one.
    pub(crate) working_folder: Option<PathBuf>,
    pub(crate) kind: Kind,
    pub(crate) language: Language,
    /// For the report: the standard or dialect that it was built in, if that isn't the default.
    pub(crate) note: Option<String>,
    /// Where it was built.
    pub(crate) folder: Arc<TempDir>,
    /// Files that are linked into its working folder.
    pub(crate) data: Vec<PathBuf>,
    /// What its role lets it read, and write, beside its own folders.
    pub(crate) reads: Vec<PathBuf>,
    pub(crate) writes: Vec<PathBuf>,
    /// The names of its source files, as their author knows them.
    pub(crate) sources: Vec<String>,
    /// Applied in turn to its messages, so that they name those files and not the build folder's copies.
    pub(crate) replacements: Vec<(String, String)>,
}

pub(crate) enum Stdin<'a> {
    /// These bytes as a file, as on a contest's judge, so that a solution can map it or ask its size.
    Bytes(&'a [u8]),
    File(&'a Path),
    Interactive(Interactor<'a>),
    /// From and to another program. They stay open until this one has ended, so it is known which ended
    /// first; only an interactor may close its output sooner.
    Pipes {
        from: PipeReader,
        to: PipeWriter,
        is_interactor: bool,
    },
}

pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) usage: Usage,
    /// `None` if it exited with 0, within its limits.
    pub(crate) failure: Option<(Verdict, String)>,
}

impl Run {
    /// `None` if it was killed, or passed a limit.
    pub(crate) fn exit_code(&self) -> Option<i32> {
        match (self.usage.termination, &self.failure) {
            (Termination::Exit(code), None | Some((Verdict::RuntimeError, _))) => Some(code),
            _ => None,
        }
    }

    /// The output of a program that had to succeed. `role` begins the error's sentence.
    pub(crate) fn into_output(self, role: &str) -> Result<Vec<u8>> {
        if self.failure.is_none() { Ok(self.output) } else { Err(self.blame(role)) }
    }

    pub(crate) fn blame(&self, role: &str) -> JudgeError {
        JudgeError::ToolFailed(format!("{role} {}", self.complaint()))
    }

    /// How it ended, and the last lines of its standard error.
    pub(crate) fn complaint(&self) -> String {
        let termination = self.failure.as_ref().map_or("exited with code 0", |failure| &failure.1);
        let last_words: Vec<_> = self.usage.stderr.trim().lines().rev().take(8).collect();
        let lines = last_words.iter().rev().map(|line| format!("\n  {}", harmless(line)));
        format!("{termination}{}", lines.collect::<String>())
    }
}

impl Program {
    /// So far without a command.
    pub(crate) fn new(language: Language, folder: TempDir) -> Self {
        Self {
            command: Vec::new(),
            environment: Vec::new(),
            working_folder: None,
            kind: Kind::Plain,
            language,
            note: None,
            folder: folder.into(),
            data: Vec::new(),
            reads: Vec::new(),
            writes: Vec::new(),
            sources: Vec::new(),
            replacements: Vec::new(),
        }
    }

    pub(crate) fn with_arguments(&self, arguments: &[impl AsRef<OsStr>]) -> Self {
        let mut program = self.clone();
        program.command.extend(arguments.iter().map(Into::into));
        program
    }

    pub(crate) fn working_in(self, folder: &Path) -> Self {
        Self { working_folder: Some(folder.to_owned()), ..self }.writing(folder)
    }

    pub(crate) fn reading(mut self, paths: &[impl AsRef<Path>]) -> Self {
        self.reads.extend(paths.iter().map(|path| path.as_ref().to_owned()));
        self
    }

    pub(crate) fn writing(mut self, path: &Path) -> Self {
        self.writes.push(path.to_owned());
        self
    }

    pub(crate) fn with_original_names(&self, message: &str) -> String {
        self.replacements.iter().fold(message.to_owned(), |text, (from, to)| text.replace(from, to))
    }

    pub(crate) fn run(&self, stdin: Stdin, mut limits: Limits, context: Context) -> Result<Run> {
        context.check()?;
        if self.kind == Kind::Traced {
            (limits.time, limits.memory_bytes) =
                (5 * limits.time, 2 * limits.memory_bytes + 512 * MIB);
        }
        let scratch = context.scratch()?;
        let folder = self.working_folder.as_deref().unwrap_or(scratch.path());
        for path in &self.data {
            // A file of that name that is already there is the test's own, and stays.
            let _ = symlink(path, folder.join(path.file_name().unwrap_or_default()));
        }
        let is_interactive = matches!(stdin, Stdin::Interactive(_) | Stdin::Pipes { .. });
        let passes_on_close = matches!(stdin, Stdin::Pipes { is_interactor: true, .. });
        let (stdin, stdout, interactor): (Stdio, _, _) = match stdin {
            Stdin::Bytes(input) => {
                let mut file = tempfile::tempfile_in(context.folder)?;
                file.write_all(input)?;
                file.rewind()?;
                (file.into(), Stdio::piped(), None)
            }
            Stdin::File(path) => (File::open(path)?.into(), Stdio::piped(), None),
            Stdin::Interactive(interactor) => (Stdio::piped(), Stdio::piped(), Some(interactor)),
            Stdin::Pipes { from, to, .. } => (from.into(), to.into(), None),
        };
        let system = context.sandbox.iter().flat_map(|sandbox| &sandbox.system);
        let reads = system.chain(&self.reads).map(PathBuf::as_path).chain([self.folder.path()]);
        let writes = self.writes.iter().map(PathBuf::as_path).chain([scratch.path()]);
        let paths = context.sandbox.map(|_| [Vec::from_iter(reads), Vec::from_iter(writes)]);
        let caps = Caps {
            cpu: limits.time,
            wall: 2 * limits.time + Duration::from_secs(1),
            memory_bytes: limits.memory_bytes,
            file_bytes: limits.output_bytes + 1,
            keeps_stack: matches!(self.kind, Kind::Jvm | Kind::Compiler),
            passes_on_close,
            paths: paths.as_ref().map(|[reads, writes]| (reads.len(), writes.len())),
        };
        let (mut control_socket, launchers_end) = UnixStream::pair()?;
        control_socket.set_read_timeout(Some(GRACE))?;
        // In a process group of its own, the launcher outlives a Ctrl-C long enough to clean up.
        let mut launcher = self
            .launcher(caps, &paths.unwrap_or_default().concat())?
            .current_dir(folder)
            .env("TMPDIR", scratch.path())
            .envs(self.environment.clone())
            .process_group(0)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(OwnedFd::from(launchers_end))
            .spawn()?;

        let patience = context.until(Instant::now() + caps.wall + GRACE);
        let is_piped_on = launcher.stdout.is_none();
        let output = collect_output(&mut launcher, interactor, limits.output_bytes, patience);
        while is_piped_on && !is_readable([&control_socket], POLL)[0] && patience.check().is_ok() {}
        // If anything still runs, this tells the launcher to end it.
        let _ = control_socket.shutdown(Shutdown::Write);
        let mut message = Vec::new();
        if control_socket.read_to_end(&mut message).is_err() {
            let _ = launcher.kill();
        }
        launcher.wait()?;
        context.control.check()?;
        let usage: Result<Usage, String> = serde_json::from_slice(&message)
            .map_err(|_| io::Error::other("its launcher was killed"))?;
        let name = self.command[0].to_string_lossy();
        let mut usage =
            usage.map_err(|why| refused!("can't run {}: {why}", name.escape_debug()))?;
        usage.stderr = self.with_original_names(&usage.stderr);
        // Java opens a socket just to learn whether there is a network.
        let denial = usage.denial.take().filter(|_| self.language != Language::Java);
        usage.denial = denial.or_else(|| context.sandbox.and_then(|_| denial_in(&usage.stderr)));

        let output = output?;
        let files = fs::read_dir(scratch.path()).into_iter().flatten().flatten();
        let mut sizes = files.filter_map(|file| file.metadata().ok()).map(|file| file.len());
        let wrote_too_much = output.len() as u64 > limits.output_bytes
            || sizes.any(|size| size > limits.output_bytes);
        let failure = run_failure(&usage, limits, wrote_too_much, is_interactive)
            .map(|(verdict, reason)| (verdict, with_denial(reason, usage.denial.as_deref())));
        Ok(Run { output, usage, failure })
    }

    fn launcher(&self, caps: Caps, paths: &[&Path]) -> io::Result<Command> {
        let mut launcher = Command::new(std::env::current_exe()?);
        launcher.args([launcher::FLAG, &serde_json::to_string(&caps)?]);
        launcher.args(paths).arg(&self.command[0]);
        if self.kind == Kind::Jvm {
            // The virtual machine itself needs the rest of the language's allowance.
            let heap_mib = (caps.memory_bytes / MIB).saturating_sub(96).max(33);
            launcher
                .args([format!("-Xmx{heap_mib}m"), format!("-Xss{}m", (heap_mib - 32).min(1024))]);
        }
        launcher.args(&self.command[1..]);
        if self.kind == Kind::Compiler {
            for name in HIDDEN_FROM_COMPILERS {
                launcher.env_remove(name);
            }
            // Its cache lies outside the sandbox.
            launcher.env("CCACHE_DISABLE", "1");
            return Ok(launcher);
        }
        let inherited = INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        launcher.env_clear().envs(inherited).envs([
            ("LANG", "C.UTF-8"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            // A leak is no fault in a contest.
            ("ASAN_OPTIONS", "detect_leaks=0"),
        ]);
        Ok(launcher)
    }
}

impl<'a> Context<'a> {
    /// Fails if this system can't confine a program, which is learnt by trying.
    pub fn confined(self, sandbox: &'a Sandbox) -> Result<Self> {
        let mut confined = self;
        confined.sandbox = Some(sandbox);
        let shell = Program::new(Language::Executable, self.scratch()?);
        let shell = shell.with_arguments(&["/bin/sh", "-c", ":"]);
        shell.run(Stdin::Bytes(b""), Limits::TOOL, confined)?.into_output("the shell")?;
        Ok(confined)
    }
}

pub(crate) fn with_denial(reason: String, denial: Option<&str>) -> String {
    reason + &denial.map(|denial| format!(" ({})", harmless(denial))).unwrap_or_default()
}

/// Collects the output to its end. After each line of it, an interactor gives the next part of the input.
fn collect_output(
    launcher: &mut Child,
    mut interactor: Option<Interactor>,
    most_output: u64,
    context: Context,
) -> io::Result<Vec<u8>> {
    let Some(mut stdout) = launcher.stdout.take() else { return Ok(Vec::new()) };
    let mut stdin = launcher.stdin.take();
    // A task's whole input fits in a pipe's buffer, so a program that doesn't read can't block this.
    let mut speak = |answer: Option<&str>| {
        stdin = stdin.take().and_then(|mut stdin| {
            stdin.write_all(interactor.as_mut()?(answer)?.as_bytes()).ok().and(Some(stdin))
        });
        stdin.is_some()
    };
    let mut talking = speak(None);
    let (mut output, mut chunk, mut line_start) = (Vec::new(), [0; 64 << 10], 0);
    while output.len() as u64 <= most_output && context.check().is_ok() {
        if !is_readable([&stdout], POLL)[0] {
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
