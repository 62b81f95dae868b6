//! Answers the system calls that the seccomp filter hands to the launcher.
//!
//! Another thread of the program could change a path after it was checked. So a call with a path never
//! goes on: the supervisor opens the file, checks where it lies, and makes the change itself.

#![allow(unsafe_code, reason = "system calls")]

use std::ffi::{CStr, OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps, UTIME_NOW, chmod, utimensat};

use crate::exec::sandbox::meter::Meter;
use crate::exec::sandbox::policy::calls::{Change, RULES, Ruling};
use crate::parallel::locked;

/// What the supervisor knows of the program that runs now.
#[derive(Default)]
pub(super) struct Watch {
    /// The folders that it may write in.
    pub(super) own: Vec<OsString>,
    pub(super) first_denial: Option<String>,
    pub(super) meter: Meter,
}

/// For as long as the launcher lives.
pub(super) fn supervise(listener: &OwnedFd, watch: &Mutex<Watch>) {
    let mut polled = [PollFd::new(listener, PollFlags::IN)];
    while poll(&mut polled, None).is_err() || polled[0].revents().contains(PollFlags::IN) {
        // SAFETY: all zeros is a valid request, and the call writes only to it.
        let (status, request) = unsafe {
            let mut request: libc::seccomp_notif = std::mem::zeroed();
            let status =
                libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request);
            (status, request)
        };
        if status != 0 {
            continue;
        }
        let (error, flags) = match answer(&request, &mut locked(watch)) {
            Ok(Reply::GoOn) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ok(Reply::Done) => (0, 0),
            Err(error) => (-error.raw_os_error().unwrap_or(libc::EPERM), 0),
        };
        let response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
        // SAFETY: the call only reads the response. It fails if the caller has died meanwhile.
        unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &response) };
    }
}

enum Reply {
    GoOn,
    Done,
}

fn answer(request: &libc::seccomp_notif, watch: &mut Watch) -> io::Result<Reply> {
    let Watch { own, first_denial, meter } = watch;
    let (call, arguments) = (request.data.nr.into(), request.data.args);
    // The launcher's first thread is under the filter only to pass it on.
    if request.pid == std::process::id() || meter.note(request.pid, call, arguments) {
        return Ok(Reply::GoOn);
    }
    let mut deny = |what: &str| {
        first_denial.get_or_insert_with(|| what.to_owned());
        Err(io::Error::from_raw_os_error(libc::EACCES))
    };
    let rule = RULES.iter().find(|rule| rule.0.contains(&call));
    match rule.map_or(Ruling::Fail(libc::ENOSYS), |rule| rule.1(arguments)) {
        Ruling::Fail(error) => Err(io::Error::from_raw_os_error(error)),
        Ruling::Deny(what) => deny(what),
        // 0 is the caller or its group. Another group is named by its leader's number, negated.
        Ruling::IfOwnProcess(pid) if pid == 0 || is_descendant(pid.saturating_abs())? => {
            Ok(Reply::GoOn)
        }
        Ruling::IfOwnProcess(_) => deny("access to a process that it didn't start"),
        Ruling::IfOwnFile(descriptor, path, flags, change) => {
            let caller = Caller(format!("/proc/{}", request.pid).into());
            let file = caller.open(descriptor as i32, path, flags as i32)?;
            let link = format!("/proc/self/fd/{}", file.as_raw_fd());
            let place = fs::read_link(&link)?;
            if !own.iter().any(|folder| place.starts_with(folder)) {
                return deny(&format!("a change to {}", place.display()));
            }
            match change {
                Change::Mode(mode) => chmod(link, Mode::from_raw_mode(mode as u32))?,
                Change::Times(at) => utimensat(CWD, link, &caller.times(at)?, AtFlags::empty())?,
                // Its files keep their owner, but `cp -p` and `tar` must not fail.
                Change::Owner => {}
            }
            Ok(Reply::Done)
        }
    }
}

/// Of the launcher, which adopts the program's orphans.
fn is_descendant(mut pid: i32) -> io::Result<bool> {
    while pid > 1 {
        let stat = procfs::process::Process::new(pid).and_then(|process| process.stat());
        pid = stat.map_err(|_| io::Error::from_raw_os_error(libc::ESRCH))?.ppid;
        if pid as u32 == std::process::id() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The calling thread's folder in `/proc`.
struct Caller(PathBuf);

impl Caller {
    /// The file that a call such as `fchownat` means.
    fn open(&self, descriptor: i32, address: u64, flags: i32) -> io::Result<File> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        if address != 0 {
            File::open(self.0.join("mem"))?.read_at(&mut bytes, address)?;
        }
        let name = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
        let name = Path::new(OsStr::from_bytes(name.to_bytes()));
        let start = match descriptor {
            libc::AT_FDCWD => self.0.join("cwd"),
            _ => self.0.join(format!("fd/{descriptor}")),
        };
        let (path, follows) = match name.strip_prefix("/proc/self") {
            Ok(rest) => (self.0.join(rest), true),
            Err(_) if name.as_os_str().is_empty() => (start, true),
            Err(_) => (start.join(name), flags & libc::AT_SYMLINK_NOFOLLOW == 0),
        };
        let flags = OFlags::PATH | if follows { OFlags::empty() } else { OFlags::NOFOLLOW };
        Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
    }

    fn times(&self, address: u64) -> io::Result<Timestamps> {
        let mut words = [0, UTIME_NOW, 0, UTIME_NOW].map(i64::to_ne_bytes);
        if address != 0 {
            File::open(self.0.join("mem"))?.read_exact_at(words.as_flattened_mut(), address)?;
        }
        let words = words.map(i64::from_ne_bytes);
        let time = |at: usize| Timespec { tv_sec: words[at], tv_nsec: words[at + 1] };
        Ok(Timestamps { last_access: time(0), last_modification: time(2) })
    }
}
