//! `domino count --proof`, and `verify` on what it writes.

use rand::Rng;
use serde_json::{Value, json};

use crate::support::*;

/// The proof, once it has been seen to hold the printed count and to pass for its region.
fn proved(region: &str, weights: &str) -> Value {
    let folder = Folder::new().with("region", region);
    let run = folder.gridproof(&format!("domino count region {weights} --proof proof"), "");
    assert_eq!(run.code, Some(0), "{run:?}");
    let proof: Value = serde_json::from_str(&folder.read("proof")).unwrap();
    assert_eq!(proof["count"], run.stdout.trim_end());
    let claim = folder.gridproof("verify proof region", "").answer();
    assert!(claim.ends_with("; it is the given region\n"), "{claim}");
    proof
}

#[test]
fn a_proof_holds_the_region_the_cut_tables_and_the_count() {
    assert_eq!(
        proved("##.\n##.\n", "--horizontal 0.5,2,3,4;6/4,1,1,1;7,7,7,7 --vertical 1e1"),
        json!({"format": "gridproof.count/1", "region": ["##.", "##."], "count": "403/4",
               "horizontal": [["1/2", "2", "3"], ["3/2", "1", "1"]], "vertical": [["10"]]})
    );
}

#[test]
fn odd_regions_are_proved() {
    for (region, weights, count) in [
        ("..\n..\n", "", "1"),
        ("###\n", "", "0"),
        ("#..#\n", "", "0"),
        (".#..#.\n######\n", "", "0"),
        ("##\n##\n", "--horizontal 0 --vertical 0", "0"),
        ("###\n#.#\n###\n", "", "2"),
        ("#######\n#.....#\n#.###.#\n#.#.#.#\n#.###.#\n#.....#\n#######\n", "", "4"),
        (&format!("{}\n", "##.".repeat(40)).repeat(2), "", "1099511627776"),
    ] {
        assert_eq!(proved(region, weights)["count"], count, "{region}");
    }
}

#[test]
fn the_checker_agrees_with_the_engine_on_wide_regions_with_holes() {
    let mut rng = rng(1);
    let mut positive = 0;
    for weights in
        ["", "--vertical 1/3", "--horizontal 1,2,0.7;5/3,1,1e-30 --vertical 2;3;1/7"].repeat(3)
    {
        let (width, height) = (2 * rng.random_range(5..40), rng.random_range(10..25));
        let mut rows = vec![vec!["#"; width]; height];
        for cut in 0..10 {
            let row = rng.random_range(0..height);
            rows[row][2 * rng.random_range(0..width / 2) + (row + cut) % 2] = ".";
        }
        let region = String::from_iter(rows.iter().map(|row| row.concat() + "\n"));
        let mut proof = proved(&region, weights);
        let count = proof["count"].as_str().unwrap();
        positive += usize::from(count != "0");
        proof["count"] = json!(format!("1{count}"));
        let run = gridproof("verify", proof.to_string());
        assert!(run.code == Some(1) && run.stdout.contains("determinant differs"), "{run:?}");
    }
    assert!(positive >= 6);
}

#[test]
fn the_chance_is_given_and_the_region_compared() {
    let proof = proved("###\n###\n", "").to_string();
    let answer = gridproof("verify --format json", &proof).json();
    let chance = answer["false_pass_chance"].as_f64().unwrap();
    assert!(chance > 0.0 && chance < 1e-9);
    assert!(answer["claims"][0].as_str().unwrap().ends_with(&format!("is below {chance:e})")));
    let run = gridproof("verify - --board 2x3", &proof);
    assert!(run.code == Some(1) && run.stdout.contains("that the region lacks"), "{run:?}");
}

#[test]
fn a_proof_destroys_nothing_and_is_refused_before_the_work() {
    let folder = Folder::new().with("region", "##\n").with("table", "2\n").with("old", "kept");
    for (arguments, message) in [
        ("region --proof region", "is an input"),
        ("region --vertical table --proof ./table", "is an input"),
        ("region --proof out --output ./out", "named for two results"),
        ("region --proof old --modulo 7", "cannot be used with"),
        ("region --proof old --vertical -1", "at least 0"),
        ("--aztec 3000 --cut 1,3000 --cut 1,3001 --proof missing/proof", "can't write"),
    ] {
        folder.gridproof(&format!("domino count {arguments}"), "").assert_refused(message);
    }
    assert_eq!(folder.names(), ["old", "region", "table"]);
    assert_eq!(["old", "region", "table"].map(|name| folder.read(name)), ["kept", "##\n", "2\n"]);
}

#[test]
fn a_check_past_the_limit_is_no_verdict() {
    let proof = json!({"format": "gridproof.count/1", "region": vec!["#".repeat(1800); 1800],
                       "horizontal": [["1"]], "vertical": [["1"]], "count": "1"});
    let run = gridproof("verify", proof.to_string());
    assert!(run.code == Some(3) && run.stderr.contains("the limit is 1e12"), "{run:?}");
}
