//! What the judge and a launcher say to each other on their *control socket*.
//!
//! The judge sends a [`Setup`], and then a [`Request`] for each run, which the launcher answers with a
//! [`Usage`]. When the judge's end closes, for whatever reason, the launcher kills what runs, and ends.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, SystemTime};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The first argument that makes the program a launcher. Its standard input is the control socket.
pub const FLAG: &str = "--internal-launch";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Setup {
    /// If programs are confined, what they all may read.
    pub(super) system: Option<Vec<OsString>>,
    /// Whether the memory that they reserve is measured.
    pub(super) meters: bool,
}

/// It comes with the program's standard input and output.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) command: Vec<OsString>,
    pub(super) environment: Vec<(OsString, OsString)>,
    pub(super) working_folder: OsString,
    pub(super) reads: Vec<OsString>,
    pub(super) writes: Vec<OsString>,
    /// One of `writes`, to stand in for `/dev/shm`.
    pub(super) shared_memory: Option<OsString>,
    pub(super) caps: Caps,
}

/// What the launcher enforces.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Caps {
    pub(super) cpu: Duration,
    pub(super) memory_bytes: u64,
    /// Whether reserved memory counts against that too.
    pub(super) counts_reserved: bool,
    pub(super) file_bytes: u64,
    /// Without it, the stack keeps the limit that it has.
    pub(super) stack_bytes: Option<u64>,
    /// If the program closes its output and runs on, the launcher closes its own copy, so that the
    /// other side of the pipe sees the end of its input.
    pub(super) passes_on_close: bool,
    /// What the program may be waiting for: the judge's thread, and the launcher of its partner in a dialogue.
    pub(super) reader: i32,
    pub(super) partner: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Termination {
    Exit(i32),
    Signal(i32),
    /// It was killed for its processor time or memory.
    OverCap,
    Idle,
    TooManyProcesses,
    Cancelled,
}

/// The launcher's report. Time and memory include the program's descendants.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) termination: Termination,
    pub(crate) cpu: Duration,
    /// How long it slept or was blocked, with nothing that could wake it waiting for a processor.
    pub(crate) idle: Duration,
    pub(crate) peak_bytes: u64,
    /// The most that one process had reserved, if that was measured, or 0.
    pub(crate) reserved_bytes: u64,
    /// The stack's limit, if the system keeps it below what was asked for.
    pub(crate) short_stack_bytes: Option<u64>,
    pub(crate) stderr: String,
    /// What the sandbox has denied it, where that is known, as a remark for the report.
    pub(crate) denial: Option<String>,
    pub(crate) ended: SystemTime,
}

/// A message is its length, and then JSON. It may carry two descriptors.
pub(super) fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    let bytes = [&json.len().to_ne_bytes()[..], &json].concat();
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut rights = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        rights.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let slices = [IoSlice::new(&bytes)];
    let sent = retry_on_intr(|| sendmsg(socket, &slices, &mut rights, SendFlags::empty()))?;
    socket.write_all(&bytes[sent..])
}

pub(super) fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let (mut rights, mut len) = (RecvAncillaryBuffer::new(&mut space), 0usize.to_ne_bytes());
    let read = retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut len)], &mut rights, RecvFlags::empty())
    })?;
    let mut descriptors = Vec::new();
    if let Some(RecvAncillaryMessage::ScmRights(received)) = rights.drain().next() {
        descriptors.extend(received);
    }
    descriptors.iter().try_for_each(|descriptor| fcntl_setfd(descriptor, FdFlags::CLOEXEC))?;
    socket.read_exact(&mut len[read.bytes..])?;
    let mut json = vec![0; usize::from_ne_bytes(len)];
    socket.read_exact(&mut json)?;
    Ok((serde_json::from_slice(&json)?, descriptors))
}

/// Waits until a read from one of the sources would not block, and tells which.
pub(super) fn is_readable<const N: usize>(sources: [&dyn AsFd; N], timeout: Duration) -> [bool; N] {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source.as_fd(), PollFlags::IN));
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    polled.map(|source| !source.revents().is_empty())
}
