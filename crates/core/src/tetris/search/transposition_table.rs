//! The transposition table: bounds on when each position is lost, which the threads share without waiting.
//!
//! An entry is a header word and the whole key, so a hit is never a mere clash of hashes. The header
//! holds a version, which is odd while the key is being replaced. A reader that sees the same even
//! version before and after reading the key has read it whole. A writer that loses a race drops its
//! result, which costs time and nothing else.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::limits::{Clock, Limit};
use crate::memory;
use crate::tetris::bitboard::Bits;

const LINE_WORDS: usize = 8;
const VERSION_STEP: u64 = 1 << 32;

/// Bounds on when a position is lost under best play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    /// The player can place this many more pieces.
    pub(crate) survives: u16,
    /// The adversary can stop one of the next so many; 0 if that is not known.
    pub(crate) dies: u16,
}

impl Bounds {
    pub(crate) fn proving(dies: bool, depth: u16) -> Self {
        if dies { Self { survives: 0, dies: depth } } else { Self { survives: depth, dies: 0 } }
    }

    /// Whether the player dies within `depth` pieces, if these bounds tell.
    #[inline(always)]
    pub(crate) fn dies_within(self, depth: u16) -> Option<bool> {
        if self.survives >= depth {
            Some(false)
        } else {
            (self.dies.wrapping_sub(1) < depth).then_some(true)
        }
    }

    fn unpack(header: u64) -> Self {
        Self { survives: header as u16, dies: (header >> 16) as u16 }
    }

    fn pack(self) -> u64 {
        u64::from(self.survives) | u64::from(self.dies) << 16
    }

    fn merge(self, other: Self) -> Self {
        let dies = self.dies.wrapping_sub(1).min(other.dies.wrapping_sub(1)).wrapping_add(1);
        Self { survives: self.survives.max(other.survives), dies }
    }
}

/// As many entries as fit one cache line.
#[derive(Default)]
#[repr(align(64))]
struct Line([AtomicU64; LINE_WORDS]);

pub(crate) struct TranspositionTable<B> {
    lines: Vec<Line>,
    keys: PhantomData<B>,
}

impl<B: Bits> TranspositionTable<B> {
    /// A small table, of about this size.
    pub(crate) fn new(bytes: usize) -> Self {
        let lines = (0..(bytes / size_of::<Line>()).max(1)).map(|_| Line::default());
        Self { lines: lines.collect(), keys: PhantomData }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lines.len() * size_of::<Line>()
    }

    pub(crate) fn capacity(&self) -> u64 {
        (self.lines.len() * (LINE_WORDS / (B::WORDS + 1))) as u64
    }

    /// A copy of about this size, or `None` if the memory is not to be had. It may take seconds, so it looks at the clock.
    pub(crate) fn enlarged(&self, bytes: usize, clock: &Clock) -> Result<Option<Self>, Limit> {
        const RUN: usize = 1 << 16;
        let (len, mut lines) = (bytes / size_of::<Line>(), Vec::new());
        if !memory::try_reserve(&mut lines, len) {
            return Ok(None);
        }
        memory::prefer_huge_pages(&lines);
        while lines.len() < len {
            clock.check()?;
            lines.resize_with(len.min(lines.len() + RUN), Line::default);
        }
        let larger = Self { lines, keys: PhantomData };
        for run in self.lines.chunks(RUN) {
            clock.check()?;
            let entries = run.iter().flat_map(Self::entries);
            entries.filter(|at| at[0].load(Relaxed) as u32 != 0).for_each(|at| larger.copy_in(at));
        }
        Ok(Some(larger))
    }

    /// No other thread may use the table, so no versions are needed.
    fn copy_in(&self, entry: &[AtomicU64]) {
        let word =
            |index: usize| B::from_word(entry[index + 1].load(Relaxed)).up(64 * index as u32);
        let key = (0..B::WORDS).fold(B::ZERO, |key, index| key | word(index));
        if let Some(free) = Self::entries(self.line(key)).find(|own| own[0].load(Relaxed) == 0) {
            free.iter().zip(entry).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
        }
    }

    #[inline(always)]
    fn line(&self, key: B) -> &Line {
        &self.lines[((u128::from(key.mixed()) * self.lines.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn entries(line: &Line) -> impl Iterator<Item = &[AtomicU64]> {
        line.0.chunks_exact(B::WORDS + 1)
    }

    /// Starts to fetch a key's line, so that the misses of many keys overlap.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: B) {
        memory::prefetch(std::slice::from_ref(self.line(key)), 0);
    }

    /// The entry's header, if it holds this key.
    #[inline(always)]
    fn header_for(entry: &[AtomicU64], key: B) -> Option<u64> {
        let header = entry[0].load(Acquire);
        if !(0..B::WORDS).all(|index| entry[index + 1].load(Relaxed) == key.word(index)) {
            return None;
        }
        fence(Acquire);
        (header & VERSION_STEP == 0 && entry[0].load(Relaxed) == header).then_some(header)
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: B) -> Bounds {
        Self::entries(self.line(key))
            .find_map(|entry| Self::header_for(entry, key))
            .map(Bounds::unpack)
            .unwrap_or_default()
    }

    /// Adds to what is known, and returns whether the key is new. A full line gives up its shallowest result.
    #[inline(always)]
    pub(crate) fn put(&self, key: B, bounds: Bounds) -> bool {
        let line = self.line(key);
        let mut shallowest = u32::MAX;
        for (entry, index) in Self::entries(line).zip(0..) {
            if let Some(header) = Self::header_for(entry, key) {
                let merged = header >> 32 << 32 | bounds.merge(Bounds::unpack(header)).pack();
                let _ = entry[0].compare_exchange(header, merged, Relaxed, Relaxed);
                return false;
            }
            let Bounds { survives, dies } = Bounds::unpack(entry[0].load(Relaxed));
            shallowest = shallowest.min(u32::from(survives.max(dies)) << 8 | index);
        }
        let entry = &line.0[usize::from(shallowest as u8) * (B::WORDS + 1)..];
        let header = entry[0].load(Relaxed);
        if header & VERSION_STEP == 0
            && entry[0].compare_exchange(header, header | VERSION_STEP, Acquire, Relaxed).is_ok()
        {
            fence(Release);
            (0..B::WORDS).for_each(|index| entry[index + 1].store(key.word(index), Relaxed));
            let version = (header >> 32 << 32).wrapping_add(2 * VERSION_STEP);
            entry[0].store(version | bounds.pack(), Release);
        }
        true
    }
}
