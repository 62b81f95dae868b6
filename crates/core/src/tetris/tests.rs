//! The engine against a full enumeration of a Tetris that moves cell by cell.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bits::Widest;
use super::engine::{Engine, State};
use super::limits::Clock;
use super::solver::{Solver, Value};
use super::*;
use crate::control::Control;

/// Sorted, where it stands for a position.
type Cells = Vec<(i32, i32)>;

/// The wells that a piece can lead to, and whether a row vanishes on the way.
fn naive_moves(rules: &Rules, well: &Cells, piece: usize) -> Vec<(Cells, bool)> {
    let (width, height) = (rules.width as i32, rules.height as i32);
    let mut shape: Vec<_> =
        rules.pieces[piece].shape.cells().map(|(x, y)| (x as i32, y as i32)).collect();
    let mut moves = Vec::new();
    for _ in 0..4 {
        shape = shape.iter().map(|&(x, y)| (-y, x)).collect();
        for left in -16..32 {
            let at = |up: i32| shape.iter().map(move |&(x, y)| (x + left, y + up));
            if at(0).any(|(x, _)| x < 0 || x >= width) {
                continue;
            }
            let rest = (-17..height + 8)
                .rev()
                .find(|&up| at(up - 1).any(|cell| cell.1 < 0 || well.contains(&cell)))
                .unwrap();
            let landed: Cells = well.iter().copied().chain(at(rest)).collect();
            let full: Vec<i32> =
                (0..height + 8).filter(|&y| (0..width).all(|x| landed.contains(&(x, y)))).collect();
            let kept = landed.iter().filter(|cell| !full.contains(&cell.1));
            let mut next: Cells = kept
                .map(|&(x, y)| (x, y - full.iter().filter(|&&row| row < y).count() as i32))
                .collect();
            next.sort_unstable();
            let tested = if rules.top_out == TopOut::AfterClear { &next } else { &landed };
            if tested.iter().all(|cell| cell.1 < height) {
                moves.push((next, !full.is_empty()));
            }
        }
    }
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// `None` if the game has too many positions for a quick test.
fn naive_value(rules: &Rules) -> Option<Value> {
    let mut start: Cells = rules
        .start
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| (0..16).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y)))
        .collect();
    start.sort_unstable();
    // Position 0 is the goal line reached, where no piece is dealt.
    let mut positions = vec![Default::default(), (start, Vec::<usize>::new(), Vec::<usize>::new())];
    let mut numbers = HashMap::from([(positions[1].clone(), 1)]);
    let mut known_moves = HashMap::new();
    let mut deals: Vec<Vec<(u16, Vec<usize>)>> = vec![Vec::new()];
    while let Some((well, used, queue)) = positions.get(deals.len()).cloned() {
        if positions.len() > 6000 {
            return None;
        }
        let mut options = Vec::new();
        for piece in (0..rules.pieces.len()).filter(|piece| !used.contains(piece)) {
            let (mut used, mut queue) =
                ([&used[..], &[piece]].concat(), [&queue[..], &[piece]].concat());
            used.sort_unstable();
            if rules.deal == Deal::Any || used.len() == rules.pieces.len() {
                used.clear();
            }
            let played = (queue.len() > rules.preview as usize).then(|| queue.remove(0));
            let moves = known_moves.entry((well.clone(), played));
            let moves = moves.or_insert_with(|| {
                played.map_or(vec![(well.clone(), false)], |piece| naive_moves(rules, &well, piece))
            });
            let mut number = |(next, clears): &(Cells, bool)| {
                if *clears && rules.goal == Goal::Line {
                    return 0;
                }
                *numbers.entry((next.clone(), used.clone(), queue.clone())).or_insert_with_key(
                    |position| {
                        positions.push(position.clone());
                        positions.len() - 1
                    },
                )
            };
            options.push((played.is_some().into(), moves.iter().map(&mut number).collect()));
        }
        deals.push(options);
    }
    let mut fatal = vec![u16::MAX; positions.len()];
    loop {
        let deal_value = |(cost, moves): &(u16, Vec<usize>)| {
            moves.iter().map(|&next| fatal[next]).max().unwrap_or(0).saturating_add(*cost)
        };
        let improved: Vec<u16> = deals
            .iter()
            .map(|options| options.iter().map(deal_value).min().unwrap_or(u16::MAX))
            .collect();
        if improved == fatal {
            return Some(if fatal[1] == u16::MAX {
                Value::Won
            } else {
                Value::Lost((rules.goal == Goal::Survive).then_some(fatal[1]))
            });
        }
        fatal = improved;
    }
}

fn random_rules(rng: &mut ChaCha8Rng) -> Rules {
    let width = rng.random_range(1..=7);
    let height = rng.random_range(1..=(18 / width).min(7));
    let mut pool = Piece::list("mini,mini,mini,tetromino,tetromino,U5,I5,P5").unwrap();
    pool.push(Piece::new("dot", [(0, 0)]).unwrap());
    let count = rng.random_range(1..=3);
    let mut pieces: Vec<Piece> = pool.choose_multiple(rng, count).cloned().collect();
    if rng.random_bool(0.2) {
        pieces.splice(..1, Piece::list(["S,Z", "L,J"][rng.random_range(0..2)]).unwrap());
    }
    let rules = Rules::new(width, height, pieces)
        .unwrap()
        .with_preview([0, 0, 1, 2][rng.random_range(0..4)])
        .unwrap();
    let rules = rules.with_goal([Goal::Survive, Goal::Survive, Goal::Line][rng.random_range(0..3)]);
    let rules = rules.with_deal([Deal::Any, Deal::Bag][rng.random_range(0..2)]);
    let rules =
        rules.with_top_out([TopOut::BeforeClear, TopOut::AfterClear][rng.random_range(0..2)]);
    let density = [0.0, 0.0, 0.15, 0.5][rng.random_range(0..4)];
    let start: Vec<_> = (0..width * height)
        .filter(|_| rng.random_bool(density))
        .map(|cell| (cell % width, cell / width))
        .collect();
    rules.clone().with_start(start).unwrap_or(rules)
}

fn clock(threads: usize) -> Clock {
    Clock::start(None, &Control::new().with_threads(NonZeroUsize::new(threads).unwrap()))
}

#[test]
fn random_games_match_a_full_enumeration_at_every_word_size() {
    let mut rng = ChaCha8Rng::seed_from_u64(10);
    let mut outcomes = HashMap::new();
    for _ in 0..700 {
        let rules = random_rules(&mut rng);
        let Some(expected) = naive_value(&rules) else { continue };
        *outcomes.entry((rules.goal, expected == Value::Won)).or_insert(0) += 1;
        let engines: [Box<dyn Engine>; 3] = [
            Box::new(Solver::<u64>::new(&rules, 64 << 20)),
            Box::new(Solver::<u128>::new(&rules, 64 << 20)),
            Box::new(Solver::<Widest>::new(&rules, 64 << 20)),
        ];
        let proofs = engines.map(|mut engine| {
            assert_eq!(engine.value(&State::start(&rules), &clock(1)), expected, "{rules:?}");
            engine.proof(expected, &clock(1)).unwrap()
        });
        assert!(proofs.iter().all(|proof| *proof == proofs[0]));
        gridproof_verify::verify(&proofs[0])
            .unwrap_or_else(|error| panic!("{error}: {}", proofs[0]));
    }
    assert!(outcomes.len() == 4 && outcomes.values().all(|&count| count > 40), "{outcomes:?}");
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
            solver.proof(value, &clock(threads)).unwrap()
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
        assert!(super::game::Game::<u64>::key_bits(&rules) as usize <= Widest::BITS);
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
