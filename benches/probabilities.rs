//! `domino probabilities` beside the time that SciPy's `splu` takes only to factor the matrix.

mod support;

use support::*;

fn main() {
    for side in [512, 1000] {
        peer(&format!("cut cut-{side} {side} {}", seed()));
    }
    let holes = "--cut 100,110 --cut 150,141 --cut 90,160 --cut 170,121";
    let two_periodic = "--aztec 1000 --horizontal 1,1/2 --vertical 1/2;1";
    table(&["region", "s", "peak, MiB", "`splu`, s", "ours / `splu`"]);
    for (name, region) in [
        ("side 512, less dominoes", "cut-512/dominoes.pbm"),
        ("side 512, less cells", "cut-512/plain.pbm"),
        ("side 1000, less dominoes", "cut-1000/dominoes.pbm"),
        ("side 1000, less cells", "cut-1000/plain.pbm"),
        ("diamond 1000", "--aztec 1000"),
        ("the same, two-periodic", two_periodic),
        ("diamond 128, less 4 cells", &format!("--aztec 128 {holes}")),
        ("diamond 200, less 4 cells", &format!("--aztec 200 {holes}")),
    ] {
        let command = || gridproof(&format!("domino probabilities {region} --format npy"));
        assert_ne!(output(gridproof(&format!("domino count {region} --modulo 1000000007"))), "0\n");
        let Cost { seconds, peak_mib, .. } = side_by_side(3, [&command])[0];
        let beside = match region.ends_with(".pbm") {
            true => {
                let splu: f64 = peer(&format!("splu {region}")).remove(0).1.parse().unwrap();
                format!("{splu:.2} | {:.2}", seconds / splu)
            }
            false => " | ".to_owned(),
        };
        println!("| {name} | {seconds:.2} | {peak_mib:.0} | {beside} |");
    }
    let exact = measure(gridproof("domino probabilities --board 32x32 --exact")).seconds;
    let drawn =
        measure(gridproof(&format!("domino sample {two_periodic} --seed 1 --format png"))).seconds;
    println!(
        "\n`--exact` takes {exact:.2} s for 32 × 32. A sample of the two-periodic diamond is a PNG in {drawn:.2} s."
    );
}
