//! The contest's tests.

use std::time::Duration;

use gridproof_judge::{Contest, Group};

use super::input::Input;
use crate::materials::materials;
use crate::random::Random;

pub(super) const MOST_FIGURES: usize = 1000;

pub(super) const CONTEST: Contest = Contest {
    name: "tetris",
    summary: "Never lose in a 3 × 4 well. Input: n, then n types from 1 to 3",
    time_limit: Duration::from_secs(2),
    memory_mib: 512,
    counts_reserved_memory: false,
    groups: &[
        Group { name: "only type 1", points: 7 },
        Group { name: "only type 2", points: 13 },
        Group { name: "only type 3", points: 21 },
        Group { name: "any types", points: 53 },
    ],
    materials: materials!("tetris", examples: 1),
};

pub(super) fn tests(group: usize) -> Vec<Input> {
    if group < 3 {
        return [1, 7, MOST_FIGURES].map(|n| Input(vec![group as u8 + 1; n])).into();
    }
    let mut random = Random::new(0);
    let mut drawn = |n: usize, from: &[u8]| {
        Input((0..n).map(|_| from[random.between(0, from.len() as u32 - 1) as usize]).collect())
    };
    let mut tests = vec![drawn(10, &[1, 2, 3]), drawn(100, &[1, 2, 3])];
    let pairs: [&[u8]; 3] = [&[1, 2], &[1, 3], &[2, 3]];
    let skewed: [&[u8]; 3] = [&[1, 1, 1, 2, 3], &[1, 2, 2, 2, 3], &[1, 2, 3, 3, 3]];
    let even: [&[u8]; 2] = [&[1, 2, 3]; 2];
    tests.extend(pairs.iter().chain(&skewed).chain(&even).map(|mix| drawn(MOST_FIGURES, mix)));
    let cycles: [&[u8]; 4] = [&[1, 2, 3], &[3, 2, 1], &[3, 1], &[2, 3, 3]];
    tests.extend(
        cycles.map(|cycle| Input(cycle.iter().copied().cycle().take(MOST_FIGURES).collect())),
    );
    tests
}
