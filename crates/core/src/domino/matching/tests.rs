//! The engine, and each stage that can finish alone, against one augmenting path at a time.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::domino::naive::assert_verifies;

fn naive_size(region: &Region) -> usize {
    type Cell = (usize, usize);
    fn augment(
        region: &Region,
        (row, column): Cell,
        seen: &mut [bool],
        mates: &mut [Option<Cell>],
    ) -> bool {
        let around = [
            (row, column + 1),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row.wrapping_sub(1), column),
        ];
        for (other_row, other_column) in
            around.into_iter().filter(|&(row, column)| region.contains(row, column))
        {
            let other = other_row * region.width() + other_column;
            if !std::mem::replace(&mut seen[other], true)
                && mates[other].is_none_or(|mate| augment(region, mate, seen, mates))
            {
                mates[other] = Some((row, column));
                return true;
            }
        }
        false
    }
    let area = region.width() * region.height();
    let mut mates = vec![None; area];
    let black = cells(region).into_iter().filter(|(row, column)| (row + column) % 2 == 0);
    black.filter(|&cell| augment(region, cell, &mut vec![false; area], &mut mates)).count()
}

fn cells(region: &Region) -> Vec<(usize, usize)> {
    let squares =
        (0..region.height()).flat_map(|row| (0..region.width()).map(move |column| (row, column)));
    squares.filter(|&(row, column)| region.contains(row, column)).collect()
}

/// Noise of any density, over a box, a diamond, or walls with doors in them.
fn random_region(rng: &mut ChaCha8Rng, largest_side: usize) -> Region {
    let (width, height) = (rng.random_range(0..=largest_side), rng.random_range(0..=largest_side));
    let missing = [0.0, 0.01, 0.05, 0.2, 0.4, 0.7][rng.random_range(0..6)];
    let (kind, pitch) = (rng.random_range(0..4), rng.random_range(2..8));
    let diamond = Region::aztec(width.div_ceil(2)).unwrap();
    Region::from_fn(width, height, |row, column| {
        let in_shape = match kind {
            0 => diamond.contains(row, column),
            1 => column % pitch != 0 || rng.random_bool(0.1),
            2 => (row + column) % 2 != usize::from(2 * row < height) || rng.random_bool(0.9),
            _ => true,
        };
        in_shape && !rng.random_bool(missing)
    })
    .unwrap()
}

#[test]
fn sizes_match_a_naive_matching() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for _ in 0..1500 {
        let region = random_region(&mut rng, 40);
        let packing = region.tile();
        assert_eq!(packing.dominoes(), naive_size(&region), "\n{packing}");
        assert_verifies(&packing, &region);
    }
}

#[test]
fn push_relabel_alone_finds_a_largest_packing() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for _ in 0..1000 {
        let region = random_region(&mut rng, 30);
        let mut board = Board::new(&region);
        let bare = exposed(&board, &|_| true).unwrap();
        push_relabel::augment(&mut board, bare, &|_| Ok(())).unwrap();
        let uncovered = obstruction::mark(&mut board, &|_| true).unwrap();
        let packing = Packing::new(board, region.cells(), uncovered);
        assert_eq!(packing.dominoes(), naive_size(&region), "\n{packing}");
        assert_verifies(&packing, &region);
    }
}

#[test]
fn the_obstruction_is_the_cells_whose_removal_costs_nothing() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for _ in 0..600 {
        let region = random_region(&mut rng, 11);
        let size = naive_size(&region);
        let mut spare = cells(&region);
        spare.retain(|&(row, column)| {
            let mut smaller = region.clone();
            smaller.cut(row, column).unwrap();
            naive_size(&smaller) == size
        });
        assert_eq!(region.tile().obstruction().collect::<Vec<_>>(), spare);
    }
}

#[test]
fn large_regions_verify() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for _ in 0..60 {
        let region = random_region(&mut rng, 500);
        assert_verifies(&region.tile(), &region);
    }
}

#[test]
fn memory_is_asked_for_only_by_the_stages_that_run() {
    let asks = |region: &Region| {
        let asked = std::cell::RefCell::new(Vec::new());
        let may_take = |bytes| {
            asked.borrow_mut().push(bytes);
            true
        };
        assert_eq!(region.tile_within(&Control::new(), &may_take), Ok(region.tile()));
        asked.into_inner()
    };
    assert!(asks(&Region::rectangle(301, 301).unwrap()).iter().sum::<u64>() < 301 * 301 * 5 / 4);
    let mut rng = ChaCha8Rng::seed_from_u64(10);
    let noise = Region::from_fn(300, 300, |_, _| rng.random_bool(0.9)).unwrap();
    let most = asks(&noise).into_iter().max().unwrap();
    assert!(most > 3 * 300 * 300);
    assert_eq!(
        noise.tile_within(&Control::new(), &|bytes| bytes < most),
        Err(Unfinished::Memory(most))
    );
}
