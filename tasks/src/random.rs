//! Seeded choices, for the tests.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Random numbers that are the same on every machine and in every release.
pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + (self.0.next_u64() % u64::from(most - least + 1)) as u32
    }
}
