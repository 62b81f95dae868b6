//! `domino tile` as a whole process, PBM in and JSON out, beside igraph's solve call alone.

mod support;

use std::process::Command;

use support::*;

fn tile(file: &str) -> Command {
    gridproof(&format!("domino tile {file} --format json"))
}

/// The proof goes through a file, so that this process stays too small to affect its children's peaks.
fn verified_claim(file: &str) -> String {
    output(gridproof(&format!("domino tile {file} --output proof.json")));
    output(gridproof(&format!("verify proof.json {file}")))
}

fn main() {
    for set in ["families", "hard"] {
        table(&["region", "igraph, ms", "gridproof, ms", "times as fast"]);
        for (name, _) in peer(&format!("{set} {set} 1000 {}", seed())) {
            let file = format!("{set}/{name}.pbm");
            let (dominoes, seconds) = peer(&format!("igraph {file}")).remove(0);
            let ours = side_by_side(5, [&|| tile(&file)])[0].seconds;
            let theirs: f64 = seconds.parse().unwrap();
            assert!(
                verified_claim(&file).contains(&format!(" {dominoes} dominoes")),
                "the sizes differ on {name}"
            );
            println!("| {name} | {:.0} | {:.1} | {:.1} |", theirs * 1e3, ours * 1e3, theirs / ours);
        }
    }
    table(&["region", "gridproof, ms", "times a million's", "peak, bytes a cell"]);
    for (name, cells) in peer(&format!("families large 3162 {}", seed())) {
        let [large, small] = ["large", "families"].map(|set| format!("{set}/{name}.pbm"));
        let [large, small] = side_by_side(5, [&|| tile(&large), &|| tile(&small)]);
        verified_claim(&format!("large/{name}.pbm"));
        let bytes = large.peak_mib * 1024.0 * 1024.0 / cells.parse::<f64>().unwrap();
        println!(
            "| {name} | {:.0} | {:.1} | {bytes:.1} |",
            large.seconds * 1e3,
            large.seconds / small.seconds
        );
    }
}
