//! A small process that starts programs for the judge, one at a time, and leaves nothing of them running.
//!
//! A child inherits its parent's peak memory, so the judge itself can't be the parent.

#![allow(unsafe_code, reason = "system calls")]

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::exec::monitor::Monitor;
pub use crate::exec::protocol::FLAG;
use crate::exec::protocol::{Caps, Request, Setup, Usage, receive, send};
use crate::exec::sandbox::Guard;

/// Serves the judge until it closes the control socket.
pub fn main() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut launcher = Launcher::new(receive(&socket)?.0).map_err(|error| error.to_string());
    loop {
        let (request, descriptors) = receive(&socket)?;
        let [input, output] = descriptors.try_into().map_err(|_| io::ErrorKind::InvalidInput)?;
        let usage = launcher.as_mut().map_err(|error| error.clone()).and_then(|launcher| {
            launcher.launch(&request, input, output, &socket).map_err(|error| error.to_string())
        });
        send(&socket, &usage, &[])?;
    }
}

struct Launcher {
    guard: Guard,
    is_confining: bool,
    /// It gets a byte whenever a child ends.
    child_ended: UnixStream,
}

impl Launcher {
    fn new(setup: Setup) -> io::Result<Self> {
        // Orphans then become this process's children, however they detach themselves.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        // Only root can lift the limit, and only before it gives up its powers.
        let current = getrlimit(Resource::Stack).current;
        let _ = setrlimit(Resource::Stack, Rlimit { current, maximum: None });
        let (child_ended, writer) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(Self { is_confining: setup.system.is_some(), guard: Guard::new(setup)?, child_ended })
    }

    /// `input` and `output` stay open here until the program has ended, so that in a dialogue it is known
    /// which side ended first.
    fn launch(
        &mut self,
        request: &Request,
        input: OwnedFd,
        output: OwnedFd,
        socket: &UnixStream,
    ) -> io::Result<Usage> {
        let (program, arguments) =
            request.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let (caps, (errors, errors_end)) = (request.caps, io::pipe()?);
        let mut command = Command::new(program);
        command.args(arguments).env_clear().envs(request.environment.iter().cloned());
        command.current_dir(&request.working_folder).process_group(0);
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(errors_end);
        let mut confine = self.guard.prepare(request)?;
        // SAFETY: the closure only makes system calls.
        unsafe { command.pre_exec(move || restrict(caps).and_then(|()| confine())) };
        // A launcher that is just starting may still hold the file that the judge has written.
        let mut child = command.spawn();
        for _ in 0..100 {
            if child.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy)
            {
                std::thread::sleep(std::time::Duration::from_millis(10));
                child = command.spawn();
            }
        }
        let child = child.map_err(|error| self.explained(error, program.as_ref()))?;
        drop(command);

        let monitor = Monitor::new(Pid::from_child(&child), errors, output, caps);
        let mut usage = monitor.until_the_end(socket, &self.child_ended, &self.guard);
        let most_stack = getrlimit(Resource::Stack).maximum;
        usage.short_stack_bytes = most_stack.filter(|&most| Some(most) < caps.stack_bytes);
        Ok(usage)
    }

    fn explained(&self, error: io::Error, program: &Path) -> io::Error {
        match error.kind() {
            io::ErrorKind::NotFound if program.exists() => io::Error::other(
                "its interpreter is missing; check its #! line, which must not end in CRLF",
            ),
            io::ErrorKind::PermissionDenied if self.is_confining => io::Error::other(
                "it is not executable, or the sandbox denies its interpreter, which must be on the PATH",
            ),
            _ => error,
        }
    }
}

/// Runs in the child, between `fork` and `exec`.
fn restrict(caps: Caps) -> io::Result<()> {
    let limit = |resource, value: u64| {
        let value = Some(value.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        // Some systems don't have every limit; the monitor enforces the ones that matter.
        let _ = setrlimit(resource, Rlimit { current: value, maximum: value });
    };
    limit(Resource::Core, 0);
    limit(Resource::Cpu, caps.cpu.as_secs() + 2);
    limit(Resource::Fsize, caps.file_bytes);
    // Address space has no limit: threads and sanitizers reserve far more of it than they use.
    if let Some(bytes) = caps.stack_bytes {
        limit(Resource::Stack, bytes);
    }
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Ok(())
}
