//! Every writer against `format!`, favouring the places where a number gains or loses a digit.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::quadratic::{Quadratic, portable_kernel};
use super::writer::{DecimalWriter, best_kernel};

fn landmark(rng: &mut ChaCha8Rng) -> u64 {
    let power = 10u64.pow(rng.random_range(0..20));
    match rng.random_range(0..4) {
        0 => power,
        1 => power.saturating_mul(rng.random_range(1..20)),
        2 => u64::MAX,
        _ => rng.random::<u64>() >> rng.random_range(0..64),
    }
}

#[test]
fn counting_matches_format() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut written, mut expected) = (Vec::new(), String::new());
    let mut writer = DecimalWriter::new(&mut written);
    for _ in 0..1500 {
        let len = rng.random_range(0..2500u64) >> rng.random_range(0..8);
        let least =
            landmark(&mut rng).saturating_sub(rng.random_range(0..=len)).min(u64::MAX - len);
        let (descending, separators) = (rng.random(), [*b"  ", *b" \n"][rng.random_range(0..2)]);
        let first = if descending { least + len } else { least };
        writer.count(first, len, descending, separators).unwrap();
        for index in 0..len {
            let value = if descending { first - index } else { first + index };
            expected += &format!("{value}{}", separators[index as usize % 2] as char);
        }
    }
    writer.finish().unwrap();
    assert!(written == expected.as_bytes());
}

#[test]
fn every_quadratic_kernel_matches_format() {
    for kernel in [portable_kernel, best_kernel()] {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let (mut written, mut expected) = (Vec::new(), String::new());
        let mut writer = DecimalWriter::new(&mut written);
        writer.kernel = kernel;
        for _ in 0..3000 {
            let len = rng.random_range(1..4000i64) >> rng.random_range(0..8);
            let bend = [-8, 0, 8][rng.random_range(0..3)];
            let step = (8 * len + (rng.random_range(0..1i64 << 35) >> rng.random_range(0..35)))
                * [-1, 1][rng.random_range(0..2)];
            let first = landmark(&mut rng).saturating_add_signed(-step * rng.random_range(0..=len));
            let terms: Vec<u64> = (0..len)
                .map_while(|index| {
                    first.checked_add_signed(index * step + index * (index - 1) / 2 * bend)
                })
                .collect();
            writer.quadratic(Quadratic { first, step, bend }, terms.len() as u64).unwrap();
            expected.extend(terms.iter().map(|term| format!("{term} ")));
        }
        writer.finish().unwrap();
        assert!(written == expected.as_bytes());
    }
}
