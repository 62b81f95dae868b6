//! Proofs about polyominoes, altered in every small way. Whatever makes one false must be rejected.

use serde_json::{Value, json};

use crate::support::*;

fn proof(arguments: &str) -> Value {
    gridproof(&format!("polyomino tile --board {arguments} --format json"), "").json()
}

fn altered(proof: &Value, change: impl FnOnce(&mut Value)) -> Value {
    let mut proof = proof.clone();
    change(&mut proof);
    proof
}

#[track_caller]
fn assert_wrong(proof: Value, reason: &str) {
    let run = gridproof("verify", proof.to_string());
    assert!(run.code == Some(1) && run.stdout.contains(reason), "{run:?} for {proof}");
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

#[test]
fn a_false_tiling_is_rejected() {
    let sound = proof("4x4 --pieces L:2,O");
    assert_wrong(altered(&sound, |it| drop(list(&mut it["tiling"]).pop())), "no tile covers");
    assert_wrong(
        altered(&sound, |it| list(&mut it["tiling"]).push(sound["tiling"][0].clone())),
        "covered twice",
    );
    assert_wrong(
        altered(&sound, |it| it["tiling"][0]["cells"][0] = json!([0, 1])),
        "no cell of the region",
    );
    assert_wrong(altered(&sound, |it| it["region"][3] = json!("###.")), "no cell of the region");
    assert_wrong(altered(&sound, |it| it["pieces"][1]["rows"] = json!(["####"])), "shape");
    assert_wrong(altered(&sound, |it| it["tiling"][0]["piece"] = json!(2)), "shape");
    assert_wrong(altered(&sound, |it| it["pieces"][1]["least"] = json!(3)), "supply");
    assert_wrong(altered(&sound, |it| it["pieces"][1]["most"] = json!(1)), "supply");
    let flipped = altered(&proof("4x2 --pieces J --one-sided"), |it| {
        it["pieces"][0]["rows"] = json!(["..#", "###"])
    });
    assert_wrong(flipped, "shape");
}

#[test]
fn a_false_colouring_is_rejected() {
    let (bounded, modular, limited) =
        (proof("10x10 --pieces I"), proof("10x10 --pieces T"), proof("8x8 --pieces T:15,O:1"));
    for sound in [&bounded, &modular, &limited] {
        for (row, column) in [(0, 0), (4, 7), (7, 7)] {
            let lower = sound["colouring"][row][column].as_i64().unwrap() - 1;
            assert_wrong(
                altered(sound, |it| it["colouring"][row][column] = json!(lower)),
                "has the sum",
            );
        }
        assert_wrong(
            altered(sound, |it| it["colouring"][2][2] = Value::Null),
            "must have a number",
        );
        assert_wrong(altered(sound, |it| drop(list(&mut it["colouring"]).pop())), "don't match");
        assert_wrong(
            altered(sound, |it| it["pieces"][0]["rows"] = json!(["##", "#."])),
            "has the sum",
        );
    }
    // These boards have tilings.
    let shrink = |it: &mut Value| {
        it["region"] = json!(vec!["########"; 8]);
        list(&mut it["colouring"]).truncate(8);
        list(&mut it["colouring"]).iter_mut().for_each(|row| list(row).truncate(8));
    };
    assert_wrong(altered(&bounded, shrink), "total can be");
    assert_wrong(altered(&modular, shrink), "total can be");
    assert_wrong(altered(&bounded, |it| it["piece_numbers"] = json!([1])), "total can be");
    assert_wrong(altered(&modular, |it| it["modulus"] = json!(4)), "total can be");
    assert_wrong(altered(&modular, |it| it["modulus"] = json!(0)), "below 2");
    assert_wrong(altered(&modular, |it| it["modulus"] = Value::Null), "total can be");
    assert_wrong(altered(&limited, |it| it["pieces"][0]["least"] = json!(14)), "total can be");
    assert_wrong(altered(&limited, |it| it["pieces"][0]["most"] = Value::Null), "total can be");
    assert_wrong(altered(&bounded, |it| it["colouring"][0][0] = json!(i64::MIN)), "2^53");
}

#[test]
fn false_cases_are_rejected() {
    let sound = proof("10x12 --pieces T");
    for at in 0..list(&mut sound.clone()["cases"]).len() {
        assert_wrong(
            altered(&sound, |it| list(&mut it["cases"]).truncate(at)),
            "before every way has failed",
        );
    }
    assert_wrong(
        altered(&sound, |it| list(&mut it["cases"]).push(json!([1, 1]))),
        "after the search has ended",
    );
    assert_wrong(altered(&sound, |it| it["cases"][1] = sound["cases"][0].clone()), "no bare cell");
    assert_wrong(altered(&sound, |it| it["cases"][0] = json!([13, 1])), "no bare cell");
    // Each of these has a tiling.
    assert_wrong(altered(&sound, |it| it["region"] = json!(vec!["############"; 12])), "case");
    assert_wrong(
        altered(&sound, |it| {
            list(&mut it["pieces"])
                .push(json!({"name": "", "rows": ["#"], "least": 0, "most": null}))
        }),
        "case",
    );
}

#[test]
fn a_proof_with_other_keys_is_no_proof() {
    let sound = proof("10x10 --pieces T");
    for damaged in [
        altered(&sound, |it| it["kind"] = json!("tiling")),
        altered(&sound, |it| it["limit"] = json!(1)),
        altered(&proof("4x4 --pieces T"), |it| it["modulus"] = json!(2)),
    ] {
        gridproof("verify", damaged.to_string()).assert_refused("not a proof");
    }
    let run = gridproof("verify - --board 10x10 --cut 1,1", sound.to_string());
    assert!(run.code == Some(1) && run.stdout.contains("the region lacks"), "{run:?}");
}
