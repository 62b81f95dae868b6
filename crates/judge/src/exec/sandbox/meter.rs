//! Measures the memory that a native program reserves, as SIO2 does: whether it is touched or not.
//!
//! A sample now and then would miss a short run. So the program is held, and its mappings are added up, when
//! it starts, when it asks for a large block, and when it exits. Threads' stacks and arenas are left out.

use libc::{
    MAP_ANONYMOUS, MAP_FIXED, MAP_NORESERVE, MAP_STACK, PROT_WRITE, SYS_exit_group, SYS_mmap,
    SYS_mremap, SYS_set_tid_address, c_long,
};
use seccompiler::SeccompCmpOp::{Ge, MaskedEq};
use seccompiler::{BackendError, SeccompCmpArgLen, SeccompCondition, SeccompRule};

const LARGE_BLOCK: u64 = 1 << 20;
/// Below a thread's stack lie some closed pages.
const LARGEST_GUARD: u64 = 64 << 10;
/// glibc gives a thread an arena of this size and alignment, and opens it from the start.
const ARENA: u64 = 64 << 20;
/// Only a sanitizer maps so much.
const SHADOW: u64 = 1 << 40;

/// The calls to hold, each with the conditions on its arguments.
pub(super) fn calls() -> Result<[(c_long, Vec<SeccompRule>); 4], BackendError> {
    let condition = |index, comparison, value| {
        SeccompCondition::new(index, SeccompCmpArgLen::Qword, comparison, value)
    };
    let kinds = (MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE | MAP_STACK) as u64;
    let is_new_block = vec![
        condition(1, Ge, LARGE_BLOCK)?,
        condition(2, MaskedEq(PROT_WRITE as u64), PROT_WRITE as u64)?,
        condition(3, MaskedEq(kinds), MAP_ANONYMOUS as u64)?,
    ];
    Ok([
        // The C library's first call.
        (SYS_set_tid_address, Vec::new()),
        (SYS_mmap, vec![SeccompRule::new(is_new_block)?]),
        (SYS_mremap, vec![SeccompRule::new(vec![condition(2, Ge, LARGE_BLOCK)?])?]),
        (SYS_exit_group, Vec::new()),
    ])
}

#[derive(Default)]
pub(super) struct Meter {
    peak_bytes: u64,
    is_sanitized: bool,
}

impl Meter {
    pub(super) fn peak_bytes(&self) -> u64 {
        if self.is_sanitized { 0 } else { self.peak_bytes }
    }

    /// Returns whether the call is one of the meter's.
    #[allow(non_upper_case_globals, reason = "the kernel's names")]
    pub(super) fn note(&mut self, thread: u32, call: c_long, arguments: [u64; 6]) -> bool {
        let asked = match call {
            SYS_mmap => arguments[1],
            SYS_mremap => arguments[2].saturating_sub(arguments[1]),
            SYS_set_tid_address | SYS_exit_group => 0,
            _ => return false,
        };
        let maps = std::fs::read(format!("/proc/{thread}/maps")).unwrap_or_default();
        let maps = String::from_utf8_lossy(&maps);
        let reserved = reserved_bytes(&maps);
        self.is_sanitized |= reserved > SHADOW || maps.contains("san.so");
        self.peak_bytes = self.peak_bytes.max(reserved.saturating_add(asked));
        true
    }
}

struct Mapping {
    start: u64,
    end: u64,
    is_writable: bool,
    is_closed: bool,
    is_anonymous: bool,
}

/// From the text of `/proc/PID/maps`.
fn reserved_bytes(maps: &str) -> u64 {
    let mapping = |line: &str| {
        let mut words = line.split_whitespace();
        let ((start, end), rights) = (words.next()?.split_once('-')?, words.next()?);
        Some(Mapping {
            start: u64::from_str_radix(start, 16).ok()?,
            end: u64::from_str_radix(end, 16).ok()?,
            is_writable: rights.contains('w'),
            is_closed: rights.starts_with("---"),
            is_anonymous: words.nth(3).is_none(),
        })
    };
    let mappings: Vec<_> = maps.lines().filter_map(mapping).collect();
    let closed = |at: usize| mappings.get(at).filter(|it| it.is_closed && it.is_anonymous);
    let counted = mappings.iter().enumerate().filter(|&(at, own)| {
        let is_stack = closed(at.wrapping_sub(1))
            .is_some_and(|guard| guard.end == own.start && guard.end - guard.start <= LARGEST_GUARD);
        let is_arena =
            own.start % ARENA == 0 && closed(at + 1).is_some_and(|rest| rest.start == own.end);
        own.is_writable && !is_stack && !is_arena
    });
    counted.map(|(_, mapping)| mapping.end - mapping.start).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stacks_arenas_and_code_are_left_out() {
        let maps = "\
            1000-3000 r-xp 00000000 08:01 7 /bin/a\n\
            3000-4000 rw-p 00002000 08:01 7 /bin/a\n\
            4000-14000 rw-p 00000000 00:00 0\n\
            8000000-8021000 rw-p 00000000 00:00 0\n\
            8021000-c000000 ---p 00000000 00:00 0\n\
            c000000-c100000 rw-p 00000000 00:00 0\n\
            d000000-d001000 ---p 00000000 00:00 0\n\
            d001000-d801000 rw-p 00000000 00:00 0\n\
            f000000-f020000 rw-p 00000000 00:00 0 [stack]\n";
        assert_eq!(reserved_bytes(maps), 0x1000 + 0x10000 + 0x100000 + 0x20000);
    }
}
