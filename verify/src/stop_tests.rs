//! Each kind of proof asks whether to stop all through its check, and stops at whichever question says so.

use std::cell::Cell;

use serde_json::{Value, json};

use crate::{Error, verify_each};

/// The proof must be sound, and be asked at least so often beyond what reading it takes.
fn assert_stops(proof: Value, questions: usize) {
    // After a line break, the last question would be about a second proof.
    let text = proof.to_string();
    let run = |yes_at: usize| {
        let asked = Cell::new(0);
        let claims =
            verify_each(text.as_bytes()).stop_when(|| asked.replace(asked.get() + 1) == yes_at);
        (Vec::from_iter(claims.map(Result::err)), asked.get())
    };
    let (errors, asked) = run(usize::MAX);
    assert_eq!(errors, [None]);
    assert!(asked >= questions + text.len() / 65_536, "asked {asked} times");
    for yes_at in (0..asked).step_by(asked / 5).chain([asked - 1]) {
        assert_eq!(run(yes_at).0, [Some(Error::Stopped)], "at question {yes_at}");
    }
}

fn count_proof(region: Vec<String>, flat: &str, count: &str) -> Value {
    json!({"format": "gridproof.count/1", "region": region, "horizontal": [[flat]], "vertical": [["1"]], "count": count})
}

#[test]
fn a_packing_s_check_stops() {
    let row = format!("{}#", "<>".repeat(100_000));
    let marks = format!("{}x", "x.".repeat(100_000));
    let proof = json!({"format": "gridproof.domino/1", "dominoes": 100_000, "uncovered": 1, "tiling": [row], "obstruction": [marks]});
    assert_stops(proof, 20);
}

#[test]
fn each_kind_of_polyomino_proof_stops() {
    let proof = |len: usize, mut own: Value| {
        let pieces = json!([{"name": "", "rows": ["##"], "least": 0, "most": null}]);
        let all = json!({"format": "gridproof.polyomino/1", "region": ["#".repeat(len)], "pieces": pieces, "one_sided": false});
        own.as_object_mut().unwrap().extend(all.as_object().unwrap().clone());
        own
    };
    let tiles = Vec::from_iter(
        (1..=10_000).map(|at| json!({"piece": 0, "cells": [[1, 2 * at - 1], [1, 2 * at]]})),
    );
    assert_stops(proof(20_000, json!({"kind": "tiling", "tiling": tiles})), 5);
    assert_stops(
        proof(
            100_001,
            json!({"kind": "colouring", "colouring": [vec![1; 100_001]], "piece_numbers": [0], "modulus": 2}),
        ),
        5,
    );
    let cases = Vec::from_iter((0..=10_000).map(|at| [1, 2 * at + 1]));
    assert_stops(proof(20_001, json!({"kind": "cases", "cases": cases})), 5);
}

#[test]
fn a_determinant_stops() {
    let row = |row: usize| {
        let half = row.min(79 - row) + 1;
        format!("{0}{1}{0}", ".".repeat(40 - half), "##".repeat(half))
    };
    let count = dashu_int::UBig::from(2u8).pow(40 * 41 / 2).to_string();
    assert_stops(count_proof((0..80).map(row).collect(), "1", &count), 10);
}

#[test]
fn reducing_a_fraction_stops() {
    let [above, below] =
        [(3u8, 50_000), (7, 28_500)].map(|(base, power)| dashu_int::UBig::from(base).pow(power));
    let weight = format!("{above}/{below}");
    assert_stops(count_proof(vec!["##".into()], &weight, &weight), 6);
}

/// The adversary deals single cells to a well one wide, in which each vanishes. Only the preview changes.
#[test]
fn a_walk_stops() {
    let pieces = vec![json!({"name": "cell", "rows": ["#"]}); 8];
    let rules = json!({"width": 1, "height": 1, "pieces": pieces, "goal": "survive", "deal": "any", "preview": 4, "top_out": "before-clear", "start": []});
    let choices = "0".repeat(8usize.pow(5));
    assert_stops(
        json!({"format": "gridproof.tetris/1", "rules": rules, "winner": "player", "choices": choices}),
        20,
    );
}

#[test]
fn an_endless_file_stops() {
    let asked = Cell::new(0);
    let spaces = std::io::BufReader::new(std::io::repeat(b' '));
    let mut claims = verify_each(spaces).stop_when(|| asked.replace(asked.get() + 1) == 9);
    assert_eq!(claims.next().unwrap().unwrap_err(), Error::Stopped);
    assert!(claims.next().is_none());
}
