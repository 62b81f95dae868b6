//! Starts a program under Landlock and a seccomp filter, and without root's powers.

#![allow(unsafe_code, reason = "system calls")]

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use crate::exec::sandbox::policy::calls::{FIRST_UNKNOWN, ONLY_IF, RULES};
use crate::exec::sandbox::supervisor::supervise;

/// The first version that can deny truncating a file.
const LANDLOCK: ABI = ABI::V3;

pub(crate) fn spawn(
    command: &mut Command,
    reads: &[OsString],
    writes: &[OsString],
) -> io::Result<Child> {
    let too_old = |_| io::Error::other("it needs Linux 6.2 or later, with Landlock turned on");
    let rules = add_rules(ruleset().map_err(too_old)?, reads, writes);
    let mut rules = Some(rules.map_err(io::Error::other)?);
    let filter = filter().map_err(io::Error::other)?;
    let (receiver, sender) = UnixStream::pair()?;
    let confine = move || {
        // Root may still read another user's package, as far as Landlock allows.
        let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
        let inheritable = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
        // This sets `no_new_privs` too, so `exec` gives no power back.
        rules.take().map(RulesetCreated::restrict_self).transpose().map_err(io::Error::other)?;
        send(&sender, &install(&filter)?)
    };
    // SAFETY: this process has one thread, so the child may do anything before `exec`.
    let child = unsafe { command.pre_exec(confine) }.spawn()?;
    let (listener, own) = (receive(&receiver)?, writes.to_vec());
    std::thread::Builder::new().spawn(move || supervise(&listener, &own))?;
    Ok(child)
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        // Since Linux 6.12, the kernel backs up the supervisor's check of signals.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()
}

fn add_rules(
    rules: RulesetCreated,
    reads: &[OsString],
    writes: &[OsString],
) -> Result<RulesetCreated, RulesetError> {
    // A program may open its input again. A pipe needs no rule, and can have none.
    let input = Some(Path::new("/proc/self/fd/0")).filter(|input| input.is_file());
    let reads = reads.iter().map(Path::new).chain(input);
    let writes = writes.iter().map(Path::new).chain([Path::new("/dev/null")]);
    rules
        .add_rules(path_beneath_rules(reads, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(writes, AccessFs::from_all(LANDLOCK)))
}

/// Hands the policy's calls to the supervisor. A 32-bit program, whose calls have other numbers, is killed.
fn filter() -> Result<BpfProgram, BackendError> {
    let calls = RULES.iter().flat_map(|rule| rule.0);
    let mut calls: BTreeMap<_, _> = calls.map(|&call| (call, Vec::new())).collect();
    for (call, index, comparison, value) in ONLY_IF {
        let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)?;
        calls.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
    }
    let (allow, trace) = (SeccompAction::Allow, SeccompAction::Trace(0));
    let filter = SeccompFilter::new(calls, allow, trace, std::env::consts::ARCH.try_into()?)?;

    // seccompiler has no range of calls, and no action that notifies, so `Trace` stands in for that.
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE, FIRST_UNKNOWN, 1),
        step(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ];
    let traces = step(libc::BPF_RET, libc::SECCOMP_RET_TRACE, 0);
    let notifies = || step(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0);
    let steps = BpfProgram::try_from(filter)?.into_iter();
    program.extend(steps.map(|step| if step == traces { notifies() } else { step }));
    Ok(program)
}

/// Returns the descriptor on which the filtered calls arrive.
fn install(filter: &BpfProgram) -> io::Result<OwnedFd> {
    let program =
        libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
    let flags =
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    // SAFETY: the kernel only reads the program, and the descriptor that it returns is new.
    unsafe {
        match libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) {
            -1 => Err(io::Error::last_os_error()),
            listener => Ok(OwnedFd::from_raw_fd(listener as i32)),
        }
    }
}

fn send(socket: &UnixStream, descriptor: &OwnedFd) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let (descriptors, mut message) = ([descriptor.as_fd()], SendAncillaryBuffer::new(&mut space));
    message.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut message, SendFlags::empty())?;
    Ok(())
}

fn receive(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut message = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut message, RecvFlags::DONTWAIT)?;
    let descriptor = match message.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(mut descriptors)) => descriptors.next(),
        _ => None,
    };
    descriptor.ok_or(io::ErrorKind::UnexpectedEof.into())
}
