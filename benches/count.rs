//! `domino count` beside FLINT's dense determinant, and `domino sample`.

mod support;

use support::*;

fn main() {
    let cost =
        |arguments: &str| side_by_side(3, [&|| gridproof(&format!("domino {arguments}"))])[0];
    for side in [48, 256] {
        peer(&format!("cut cut-{side} {side} {}", seed()));
    }
    let count = |file: &str| output(gridproof(&format!("domino count {file}")));
    let (expected, seconds) = peer("flint cut-48/plain.pbm").remove(0);
    let flint: f64 = seconds.parse().unwrap();
    assert_eq!(count("cut-48/plain.pbm").trim_end(), expected);
    assert_eq!(count("cut-256/plain.pbm"), count("cut-256/turned.pbm"));

    table(&["run", "s", "peak, MiB", "FLINT's time for 48 × 48 over this"]);
    println!("| FLINT, 48 × 48 cut | {flint:.2} | | 1 |");
    for (name, arguments) in [
        ("count, 48 × 48 cut", "count cut-48/plain.pbm"),
        ("count, 256 × 256 cut", "count cut-256/plain.pbm"),
        ("count, 256 × 256 cut, modulo 10⁹ + 7", "count cut-256/plain.pbm --modulo 1000000007"),
        ("sample, Aztec order 300", "sample --seed 1 --aztec 300"),
        ("sample, 200 × 200", "sample --seed 1 --board 200x200"),
        ("sample, 48 × 48 cut", "sample --seed 1 cut-48/plain.pbm"),
    ] {
        let Cost { seconds, peak_mib } = cost(arguments);
        println!("| {name} | {seconds:.3} | {peak_mib:.0} | {:.1} |", flint / seconds);
    }
}
