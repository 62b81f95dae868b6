//! The construction against a plain augmenting-path matching.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn has_perfect_matching(n: usize, cuts: [u64; 3]) -> bool {
    fn augment(n: usize, cell: usize, blocked: &mut [bool], mates: &mut [Option<usize>]) -> bool {
        let beside =
            [(!cell.is_multiple_of(n), cell.wrapping_sub(1)), (cell % n + 1 < n, cell + 1)];
        let others = beside
            .into_iter()
            .chain([(cell >= n, cell.wrapping_sub(n)), (cell + n < n * n, cell + n)]);
        others.filter_map(|(exists, other)| exists.then_some(other)).any(|other| {
            let found = !std::mem::replace(&mut blocked[other], true)
                && mates[other].is_none_or(|mate| augment(n, mate, blocked, mates));
            mates[other] = if found { Some(cell) } else { mates[other] };
            found
        })
    }
    let cut: Vec<bool> = (1..=(n * n) as u64).map(|cell| cuts.contains(&cell)).collect();
    let mut mates = vec![None; n * n];
    let black = (0..n * n).filter(|&cell| (cell / n + cell % n).is_multiple_of(2) && !cut[cell]);
    2 * black.filter(|&cell| augment(n, cell, &mut cut.clone(), &mut mates)).count() == n * n - 3
}

fn assert_tiles(n: u64, cuts: [u64; 3], tiling: &CutBoardTiling) {
    let mut covers = vec![0; (n * n) as usize];
    for (first, second) in tiling.dominoes() {
        assert!(second == first + n || second == first + 1 && first % n != 0, "{n} {cuts:?}");
        covers[first as usize - 1] += 1;
        covers[second as usize - 1] += 1;
    }
    cuts.iter().for_each(|&cell| covers[cell as usize - 1] += 1);
    assert!(covers.iter().all(|&count| count == 1), "{n} {cuts:?}");
}

#[test]
fn every_triple_agrees_with_plain_matching() {
    for n in [3, 5, 7, 9, 11] {
        // The theorem rests on the sides up to 7. Larger ones test the stretching, by one step and by two.
        for c in (1..=n * n).step_by(if n > 9 { 8 } else { 1 }) {
            for cuts in (1..c).flat_map(|b| (1..b).map(move |a| [b, c, a])) {
                let tiling = CutBoard::new(n as u32, cuts).unwrap().tile();
                assert_eq!(
                    tiling.is_some(),
                    has_perfect_matching(n as usize, cuts),
                    "{n} {cuts:?}"
                );
                tiling.inspect(|tiling| assert_tiles(n, cuts, tiling));
            }
        }
    }
}

#[test]
fn text_lists_the_dominoes() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..60 {
        let n = 2 * rng.random_range(2..200u64) + 1;
        let mut cell = |parity| 2 * rng.random_range(1..n * n / 2) + parity;
        let cuts = [cell(1), cell(0), n * n];
        let tiling = CutBoard::new(n as u32, cuts).unwrap().tile().unwrap();
        assert_tiles(n, cuts, &tiling);
        let mut text = Vec::new();
        tiling.write_text(&mut text).unwrap();
        assert!(
            text == tiling
                .dominoes()
                .map(|(a, b)| format!("{a} {b}\n"))
                .collect::<String>()
                .as_bytes()
        );
    }
}

#[test]
fn bad_boards_are_errors() {
    for side in [0, 1, 4, 1_000_003] {
        assert_eq!(CutBoard::new(side, [1, 2, 3]), Err(CutBoardError::BadSide(side)));
    }
    assert_eq!(
        CutBoard::new(3, [1, 2, 10]),
        Err(CutBoardError::NoSuchCell { found: 10, largest: 9 })
    );
    assert_eq!(CutBoard::new(3, [2, 1, 2]), Err(CutBoardError::RepeatedCell(2)));
}
