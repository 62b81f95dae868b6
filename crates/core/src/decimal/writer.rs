//! The buffer that runs are written into.

use std::io::{self, Write};

use super::counting::Hundred;
use super::quadratic::{Kernel, Quadratic, digit_count, portable_kernel};

/// Bytes handed to the sink at a time: a pipe's default capacity, and small enough to stay in cache.
const BATCH: usize = 64 << 10;
/// Room past `BATCH`, so that one step of any writer fits without a check of its own.
const SLACK: usize = 4 << 10;
/// Shorter runs don't repay their set-up.
const SHORTEST_RUN: u64 = 16;

/// A buffered writer of numbers, each followed by a separator byte.
pub(crate) struct DecimalWriter<'a> {
    sink: &'a mut dyn Write,
    buffer: Box<[u8]>,
    filled: usize,
    hundred: Hundred,
    pub(super) kernel: Kernel,
}

impl<'a> DecimalWriter<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        let buffer = vec![0; BATCH + SLACK].into_boxed_slice();
        Self { sink, buffer, filled: 0, hundred: Hundred::default(), kernel: best_kernel() }
    }

    /// Writes one number and `separator`.
    #[inline]
    pub(crate) fn number(&mut self, value: u64, separator: u8) -> io::Result<()> {
        self.make_room()?;
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(value).as_bytes();
        self.buffer[self.filled..][..digits.len()].copy_from_slice(digits);
        self.buffer[self.filled + digits.len()] = separator;
        self.filled += digits.len() + 1;
        Ok(())
    }

    /// Writes `len` numbers from `first`, going up or down by one. They are followed by
    /// `separators[0]` and `separators[1]` in turn.
    pub(crate) fn count(
        &mut self,
        first: u64,
        len: u64,
        descending: bool,
        separators: [u8; 2],
    ) -> io::Result<()> {
        let mut by_parity = separators;
        by_parity.rotate_left((first % 2) as usize);
        let mut done = 0;
        while done < len {
            let value = if descending { first - done } else { first + done };
            if value < 1000 || len < SHORTEST_RUN {
                self.number(value, by_parity[(value % 2) as usize])?;
                done += 1;
                continue;
            }
            self.make_room()?;
            self.hundred.prepare(value / 1000, descending, by_parity);
            let skipped = if descending { 99 - value % 100 } else { value % 100 };
            let taken = (100 - skipped).min(len - done);
            let out = &mut self.buffer[self.filled..];
            self.filled +=
                self.hundred.copy((value / 100 % 10) as u8, skipped as usize, taken as usize, out);
            done += taken;
        }
        Ok(())
    }

    /// Writes `len` terms of a monotonic run, each followed by a space.
    pub(crate) fn quadratic(&mut self, mut run: Quadratic, mut len: u64) -> io::Result<()> {
        while len >= SHORTEST_RUN {
            self.make_room()?;
            let digits = digit_count(run.first);
            let room = (BATCH - self.filled).div_ceil(digits + 1);
            let taken = run.stretch_len(len.min(room as u64));
            (self.kernel)(run, taken as usize, digits, &mut self.buffer[self.filled..]);
            self.filled += taken as usize * (digits + 1);
            run = run.skip(taken);
            len -= taken;
        }
        (0..len).try_for_each(|index| self.number(run.term(index), b' '))
    }

    /// Turns the last number's separator into a line break.
    pub(crate) fn end_line(&mut self) {
        // Room is made before writing, never after, so the separator is still in the buffer.
        self.buffer[self.filled - 1] = b'\n';
    }

    /// Hands over what is left in the buffer.
    pub(crate) fn finish(self) -> io::Result<()> {
        self.sink.write_all(&self.buffer[..self.filled])
    }

    #[inline]
    fn make_room(&mut self) -> io::Result<()> {
        if self.filled >= BATCH {
            self.sink.write_all(&self.buffer[..BATCH])?;
            self.buffer.copy_within(BATCH..self.filled, 0);
            self.filled -= BATCH;
        }
        Ok(())
    }
}

pub(super) fn best_kernel() -> Kernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::avx2::kernel() {
        return kernel;
    }
    portable_kernel
}
