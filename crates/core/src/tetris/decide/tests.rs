//! The engine against a full enumeration of a Tetris that moves cell by cell.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::decision::Winner;
use super::engine::{Engine, engine};
use crate::control::Control;
use crate::tetris::bitboard::{Hand, State, Widest, bits_needed};
use crate::tetris::naive::{naive_value, random_rules};
use crate::tetris::rules::{Deal, Goal, Moves, Piece, Rules, TopOut};
use crate::tetris::search::{Clock, CountingBound, Limits, Solver, Value};

fn clock(threads: usize) -> Clock {
    Clock::start(None, &Control::new().with_threads(NonZeroUsize::new(threads).unwrap()))
}

#[test]
fn random_games_match_a_full_enumeration_at_every_word_size() {
    let mut rng = ChaCha8Rng::seed_from_u64(10);
    let mut outcomes = HashMap::<_, u32>::new();
    for _ in 0..900 {
        let rules = random_rules(&mut rng);
        let is_common = |won| outcomes.get(&(rules.goal, rules.moves, rules.hold, won)) > Some(&7);
        if is_common(false) && is_common(true) {
            continue;
        }
        let Some(expected) = naive_value(&rules) else { continue };
        *outcomes
            .entry((rules.goal, rules.moves, rules.hold, expected == Value::Won))
            .or_insert(0) += 1;
        let engines: [Box<dyn Engine>; 3] = [
            engine(&rules, 64 << 20),
            Box::new(Solver::<u128>::new(&rules, 64 << 20)),
            Box::new(Solver::<Widest>::new(&rules, 64 << 20)),
        ];
        let proofs = engines.map(|mut engine| {
            assert_eq!(engine.value(&State::start(&rules), &clock(1)), expected, "{rules:?}");
            engine.proof(&rules, expected, &clock(1)).unwrap()
        });
        assert!(proofs.iter().all(|proof| *proof == proofs[0]));
        gridproof_verify::verify(&proofs[0])
            .unwrap_or_else(|error| panic!("{error}: {}", proofs[0]));
    }
    assert!(outcomes.len() == 24, "{outcomes:?}");
}

#[test]
fn best_play_lasts_exactly_as_long_as_the_value_says() {
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    for _ in 0..300 {
        let rules = random_rules(&mut rng);
        let mut decision = rules.decide(&Limits::default(), &Control::new());
        let turns = decision.best_play(200);
        assert_eq!(
            turns.last().unwrap().chosen.is_some(),
            decision.winner() == Some(Winner::Player),
            "{rules:?}"
        );
        if rules.goal == Goal::Survive {
            assert_eq!(turns.len() as u32, decision.loses_on().unwrap_or(200), "{rules:?}");
        }
    }
}

#[test]
fn threads_and_a_crowded_table_change_no_proof() {
    let lost = Rules::new(5, 6, Piece::list("S,Z,T,J").unwrap())
        .unwrap()
        .with_deal(Deal::Bag)
        .with_top_out(TopOut::AfterClear);
    let line = Rules::new(6, 6, Piece::list("tetromino").unwrap()).unwrap().with_goal(Goal::Line);
    for rules in [lost, line] {
        let proofs = [(1, 1 << 30), (4, 1 << 30), (2, 1 << 20)].map(|(threads, memory)| {
            let mut solver = Solver::<u64>::new(&rules, memory);
            solver.memory = 1 << 30;
            let value = solver.value(&State::start(&rules), &clock(threads));
            solver.proof(&rules, value, &clock(threads)).unwrap()
        });
        assert!(proofs.iter().all(|proof| *proof == proofs[0]));
    }
}

#[test]
fn wells_that_fill_a_word_are_played_to_their_last_bit() {
    // Squares in an odd width, or bars in a narrow well, just stack up.
    for (width, height, piece, fatal) in
        [(3, 21, "O", 11), (3, 42, "O", 22), (3, 85, "O", 43), (1, 256, "O", 1), (16, 1, "I5", 4)]
    {
        let rules = Rules::new(width, height, Piece::list(piece).unwrap()).unwrap();
        let start =
            (0..height.saturating_sub(7) / 2 * 2).map(|y| (width / 2, y)).filter(|_| width > 1);
        let stacked = start.clone().count() as u32 / 2;
        let mut decision =
            rules.with_start(start).unwrap().decide(&Limits::default(), &Control::new());
        assert_eq!(decision.loses_on(), Some(fatal - stacked));
        gridproof_verify::verify(&decision.proof().unwrap()).unwrap();
    }
    // The only free cells are the top right ones.
    for (width, height) in [(8, 8), (16, 4), (16, 8), (16, 16), (2, 128)] {
        let start = (0..width * height)
            .map(|cell| (cell % width, cell / width))
            .filter(|&(x, y)| if y + 2 < height { x > 0 } else { x + 1 < width });
        let rules = Rules::new(width, height, Piece::list("I2").unwrap())
            .unwrap()
            .with_start(start)
            .unwrap();
        let mut decision = rules.decide(&Limits::default(), &Control::new());
        assert_eq!(decision.winner(), Some(Winner::Player));
        gridproof_verify::verify(&decision.proof().unwrap()).unwrap();
    }
}

#[test]
fn the_largest_rules_get_keys_that_fit() {
    let most_pieces = Piece::list(&"I2,".repeat(64)).unwrap();
    for (width, goal) in (1..=16).flat_map(|width| [(width, Goal::Line), (width, Goal::Survive)]) {
        let rules = Rules::new(width, 256 / width, most_pieces.clone()).unwrap();
        let rules = rules.with_goal(goal).with_deal(Deal::Bag).with_preview(8).unwrap();
        assert!(
            bits_needed(&rules.with_hold(true).with_moves(Moves::Slide).unwrap()) as usize
                <= Widest::BITS
        );
    }
}

#[test]
fn the_goal_line_is_proved_in_the_tallest_wells() {
    for (width, pieces, deal, preview) in
        [(2, "mini", Deal::Any, 1), (2, "mini", Deal::Bag, 3), (3, "mini,O", Deal::Bag, 2)]
    {
        let rules = Rules::new(width, 256 / width, Piece::list(pieces).unwrap()).unwrap();
        let rules = rules.with_goal(Goal::Line).with_deal(deal).with_preview(preview).unwrap();
        let mut decision = rules.decide(&Limits::default(), &Control::new());
        assert_eq!(decision.winner(), Some(Winner::Player));
        gridproof_verify::verify(&decision.proof().unwrap()).unwrap();
    }
}

#[test]
fn a_bound_by_counting_is_never_too_low() {
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    let mut pool = Piece::list("O,O,I2,I,S").unwrap();
    pool.push(Piece::new("slab", (0..8).map(|cell| (cell % 4, cell / 4))).unwrap());
    let (mut bounds, mut exact) = (0, 0);
    for _ in 0..1500 {
        let rules = random_rules(&mut rng);
        let rules = Rules { pieces: vec![pool[rng.random_range(0..pool.len())].clone()], ..rules };
        let Ok(rules) = rules.clone().with_moves(rules.moves) else { continue };
        let Some(counting) = CountingBound::best(&rules, &rules.start, Hand::default()) else {
            continue;
        };
        let Some(value) = naive_value(&rules) else { continue };
        let Value::Lost(fatal) = value else { panic!("{rules:?}") };
        assert!(fatal.is_none_or(|fatal| fatal <= counting.most_pieces + 1), "{rules:?}");
        (bounds, exact) =
            (bounds + 1, exact + usize::from(fatal == Some(counting.most_pieces + 1)));
    }
    assert!(bounds > 100 && exact > 50, "{bounds} {exact}");
}

#[test]
fn wide_wells_are_decided_by_lanes_and_by_counting() {
    for (width, height, pieces, loses_on) in [
        (8, 7, "O,J", None),
        (12, 6, "O,I", None),
        (6, 30, "L,O", None),
        (7, 15, "O", Some(22)),
        (15, 16, "O", Some(57)),
    ] {
        let rules = Rules::new(width, height, Piece::list(pieces).unwrap()).unwrap();
        let mut decision = rules.decide(&Limits::default(), &Control::new());
        let winner = if loses_on.is_some() { Winner::Adversary } else { Winner::Player };
        assert_eq!((decision.winner(), decision.loses_on()), (Some(winner), loses_on));
        gridproof_verify::verify(&decision.proof().unwrap()).unwrap();
    }
}
