//! The player's searches by themselves, since in a small game the adversary's is the first to end.

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::best_first::BestFirst;
use super::closed_set::{ClosedSet, PlayerSearch, Status};
use super::lanes;
use super::solver::Value;
use crate::tetris::bitboard::{FOR_EVER, Game, Lane};
use crate::tetris::evaluation::MoveOrdering;
use crate::tetris::naive::{naive_value, random_rules};
use crate::tetris::rules::{Deal, Goal, Piece, Rules};

#[test]
fn the_best_first_search_finds_the_naive_winner() {
    let (mut rng, mut outcomes) = (ChaCha8Rng::seed_from_u64(3), [0; 2]);
    for _ in 0..150 {
        let rules = random_rules(&mut rng).with_goal(Goal::Line);
        let Some(expected) = naive_value(&rules) else { continue };
        let (game, mut search) = (Game::<u128>::new(&rules), BestFirst::new());
        let wins = std::iter::repeat_with(|| search.grow(&game, game.start())).flatten().next();
        assert_eq!(wins, Some(expected == Value::Won), "{rules:?}");
        outcomes[usize::from(expected == Value::Won)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}

#[test]
fn a_bag_is_shared_out_among_lanes() {
    let rules = Rules::new(6, 10, Piece::list("O,J,L").unwrap()).unwrap().with_deal(Deal::Bag);
    let own = [Lane { width: 2, pieces: 0b001 }, Lane { width: 4, pieces: 0b110 }];
    assert!(lanes::with_own_pieces(&rules).contains(&own.to_vec()));
    let game = Arc::new(Game::<u128>::in_lanes(&rules, &own));
    let columns = |piece| {
        game.answers(game.start(), piece).into_iter().map(|it| it.landing.unwrap().chosen.position)
    };
    assert!(columns(0).eq([0]) && columns(1).min() == Some(2));
    let mut search = ClosedSet::new(game.clone(), game.start(), FOR_EVER, MoveOrdering::CLOSING);
    search.grow(1_000_000, usize::MAX);
    assert_eq!(search.status(), Status::Closed);
}
