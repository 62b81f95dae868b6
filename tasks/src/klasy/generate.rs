//! The contest's tests.

use std::time::Duration;

use gridproof_judge::{Contest, Group};

use super::input::Input;
use crate::materials::materials;
use crate::random::Random;

pub(super) const CONTEST: Contest = Contest {
    name: "klasy",
    summary: "A window of a numbered spiral. Input: n HEADING TURN x1 x2 y1 y2",
    time_limit: Duration::from_secs(1),
    memory_mib: 32,
    counts_reserved_memory: true,
    groups: &[
        Group { name: "n <= 100", points: 50 },
        Group { name: "n <= 1000", points: 25 },
        Group { name: "n <= 5000", points: 25 },
    ],
    materials: materials!("klasy", examples: 1, 2),
};

pub(super) const LARGEST_SIDES: [u32; 3] = [100, 1000, 5000];

pub(super) fn tests(group: usize) -> Vec<Input> {
    let largest = LARGEST_SIDES[group];
    let least = group.checked_sub(1).map_or(2, |below| LARGEST_SIDES[below] + 1);
    let mut random = Random::new(group as u64);
    let mut tests = Vec::new();
    for (spiral, index) in Input::spirals().zip(0..) {
        let n = random.between(least, largest);
        let (x, y) = (random.between(1, n), random.between(1, n));
        let (width, height) = (random.between(0, 60.min(n - x)), random.between(0, 60.min(n - y)));
        let corner = |far: bool| if far { (largest, largest) } else { (1, 1) };
        tests.extend([
            spiral.centred(least + index % 2, 40, 40),
            spiral.centred(largest - 1, 30, 30),
            spiral.centred(largest, 30, 30),
            // A whole row or column crosses every ring.
            if index % 4 < 2 {
                spiral.framed(n, (1, n), (y, y))
            } else {
                spiral.framed(n, (x, x), (1, n))
            },
            spiral.framed(n, (x, x + width), (y, y + height)),
            spiral.framed(largest, corner(index % 2 == 0), corner(index % 4 < 2)),
        ]);
    }
    // The bound is on (x2 − x1)·(y2 − y1), so the most cells come in a long, flat window.
    let shapes: &[_] = if largest > 1001 {
        &[(1001, 1001), (4976, 202), (201, 5000)]
    } else {
        &[(largest, largest)]
    };
    for (spiral, &(width, height)) in Input::spirals().skip(3 * group % 5).zip(shapes) {
        tests.push(spiral.centred(largest, width, height));
    }
    tests
}
