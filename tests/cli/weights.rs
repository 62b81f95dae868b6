//! Weights for `domino count`, `sample` and `probabilities`.

use serde_json::{Value, json};

use crate::support::*;

fn domino(arguments: &str) -> Run {
    gridproof(&format!("domino {arguments}"), "")
}

fn chances(arguments: &str) -> Value {
    domino(&format!("probabilities {arguments} --format json")).json()
}

#[test]
fn known_sums_of_weights() {
    for (arguments, sum) in [
        ("--aztec 4 --vertical 2", "9765625"),
        ("--aztec 2 --horizontal 1/2 --vertical 0.25", "125/4096"),
        ("--board 2x2 --horizontal 2;3 --vertical 5,7;", "41"),
        ("--board 4x2 --vertical 0", "1"),
        ("--board 1x2 --vertical 0", "0"),
        ("--board 30x3 --modulo 1000000", "303201"),
        ("--board 2x2 --vertical 1/2 --modulo 7", "3"),
        // The halves cancel, so 2 needs no inverse.
        ("--board 2x2 --horizontal 1/2;1 --vertical 5/2,1 --modulo 4", "3"),
    ] {
        assert_eq!(domino(&format!("count {arguments}")).answer().trim_end(), sum, "{arguments}");
    }
    let answer = domino("count --board 2x2 --vertical 1/3 --format json").json();
    assert_eq!(answer, json!({"count": "10/9", "modulo": null}));
    domino("count --board 2x2 --vertical 1/2 --modulo 10").assert_refused("no inverse");
}

#[test]
fn known_probabilities() {
    for (region, at, fraction) in [
        ("--aztec 4", (3, 3), "3/16"),
        ("--aztec 5", (4, 4), "5/16"),
        ("--aztec 6", (5, 5), "1/4"),
        ("--aztec 8", (7, 7), "55/256"),
        ("--aztec 8", (0, 7), "255/256"),
        ("--board 8x8", (3, 3), "373/1802"),
    ] {
        assert_eq!(chances(&format!("{region} --exact"))["horizontal"][at.0][at.1], fraction);
        let (p, q) = fraction.split_once('/').unwrap();
        let exact = p.parse::<f64>().unwrap() / q.parse::<f64>().unwrap();
        assert!(
            (chances(region)["horizontal"][at.0][at.1].as_f64().unwrap() - exact).abs() < 1e-11
        );
    }
    assert_eq!(
        chances("--board 3x2 --cut 1,3 --cut 2,3 --vertical 2"),
        json!({"horizontal": [[0.2, 0, 0], [0.2, 0, 0]], "vertical": [[0.8, 0.8, 0], [0, 0, 0]]})
    );
    let large = chances("--board 32x32 --exact");
    assert_eq!([&large["horizontal"][0][0], &large["vertical"][30][31]], ["1/2"; 2]);
}

#[test]
fn probabilities_come_as_an_array_and_as_every_picture() {
    let folder = Folder::new();
    folder.gridproof("domino probabilities --board 2x3 -o p.npy", "").answer();
    let bytes = std::fs::read(folder.path("p.npy")).unwrap();
    let (header, numbers) = bytes.split_at(bytes.len() - 12 * 8);
    assert!(String::from_utf8_lossy(header).contains("(2, 3, 2"));
    let thirds =
        numbers.as_chunks().0.iter().map(|&bytes| (3.0 * f64::from_le_bytes(bytes)).round());
    assert_eq!(Vec::from_iter(thirds), [2., 0., 1., 0., 2., 0., 1., 1., 1., 1., 0., 0.]);
    for (name, start) in
        [("png", &b"\x89PNG"[..]), ("pdf", b"%PDF"), ("svg", b"<svg"), ("tex", b"%")]
    {
        let arguments = format!("domino probabilities --aztec 6 --show north -o heat.{name}");
        folder.gridproof(&arguments, "").answer();
        assert!(std::fs::read(folder.path(&format!("heat.{name}"))).unwrap().starts_with(start));
    }
    domino("probabilities --aztec 2 --exact --format npy").assert_refused("can't hold fractions");
}

#[test]
fn no_tiling_is_an_answer_and_no_weight_is_an_error() {
    assert_eq!(chances("--board 3x3"), json!({"horizontal": null, "vertical": null}));
    assert!(domino("probabilities --board 3x3").answer().starts_with("No tiling"));
    assert!(domino("sample --board 3x3 --vertical 2").answer().starts_with("No tiling"));
    for command in ["sample", "probabilities"] {
        domino(&format!("{command} --board 3x4 --vertical 0")).assert_refused("weight 0");
    }
}

#[test]
fn a_weighted_sample_keeps_to_its_seed_and_to_the_allowed_dominoes() {
    for region in ["--aztec 30", "--board 40x40 --cut 9,9 --cut 20,21"] {
        let [first, second] = [1, 3].map(|threads| {
            let arguments =
                format!("--vertical 1,2,0;2,1,1 --seed 4 --samples 5 --threads {threads}");
            domino(&format!("sample {region} {arguments} --format json")).answer()
        });
        assert_eq!(first, second);
        assert_eq!(gridproof(&format!("verify - {region}"), &first).answer().lines().count(), 5);
        for proof in first.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            for row in proof["tiling"].as_array().unwrap().iter().step_by(2) {
                assert!(row.as_str().unwrap().chars().skip(2).step_by(3).all(|mark| mark != '^'));
            }
        }
    }
}

#[test]
fn a_bad_table_is_refused_with_its_place() {
    let folder = Folder::new().with("w.csv", "1,2\n3,x\n").with("ok.csv", "\u{feff}1,2\r\n2,1\r\n");
    for (table, message) in [
        ("-1", "at least 0"),
        ("1,2;3,-4", "row 2, column 2"),
        ("1,2;3", "row 2"),
        ("0,5", "write 0.5, or 0,5;"),
        ("1/0", "denominator"),
        ("w.csv", "line 2"),
        ("missing.csv", "can't open"),
    ] {
        for command in ["count", "sample", "probabilities"] {
            let arguments = format!("domino {command} --board 4x4 --horizontal {table}");
            folder.gridproof(&arguments, "").assert_refused(message);
        }
    }
    let count =
        |table: &str| folder.gridproof(&format!("domino count --board 4x4 --vertical {table}"), "");
    assert_eq!(count("ok.csv").stdout, count("1,2;2,1").answer());
    assert!(count("ok.csv").stderr.contains("read 2 columns by 2 rows"));
    assert!(count("2,1,1,1,1;").stderr.contains("outside the region's box"));
    assert!(count("2,1,1;").stderr.contains("so the table repeats"));
    assert_eq!(count("ok.csv -o ok.csv").code, Some(2));
    domino("count - --vertical -").assert_refused("standard input");
}
