//! Races `polyomino count` against the plain methods and xcover, and `polyomino tile` against CaDiCaL on the plain encoding.
//!
//! `SEED` places the holes, and `ONLY` picks the rows that contain it. Needs g++, python3 and cadical.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::process::Command;
use std::time::Instant;

use gridproof::polyomino::Pieces;
use rand::{Rng, SeedableRng};
use support::*;

/// CaDiCaL is stopped after so many seconds.
const PATIENCE: u32 = 10;

struct Puzzle {
    label: String,
    rows: Vec<Vec<u8>>,
    list: &'static str,
}

impl Puzzle {
    /// Also writes the region's file.
    fn new(width: usize, height: usize, holes: usize, list: &'static str) -> Option<Self> {
        let less = if holes > 0 { format!(" less {holes}") } else { String::new() };
        let (label, mut rows) =
            (format!("| {width} × {height}{less} | `{list}` |"), vec![vec![b'#'; width]; height]);
        let (mut rng, mut left) =
            (rand_chacha::ChaCha8Rng::seed_from_u64(seed().parse().unwrap()), holes);
        while left > 0 {
            let square = &mut rows[rng.random_range(0..height)][rng.random_range(0..width)];
            left -= usize::from(std::mem::replace(square, b'.') == b'#');
        }
        fs::write(scratch("region.txt"), rows.join(&b'\n')).unwrap();
        label.contains(&std::env::var("ONLY").unwrap_or_default()).then_some(Self {
            label,
            rows,
            list,
        })
    }

    fn ours(&self, job: &str) -> Command {
        gridproof(&format!("polyomino {job} region.txt --pieces {}", self.list))
    }

    fn pieces(&self) -> Pieces {
        Pieces::two_sided().with_list(self.list).unwrap()
    }

    fn for_baseline(&self) -> String {
        let mut text = String::from_utf8(self.rows.join(&b'\n')).unwrap();
        for piece in self.pieces().all() {
            let supply = piece.supply().most().map_or("*".into(), |copies| copies.to_string());
            write!(text, "\n\n{supply}\n{}", piece.piece().picture().join("\n")).unwrap();
        }
        text + "\n"
    }

    /// Each placement's items: its cells, and its piece if that is used once.
    fn exact_cover(&self) -> Vec<Vec<(i32, i32)>> {
        let is_cell = |&(row, column): &(i32, i32)| {
            self.rows.get(row as usize).and_then(|it| it.get(column as usize)) == Some(&b'#')
        };
        let mut options = BTreeSet::new();
        for (piece, number) in self.pieces().all().iter().zip(0..) {
            let rows = piece.piece().picture();
            let mut shape =
                Vec::from_iter(rows.iter().zip(0..).flat_map(|(text, row)| {
                    text.match_indices('#').map(move |at| (row, at.0 as i32))
                }));
            for step in 0..8 {
                shape = shape
                    .iter()
                    .map(|&(row, column)| (column, if step == 4 { row } else { -row }))
                    .collect();
                shape.sort_unstable();
                for (row, column) in (0..self.rows.len())
                    .flat_map(|row| (0..self.rows[0].len()).map(move |column| (row, column)))
                {
                    let cells = shape.iter().map(|at| {
                        (at.0 - shape[0].0 + row as i32, at.1 - shape[0].1 + column as i32)
                    });
                    if cells.clone().all(|cell| is_cell(&cell)) {
                        options.insert(
                            cells.chain(piece.supply().most().map(|_| (-1, number))).collect(),
                        );
                    }
                }
            }
        }
        options.into_iter().collect()
    }

    /// A variable for each placement. Each item has one of its placements, and no two.
    fn cnf(&self) -> String {
        let (options, mut of_item) = (self.exact_cover(), BTreeMap::<_, Vec<usize>>::new());
        for (option, number) in options.iter().zip(1..) {
            option.iter().for_each(|&item| of_item.entry(item).or_default().push(number));
        }
        let (mut clauses, mut pairs) = (String::new(), Vec::new());
        for all in of_item.values() {
            all.iter().for_each(|number| write!(clauses, "{number} ").unwrap());
            clauses += "0\n";
            pairs.extend(
                (0..all.len()).flat_map(|at| {
                    all[..at].iter().map(move |&other| (other as u32, all[at] as u32))
                }),
            );
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs.iter().for_each(|(a, b)| writeln!(clauses, "-{a} -{b} 0").unwrap());
        format!("p cnf {} {}\n{clauses}", options.len(), of_item.len() + pairs.len())
    }
}

fn counts() {
    let baseline =
        compile("g++", &["-O2", "-std=c++17"], "benches/baselines/polyomino_baseline.cpp");
    table(&[
        "region",
        "pieces",
        "baseline, s",
        "gridproof, s",
        "times as fast",
        "baseline, MiB",
        "gridproof, MiB",
        "xcover, s",
    ]);
    for (width, height, holes, list) in [
        (6, 10, 0, "pentomino:1"),
        (7, 9, 3, "pentomino:1"),
        (6, 10, 0, "F5:2,L5:2,P5:2,U5:2,Y5:2,N5:2"),
        (7, 10, 0, "pentomino"),
        (12, 12, 0, "L"),
        (12, 12, 0, "tromino"),
        (10, 10, 0, "tetromino"),
        (6, 1000, 0, "tetromino"),
    ] {
        let Some(puzzle) = Puzzle::new(width, height, holes, list) else { continue };
        let count = output(puzzle.ours("count"));
        let mut theirs = fed(Command::new("sh"), &puzzle.for_baseline());
        theirs.args(["-c", "exec \"$0\" > \"$1\""]).arg(&baseline).arg(scratch("count"));
        let (theirs, [ours]) = (measure(theirs), side_by_side(5, [&|| puzzle.ours("count")]));
        let residue = count.trim().parse::<num_bigint::BigUint>().unwrap()
            % (num_bigint::BigUint::from(1u8) << 128);
        assert_eq!(fs::read_to_string(scratch("count")).unwrap(), format!("{residue}\n"));
        // It lists the tilings, so it can only count a few, and it knows no supply but 1.
        let xcover = (list == "pentomino:1").then(|| {
            fs::write(
                scratch("options.json"),
                serde_json::to_string(&puzzle.exact_cover()).unwrap(),
            )
            .unwrap();
            let (found, seconds) = peer("xcover options.json").remove(0);
            assert_eq!(found, count.trim());
            format!("{:.1}", seconds.parse::<f64>().unwrap())
        });
        let (ratio, xcover) = (theirs.seconds / ours.seconds, xcover.unwrap_or_default());
        println!(
            "{} {:.1} | {:.3} | {ratio:.0} | {:.0} | {:.0} | {xcover} |",
            puzzle.label, theirs.seconds, ours.seconds, theirs.peak_mib, ours.peak_mib
        );
    }
}

fn tilings() {
    table(&["region", "pieces", "CaDiCaL, s", "gridproof, s", "times as fast"]);
    for (width, height, holes, list) in [
        (512, 512, 1, "L3"),
        (200, 200, 400, "tetromino"),
        (15, 15, 0, "Y5"),
        (8, 8, 4, "pentomino:1"),
    ] {
        let Some(puzzle) = Puzzle::new(width, height, holes, list) else { continue };
        let [ours] = side_by_side(5, [&|| puzzle.ours("tile --proof proof.json")]);
        let has_tiling = output(gridproof("verify proof.json region.txt")).contains("has a tiling");
        fs::write(scratch("puzzle.cnf"), puzzle.cnf()).unwrap();
        let start = Instant::now();
        let run = Command::new("cadical")
            .args(["-q", "-n", "-t", &PATIENCE.to_string()])
            .arg(scratch("puzzle.cnf"))
            .output();
        let (code, seconds) = (
            run.expect("this benchmark needs cadical").status.code(),
            start.elapsed().as_secs_f64(),
        );
        assert_ne!(code, Some(if has_tiling { 20 } else { 10 }), "the answers differ");
        let over = if matches!(code, Some(10 | 20)) { "" } else { "over " };
        println!(
            "{} {over}{seconds:.1} | {:.3} | {over}{:.1} |",
            puzzle.label,
            ours.seconds,
            seconds / ours.seconds
        );
    }
}

fn main() {
    counts();
    tilings();
}
