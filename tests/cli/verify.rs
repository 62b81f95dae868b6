use serde_json::{Value, json};

use crate::support::*;

fn proof(dominoes: i64, uncovered: i64, tiling: &[&str], obstruction: &[&str]) -> String {
    let obstruction = if obstruction.is_empty() { Value::Null } else { json!(obstruction) };
    let format = "gridproof.domino/1";
    json!({"format": format, "dominoes": dominoes, "uncovered": uncovered, "tiling": tiling, "obstruction": obstruction}).to_string()
}

#[test]
fn a_true_proof_passes_however_it_was_saved() {
    let text = proof(1, 2, &["<>#", ".#."], &["x.x", ".x."]);
    let claim = "OK: the region of 4 cells has no tiling; a largest packing has 1 domino and leaves 2 uncovered\n";
    assert_eq!(gridproof("verify", &text).answer(), claim);
    assert_eq!(gridproof("verify", utf16(&text.replace(',', ",\r\n"))).answer(), claim);
    assert_eq!(gridproof("verify", format!("{text}\n{text}\n")).answer(), claim.repeat(2));
    assert_eq!(gridproof("verify --format json", &text).json()["valid"], true);
}

#[test]
fn each_false_claim_is_named() {
    for (proof, reason) in [
        (proof(2, 0, &["<>"], &[]), "\"dominoes\" is 2, but the tiling has 1"),
        (proof(1, -1, &["<>#"], &["x.x"]), "\"uncovered\" is -1, but the tiling leaves 1"),
        (proof(2, 0, &["<>", "<>."], &[]), "row 2 of the tiling has 3 marks, but row 1 has 2"),
        (
            proof(1, 0, &[".<", ">."], &[]),
            "row 1, column 2: the half of a domino has no other half",
        ),
        (proof(1, 0, &["v", "^"], &[]), "row 1, column 1: the half of a domino has no other half"),
        (proof(2, 0, &["<<>"], &[]), "row 1, column 1: the half of a domino has no other half"),
        (
            proof(1, 0, &["<>", ".v"], &[]),
            "row 2, column 2: the half of a domino has no other half",
        ),
        (proof(1, 0, &["<>é"], &[]), "row 1, column 3: the tiling has the unknown mark 'é'"),
        (
            proof(1, 1, &["<>#"], &[]),
            "row 1, column 3: the cell is uncovered, but there is no obstruction",
        ),
        (proof(1, 0, &["<>"], &["x."]), "nothing is uncovered, but the obstruction is not null"),
        (
            proof(1, 1, &["<>#"], &["x.x", "..."]),
            "the obstruction is 3 × 2, but the tiling is 3 × 1",
        ),
        (proof(0, 1, &["#.."], &["x.x"]), "row 1, column 3: the mark lies outside the region"),
        (proof(0, 2, &["##"], &["xx"]), "row 1, column 1: the marked cell touches another"),
        (
            proof(1, 1, &["<>#"], &["..x"]),
            "row 1, column 1: a packing of this size leaves the cell uncovered, but it is not marked",
        ),
        (
            proof(1, 2, &["#<>#"], &["x..x"]),
            "row 1, column 3: a packing of this size leaves the cell uncovered, but it is not marked",
        ),
        (
            proof(1, 1, &["<>.#"], &["x..x"]),
            "row 1, column 1: the cell is marked, but sliding dominoes never uncovers it",
        ),
        (
            proof(1, 0, &["<>"], &[]) + &proof(1, 0, &["<"], &[]),
            "proof 2: row 1, column 1: the half of a domino has no other half",
        ),
    ] {
        let run = gridproof("verify", &proof);
        assert_eq!((run.code, run.stdout), (Some(1), format!("WRONG: {reason}\n")));
    }
}

#[test]
fn a_proof_about_another_region_is_wrong() {
    for (region, reason) in [
        ("###\n", "row 1, column 3: the region has a cell that the proof lacks"),
        ("#\n#\n", "row 1, column 2: the proof has a cell that the region lacks"),
    ] {
        let run = Folder::new()
            .with("region", region)
            .gridproof("verify - region", proof(1, 0, &["<>"], &[]));
        assert_eq!((run.code, run.stdout), (Some(1), format!("WRONG: {reason}\n")));
    }
}

#[test]
fn what_is_no_proof_is_refused() {
    let good = proof(1, 0, &["<>"], &[]);
    for (text, message) in [
        (String::new(), "found nothing"),
        (good[..good.len() - 5].to_owned(), "not a proof"),
        (good.clone() + "x", "not a proof"),
        (good.replace("/1", "/2"), "found the format \"gridproof.domino/2\""),
        (good.replace("\"tiling\"", "\"dominoes\":1,\"tiling\""), "duplicate field"),
        ("[".repeat(100_000), "not a proof"),
    ] {
        gridproof("verify", text).assert_refused(message);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_no_verdict() {
    // Dealing only L into a large well keeps millions of positions alive.
    let proof = json!({
        "format": "gridproof.tetris/1", "winner": "adversary", "loses_by": 100, "mirrors": null,
        "rules": {"width": 16, "height": 16, "pieces": [{"name": "L", "rows": ["..#", "###"]}],
                  "goal": "survive", "deal": "any", "preview": 0, "top_out": "before-clear", "start": []},
        "choices": "0".repeat(5_000_000),
    });
    let run = with_memory_cap(200, "verify", proof.to_string());
    assert!(run.code == Some(3) && run.stderr.contains("more memory"), "{run:?}");
}
