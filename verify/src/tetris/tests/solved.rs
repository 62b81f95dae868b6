//! Proofs from the solver: the true ones pass, and no other claim does.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::naive::{Rules, rotations};
use super::solver::Solution;
use crate::claim::Error;
use crate::proofs::verify;

fn claim(proof: &Value) -> String {
    let claims = verify(&proof.to_string()).unwrap_or_else(|error| panic!("{error}: {proof}"));
    claims[0].to_string()
}

fn assert_wrong(proof: &Value) {
    assert!(matches!(verify(&proof.to_string()), Err(Error::Wrong(_))), "{proof}");
}

fn random_rules(rng: &mut ChaCha8Rng) -> Rules {
    let moves = *["drop", "slide", "srs"].choose(rng).unwrap();
    let names = ["I", "O", "T", "S", "Z", "J", "L", "##", "###", "#./##", "#.#", "#.#/###"];
    let count = rng.random_range(1..=3);
    let names = names[..if moves == "srs" { 7 } else { 12 }].choose_multiple(rng, count);
    let names = names.copied().collect::<Vec<_>>().join(",");
    let mut rules = Rules::new(rng.random_range(2..=5), rng.random_range(1..=4), &names, moves);
    for piece in &mut rules.pieces {
        *piece = rotations(piece).choose(rng).unwrap().clone();
    }
    for y in 0..rng.random_range(0..rules.height) {
        let gap = rng.random_range(0..rules.width);
        let taken = (0..rules.width).filter(|&x| x != gap && rng.random());
        rules.start.extend(taken.map(|x| (x, y)));
    }
    [rules.goal_line, rules.bag, rules.after_clear, rules.hold] = rng.random();
    Rules { preview: *[0, 0, 1, 2].choose(rng).unwrap(), ..rules }
}

#[test]
fn random_games_have_a_proof_of_the_truth_and_of_nothing_else() {
    let (mut rng, mut kinds) = (ChaCha8Rng::seed_from_u64(1), HashMap::new());
    for _ in 0..700 {
        let rules = random_rules(&mut rng);
        let Some(solution) = Solution::new(&rules, 600) else { continue };
        let (player_wins, fatal) = (solution.player_wins(), solution.loses_on());
        *kinds.entry((rules.moves, rules.hold, rules.goal_line, player_wins)).or_insert(0) += 1;
        let proof = solution.true_proof();
        assert!(!claim(&proof).contains("not checked"));

        let false_fatal = (player_wins && !rules.goal_line).then(|| rng.random_range(1..9));
        assert_wrong(&solution.proof(!player_wins, false_fatal));
        for other in fatal.into_iter().flat_map(|fatal| [fatal - 1, fatal + 1]) {
            let mut relabelled = proof.clone();
            relabelled["loses_on"] = json!(other);
            assert_wrong(&relabelled);
            assert_wrong(&solution.proof(false, Some(other)));
        }
        for half in ["adversary", "player"] {
            let Some(digits) = proof[half].as_str() else { continue };
            let shorter = digits.get(..digits.len().wrapping_sub(1));
            for forged in [Value::Null, json!(shorter), json!(format!("{digits}0"))] {
                let mut proof = proof.clone();
                proof[half] = forged;
                assert_wrong(&proof);
            }
        }
    }
    assert!(kinds.len() == 24 && kinds.values().all(|&count| count >= 2), "{kinds:?}");
}

#[test]
fn a_counting_argument_that_passes_is_true() {
    let (mut rng, mut passed) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..3000 {
        let rules = random_rules(&mut rng);
        let row =
            |_| (0..rules.width).map(|_| if rng.random_bool(0.7) { '#' } else { '.' }).collect();
        let marks: Vec<String> = (0..rules.height).filter(|_| !rules.goal_line).map(row).collect();
        let counting = json!({"piece": 0, "marks": marks});
        // The least fatal piece that the argument shows, whatever the player's half then says.
        let is_shown = |fatal: &Option<u64>| {
            let keys =
                json!({"counting": counting, "loses_on": fatal, "player": fatal.map(|_| "")});
            let result = verify(&rules.proof("adversary", keys).to_string());
            result.err().is_none_or(|error| error.to_string().starts_with("the player's strategy"))
        };
        let Some(fatal) = (1..7).map(Some).chain([None]).find(is_shown) else { continue };
        let Some(solution) = Solution::new(&rules, 600) else { continue };
        assert!(!solution.player_wins() && solution.loses_on() <= fatal, "{rules:?} {counting}");
        passed += 1;
    }
    assert!(passed > 30, "{passed}");
}

/// The values are from a separate enumeration.
#[test]
fn known_games() {
    for (width, height, pieces, moves, hold, after_clear, fatal) in [
        (4, 3, "J,T", "drop", false, false, Some(4)),
        (4, 3, "J,T", "slide", false, false, Some(4)),
        (4, 3, "J,T", "srs", false, false, Some(6)),
        (4, 3, "J,T", "slide", false, true, Some(6)),
        (4, 3, "J,T", "srs", false, true, Some(8)),
        (4, 3, "J,T", "drop", true, true, None),
        (4, 3, "J,T", "srs", true, true, None),
        (4, 4, "L,T", "srs", false, false, Some(11)),
    ] {
        let rules = Rules { hold, after_clear, ..Rules::new(width, height, pieces, moves) };
        let claim = claim(&Solution::new(&rules, usize::MAX).unwrap().true_proof());
        let expected = fatal.map_or("the player can survive for ever;".to_owned(), |fatal| {
            format!("the player loses on exactly piece {fatal}:")
        });
        assert!(claim.starts_with(&expected), "{claim}");
    }
}

#[test]
fn format_1_is_the_winners_half() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..100 {
        let rules = Rules { moves: "drop", hold: false, ..random_rules(&mut rng) };
        let Some(solution) = Solution::new(&rules, 600) else { continue };
        let new = solution.true_proof();
        let mut old = json!({
            "format": "gridproof.tetris/1", "rules": new["rules"], "winner": new["winner"],
            "loses_by": new["loses_on"], "mirrors": new["mirrors"],
            "choices": new[new["winner"].as_str().unwrap()],
        });
        assert!(matches!(verify(&old.to_string()), Err(Error::Unreadable(_))));
        old["rules"].as_object_mut().unwrap().retain(|key, _| key != "moves" && key != "hold");
        assert_eq!(claim(&old).contains("not checked"), solution.loses_on().is_some());
        if let Some(fatal) = solution.loses_on() {
            old["loses_by"] = json!(fatal - 1);
            assert_wrong(&old);
        }
    }
}
