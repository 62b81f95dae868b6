use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::counting::Method;
use super::naive::{self, Tiles};
use super::puzzle::{Board, Work};
use super::{Answer, Cause, Pieces, Puzzle, Tiling, colouring};
use crate::control::Control;
use crate::domino::Region;

const BYTES: usize = 1 << 30;

fn pieces(list: &str) -> Pieces {
    Pieces::two_sided().with_list(list).unwrap()
}

fn board(width: usize, height: usize) -> Region {
    Region::rectangle(width, height).unwrap()
}

fn with_holes(mut region: Region, holes: usize, rng: &mut ChaCha8Rng) -> Region {
    let left = region.cells().saturating_sub(holes);
    while region.cells() > left {
        let _ =
            region.cut(rng.random_range(0..region.height()), rng.random_range(0..region.width()));
    }
    region
}

/// Often symmetric, and sometimes a thin slant, whose columns share letters.
fn random_region(rng: &mut ChaCha8Rng, side: usize) -> Region {
    let (width, height) = (rng.random_range(1..=side), rng.random_range(1..=side));
    let (mirror, gaps) =
        (rng.random_range(0..6), with_holes(board(side, side), rng.random_range(0..side), rng));
    let has = |row, column| gaps.contains(row, column);
    let region = match mirror {
        0 => Region::from_fn(width, height, |r, c| has(r, c) && has(r, width - 1 - c)),
        1 => Region::from_fn(width, height, |r, c| has(r, c) && has(height - 1 - r, width - 1 - c)),
        2 => Region::from_fn(width, width, |r, c| has(r, c) && has(c, r)),
        3 => Region::from_fn(width + 6, width + 3, |r, c| (r..r + 3).contains(&c) && c > 0),
        _ => Region::from_fn(width, height, has),
    };
    region.unwrap()
}

fn random_pieces(rng: &mut ChaCha8Rng, supplies: &[&str]) -> Pieces {
    let names = [
        "I1:0..2",
        "I1:1",
        "I2",
        "I3",
        "L3",
        "L3",
        "I",
        "O",
        "T",
        "S",
        "L",
        "L",
        "P5",
        "Y5",
        "U5",
        "H9",
        "tromino",
        "tetromino",
    ];
    let item = |_| match *names.choose(rng).unwrap() {
        name if name.contains(':') => name.to_owned(),
        name => format!("{name}{}", supplies.choose(rng).unwrap()),
    };
    let items = Vec::from_iter((0..4).map(item));
    let sides = if rng.random_ratio(1, 4) { Pieces::one_sided() } else { Pieces::two_sided() };
    sides.with_list(&items[..rng.random_range(1..=4)].join(",")).unwrap()
}

/// Puzzles whose cells add up.
fn random_puzzles(
    seed: u64,
    side: usize,
    supplies: &'static [&str],
) -> impl Iterator<Item = (Region, Pieces)> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let all = std::iter::repeat_with(move || {
        (random_region(&mut rng, side), random_pieces(&mut rng, supplies))
    });
    all.filter(|(region, pieces)| colouring::by_area(&Board::new(region, pieces)).is_none())
}

const ANY_SUPPLY: &[&str] = &["", "", "", ":1", ":2", ":0..1", ":1..3", ":2..", ":0"];

fn verified(puzzle: Puzzle, answer: &Answer) -> String {
    let mut proof = Vec::new();
    puzzle.write_proof(answer, None, &mut proof).unwrap();
    let proof = String::from_utf8(proof).unwrap();
    gridproof_verify::verify(&proof).unwrap_or_else(|error| panic!("{error}: {proof:.3000}"))[0]
        .to_string()
}

fn gathered(
    job: impl FnOnce(&mut dyn FnMut(Tiling) -> ControlFlow<()>) -> Result<(), super::GaveUp>,
) -> Vec<Tiles> {
    let mut all = Vec::new();
    job(&mut |tiling| {
        all.push(naive::tiles(&tiling));
        ControlFlow::Continue(())
    })
    .unwrap();
    all
}

fn count(region: &Region, pieces: &Pieces) -> String {
    Puzzle::new(region, pieces).unwrap().count(None, BYTES, &Control::new()).unwrap().to_string()
}

#[test]
fn every_question_has_the_naive_answer() {
    let (control, mut kinds) = (Control::new(), [0; 4]);
    for (region, pieces) in
        random_puzzles(1, 5, ANY_SUPPLY).filter(|it| it.0.cells() <= 16).take(400)
    {
        let (puzzle, cells) = (Puzzle::new(&region, &pieces).unwrap(), naive::cells(&region));
        let expected = naive::tilings(&cells, &pieces);
        let classes =
            BTreeSet::from_iter(expected.iter().map(|tiles| naive::class(tiles, &cells, &pieces)));

        let all = puzzle.count(None, BYTES, &control).unwrap();
        assert_eq!(all, (expected.len() as u64).into(), "{puzzle:?}");
        assert_eq!(
            puzzle.count(NonZeroU64::new(7), BYTES, &control),
            Ok((expected.len() as u64 % 7).into())
        );
        assert_eq!(
            puzzle.count_up_to_symmetry(&all, BYTES, &control),
            Ok((classes.len() as u64).into()),
            "{puzzle:?}"
        );

        let mut listed = gathered(|visit| puzzle.list(false, BYTES, &control, visit));
        listed.sort();
        assert!(listed.iter().eq(&expected), "{puzzle:?}");
        let listed = gathered(|visit| puzzle.list(true, BYTES, &control, visit));
        assert_eq!(listed.len(), classes.len());
        assert_eq!(
            BTreeSet::from_iter(listed.iter().map(|tiles| naive::class(tiles, &cells, &pieces))),
            classes
        );

        let answer = puzzle.tile(BYTES, &control).unwrap();
        assert_eq!(verified(puzzle, &answer).contains("has no tiling"), expected.is_empty());
        kinds[match answer {
            Answer::Tiling(_) => usize::from(classes.len() < expected.len()),
            Answer::Colouring(_) => 2,
            Answer::Cases(_) => 3,
        }] += 1;
    }
    assert!(kinds.iter().all(|&times| times >= 1), "{kinds:?}");
}

/// Then a uniform rank is a uniform tiling.
#[test]
fn each_method_ranks_each_tiling_once() {
    let (control, mut ranked) = (Control::new(), 0);
    for (region, pieces) in
        random_puzzles(2, 5, ANY_SUPPLY).filter(|it| it.0.cells() <= 18).take(300)
    {
        let (expected, board) =
            (naive::tilings(&naive::cells(&region), &pieces), Board::narrow(&region, &pieces));
        for mut method in Work::run(BYTES, &control, |work| Method::all(&board, work)).unwrap() {
            let all = Work::run(BYTES, &control, |work| {
                assert_eq!(method.prepare(work)?, expected.len().into(), "{region:?} {pieces:?}");
                method.unrank((0..expected.len()).map(BigUint::from).collect(), work)
            });
            let all =
                all.unwrap().into_iter().map(|tiling| naive::tiles(&Tiling::new(&board, tiling)));
            assert_eq!(BTreeSet::from_iter(all), expected);
            ranked += expected.len();
        }
    }
    assert!(ranked > 5000, "{ranked}");
}

/// These are past the naive twin, with long counts, several chunks and a backtracker's memo.
#[test]
fn the_methods_agree_on_larger_puzzles() {
    let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(3));
    for (width, height, holes, list) in [
        (5, 12, 0, "pentomino:1"),
        (7, 8, 4, "tetromino:2..3"),
        (4, 26, 3, "tromino,I2"),
        (5, 13, 3, "L5:0..2,P5,hexomino:0,H3:1,L3:2"),
        (7, 9, 2, "L:8..,I1:1,T:3..4"),
    ] {
        let (region, pieces) = (with_holes(board(width, height), holes, &mut rng), pieces(list));
        let board = Board::narrow(&region, &pieces);
        let counts = Work::run(BYTES, &control, |work| {
            let fast = Method::all(&board, work)?
                .into_iter()
                .filter(|it| !matches!(it, Method::Listing(_)));
            fast.map(|method| method.count(None, work)).collect::<Result<Vec<_>, _>>()
        });
        let [first, second] = &counts.unwrap()[..] else { panic!("{list} lacks a method") };
        assert!(first == second && *first > BigUint::ZERO, "{list}: {first} and {second}");
    }
}

#[test]
fn long_counts_match_the_domino_engine_and_their_own_residues() {
    let (control, mut rng, dominoes) = (Control::new(), ChaCha8Rng::seed_from_u64(4), pieces("I2"));
    for region in [board(18, 19), board(7, 300), Region::aztec(9).unwrap()] {
        assert_eq!(
            count(&region, &dominoes),
            region.tilings().unwrap().count(&control).unwrap().to_string()
        );
    }
    let (region, pieces) = (with_holes(board(6, 120), 9, &mut rng), pieces("tetromino,I1:3"));
    let puzzle = Puzzle::new(&region, &pieces).unwrap();
    let exact = puzzle.count(None, BYTES, &control).unwrap();
    assert!(exact.0.bits() > 300);
    for modulus in [2, 1_000_000_007, u64::MAX].map(|it| NonZeroU64::new(it).unwrap()) {
        assert_eq!(puzzle.count(Some(modulus), BYTES, &control), Ok(exact.residue(modulus).into()));
    }
}

#[test]
fn samples_pass_chi_square() {
    for (region, list) in
        [(board(4, 4), "tetromino"), (board(6, 4), "L3,I3:2"), (board(15, 4), "pentomino:1")]
    {
        let (pieces, control) = (pieces(list), Control::new());
        let (puzzle, tilings) = (
            Puzzle::new(&region, &pieces).unwrap(),
            count(&region, &pieces).parse::<u64>().unwrap(),
        );
        let mut times = BTreeMap::<_, f64>::new();
        gathered(|visit| puzzle.sample(5, 0..12 * tilings, BYTES, &control, visit))
            .into_iter()
            .for_each(|it| *times.entry(it).or_default() += 1.0);
        let (unseen, freedom) = (tilings as f64 - times.len() as f64, tilings as f64 - 1.0);
        let statistic =
            12.0 * unseen + times.values().map(|seen| (seen - 12.0).powi(2) / 12.0).sum::<f64>();
        assert!(
            (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{list}: {statistic} for {freedom}"
        );
    }
}

#[test]
fn a_sample_depends_only_on_its_seed_and_number() {
    let (region, pieces) = (board(8, 30), pieces("tetromino"));
    let puzzle = Puzzle::new(&region, &pieces).unwrap();
    let roomy = gathered(|visit| puzzle.sample(9, 0..6, BYTES, &Control::new(), visit));
    // With this little memory, most counts are worked out twice.
    let control = Control::new().with_threads(1.try_into().unwrap());
    assert_eq!(gathered(|visit| puzzle.sample(9, 4..6, 24 << 20, &control, visit)), roomy[4..]);
    assert_ne!(roomy[4], roomy[5]);
}

#[test]
fn a_colouring_is_found_just_when_the_equations_have_no_solution() {
    let (control, mut seen) = (Control::new(), BTreeMap::<_, u32>::new());
    let is_exact = |pieces: &Pieces| {
        pieces.all().iter().all(|it| it.supply().most().unwrap_or(0) == it.supply().least())
    };
    let puzzles = random_puzzles(6, 7, &["", "", "", "", ":1", ":3"])
        .filter(|it| it.1.all().len() <= 2 && is_exact(&it.1));
    for (region, pieces) in puzzles
        .filter(|it| {
            it.0.cells() >= 12 && it.1.all().iter().all(|it| it.supply().most() != Some(0))
        })
        .filter(|it| naive::placements(&naive::cells(&it.0), &it.1).len() <= 70)
        .take(300)
    {
        let cells = naive::cells(&region);
        let solved = (
            naive::has_fractional_tiling(&cells, &pieces),
            naive::has_signed_tiling(&cells, &pieces),
        );
        let found = colouring::plainest(&Board::new(&region, &pieces), &control).unwrap();
        assert_eq!(found.is_none(), solved == (true, true), "{region:?} {pieces:?}");
        found.inspect(|it| {
            drop(verified(Puzzle::new(&region, &pieces).unwrap(), &Answer::Colouring(it.clone())))
        });
        *seen.entry(solved).or_default() += 1;
    }
    assert!(seen.len() == 4 && seen.values().all(|&times| times >= 3), "{seen:?}");
}

#[test]
fn every_answer_on_a_larger_region_verifies() {
    let (control, mut rng, mut kinds) =
        (Control::new(), ChaCha8Rng::seed_from_u64(7), BTreeSet::new());
    let lists = [
        "L3",
        "tetromino",
        "P5",
        "T,L",
        "L",
        "L3:20,T:0..9,I2,P5",
        "I2",
        "S,O",
        "Y5,L3",
        "tromino:0..400",
    ];
    for (list, side) in lists.into_iter().flat_map(|list| [12, 19, 36].map(|side| (list, side))) {
        let (pieces, mut region) =
            (pieces(list), with_holes(board(side, side + 1), side / 4, &mut rng));
        while colouring::by_area(&Board::new(&region, &pieces)).is_some() {
            region = with_holes(region, 1, &mut rng);
        }
        let puzzle = Puzzle::new(&region, &pieces).unwrap();
        let claim = verified(puzzle, &puzzle.tile(BYTES, &control).unwrap());
        kinds.extend(
            ["it has", "a colouring", "a search"].into_iter().filter(|kind| claim.contains(kind)),
        );
    }
    assert!(kinds.len() >= 2);
    // Only a window at one end is searched.
    let (strip, pieces) = (board(10, 120), pieces("T"));
    let puzzle = Puzzle::new(&strip, &pieces).unwrap();
    assert!(verified(puzzle, &puzzle.tile(BYTES, &control).unwrap()).contains("a search"));
}

#[test]
fn a_rectangle_is_tiled_in_blocks_by_pieces_that_are_hard_to_mend() {
    for (region, pieces) in [(board(40, 44), pieces("T")), (board(35, 40), pieces("Y5"))] {
        let puzzle = Puzzle::new(&region, &pieces).unwrap();
        assert!(
            verified(puzzle, &puzzle.tile(BYTES, &Control::new()).unwrap())
                .contains("has a tiling")
        );
    }
}

#[test]
fn a_search_s_cases_verify() {
    let (control, mut longest) = (Control::new(), 0);
    for (region, pieces) in random_puzzles(8, 7, ANY_SUPPLY).take(1500) {
        let board = Board::new(&region, &pieces);
        let Ok(Some(cases)) =
            Work::run(BYTES, &control, |work| super::tiling::cases(&board, 3000, work))
        else {
            continue;
        };
        longest = longest.max(cases.len());
        verified(Puzzle::new(&region, &pieces).unwrap(), &Answer::Cases(cases));
    }
    assert!(longest > 300, "{longest}");
}

#[test]
fn sets_have_their_known_sizes_and_supplies_add_up() {
    for (set, two_sided, one_sided) in
        [("tromino", 2, 2), ("tetromino", 5, 7), ("pentomino", 12, 18), ("hexomino", 35, 60)]
    {
        assert_eq!(
            (pieces(set).all().len(), Pieces::one_sided().with_list(set).unwrap().all().len()),
            (two_sided, one_sided)
        );
    }
    let supplies = |list| {
        Vec::from_iter(
            pieces(list).all().iter().map(|it| format!("{}:{}", it.piece().name(), it.supply())),
        )
        .join(" ")
    };
    assert_eq!(supplies("tetromino:1,z:0..2,T"), "I:1 O:1 T:1.. S:1..3 L:1");
}

#[test]
fn only_a_true_tiling_is_taken_from_outside() {
    let (region, pieces) = (board(3, 2), pieces("L3,I3:0"));
    let tiling =
        |tiles: &[_]| Puzzle::new(&region, &pieces).unwrap().tiling(tiles).map(|it| it.cells());
    let [left, right] = [vec![(0, 0), (0, 1), (1, 0)], vec![(0, 2), (1, 1), (1, 2)]];
    assert_eq!(tiling(&[(0, right.clone()), (0, left.clone())]), Some(vec![left.clone(), right]));
    let rows = |piece| [0, 1].map(|row| (piece, vec![(row, 0), (row, 1), (row, 2)]));
    for wrong in
        [&[(0, left.clone())][..], &[(0, left.clone()), (0, left)], &rows(0), &rows(1), &rows(2)]
    {
        assert_eq!(tiling(wrong), None);
    }
}

#[test]
fn work_ends_at_its_limits() {
    let (region, pieces, stopped) = (board(12, 12), pieces("tetromino"), Control::new());
    let puzzle = Puzzle::new(&region, &pieces).unwrap();
    assert_eq!(puzzle.count(None, 1 << 20, &Control::new()).unwrap_err().cause, Cause::Memory);
    stopped.stop();
    assert!(matches!(puzzle.count(None, BYTES, &stopped).unwrap_err().cause, Cause::Stopped(_)));
    assert!(matches!(puzzle.tile(BYTES, &stopped).unwrap_err().cause, Cause::Stopped(_)));
}
