//! The seccomp filter, which hands some system calls to the supervisor and lets the rest go on.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{BPF_ABS, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use crate::exec::sandbox::meter;
use crate::exec::sandbox::policy::calls::{FIRST_UNKNOWN, ONLY_IF, RULES};

/// For this thread and its future children. Returns the descriptor on which the filtered calls arrive.
#[allow(unsafe_code, reason = "a system call")]
pub(super) fn install(confines: bool, meters: bool) -> io::Result<OwnedFd> {
    let filter = filter(confines, meters).map_err(io::Error::other)?;
    let program =
        libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
    let flags =
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: the kernel only reads the program, and the descriptor that it returns is new.
    unsafe {
        match libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) {
            -1 => Err(io::Error::last_os_error()),
            listener => Ok(OwnedFd::from_raw_fd(listener as i32)),
        }
    }
}

/// If it `confines`, a 32-bit program, whose calls have other numbers, is killed.
fn filter(confines: bool, meters: bool) -> Result<BpfProgram, BackendError> {
    let mut calls = BTreeMap::new();
    if confines {
        calls.extend(RULES.iter().flat_map(|rule| rule.0).map(|&call| (call, Vec::new())));
        for (call, index, comparison, value) in ONLY_IF {
            let condition =
                SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)?;
            calls.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
        }
    }
    if meters {
        calls.extend(meter::calls()?);
    }
    let (allow, trace) = (SeccompAction::Allow, SeccompAction::Trace(0));
    let filter = SeccompFilter::new(calls, allow, trace, std::env::consts::ARCH.try_into()?)?;

    // seccompiler has no range of calls, and no action that notifies, so `Trace` stands in for that.
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE, if confines { FIRST_UNKNOWN } else { u32::MAX }, 1),
        step(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ];
    for mut step in BpfProgram::try_from(filter)? {
        step.k = match (u32::from(step.code), step.k) {
            (BPF_RET, libc::SECCOMP_RET_TRACE) => libc::SECCOMP_RET_USER_NOTIF,
            (BPF_RET, libc::SECCOMP_RET_KILL_PROCESS) if !confines => libc::SECCOMP_RET_ALLOW,
            (_, k) => k,
        };
        program.push(step);
    }
    Ok(program)
}
