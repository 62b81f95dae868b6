//! The moves, the placing and the keys, each by itself.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::naive::{Cells, Rules, cells, mapped, rotations};
use crate::tetris::game::Game;
use crate::tetris::hand::Hand;
use crate::tetris::key::Layout;
use crate::tetris::moves::{Place, Reachability};
use crate::tetris::well::Well;

fn game(rules: &Rules) -> Game {
    let json = rules.proof("player", json!({}))["rules"].take();
    Game::new(&serde_json::from_value(json).unwrap(), None).unwrap()
}

fn well(width: i32, cells: &Cells) -> Well {
    let cells: Vec<_> = cells.iter().map(|&(x, y)| (x as usize, y as usize)).collect();
    Well::new(width as usize, &cells)
}

fn places(game: &Game) -> Vec<Place> {
    Reachability::default().places(&game.start, &game.pieces[0], game.moves).to_vec()
}

/// Whether the piece can come to rest on the cells marked `o`.
fn reaches(piece: &str, moves: &'static str, picture: &str) -> bool {
    let width = picture.find('/').unwrap() as i32;
    let game = game(&Rules { start: cells(picture), ..Rules::new(width, 8, piece, moves) });
    let target = cells(&picture.replace('#', ".").replace('o', "#"));
    places(&game).into_iter().any(|(rotation, left, bottom)| {
        let cells = &game.pieces[0].rotations[rotation].cells;
        cells.iter().all(|(x, y)| target.contains(&((left + x) as i32, (bottom + y) as i32)))
    })
}

#[test]
fn known_tucks_and_spins_need_their_moves() {
    for (piece, picture, expected) in [
        ("O", "##oo./#.oo.", [true, true, true]),
        ("O", "##.../#oo../#oo..", [false, true, true]),
        ("I", "###...../oooo....", [false, true, true]),
        // A T-spin double, a triple, and the triple's slot without the overhang that forces the kick.
        ("T", "##.../#ooo#/##o##", [false, false, true]),
        ("T", "##.../#..../#o###/#oo##/#o###", [false, false, true]),
        ("T", "#..../#..../#o###/#oo##/#o###", [false, false, false]),
        ("S", "##..#/##oo#/#oo##", [false, false, true]),
        // Shut in, and in mid-air.
        ("O", "###./oo#./oo#.", [false, false, false]),
        ("O", "oo../oo../....", [false, false, false]),
    ] {
        let found = ["drop", "slide", "srs"].map(|moves| reaches(piece, moves, picture));
        assert_eq!(found, expected, "{piece} in {picture}");
    }
}

#[test]
fn the_kicks_of_i_are_not_symmetric() {
    assert!(reaches("I", "srs", "#.../o.../o.../o#../o.#."));
    assert!(!reaches("I", "srs", "...#/...o/...o/..#o/.#.o"));
}

fn random_start(rng: &mut ChaCha8Rng, width: i32, height: i32) -> Cells {
    let (mut start, density) = (Cells::new(), rng.random_range(0.1..0.5));
    for y in 0..rng.random_range(0..=height) {
        let gap = rng.random_range(0..width);
        start.extend((0..width).filter(|&x| x != gap && rng.random_bool(density)).map(|x| (x, y)));
    }
    start
}

#[test]
fn moves_and_placing_match_their_naive_twins() {
    let (mut rng, mut by_turning) = (ChaCha8Rng::seed_from_u64(4), 0);
    let names = ["I", "O", "T", "S", "Z", "J", "L", "#", "#.#/###", "#./../##", "################"];
    for _ in 0..3000 {
        let moves = *["drop", "slide", "srs", "srs"].choose(&mut rng).unwrap();
        let name = names[..if moves == "srs" { 7 } else { 11 }].choose(&mut rng).unwrap();
        let width = *[1, 2, 3, 4, 4, 5, 6, 10, 16].choose(&mut rng).unwrap();
        let mut rules = Rules::new(width, rng.random_range(1..10), name, moves);
        rules.pieces[0] = rotations(&rules.pieces[0]).choose(&mut rng).unwrap().clone();
        rules.start = random_start(&mut rng, width, rules.height);
        rules.after_clear = rng.random();
        let (game, piece) = (game(&rules), &rules.pieces[0]);
        let expected = Vec::from_iter(rules.places(&rules.start, piece));
        let unsigned = |&(rotation, x, y): &(usize, i32, i32)| (rotation, x as usize, y as usize);
        assert_eq!(places(&game), Vec::from_iter(expected.iter().map(unsigned)), "{rules:?}");
        for place in &expected {
            let mut after = game.start.clone();
            let clears = game.place(&game.start, 0, unsigned(place), &mut after);
            let naive = rules.place(&rules.start, piece, *place);
            let naive = naive.map(|(cells, clears)| (well(width, &cells).rows, clears));
            assert_eq!(clears.map(|clears| (after.rows, clears)), naive, "{rules:?} {place:?}");
        }
        let sliding = places(&self::game(&Rules { moves: "slide", ..rules }));
        by_turning += usize::from(expected.len() > sliding.len());
    }
    assert!(by_turning > 200, "{by_turning}");
}

#[test]
fn rubble_and_mirror_images_are_drawn_as_expected() {
    let start = cells(".#../..../##../#.##/#.##");
    let mut spoiled = well(4, &start);
    spoiled.spoil_rows_with_holes();
    assert_eq!(spoiled.to_string(), ".#../.%../##../%%%%/%%%%");
    let mut image = well(4, &mapped(&start, |x, y| (3 - x, y)));
    image.spoil_rows_with_holes();
    assert!(spoiled.rows.iter().map(|&row| spoiled.mirrored_row(row)).eq(image.rows));
}

#[test]
fn a_key_of_the_fewest_words_gives_its_position_back() {
    fn check<const N: usize>(layout: &Layout, well: &Well, hand: Hand) {
        let mut back = well.clone();
        let key = layout.pack::<N>(well.rows.iter().copied(), &hand);
        let Hand { gone, queue, held, locked } = layout.unpack(key, &mut back);
        assert_eq!((gone, queue, held, locked), (hand.gone, hand.queue, hand.held, hand.locked));
        assert_eq!(back.rows, well.rows);
    }
    let checks = [check::<1>, check::<2>, check::<3>, check::<4>, check::<5>, check::<6>];
    let checks =
        [&checks[..], &[check::<7>, check::<8>, check::<9>, check::<10>, check::<11>]].concat();
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for round in 0..1000 {
        let is_largest = round % 4 == 0;
        let mut up_to = |most: i32| if is_largest { most } else { rng.random_range(1..=most) };
        let (width, count) = (round / 4 % 16 + 1, up_to(64));
        let mut rules =
            Rules::new(width, up_to(256 / width), &vec!["#"; count as usize].join(","), "drop");
        rules.preview = up_to(9) as usize - 1;
        [rules.goal_line, rules.bag, rules.hold] = [(); 3].map(|()| up_to(2) == 2);
        let mut start = random_start(&mut rng, width, rules.height);
        start.insert((width - 1, rules.height - 1));
        let (layout, mut well) = (Layout::new(&game(&rules)), well(width, &start));
        if rules.goal_line {
            well.spoil_rows_with_holes();
        }
        let held = rules.hold.then(|| rng.random_range(0..count) as u8);
        let hand = Hand {
            gone: if rules.bag { rng.random::<u64>() >> (64 - count) } else { 0 },
            queue: (0..rules.preview)
                .fold(0, |queue, _| queue << 8 | rng.random_range(1..=count) as u64),
            held,
            locked: held.is_some() && rng.random(),
        };
        checks[layout.words - 1](&layout, &well, hand);
    }
}
