use serde_json::json;

use crate::support::*;

#[test]
fn the_proof_has_the_fixed_keys() {
    let proof = gridproof("domino tile --format json", "###\n.#.\n").json();
    let expected = json!({"format": "gridproof.domino/1", "dominoes": 1, "uncovered": 2,
                          "tiling": ["<>#", ".#."], "obstruction": ["x.x", ".x."]});
    assert_eq!(proof, expected);
    let proof = gridproof("domino tile --format json", "....\n.##.\n").json();
    assert_eq!((&proof["tiling"], &proof["obstruction"]), (&json!(["....", ".<>."]), &json!(null)));
}

#[test]
fn named_regions_are_tiled_and_verified() {
    for (region, dominoes, uncovered) in [
        ("--board 8x8", 32, 0),
        ("--board 8X8 --cut 1,1 --cut 8,8", 30, 2),
        ("--board 5x2 --cut 1,5", 4, 1),
        ("--board 1x1 --cut 1,1", 0, 0),
        ("--board 0x0", 0, 0),
        ("--board 3x0", 0, 0),
        ("--board 0x3", 0, 0),
        ("--aztec 0", 0, 0),
        ("--aztec 30", 930, 0),
    ] {
        let text = gridproof(&format!("domino tile {region} --format json"), "").answer();
        let proof: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(
            (&proof["dominoes"], &proof["uncovered"]),
            (&json!(dominoes), &json!(uncovered)),
            "{region}"
        );
        assert!(
            gridproof(&format!("verify - {region}"), &text)
                .answer()
                .ends_with("; it is the given region\n")
        );
        assert_eq!(
            gridproof(&format!("domino tile {region} --format json --threads 1"), "").answer(),
            text
        );
    }
}

#[test]
fn text_explains_an_impossible_region() {
    let expected = "\
No tiling: a largest packing has 1 domino and leaves 2 cells.

<>#    xox
.#.    .x.

Each of the 3 x cells needs a neighbour of its own to share a domino with, but there is only 1 (o),
so 2 must stay uncovered.
";
    assert_eq!(gridproof("domino tile", "###\n.#.\n").answer(), expected);
}

#[test]
fn bad_regions_are_refused() {
    for (arguments, message) in [
        ("--board 0x1000000000", "sides of 0 and 1000000000"),
        ("--board 0x9999999999", "sides of 0 and 9999999999"),
        ("--board 32769x32768", "expected at most 1073741824 cells"),
        ("--board 18446744073709551615x18446744073709551615", "expected at most"),
        ("--aztec 16385", "expected at most"),
        ("--board 8", "such as 8x6"),
        ("--board 8x8 --aztec 2", "cannot be used with"),
        ("--board 8x4 --cut 5,1", "outside the 4 rows and 8 columns"),
        ("--board 8x4 --cut 0,1", "from 1"),
        ("--board 8x4 --cut 1,1 --cut 1,1", "already cut"),
        ("--aztec 2 --cut 1,1", "found a gap"),
        ("--board 2000x2000 --format svg", "try PNG"),
    ] {
        gridproof(&format!("domino tile {arguments}"), "").assert_refused(message);
    }
}
