//! Proofs short enough to follow by eye, and forgeries of them.

use serde_json::{Value, json};

use super::naive::{Rules, cells};
use crate::claim::Error;
use crate::proofs::verify;

#[track_caller]
fn assert_shows(proof: &Value, start: &str, end: &str) {
    let claim = verify(&proof.to_string()).unwrap()[0].to_string();
    assert!(claim.starts_with(start) && claim.ends_with(end), "{claim}");
}

/// Each change gives a pointer, the value to put there, and part of the reason why that is wrong.
#[track_caller]
fn assert_refuses(proof: &Value, changes: &[(&str, Value, &str)]) {
    for (pointer, value, expected) in changes {
        let mut forged = proof.clone();
        *forged.pointer_mut(pointer).unwrap() = value.clone();
        let result = verify(&forged.to_string());
        let is_refused = matches!(&result, Err(Error::Wrong(reason)) if reason.contains(expected));
        assert!(is_refused, "{pointer} = {value}: {result:?}");
    }
}

fn squares_in_three_columns() -> Value {
    let keys = json!({"loses_on": 2, "mirrors": [0], "adversary": "00", "player": "0"});
    Rules::new(3, 2, "O", "drop").proof("adversary", keys)
}

#[test]
fn a_loss_needs_both_halves_and_the_right_piece() {
    let proof = squares_in_three_columns();
    let claim = "the player loses on exactly piece 2: the adversary can force that, and the player can \
        last until then; well 3x2, start empty, deal any, preview 0, top-out before-clear, moves drop, \
        hold off, pieces P ##/##; 3 positions checked";
    assert_shows(&proof, claim, "");
    assert_refuses(
        &proof,
        &[
            ("/loses_on", json!(1), "the player survives the fatal piece"),
            ("/loses_on", json!(3), "the player's strategy: the choices end before"),
            ("/loses_on", json!(u64::MAX), "the player's strategy: the choices end before"),
            ("/loses_on", json!(0), "\"loses_on\" doesn't fit"),
            ("/loses_on", json!(null), "\"loses_on\" doesn't fit"),
            ("/player", json!(null), "\"player\" must not be null"),
            ("/player", json!("2"), "column 2 is no resting place"),
            ("/player", json!("é"), "not a digit"),
            ("/adversary", json!(null), "exactly one of"),
            ("/adversary", json!("01"), "piece 1 can't be dealt"),
            ("/counting", json!({"piece": 0, "marks": [".#."]}), "exactly one of"),
            ("/mirrors", json!(null), "the choices end before"),
            ("/mirrors", json!([1]), "not paired"),
            ("/mirrors", json!([0, 1]), "an entry for each piece"),
            ("/rules/pieces/0/rows", json!([".##", "##."]), "not paired"),
            ("/rules/moves", json!("srs"), "srs allows no mirrors"),
        ],
    );
}

#[test]
fn bad_rules_are_named() {
    assert_refuses(
        &squares_in_three_columns(),
        &[
            ("/rules/width", json!(17), "1 to 16 columns"),
            ("/rules/height", json!(0), "1 to 256 cells"),
            ("/rules/height", json!(86), "1 to 256 cells"),
            ("/rules/preview", json!(9), "a preview of up to 8"),
            ("/rules/pieces", json!([]), "1 to 64 pieces"),
            ("/rules/pieces/0/rows", json!([]), "must touch"),
            ("/rules/pieces/0/rows", json!([".#"]), "must touch"),
            ("/rules/pieces/0/rows", json!(["#".repeat(17)]), "a piece doesn't fit in 16x16"),
            ("/rules/start", json!(["###"]), "a full row"),
            ("/rules/start", json!(["#", "", ""]), "the start doesn't fit"),
            ("/rules/start", json!(["x"]), "marks other than"),
            ("/rules/moves", json!("spin"), "expected drop, slide or srs"),
            ("/winner", json!("nobody"), "expected player or adversary"),
        ],
    );
    let proof = Rules::new(4, 1, "I", "srs").proof("player", json!({"player": "000"}));
    assert_shows(&proof, "the player can survive for ever", "1 position checked");
    assert_refuses(&proof, &[("/rules/pieces/0/rows", json!(["##.#"]), "only for tetrominoes")]);
}

#[test]
fn every_key_is_required_and_no_other_is_allowed() {
    let proof = squares_in_three_columns();
    for pointer in ["", "/rules", "/rules/pieces/0"] {
        let object = proof.pointer(pointer).unwrap().as_object().unwrap();
        for key in object.keys().map(String::as_str).chain(["other"]) {
            let mut changed = proof.clone();
            let object = changed.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
            if object.remove(key).is_none() {
                object.insert(key.to_owned(), json!(1));
            }
            assert!(matches!(verify(&changed.to_string()), Err(Error::Unreadable(_))), "{key}");
        }
    }
}

#[test]
fn a_place_must_be_reached_by_the_rules_moves() {
    // The T turns into the slot pointing down, which is rotation 2, at column 1 and row 0.
    let start = cells("##.../#...#/##.##");
    let rules = Rules { goal_line: true, start, ..Rules::new(5, 4, "T", "srs") };
    let proof = rules.proof("player", json!({"player": "X00"}));
    assert_shows(&proof, "the player can always clear a row", "1 position checked");
    assert_refuses(
        &proof,
        &[
            ("/rules/moves", json!("slide"), "no resting place"),
            ("/player", json!("X03"), "no resting place"),
            ("/player", json!("X__"), "row 4095 is no resting place"),
            ("/player", json!("003"), "doesn't fit"),
            ("/player", json!("X0"), "the choices end before"),
            ("/adversary", json!(""), "must be null"),
        ],
    );
}

#[test]
fn a_high_row_takes_both_digits() {
    let start = (0..100).map(|y| (y % 2, y)).collect();
    let rules = Rules { start, ..Rules::new(2, 128, "##", "slide") };
    assert_shows(&rules.proof("player", json!({"player": "01a"})), "the player can survive", "");
}

#[test]
fn a_hole_is_rubble_only_if_pieces_fall_straight() {
    // The first cell goes under the roof, and the other two beside it.
    let rules =
        Rules { goal_line: true, start: cells("#../..."), ..Rules::new(3, 2, "#", "slide") };
    let proof = rules.proof("player", json!({"player": "000100200"}));
    assert_shows(&proof, "the player can always clear a row", "3 positions checked");
    // Dropped beside it, they leave the bottom row as rubble from wall to wall, and it stays.
    let rules = Rules { moves: "drop", ..rules };
    let proof = rules.proof("player", json!({"player": "1212"}));
    assert_shows(&proof, "the player can always clear a row", "4 positions checked");
    let proof = rules.proof("adversary", json!({"adversary": ""}));
    assert_refuses(&proof, &[("/adversary", json!("0".repeat(20)), "clears a row")]);
}

#[test]
fn a_stored_piece_locks_the_hold_for_one_turn() {
    // The square never fits. It can be stored, but the bar that follows must then be placed.
    let rules = Rules { hold: true, bag: true, ..Rules::new(4, 1, "O,I", "drop") };
    let keys = json!({"loses_on": 2, "adversary": "010", "player": "1000"});
    let proof = rules.proof("adversary", keys);
    assert_shows(&proof, "the player loses on exactly piece 2", "5 positions checked");
    assert_refuses(
        &proof,
        &[
            // While the hold is locked, a digit for it is read as a place.
            ("/player", json!("10010"), "column 1 is no resting place"),
            ("/player", json!("2000"), "expected 0 to keep or 1 to swap"),
            ("/adversary", json!("000"), "piece 0 can't be dealt"),
            ("/adversary", json!("011"), "the player survives the fatal piece"),
        ],
    );
    // Filling the preview and storing are deals, but no placements.
    let rules = Rules { bag: false, preview: 1, ..rules };
    let keys = json!({"loses_on": 1, "adversary": "000", "player": ""});
    assert_shows(&rules.proof("adversary", keys), "the player loses on exactly piece 1", "");
}

#[test]
fn counting_bounds_the_pieces() {
    // Every square covers two cells of the middle column.
    let counting = json!({"piece": 0, "marks": [".#.", ".#.", ".#.", ".#.", ".#."]});
    let keys = json!({"loses_on": 3, "counting": counting, "player": "00"});
    let proof = Rules::new(3, 5, "O", "drop").proof("adversary", keys);
    assert_shows(&proof, "the player loses on exactly piece 3", "argument and 2 positions checked");
    let with_bar = json!([{"name": "O", "rows": ["##", "##"]}, {"name": "I", "rows": ["#"]}]);
    assert_refuses(
        &proof,
        &[
            ("/loses_on", json!(2), "room for 2 pieces"),
            ("/counting/piece", json!(1), "no piece 1"),
            ("/counting/marks", json!([".#.", ".#."]), "covers no mark"),
            ("/counting/marks", json!(vec!["###"; 5]), "room for 3 pieces"),
            ("/counting/marks", json!(vec![".#."; 6]), "a mark doesn't fit"),
            ("/rules/width", json!(4), "row 0 lacks 4 cells"),
            ("/rules/width", json!(1), "wider than the well"),
            ("/rules/start", json!(["#..", "..."]), "row 1 lacks 2 cells"),
            ("/rules/pieces/0/rows", json!(["##"]), "multiple of 1"),
        ],
    );
    let mut bag = proof.clone();
    bag["rules"]["deal"] = json!("bag");
    assert_shows(&bag, "the player loses on exactly piece 3", "");
    assert_refuses(&bag, &[("/rules/pieces", with_bar, "a bag can't")]);

    // A row above the well can be cleared, though none within it can.
    let rules = Rules { goal_line: true, after_clear: true, ..Rules::new(3, 1, "O", "drop") };
    let keys = json!({"counting": {"piece": 0, "marks": []}});
    let proof = Rules { start: cells("##."), ..rules }.proof("adversary", keys);
    assert_shows(&proof, "the adversary can stop the player", "argument and 0 positions checked");
    let mut narrow = proof.clone();
    narrow["rules"]["start"] = json!(["#."]);
    assert_refuses(&narrow, &[("/rules/width", json!(2), "row 1 lacks 2 cells")]);
    assert_refuses(&proof, &[("/counting/marks", json!(["#"]), "takes no marks")]);
}

#[test]
fn long_keys_are_walked_too() {
    for (height, preview, positions) in [(4, 0, 8), (4, 8, 16), (12, 8, 16), (16, 8, 16)] {
        let rules = Rules { preview, ..Rules::new(16, height, "O", "drop") };
        let proof = rules.proof("player", json!({"player": "02468ACE"}));
        assert_shows(&proof, "the player can survive", &format!(" {positions} positions checked"));
    }
}

#[test]
fn a_short_proof_causes_no_long_work() {
    // There are 64⁸ ways to fill the preview, and none of those deals takes a digit.
    let rules = Rules { preview: 8, ..Rules::new(1, 1, &["#"; 64].join(","), "drop") };
    let proof = rules.proof("player", json!({"player": ""}));
    assert_refuses(&proof, &[("/player", json!("0".repeat(10_000)), "the choices end before")]);
}
