//! Jobs on shapes that could be slow for no reason, each at its size and at a tenth of its cells; and what `--log`, `--q`, `--given` and
//! `--mean` cost beside plain probabilities. `ONLY` picks the rows that contain it.

mod support;

use support::*;

fn is_wanted(name: &str) -> bool {
    name.contains(&std::env::var("ONLY").unwrap_or_default())
}

/// Its notices go nowhere.
fn cost(arguments: &str) -> Cost {
    let mut command = gridproof(arguments);
    command.stderr(std::process::Stdio::null());
    measure(command)
}

fn growth() {
    peer(&format!("growth tenth 316 {}", seed()));
    peer(&format!("growth whole 1000 {}", seed()));
    table(&["job", "a tenth, s", "whole, s", "times as long", "peak, MiB", "estimate / work"]);
    // SIZE is a folder of shapes, or else a side.
    for (name, arguments, side) in [
        (
            "`count --modulo`, a maze of a million cells",
            "domino count SIZE/maze.pbm --modulo 1000000007",
            0,
        ),
        ("the same, with loops", "domino count SIZE/loops.pbm --modulo 1000000007", 0),
        ("`count`, 500² less its middle 2 × 2", "domino count SIZE/centred.pbm", 0),
        ("the same, with the hole off centre", "domino count SIZE/off-centre.pbm", 0),
        (
            "`count`, diamond 1000, `--vertical 3/7`",
            "domino count --aztec SIZE --vertical 3/7",
            1000,
        ),
        (
            "`count`, two-periodic diamond 1000",
            "domino count --aztec SIZE --horizontal 1,1/2 --vertical 1/2;1",
            1000,
        ),
        (
            "`probabilities`, diamond 442 with holes",
            "domino probabilities SIZE/diamond.pbm --format npy",
            0,
        ),
        ("`sample`, 316² with a tail", "domino sample SIZE/tail.pbm --seed 1", 0),
        ("`sample --float`, 632² with holes", "domino sample SIZE/holes.pbm --seed 1 --float", 0),
        (
            "`sample`, diamond 10000 as PNG",
            "domino sample --aztec SIZE --seed 1 --format png",
            10000,
        ),
        (
            "`sample`, hexagon 500 as PNG",
            "lozenge sample --hexagon SIZE,SIZE,SIZE --seed 1 --format png",
            500,
        ),
        (
            "the same by the general method",
            "lozenge sample --hexagon SIZE,SIZE,SIZE --seed 1 --format png --q 1",
            500,
        ),
    ] {
        if !is_wanted(name) {
            continue;
        }
        let [tenth, whole] = [("tenth", 316), ("whole", 1000)].map(|(folder, share)| {
            let size =
                if side == 0 { folder.to_owned() } else { (side * share / 1000).to_string() };
            arguments.replace("SIZE", &size)
        });
        let (small, large) = (cost(&tenth).seconds, cost(&whole));
        let Cost { seconds, peak_mib, .. } = large;
        let estimate = estimate_over_work(&whole, large);
        println!(
            "| {name} | {small:.2} | {seconds:.2} | {:.0} | {peak_mib:.0} | {estimate} |",
            seconds / small
        );
    }
}

fn beside_probabilities() {
    table(&[
        "region",
        "`probabilities`, s",
        "`count --log`",
        "`--q 0.99`",
        "`--given`",
        "`heights --mean`",
    ]);
    for (command, region, piece) in [
        ("domino", "--board 500x500", "250,250,vertical"),
        ("domino", "--aztec 200", "200,200,vertical"),
        ("domino", "--aztec 1000", "1000,1000,vertical"),
        ("lozenge", "--hexagon 200,200,200", "201,400,below"),
    ] {
        if !is_wanted(region) {
            continue;
        }
        let seconds = |job: &str| cost(&format!("{command} {job} {region} --format json")).seconds;
        let plain = seconds("probabilities");
        let jobs = [
            "count --log",
            "probabilities --q 0.99",
            &format!("probabilities --given {piece}"),
            "heights --mean",
        ];
        let ratios = jobs.map(|job| format!("{:.1}", seconds(job) / plain));
        println!("| `{region}` | {plain:.2} | {} |", ratios.join(" | "));
    }
}

fn main() {
    growth();
    beside_probabilities();
}
