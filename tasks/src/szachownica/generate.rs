//! The contest's tests.

use std::time::Duration;

use gridproof_judge::{Contest, Group};

use super::input::Input;
use crate::materials::materials;
use crate::random::Random;

pub(super) const CONTEST: Contest = Contest {
    name: "szachownica",
    summary: "Dominoes on an odd board with three cells cut out. Input: n a b c",
    time_limit: Duration::from_secs(1),
    memory_mib: 32,
    counts_reserved_memory: true,
    groups: &[Group { name: "n <= 49", points: 100 }],
    materials: materials!("szachownica", examples: 1, 2),
};

pub(super) fn tests() -> Vec<Input> {
    let mut tests: Vec<_> = [3, 5, 7, 49].into_iter().flat_map(telling_cases).collect();
    let mut random = Random::new(0);
    tests.extend((9..49).step_by(2).map(|n| random_case(n, [1, 0, 1], &mut random)));
    tests.sort_by_key(|input| input.n);
    tests
}

/// Cuts that crowd corners, edges and the centre, and then every pattern of colours.
pub(super) fn telling_cases(side: u32) -> Vec<Input> {
    let n = u64::from(side);
    let (last, centre) = (n * n, (n * n).div_ceil(2));
    let crafted = [
        [1, 2, 3],
        [last, last - 1, last - 2],
        [1, n, last],
        [last, 2, 1],
        [n, last - n + 1, centre + 1],
        // A corner with one way out, and with none.
        [2, n + 2, last - n + 1],
        [2, n + 1, last],
        [last - n, last - n - 1, 1],
        [centre + n, centre, centre - n],
        [1, n + 1, 2 * n + 1],
    ];
    let mut random = Random::new(n);
    let coloured = (0..8).map(|pattern| {
        random_case(side, [pattern & 1, pattern >> 1 & 1, pattern >> 2], &mut random)
    });
    crafted.into_iter().map(|cuts| Input { n: side, cuts }).chain(coloured).collect()
}

/// Three different cells with these parities.
pub(super) fn random_case(n: u32, parities: [u32; 3], random: &mut Random) -> Input {
    loop {
        let cuts @ [a, b, c] =
            parities.map(|odd| u64::from(2 * random.between(1, (n * n + odd) / 2) - odd));
        if a != b && b != c && a != c {
            return Input { n, cuts };
        }
    }
}
