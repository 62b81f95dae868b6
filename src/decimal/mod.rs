//! Writes long runs of numbers in decimal at close to the speed of copying their bytes.
//!
//! Converting numbers one by one costs a chain of multiplications each. The numbers of a run are
//! related, so most of that work can be shared: see [`counting`] and [`quadratic`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod counting;
mod quadratic;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use counting::Hundred;
pub(crate) use quadratic::Quadratic;

/// Bytes handed to the sink at a time: a pipe's default capacity, and small enough to stay in cache.
const BATCH: usize = 64 << 10;
/// Room past `BATCH`, so that one step of any writer fits without a check of its own.
const SLACK: usize = 4 << 10;
/// Shorter runs don't repay their set-up.
const SHORTEST_RUN: u64 = 16;

/// A buffered writer of numbers, each followed by a separator byte.
pub(crate) struct DecimalWriter<W> {
    sink: W,
    buffer: Box<[u8]>,
    filled: usize,
    hundred: Hundred,
    kernel: quadratic::Kernel,
}

impl<W: Write> DecimalWriter<W> {
    pub(crate) fn new(sink: W) -> Self {
        let buffer = vec![0; BATCH + SLACK].into_boxed_slice();
        Self {
            sink,
            buffer,
            filled: 0,
            hundred: Hundred::default(),
            kernel: quadratic::best_kernel(),
        }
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

    /// Turns the last number's separator into a line break.
    pub(crate) fn end_line(&mut self) {
        // Room is made before writing, never after, so the separator is still in the buffer.
        self.buffer[self.filled - 1] = b'\n';
    }

    /// Hands over what is left in the buffer.
    pub(crate) fn finish(mut self) -> io::Result<()> {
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

fn digit_count(value: u64) -> usize {
    value.checked_ilog10().unwrap_or(0) as usize + 1
}
