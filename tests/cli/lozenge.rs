//! `gridproof lozenge`, and its proofs.

use serde_json::{Value, json};

use crate::support::*;

const HEXAGON: &str = ".^v^v^.\n^v^v^v^\nv^v^v^v\n.v^v^v.\n";

fn lozenge(arguments: &str, input: &str) -> Run {
    gridproof(&format!("lozenge {arguments}"), input)
}

#[test]
fn hexagons_have_macmahons_counts() {
    for (arguments, count) in [
        ("2,2,2", "20"),
        ("3,3,3", "980"),
        ("2,3,4", "490"),
        ("4,0,3", "1"),
        ("0,0,0", "1"),
        ("10,10,10", "9265037718181937012241727284450000"),
        ("10,10,10 --modulo 1000", "0"),
        ("2,2,2 --q 10", "113343311"),
        ("1,1,1 --q 1/3", "4/3"),
        // Each tiling has b·c lozenges below, a·b left and a·c right.
        ("1,2,3 --left 10 --right 2", "8000"),
        ("1,2,3 --below 0", "0"),
    ] {
        assert_eq!(
            lozenge(&format!("count --hexagon {arguments}"), "").answer().trim(),
            count,
            "{arguments}"
        );
    }
}

#[test]
fn a_drawing_is_read_as_people_save_it() {
    let tiled =
        |format: &str| lozenge(&format!("tile --hexagon 2,2,2 --format {format}"), "").answer();
    let parted = |by: &str| {
        let row = |row: &str| Vec::from_iter(row.matches(|_| true)).join(by) + "\n";
        String::from_iter(HEXAGON.lines().map(row))
    };
    for drawing in [
        HEXAGON.to_owned(),
        HEXAGON.replace('.', " ").replace('\n', "\r\n"),
        HEXAGON.replace('v', "V"),
        format!("\u{FEFF}A small hexagon\n\n{HEXAGON}\n"),
        parted(" "),
        parted(",").replace('.', ""),
        tiled("json"),
        tiled("text"),
    ] {
        let run = lozenge("tile --format json", &drawing);
        assert_eq!(run.stdout, tiled("json"), "{drawing}{run:?}");
    }
    assert_eq!(gridproof("lozenge count", utf16(HEXAGON)).answer(), "20\n");
    assert_eq!(lozenge("count --cut 1,2 --cut 1,3", HEXAGON).answer(), "14\n");
}

#[test]
fn bad_regions_are_refused_with_the_place() {
    for (arguments, input, message) in [
        ("count", "^v^\n^v^\n", "line 2, column 1: found ^, expected v"),
        ("count", ".^v^\n..v.vv\n", "line 2, column 3: found v, expected ^"),
        ("count", "^ ^\n", "write . for a gap"),
        ("count", "^v#\n", "line 1, column 3: found \"#\", expected ^ or v"),
        ("count", "", "found no grid"),
        ("count --hexagon 2,2", "", "expected three sides"),
        ("count --hexagon 2,-2,2", "", "expected three sides"),
        ("count --hexagon 9999,9999,9999", "", "triangles, expected at most"),
        ("count --hexagon 2,2,2 --cut 1,1", "", "found a gap"),
        ("count --board 2x2", "", "unexpected argument"),
        ("count --hexagon 1,1,1 --vertical 2", "", "unexpected argument"),
        ("tile --hexagon 1,1,1 --eight-colours --format svg", "", "for dominoes"),
        (
            "probabilities --hexagon 1,1,1 --show north --format svg",
            "",
            "each, likeliest, left, right, below",
        ),
    ] {
        lozenge(arguments, input).assert_refused(message);
    }
    gridproof("domino count", HEXAGON).assert_refused("line 1, column 2");
    let saved = |command: &str| gridproof(&format!("{command} --format json"), "").answer();
    lozenge("draw", &saved("domino tile --aztec 1")).assert_refused("lozenge tile");
    for command in ["draw", "count"] {
        for format in ["json", "text"] {
            let tiling = lozenge(&format!("tile --hexagon 2,2,2 --format {format}"), "").answer();
            assert_eq!(gridproof(&format!("domino {command}"), tiling).code, Some(2));
        }
    }
}

#[test]
fn a_region_with_no_tiling_gets_its_obstruction() {
    // As many of each, but the two v at the top share their one neighbour.
    let drawing = "v^v..\n.....\n.^v^.\n";
    let text = lozenge("tile", drawing).answer();
    assert!(
        text.contains("has 2 lozenges and leaves 2 cells") && text.contains("share a lozenge"),
        "{text}"
    );
    assert_eq!(lozenge("sample", drawing).answer(), text);
    assert_eq!(lozenge("count --log --format json", drawing).json(), json!({"log": null}));
    assert_eq!(lozenge("heights --mean --format json", drawing).json(), json!({"heights": null}));
    let chances = lozenge("probabilities --format json", drawing).json();
    assert_eq!(chances, json!({"left": null, "right": null, "below": null}));
}

#[test]
fn proofs_are_about_their_triangles() {
    let folder = Folder::new()
        .with("hexagon", HEXAGON)
        .with("flipped", "v^v\n^v^\n")
        .with("small", "^v^\nv^v\n");
    let verify = |arguments: &str| folder.gridproof(&format!("verify {arguments}"), "");
    folder.gridproof("lozenge tile small -o tiling.json", "").answer();
    folder.gridproof("domino tile --board 3x2 -o dominoes.json", "").answer();
    folder
        .gridproof("lozenge count hexagon --left 1,2,3 --below 1/2 --proof count.json", "")
        .answer();
    for holds in ["tiling.json small", "tiling.json --hexagon 1,1,1", "count.json hexagon"] {
        assert!(verify(holds).answer().ends_with("it is the given region\n"));
    }
    for (other, reason) in [
        ("tiling.json flipped", "points the other way"),
        ("tiling.json --board 3x2", "about triangles"),
        ("dominoes.json small", "about squares"),
        ("count.json hexagon --cut 1,2", "the region lacks"),
    ] {
        let run = verify(other);
        assert!(run.code == Some(1) && run.stdout.contains(reason), "{run:?}");
    }
}

#[test]
fn false_proofs_are_rejected() {
    let packing = |lozenges: u8, uncovered: u8, tiling: Value, obstruction: Value| json!({"format": "gridproof.lozenge/1", "lozenges": lozenges, "uncovered": uncovered, "tiling": tiling, "obstruction": obstruction});
    let count = |region: Value, left: &str, count: &str| json!({"format": "gridproof.lozenge-count/1", "region": region, "left": [[left]], "right": [["1"]], "below": [["1"]], "count": count});
    for (proof, code) in [
        (packing(1, 0, json!(["B", "b"]), json!(null)), 0),
        // A v over a ^ meet only at a corner.
        (packing(0, 2, json!(["v", "^"]), json!(["x", "x"])), 0),
        (packing(1, 0, json!(["b", "B"]), json!(null)), 1),
        (packing(0, 2, json!(["^", "v"]), json!(["x", "x"])), 1),
        (packing(2, 0, json!(["Rr", "Rr"]), json!(null)), 1),
        (packing(1, 0, json!(["Rl"]), json!(null)), 1),
        (packing(1, 0, json!(["<>"]), json!(null)), 1),
        (packing(2, 0, json!(["lL"]), json!(null)), 1),
        (count(json!(["^v^", "v^v"]), "3", "6"), 0),
        (count(json!(["v^"]), "3", "3"), 0),
        (count(json!(["^v"]), "3", "3"), 1),
        (count(json!(["^v^", "v^v"]), "1", "3"), 1),
        (count(json!(["^v", "^v"]), "1", "1"), 1),
        (count(json!(["##"]), "1", "1"), 1),
    ] {
        assert_eq!(gridproof("verify", proof.to_string()).code, Some(code), "{proof}");
    }
}

#[test]
fn counts_round_holes_verify() {
    let folder = Folder::new();
    for cuts in
        ["--cut 5,9 --cut 7,10", "--cut 6,8 --cut 6,9 --cut 3,10 --cut 9,11 --right 2,1/3;1,1"]
    {
        let count = folder
            .gridproof(&format!("lozenge count --hexagon 5,6,5 {cuts} --proof p.json"), "")
            .answer();
        assert!(
            count.len() > 5
                && folder.gridproof("verify p.json", "").answer().contains(count.trim())
        );
    }
}

#[test]
fn tables_are_indexed_by_the_first_cell() {
    let chances = lozenge("probabilities --hexagon 1,1,1 --q 2 --exact --format json", "").json();
    let expected = json!({
        "left": [["0", "1/3", "0"], ["2/3", "0", "0"]],
        "right": [["2/3", "0", "0"], ["0", "1/3", "0"]],
        "below": [["1/3", "0", "2/3"], ["0", "0", "0"]],
    });
    assert_eq!(chances, expected);
    let array = lozenge("probabilities --hexagon 1,1,1 --format npy", "").answer();
    assert!(array.contains("'shape': (3, 2, 3)"));
}

#[test]
fn a_sample_is_drawn_and_measured_again() {
    let samples = lozenge("sample --hexagon 3,4,5 --seed 9 --samples 3 --format json", "").answer();
    assert_eq!(gridproof("verify - --hexagon 3,4,5", &samples).answer().lines().count(), 3);
    let third = lozenge("draw --index 3 --format json", &samples).answer();
    assert_eq!(Some(third.trim()), samples.lines().nth(2));
    assert!(third.contains(r#""seed":9,"number":2,"#));
    let full = lozenge("sample --hexagon 1,1,1 --q 1e30 --seed 1 --format json", "").answer();
    assert_eq!(lozenge("heights", &full).answer(), ". 0 . 1 .\n1 . 2 . 0\n. 0 . 1 .\n");
    let mean = lozenge("heights --mean --hexagon 1,1,1 --format json", "").json();
    assert_eq!(mean["heights"][1], json!([1.0, null, 0.5, null, 0.0]));
    lozenge("heights --mean --hexagon 4,4,4 --cut 4,7 --cut 6,8", "")
        .assert_refused("row 4, column 7");
}

#[test]
fn every_lozenge_of_a_picture_has_equal_sides_and_a_short_diagonal_as_long() {
    let svg = lozenge("sample --hexagon 2,3,4 --seed 1 --format svg", "").answer();
    let paths = svg.lines().filter_map(|line| line.strip_prefix("<path d=\"M")?.split_once("z\""));
    let mut lozenges = 0;
    for (path, _) in paths.filter(|path| path.0.contains('L')) {
        let numbers = Vec::from_iter(path.split([' ', 'L']).map(|it| it.parse::<f64>().unwrap()));
        let corners = numbers.as_chunks::<2>().0;
        let length = |a: usize, b: usize| {
            (corners[a][0] - corners[b][0]).hypot(corners[a][1] - corners[b][1])
        };
        let lengths = [
            length(0, 1),
            length(1, 2),
            length(2, 3),
            length(3, 0),
            length(0, 2).min(length(1, 3)),
        ];
        assert!(lengths.iter().all(|length| (length - 2.0).abs() < 0.01), "{path}");
        lozenges += 1;
    }
    assert_eq!(lozenges, 2 * 3 + 3 * 4 + 4 * 2);
}
