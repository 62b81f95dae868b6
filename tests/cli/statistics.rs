//! Logarithms, volumes, given pieces and mean heights.

use serde_json::json;

use crate::support::*;

fn domino(arguments: &str) -> Run {
    gridproof(&format!("domino {arguments}"), "")
}

#[test]
fn a_logarithm_is_right_to_nine_digits() {
    let plane_partitions: f64 = (1..99).map(|n| -f64::from(n) * (-0.5f64.powi(n)).ln_1p()).sum();
    for (arguments, expected) in [
        ("domino count --board 8x8", 12988816f64.ln()),
        ("domino count --board 7x7 --cut 3,3 --cut 4,4 --cut 6,5", 9072f64.ln()),
        ("domino count --aztec 700 --vertical 3", 700.0 * 701.0 / 2.0 * 10f64.ln()),
        ("domino count --board 2x1", 0.0),
        ("domino count --board 2x1 --horizontal 1e-400", -400.0 * 10f64.ln()),
        ("lozenge count --hexagon 200,200,200 --q 0.5", plane_partitions),
    ] {
        let text: f64 =
            gridproof(&format!("{arguments} --log"), "").answer().trim().parse().unwrap();
        assert!((text - expected).abs() <= 1e-10 * expected.abs(), "{arguments}: {text}");
        assert_eq!(gridproof(&format!("{arguments} --log --format json"), "").json()["log"], text);
    }
    assert_eq!(domino("count --board 3x3 --log").answer(), "-inf\n");
}

#[test]
fn a_diamond_has_its_product_in_q() {
    assert_eq!(domino("count --aztec 3 --q 2").answer(), format!("{}\n", 27 * 81 * 33));
    // A block whose top left square is dark is lower when it stands upright.
    assert_eq!(domino("count --board 2x2 --q 10 --horizontal 2").answer(), "41\n");
}

#[test]
fn given_pieces_have_their_chance() {
    let given = "probabilities --board 8x8 --given 4,4,horizontal --format json";
    assert_eq!(domino(&format!("{given} --exact")).json()["given"], "373/1802");
    let chances = domino(given).json();
    assert!((chances["given"].as_f64().unwrap() - 373.0 / 1802.0).abs() < 1e-11);
    assert_eq!([&chances["horizontal"][3][3], &chances["vertical"][3][3]], [1, 0]);
    assert_eq!(domino(&format!("{given} --given 4,4,HORIZONTAL")).json(), chances);
    let corner = domino("probabilities --aztec 60 --given 1,60,vertical --format json").json();
    assert!((corner["given"].as_f64().unwrap() * 2f64.powi(60) - 1.0).abs() < 1e-9);
    let run = domino("probabilities --board 2x2 --given 1,1,vertical --format npy");
    assert_eq!(run.stderr, "given: 5.000000000e-1\n");
}

#[test]
fn mean_heights_lie_between_the_two_tilings() {
    assert_eq!(domino("heights --mean --board 2x2").answer(), " 0 -1  0\n 1  0  1\n 0 -1  0\n");
    let heights = domino("heights --mean --board 2x2 --q 3 --format json").json();
    assert_eq!(heights["heights"][1], json!([1.0, 1.0, 1.0]));
}

#[test]
fn a_range_fixes_the_colour_bar() {
    for command in ["probabilities --board 50x50", "heights --mean --aztec 30"] {
        let svg = domino(&format!("{command} --range -0.1,0.3 --no-caption --format svg")).answer();
        let numbers = Vec::from_iter(
            svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()),
        );
        let ends = [numbers[0], numbers[numbers.len() - 1]]
            .map(|end| end.replace("&#8722;", "-").parse::<f64>());
        assert_eq!(ends, [Ok(-0.1), Ok(0.3)], "{numbers:?}");
    }
}

#[test]
fn what_cannot_be_answered_is_refused() {
    for (arguments, message) in [
        ("count --board 6x6 --cut 3,3 --cut 3,4 --q 2", "--q needs a region without holes"),
        ("count --board 2x2 --q 0", "above 0"),
        ("count --board 2x2 --q -1", "at least 0"),
        ("count --board 2x2 --q 1;2", "one number"),
        ("count --board 2x2 --q 0,5", "0.5"),
        ("count --board 2x2 --q 2 --proof p.json", "cannot be used with"),
        ("count --board 2x2 --log --modulo 7", "cannot be used with"),
        ("probabilities --board 2x2 --given 1,1", "and a way"),
        ("probabilities --board 2x2 --given 1,1,left", "one of horizontal, vertical"),
        ("probabilities --board 2x2 --given 3,1,vertical", "no cell in row 3, column 1"),
        ("probabilities --board 2x2 --given 2,1,vertical", "no cell below"),
        ("probabilities --board 2x2 --given 1,1,vertical --given 1,1,horizontal", "chance is 0"),
        ("probabilities --board 4x1 --given 1,2,horizontal", "chance is 0"),
        ("probabilities --board 2x2 --range 1,0 --format svg", "above the first"),
        ("probabilities --board 2x2 --range 0,nan --format svg", "two numbers"),
        ("probabilities --board 2x2 --range 0,1", "for pictures"),
        ("heights --board 2x2", "add --mean"),
        ("heights --mean --board 5x5 --cut 3,3", "row 3, column 3"),
    ] {
        domino(arguments).assert_refused(message);
    }
    gridproof("lozenge probabilities --hexagon 1,1,1 --given 1,1,left", "")
        .assert_refused("starts at a v");
}

#[test]
fn a_refusal_names_a_quicker_way() {
    let holed = "--board 300x300 --cut 100,100 --cut 200,201 --max-seconds 8";
    for (arguments, way) in [
        (format!("sample {holed} --samples 20"), "with --float it would take"),
        (format!("probabilities {holed} --exact"), "without --exact it would take"),
        (format!("count {holed} --vertical 1,2,3;4,5,1e-9"), "with --log it would take"),
    ] {
        let run = domino(&arguments);
        assert!(run.code == Some(3) && run.stderr.contains(way), "{arguments}: {}", run.stderr);
    }
}
