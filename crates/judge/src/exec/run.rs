//! Has a launcher run a program, and carries its input and output. No read or write can block for ever.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridproof_formats::wording::{harmless, quoted};

use crate::error::{JudgeError, Result, refused};
use crate::exec::context::Context;
use crate::exec::failure::{denial_in, run_failure};
use crate::exec::limits::{Limits, MIB, Reservations};
use crate::exec::pool::Launcher;
use crate::exec::program::{Kind, Program};
use crate::exec::protocol::{Caps, Request, Termination, Usage, is_readable, receive, send};
use crate::files::is_plain_file;
use crate::language::Language;
use crate::task::contest::Interactor;
use crate::verdict::Verdict;

/// How long the judge waits for a launcher that it has told to stop.
const GRACE: Duration = Duration::from_secs(10);
/// How soon a stop is noticed.
const POLL: Duration = Duration::from_millis(50);

pub(crate) enum Stdin<'a> {
    /// These bytes as a file, as on a contest's judge, so that a solution can map it or ask its size.
    Bytes(&'a [u8]),
    File(&'a Path),
    Interactive(Interactor<'a>),
    /// From and to another program; see [`Context::dialogue`].
    Pipes(Side),
}

/// One program's side of a dialogue.
pub(crate) struct Side {
    from: PipeReader,
    to: PipeWriter,
    launcher: Launcher,
    partner: i32,
    is_interactor: bool,
    /// Set once the verdict no longer depends on this side.
    is_moot: Arc<AtomicBool>,
}

#[derive(Clone)]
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

impl Context<'_> {
    /// Fails if programs can't be run here as they should be, which is learnt by trying.
    pub fn try_a_run(self) -> Result<()> {
        let shell = Program::new(Language::Executable, self.scratch()?);
        let shell = shell.with_arguments(&["/bin/sh", "-c", ":"]);
        shell.run(Stdin::Bytes(b""), Limits::TOOL, self)?.into_output("the shell").map(drop)
    }

    /// The runs of a solution and of an interactor, each with its output as the other's input. The pipes stay
    /// open until a side has ended, so it is known which ended first; only the interactor may close one sooner.
    /// The solution is ended as soon as the interactor has, unless that `may_accept` it.
    pub(crate) fn dialogue(
        self,
        meters_solution: bool,
        solution: &dyn Fn(Stdin) -> Result<Run>,
        interactor: &(dyn Fn(Stdin) -> Result<Run> + Sync),
        may_accept: fn(&Run) -> bool,
    ) -> Result<(Run, Run)> {
        let ((questions, asker), (replies, replier)) = (io::pipe()?, io::pipe()?);
        let launchers = &self.workplace.launchers;
        let (first, second) = (launchers.take(meters_solution)?, launchers.take(false)?);
        let (first_pid, second_pid) = (first.pid(), second.pid());
        let take_part = |run: &dyn Fn(Stdin) -> Result<Run>, side: Side| {
            let mut unread = side.from.try_clone()?;
            let run = run(Stdin::Pipes(side));
            // The other side's output is drained, so it neither blocks nor gets SIGPIPE.
            io::copy(&mut unread, &mut io::sink())?;
            run
        };
        let is_moot = Arc::<AtomicBool>::default();
        let side = |from, to, launcher, partner, is_interactor| Side {
            from,
            to,
            launcher,
            partner,
            is_interactor,
            is_moot: if is_interactor { Arc::default() } else { is_moot.clone() },
        };
        let interactor = |pipes: Stdin| {
            interactor(pipes).inspect(|check| is_moot.store(!may_accept(check), Relaxed))
        };
        std::thread::scope(|scope| {
            let asking = side(replies, asker, second, first_pid, true);
            let check = std::thread::Builder::new()
                .spawn_scoped(scope, || take_part(&interactor, asking))?;
            let run = take_part(solution, side(questions, replier, first, second_pid, false));
            Ok((run?, check.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
        })
    }
}

/// A launcher, and the two ends of a program's input and output.
struct Wiring<'a> {
    launcher: Launcher,
    programs_ends: [OwnedFd; 2],
    output: Option<PipeReader>,
    interactor: Option<(Interactor<'a>, PipeWriter)>,
}

impl Program {
    /// Whether the memory that it reserves is measured.
    pub(crate) fn is_metered(&self, limits: Limits) -> bool {
        self.kind == Kind::Native && limits.reservations != Reservations::Ignored
    }

    pub(crate) fn run(&self, stdin: Stdin, mut limits: Limits, context: Context) -> Result<Run> {
        context.check()?;
        if self.kind == Kind::Instrumented {
            (limits.time, limits.memory_bytes) =
                (5 * limits.time, 2 * limits.memory_bytes + 512 * MIB);
        }
        let is_interactive = matches!(stdin, Stdin::Interactive(_) | Stdin::Pipes(_));
        let is_moot =
            if let Stdin::Pipes(side) = &stdin { Some(side.is_moot.clone()) } else { None };
        let mut request = self.request(&stdin, limits);
        let Wiring { mut launcher, programs_ends, output, interactor } =
            self.wiring(stdin, limits, context)?;
        let own = launcher.folder.path().to_owned();
        let (folder, mode) = (self.folder_beside(&own), fs::metadata(&own)?.permissions());
        for path in &self.data {
            // A file of that name that is already there is the test's own, and stays.
            let _ = symlink(path, folder.join(path.file_name().unwrap_or_default()));
        }
        request.environment = self.whole_environment(&own);
        request.working_folder = folder.into();
        request.writes.push(own.clone().into());
        request.shared_memory = self.shares_memory.then(|| own.clone().into());
        send(&launcher.socket, &request, &programs_ends.each_ref().map(AsFd::as_fd))?;
        drop(programs_ends);

        let mut output = collect_output(output, interactor, limits.output_bytes, context)?;
        let is_flood = output.len() as u64 > limits.output_bytes;
        let must_end = || {
            is_flood
                || is_moot.as_ref().is_some_and(|it| it.load(Relaxed))
                || context.control.check().is_err()
        };
        let was_ended = wait_for(&launcher, &must_end)?;
        let usage =
            receive::<Result<Usage, String>>(&launcher.socket).inspect_err(|_| launcher.kill());
        let usage =
            usage.map(|(usage, _)| usage).map_err(|_| io::Error::other("its launcher was killed"));
        context.control.check()?;
        let name = self.command[0].to_string_lossy();
        let mut usage =
            usage?.map_err(|why| refused!("can't run {}: {why}", name.escape_debug()))?;
        usage.stderr = self.with_original_names(&usage.stderr);
        // Java opens a socket just to learn whether there is a network.
        let denial = usage.denial.take().filter(|_| self.language != Language::Java);
        usage.denial = denial.or_else(|| context.sandbox().and_then(|_| denial_in(&usage.stderr)));

        let files = fs::read_dir(&own).into_iter().flatten().flatten();
        let largest = files.map(|file| file.metadata().map_or(0, |file| file.len())).max();
        let wrote_too_much = is_flood || largest > Some(limits.output_bytes);
        let mut failure = run_failure(&usage, limits, wrote_too_much, is_interactive)?;
        if let Some(name) = self.named_files.output.as_ref().filter(|_| !is_interactive) {
            if is_plain_file(&folder.join(name)) {
                output = fs::read(folder.join(name)).unwrap_or_default();
            } else if !self.named_files.is_optional {
                let reason = format!("is missing: there is no file {}", quoted(name));
                failure.get_or_insert((Verdict::WrongAnswer, reason));
            }
        }
        if !was_ended {
            let is_same = fs::metadata(&own).is_ok_and(|own| own.permissions() == mode);
            context.workplace.launchers.give_back(launcher, is_same && largest.is_none())?;
        }
        Ok(Run { output, usage, failure })
    }

    fn folder_beside<'a>(&'a self, own: &'a Path) -> &'a Path {
        self.working_folder.as_deref().unwrap_or(own)
    }

    /// So far without what depends on the launcher's folder.
    fn request(&self, stdin: &Stdin, limits: Limits) -> Request {
        let side = if let Stdin::Pipes(side) = stdin { Some(side) } else { None };
        // A program may open its input again.
        let input = if let Stdin::File(path) = stdin { Some(*path) } else { None };
        let reads = self.reads.iter().map(|path| &**path).chain([self.folder.path()]).chain(input);
        let keeps_stack = matches!(self.kind, Kind::Jvm | Kind::Compiler);
        Request {
            command: self.command_within(limits.memory_bytes),
            environment: Vec::new(),
            working_folder: Default::default(),
            reads: reads.map(Into::into).collect(),
            writes: self.writes.iter().map(Into::into).collect(),
            shared_memory: None,
            caps: Caps {
                cpu: limits.time,
                memory_bytes: limits.memory_bytes,
                counts_reserved: limits.reservations == Reservations::Counted,
                file_bytes: limits.output_bytes + 1,
                // With some to spare, a runaway recursion is seen to pass the memory limit.
                stack_bytes: (!keeps_stack).then_some(limits.memory_bytes + 8 * MIB),
                passes_on_close: side.is_some_and(|side| side.is_interactor),
                reader: this_thread(),
                partner: side.map(|side| side.partner),
            },
        }
    }

    fn wiring<'a>(&self, stdin: Stdin<'a>, limits: Limits, context: Context) -> Result<Wiring<'a>> {
        if let Stdin::Pipes(Side { from, to, launcher, .. }) = stdin {
            let programs_ends = [from.into(), to.into()];
            return Ok(Wiring { launcher, programs_ends, output: None, interactor: None });
        }
        let launcher = context.workplace.launchers.take(self.is_metered(limits))?;
        let (mut input, interactor) = match stdin {
            Stdin::File(path) => (File::open(path)?, None),
            Stdin::Bytes(bytes) => (file_of(bytes)?, None),
            Stdin::Interactive(interactor) => {
                let (input, writer) = io::pipe()?;
                (OwnedFd::from(input).into(), Some((interactor, writer)))
            }
            Stdin::Pipes(_) => unreachable!("it has returned above"),
        };
        if let Some(name) = self.named_files.input.as_ref().filter(|_| interactor.is_none()) {
            let path = self.folder_beside(launcher.folder.path()).join(name);
            io::copy(&mut input, &mut File::create(path)?)?;
            input.rewind()?;
            input = if self.named_files.is_optional { input } else { file_of(b"")? };
        }
        let (output, programs_end) = io::pipe()?;
        let programs_ends = [input.into(), programs_end.into()];
        Ok(Wiring { launcher, programs_ends, output: Some(output), interactor })
    }
}

/// A file with no name.
fn file_of(bytes: &[u8]) -> io::Result<File> {
    let mut file = cfg_select! {
        target_os = "linux" => {
            File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?)
        }
        _ => { tempfile::tempfile()? }
    };
    file.write_all(bytes)?;
    file.rewind().map(|()| file)
}

fn this_thread() -> i32 {
    cfg_select! {
        target_os = "linux" => { rustix::thread::gettid().as_raw_pid() }
        _ => { 0 }
    }
}

/// Waits until the launcher has an answer, or the program `must_end`. Returns whether it was told to end that,
/// after which it ends too.
fn wait_for(launcher: &Launcher, must_end: &dyn Fn() -> bool) -> io::Result<bool> {
    while !is_readable([&launcher.socket], POLL)[0] {
        if must_end() {
            launcher.socket.shutdown(Shutdown::Write)?;
            return launcher.socket.set_read_timeout(Some(GRACE)).map(|()| true);
        }
    }
    Ok(false)
}

/// Collects the output to its end. After each line of it, an interactor gives the next part of the input.
fn collect_output(
    stdout: Option<PipeReader>,
    mut interactor: Option<(Interactor, PipeWriter)>,
    most_output: u64,
    context: Context,
) -> io::Result<Vec<u8>> {
    let Some(mut stdout) = stdout else { return Ok(Vec::new()) };
    // A task's whole input fits in a pipe's buffer, so a program that doesn't read can't block this.
    let mut speak = |answer: Option<&str>| {
        interactor.take_if(|(interactor, stdin)| {
            interactor(answer).is_none_or(|part| stdin.write_all(part.as_bytes()).is_err())
        });
        interactor.is_some()
    };
    let mut talking = speak(None);
    let (mut output, mut chunk, mut line_start) = (Vec::new(), [0; 64 << 10], 0);
    while output.len() as u64 <= most_output && context.control.check().is_ok() {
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
