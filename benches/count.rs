//! `domino count` and `domino sample` beside FLINT's dense determinant, and their estimates.

mod support;

use support::*;

fn domino(arguments: &str) -> std::process::Command {
    gridproof(&format!("domino {arguments}"))
}

fn main() {
    for side in [48, 256, 512, 1000] {
        peer(&format!("cut cut-{side} {side} {}", seed()));
    }
    peer("thin thin 0 0");
    let count = |file: &str| output(domino(&format!("count {file}")));
    let (expected, seconds) = peer("flint cut-48/plain.pbm").remove(0);
    assert_eq!(count("cut-48/plain.pbm").trim_end(), expected);
    assert!(count("cut-512/plain.pbm").len() > 2, "try another SEED: this region has no tiling");
    let ours = side_by_side(9, [&|| domino("count cut-48/plain.pbm")])[0].seconds;
    let flint: f64 = seconds.parse().unwrap();
    println!(
        "FLINT takes {flint:.2} s for the cut square of side 48, which is {:.0} times as long.",
        flint / ours
    );

    table(&["run", "s", "peak, MiB", "estimate / work"]);
    for (name, arguments, rounds) in [
        ("count, 8 × 8", "count --board 8x8", 99),
        ("count, cut 48", "count cut-48/plain.pbm", 25),
        ("count, cut 256", "count cut-256/plain.pbm", 3),
        ("count, cut 512", "count cut-512/plain.pbm", 1),
        ("count, cut 1000", "count cut-1000/plain.pbm", 1),
        ("count, cut 1000, modulo 10⁹ + 7", "count cut-1000/plain.pbm --modulo 1000000007", 3),
        ("count, 1000 × 1000", "count --board 1000x1000", 1),
        ("count, 30 × 33334", "count --board 30x33334", 1),
        ("count, 2 × 200000", "count --board 2x200000", 1),
        ("count, diamond 1000", "count --aztec 1000", 1),
        ("count, border of side 7000", "count thin/border.pbm", 1),
        ("count, rings in side 3160, modulo 7", "count thin/rings.pbm --modulo 7", 1),
        ("count, 4 × 100000 with holes", "count thin/strip.pbm", 1),
        ("count, 8 cells in side 20000", "count thin/corners.pbm", 1),
        ("sample, 8 × 8", "sample --seed 1 --board 8x8", 99),
        ("sample, diamond 2000", "sample --seed 1 --aztec 2000", 1),
        ("sample, 500 × 500", "sample --seed 1 --board 500x500", 1),
        ("sample, 2001 × 2001 less a corner", "sample --seed 1 --board 2001x2001 --cut 1,1", 1),
        ("sample, border of side 7000", "sample --seed 1 thin/border.pbm", 1),
        ("sample, cut 48", "sample --seed 1 cut-48/plain.pbm", 25),
        ("1000 samples, cut 48", "sample --seed 1 --samples 1000 cut-48/plain.pbm", 1),
        ("the same, `--float`", "sample --seed 1 --samples 1000 cut-48/plain.pbm --float", 1),
        ("sample `--float`, cut 256", "sample --seed 1 cut-256/plain.pbm --float", 1),
        ("sample `--float`, cut 1000", "sample --seed 1 cut-1000/plain.pbm --float", 1),
    ] {
        let [cost] = side_by_side(rounds, [&|| domino(arguments)]);
        let estimate = estimate_over_work(&format!("domino {arguments}"), cost);
        println!("| {name} | {:.3} | {:.0} | {estimate} |", cost.seconds, cost.peak_mib);
    }

    measure(domino("count cut-256/plain.pbm --proof count.json"));
    println!(
        "\nThe count of side 256 verifies in {:.2} s.",
        measure(gridproof("verify count.json")).seconds
    );
}
