//! What a confined program may do.
//!
//! It reads what is listed here, its own code and its role's files. It writes in its own folders. Landlock
//! denies every other file, and the tracing of other processes, through `/proc` too. [`calls`] is the rest.

/// Readable as a whole.
pub(super) const SYSTEM: &str = "/usr/share /usr/local/share /nix/store /gnu/store /snap /proc \
    /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm /dev/random /dev/urandom /dev/zero";
/// Of `/etc`, which has secrets too, only the names that start like these.
pub(super) const SETTINGS: &str = "ld.so ld-musl passwd group nsswitch localtime timezone locale \
    os-release lsb-release debian_version crypto-policies clang fpc java perl python pypy";
/// Toolchains are installed under these, in the folders of `/opt`, and above the folders of the `PATH`.
pub(super) const PREFIXES: &str = "/ /usr /usr/local ~/.local";
/// All that is readable under such a prefix, with folders like `x86_64-conda-linux-gnu`.
pub(super) const PARTS: &str =
    "bin sbin lib lib32 lib64 libexec include conf jre Cellar pyvenv.cfg";
/// What version managers and compilers read in the home folder.
pub(super) const AT_HOME: &str = "~/.rustup ~/.tool-versions ~/.python-version ~/.fpc.cfg";
/// The folders that these variables list are readable.
pub(super) const VARIABLES: &str = "PATH LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH \
    CPLUS_INCLUDE_PATH RUSTUP_HOME PYENV_ROOT JAVA_HOME";

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) mod calls {
    use Change::{Mode, Owner, Times};
    use Ruling::{Deny, Fail, IfOwnFile, IfOwnProcess};
    use libc::*;
    use seccompiler::SeccompCmpOp::{self, Eq, Ge, MaskedEq, Ne};

    pub(crate) enum Ruling {
        /// With this error, and without a report, since harmless programs try it.
        Fail(c_int),
        Deny(&'static str),
        /// Allowed if the program has started this process.
        IfOwnProcess(pid_t),
        /// Done if the file is in its own folders: a descriptor, the address of a path from there or 0, and flags.
        IfOwnFile(u64, u64, u64, Change),
    }

    pub(crate) enum Change {
        Mode(u64),
        /// The address of the two times.
        Times(u64),
        Owner,
    }

    /// This call and all later ones seem not to exist, so a new kernel opens no new way out. Nor does x32.
    pub(crate) const FIRST_UNKNOWN: u32 = 452;
    const F_SETOWN_EX: u64 = 15;
    #[cfg(target_arch = "x86_64")]
    const HERE: u64 = AT_FDCWD as u64;

    /// Frequent calls get a ruling only if the argument of this index compares so.
    pub(crate) const ONLY_IF: [(c_long, u8, SeccompCmpOp, u64); 7] = [
        // Those below are for pipes and terminals. Some above change a file that is open for reading.
        (SYS_ioctl, 1, Ge, 0x5500),
        (SYS_fcntl, 1, Eq, F_SETOWN as u64),
        (SYS_fcntl, 1, Eq, F_SETOWN_EX),
        (SYS_prlimit64, 0, Ne, 0),
        (SYS_setpgid, 1, Ne, 0),
        (SYS_socketpair, 0, Ne, AF_UNIX as u64),
        // `SOCK_DGRAM`, and `SOCK_RAW`, which means the same here.
        (SYS_socketpair, 1, MaskedEq(0xe), SOCK_DGRAM as u64),
    ];

    /// Some calls, and the ruling on their arguments.
    type Rule = (&'static [c_long], fn([u64; 6]) -> Ruling);

    /// A call that isn't here is allowed.
    #[rustfmt::skip]
    pub(crate) const RULES: &[Rule] = &[
        // The C library tries a local socket whenever it looks up a user.
        (&[SYS_socket], |a| if a[0] as c_int == AF_UNIX { Fail(EACCES) } else { Deny("the network") }),
        // A pair for datagrams could send to any other socket.
        (&[SYS_socketpair], |_| Deny("a socket for datagrams")),

        (&[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_prlimit64,
           SYS_sched_setaffinity, SYS_sched_setattr, SYS_sched_setparam, SYS_sched_setscheduler],
            |a| IfOwnProcess(a[0] as pid_t)),
        (&[SYS_setpgid], |a| IfOwnProcess(a[1] as pid_t)),
        (&[SYS_setpriority], |a| if a[0] == 0 { IfOwnProcess(a[1] as pid_t) } else { Fail(EPERM) }),
        (&[SYS_fcntl], |a| if a[1] == F_SETOWN as u64 { IfOwnProcess(a[2] as pid_t) } else { Fail(EPERM) }),

        (&[SYS_fchmod], |a| IfOwnFile(a[0], 0, 0, Mode(a[1]))),
        (&[SYS_fchmodat], |a| IfOwnFile(a[0], a[1], 0, Mode(a[2]))),
        (&[SYS_utimensat], |a| IfOwnFile(a[0], a[1], a[3], Times(a[2]))),
        (&[SYS_fchown], |a| IfOwnFile(a[0], 0, 0, Owner)),
        (&[SYS_fchownat], |a| IfOwnFile(a[0], a[1], a[4], Owner)),
        #[cfg(target_arch = "x86_64")]
        (&[SYS_chmod], |a| IfOwnFile(HERE, a[0], 0, Mode(a[1]))),
        #[cfg(target_arch = "x86_64")]
        (&[SYS_chown, SYS_lchown], |a| IfOwnFile(HERE, a[0], AT_SYMLINK_NOFOLLOW as u64, Owner)),
        #[cfg(target_arch = "x86_64")]
        (&[SYS_utime, SYS_utimes, SYS_futimesat], |_| Deny("a change to a file's times")),
        (&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr],
            |_| Fail(EOPNOTSUPP)),
        (&[SYS_ioctl], |_| Fail(ENOTTY)),

        // These outlive a run, and other programs share them.
        (&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_msgget,
           SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl],
            |_| Deny("the system's shared memory, queues and keys")),
        // These would go round the rules above.
        (&[SYS_io_uring_setup, SYS_pidfd_send_signal, SYS_ioprio_set], |_| Fail(ENOSYS)),
    ];
}
