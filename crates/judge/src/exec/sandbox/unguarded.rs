//! The guard on a system that can neither confine a program nor measure its reservations.

use std::io;

use crate::exec::protocol::{Request, Setup};

pub(in crate::exec) struct Guard;

impl Guard {
    pub(in crate::exec) fn new(setup: Setup) -> io::Result<Self> {
        setup.system.map_or(Ok(Self), |_| Err(io::Error::other("it needs Linux, on x86-64 or ARM64")))
    }

    pub(in crate::exec) fn prepare(
        &mut self,
        _: &Request,
    ) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
        Ok(|| Ok(()))
    }

    pub(in crate::exec) fn first_denial(&self) -> Option<String> {
        None
    }

    pub(in crate::exec) fn reserved_bytes(&self) -> u64 {
        0
    }
}
