//! Live play, held to the Tetris that moves cell by cell.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::falling::Falling;
use super::session::{Opponent, Session, Square};
use crate::control::Control;
use crate::tetris::naive::{Cells, cells_of, naive_moves, naive_places, random_rules};
use crate::tetris::rules::{Deal, Moves, Piece, Rules};

fn against_random(rules: &Rules, seed: u64) -> Session {
    Session::new(rules.clone(), Opponent::Random { seed }, 16 << 20, Duration::ZERO, Control::new())
        .unwrap()
}

fn stack(session: &Session) -> Cells {
    let rows = session.squares().into_iter().rev();
    let mask = |row: Vec<Square>| {
        row.iter().rev().fold(0, |mask, &square| 2 * mask + u16::from(square == Square::Stack))
    };
    cells_of(&rows.map(mask).collect::<Vec<_>>())
}

#[test]
fn the_keys_reach_exactly_the_places_that_the_rules_allow() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        let rules = random_rules(&mut rng);
        let (around, shape) = ((&rules, &rules.start[..]), &rules.pieces[0].shape);
        let expected = naive_places(
            shape,
            rules.width as i32,
            &cells_of(&rules.start),
            (rules.moves, crate::tetris::Kicks::srs()),
        );
        if expected.is_empty() {
            continue;
        }
        let (mut pending, mut seen, mut places) =
            (vec![Falling::new(&rules, 0)], BTreeSet::new(), BTreeSet::new());
        while let Some(falling) = pending.pop() {
            if !seen.insert(falling.place()) {
                continue;
            }
            places.insert(
                falling.dropped(around).cells().map(|(x, y)| (x as i32, y as i32)).collect(),
            );
            for key in 0..5 {
                let mut next = falling.clone();
                match key {
                    0..3 => next.step(around, key - 1, (key == 1).into()),
                    _ => next.turn(around, key == 3),
                }
                pending.push(next);
            }
        }
        assert_eq!(places, expected, "{rules:?}");
    }
}

#[test]
fn any_keys_make_legal_moves_and_undo_takes_them_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut drops = 0;
    for seed in 0..300 {
        let rules = random_rules(&mut rng);
        let mut session = against_random(&rules, seed);
        let first = (session.squares(), session.piece().clone());
        for _ in 0..60 {
            match rng.random_range(0..8) {
                _ if session.is_over() => break,
                key @ 0..3 => session.step(key - 1, (key == 1).into()),
                3 | 4 => session.turn(rng.random()),
                5 => assert!(!session.hold().unwrap() || rules.hold),
                key => {
                    if key == 6 {
                        session.aim_at_best().unwrap();
                    }
                    let piece =
                        rules.pieces.iter().position(|piece| piece == session.piece()).unwrap();
                    let moves = naive_moves(&rules, &stack(&session), piece);
                    let fitted = session.drop_piece().unwrap();
                    assert!(fitted || key != 6 || session.is_over(), "{rules:?}");
                    assert!(
                        !fitted || moves.iter().any(|(well, _)| *well == stack(&session)),
                        "{rules:?}"
                    );
                    drops += usize::from(fitted);
                }
            }
        }
        (0..62).for_each(|_| session.undo(1));
        assert_eq!((session.squares(), session.piece().clone()), first);
    }
    assert!(drops > 500, "{drops}");
}

#[test]
fn the_player_clears_hundreds_of_rows_of_random_pieces() {
    let plain = Rules::new(10, 20, Piece::list("tetromino").unwrap()).unwrap();
    let usual = plain.clone().with_moves(Moves::Srs).unwrap().with_hold(true).with_deal(Deal::Bag);
    for rules in [plain, usual.with_preview(3).unwrap()] {
        let mut session = against_random(&rules, 1);
        while session.rows_cleared() < 300 {
            session.aim_at_best().unwrap();
            assert!(session.drop_piece().unwrap(), "lost after {} rows", session.rows_cleared());
        }
    }
}

#[test]
fn only_dropping_soon_loses_mini_tetris() {
    let (rules, time) =
        (Rules::new(3, 4, Piece::list("mini").unwrap()).unwrap(), Duration::from_secs(60));
    let mut session =
        Session::new(rules, Opponent::Adversary, 1 << 26, time, Control::new()).unwrap();
    assert!((0..30).any(|_| !session.drop_piece().unwrap()));
}
