//! The judge's launchers. Starting one costs more than a small test does, so each serves many runs in turn.

use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::exec::protocol::{FLAG, Setup, send};
use crate::parallel::locked;

pub(super) struct Pool {
    folder: PathBuf,
    setup: Setup,
    /// Those that don't measure reserved memory, and those that do.
    idle: [Mutex<Vec<Launcher>>; 2],
}

pub(crate) struct Launcher {
    process: Child,
    pub(super) socket: UnixStream,
    /// Empty. It is the next program's own.
    pub(super) folder: TempDir,
    meters: bool,
}

impl Pool {
    pub(super) fn new(folder: &Path, system: Option<&[PathBuf]>) -> Self {
        let system = system.map(|paths| paths.iter().map(Into::into).collect());
        let setup = Setup { system, meters: false };
        Self { folder: folder.to_owned(), setup, idle: Default::default() }
    }

    pub(super) fn take(&self, meters: bool) -> io::Result<Launcher> {
        if let Some(launcher) = locked(&self.idle[usize::from(meters)]).pop() {
            return Ok(launcher);
        }
        let ((socket, its_end), folder) = (UnixStream::pair()?, self.new_folder()?);
        let mut command = Command::new(std::env::current_exe()?);
        // In a process group of its own, it outlives a Ctrl-C long enough to clean up.
        command.arg(FLAG).process_group(0);
        command.stdin(OwnedFd::from(its_end)).stdout(Stdio::null()).stderr(Stdio::null());
        let launcher = Launcher { process: command.spawn()?, socket, folder, meters };
        send(&launcher.socket, &Setup { meters, ..self.setup.clone() }, &[])?;
        Ok(launcher)
    }

    /// A folder that a program has used is replaced, so that the next one finds nothing of it.
    pub(super) fn give_back(&self, mut launcher: Launcher, is_untouched: bool) -> io::Result<()> {
        if !is_untouched {
            launcher.folder = self.new_folder()?;
        }
        locked(&self.idle[usize::from(launcher.meters)]).push(launcher);
        Ok(())
    }

    fn new_folder(&self) -> io::Result<TempDir> {
        TempDir::with_prefix_in("r", &self.folder)
    }
}

impl Launcher {
    pub(super) fn pid(&self) -> i32 {
        self.process.id() as i32
    }

    pub(super) fn kill(&mut self) {
        let _ = self.process.kill();
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
