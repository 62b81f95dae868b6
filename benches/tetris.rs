//! `tetris decide` beside a plain search in C++. With `-- known`, the known answers and their proofs
//! instead; with `-- frontier`, the largest games; with `-- pairs`, two tetrominoes in the usual well.

mod support;

use std::process::Command;

use support::*;

/// Games that take the baseline from about 1 to 60 seconds: well, pieces, goal, deal, top-out.
const GAMES: [&str; 12] = [
    "5x7 S,Z,T,J survive bag after-clear",
    "3x18 S,Z,T survive bag after-clear",
    "7x6 S,Z,T survive any after-clear",
    "8x3 I3,I2,L3 survive any before-clear",
    "4x12 tetromino survive any before-clear",
    "6x8 tetromino survive any before-clear",
    "7x7 tetromino survive any before-clear",
    "8x6 tetromino survive any before-clear",
    "10x5 tetromino survive any before-clear",
    "8x6 tetromino line any before-clear",
    "8x7 tetromino line any before-clear",
    "9x6 tetromino line any before-clear",
];

fn decide(game: &str, more: &str) -> Command {
    let flags = ["--well", "--pieces", "--goal", "--deal", "--top-out"].iter().zip(game.split(' '));
    let flags: String = flags.map(|(flag, value)| format!(" {flag} {value}")).collect();
    gridproof(&format!("tetris decide --format json {flags} {more}"))
}

/// The command's output, and its seconds. An undecided game is no failure.
fn timed(mut command: Command) -> (String, f64) {
    let start = std::time::Instant::now();
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{command:?} failed");
    (String::from_utf8(output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

/// As the baseline and the known answers write it.
fn verdict(json: &str) -> String {
    let answer: serde_json::Value = serde_json::from_str(json).unwrap();
    format!(
        "{}\t{}",
        answer["winner"].as_str().unwrap(),
        answer["loses_on"].as_u64().map_or("-".to_owned(), |fatal| fatal.to_string())
    )
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("known") => known_answers(),
        Some("frontier") => frontier(),
        Some("pairs") => pairs(),
        _ => beside_the_baseline(),
    }
}

fn beside_the_baseline() {
    let baseline = compile(
        "g++",
        &["-O3", "-march=native", "-std=c++17"],
        "benches/baselines/tetris_baseline.cpp",
    );
    table(&[
        "game",
        "winner, fatal piece",
        "baseline, s",
        "gridproof, s",
        "times as fast",
        "with its proof, s",
    ]);
    let mut product = 1.0;
    for game in GAMES {
        let mut peer = Command::new(&baseline);
        peer.args(game.replacen('x', " ", 1).replace("tetromino", "I,O,T,S,Z,J,L").split(' '));
        let (expected, theirs) = timed(peer);
        let (answer, with_proof) = timed(decide(game, "--proof proof.json"));
        assert_eq!(verdict(&answer), expected.trim_end(), "{game}");
        let ours = side_by_side(3, [&|| decide(game, "")])[0].seconds;
        let verdict = verdict(&answer).replace("\t-", "").replace('\t', ", ");
        println!(
            "| {game} | {verdict} | {theirs:.1} | {ours:.2} | {:.1} | {with_proof:.2} |",
            theirs / ours
        );
        product *= theirs / ours;
    }
    println!(
        "\nThe geometric mean of the ratios is {:.0}.",
        product.powf(1.0 / GAMES.len() as f64)
    );
}

fn known_answers() {
    table(&["game", "deciding and proving, s", "proof, kB", "verifying, s"]);
    for line in include_str!("../tests/files/tetris.tsv").lines().skip(1) {
        let [well, pieces, goal, deal, preview, top_out, winner, loses_on, _] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let game = [well, pieces, goal, deal, top_out].join(" ");
        let (answer, deciding) =
            timed(decide(&game, &format!("--preview {preview} --proof proof.json")));
        assert_eq!(verdict(&answer), format!("{winner}\t{loses_on}"), "{game}");
        let verifying = measure(gridproof("verify proof.json")).seconds;
        if deciding + verifying > 1.0 {
            println!(
                "| {game} | {deciding:.1} | {} | {verifying:.1} |",
                scratch("proof.json").metadata().unwrap().len() / 1000
            );
        }
    }
}

fn frontier() {
    table(&["game", "result", "s"]);
    for game in [
        "5x8 S,Z,T,J survive bag after-clear",
        "5x9 S,Z,T,J survive bag after-clear",
        "10x6 tetromino line any before-clear",
        "10x20 tetromino line any before-clear",
    ] {
        let (answer, seconds) = timed(decide(game, "--max-seconds 300 --max-memory 16384"));
        println!("| {game} | `{}` | {seconds:.1} |", answer.trim_end());
    }
}

/// A pair and its mirror image have the same game, so one of them is run.
fn pairs() {
    let mirrored =
        |piece: char| "ZSLJ".chars().nth("SZJL".find(piece).unwrap_or(4)).unwrap_or(piece);
    let mut done = Vec::new();
    table(&["pieces", "no preview", "preview 1"]);
    for (at, first) in "IOTSZJL".char_indices() {
        for second in "IOTSZJL".chars().skip(at + 1) {
            let (one, other) = (mirrored(first), mirrored(second));
            if done.contains(&(one, other)) || done.contains(&(other, one)) {
                continue;
            }
            done.push((first, second));
            let game = format!("10x20 {first},{second} survive any before-clear");
            let [blind, seeing] = [0, 1].map(|preview| {
                let (answer, seconds) =
                    timed(decide(&game, &format!("--preview {preview} --max-seconds 30")));
                let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
                match answer["winner"].as_str().unwrap() {
                    "undecided" => format!("undecided; at least {}", answer["survives_at_least"]),
                    winner => format!("{winner}, {seconds:.2} s"),
                }
            });
            println!("| {first},{second} | {blind} | {seeing} |");
        }
    }
}
