//! `polyomino`: known answers, its words and pictures, bad input and limits.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::*;

fn polyomino(arguments: &str) -> Run {
    gridproof(&format!("polyomino {arguments}"), "")
}

const HOLED: &str = "8x8 --cut 4,4 --cut 4,5 --cut 5,4 --cut 5,5";

/// The pentominoes' counts are the classic ones, and that of 4 × 25 is in OEIS A174248. The rest are the benchmark's baseline's.
#[test]
fn counts_are_the_known_ones() {
    for (board, pieces, count, classes) in [
        ("6x10", "pentomino:1", "9356", Some("2339")),
        ("5x12", "pentomino:1", "4040", Some("1010")),
        ("3x20", "pentomino:1", "8", Some("2")),
        (HOLED, "pentomino:1", "520", Some("65")),
        ("5x8", "tetromino:2", "3106", None),
        ("9x9", "L3", "1193600", None),
        ("15x15", "L3", "458324092996867592192", None),
        ("12x12", "tromino", "17735061025562799941630", None),
        ("4x25", "tetromino", "4093525019450760", None),
        ("8x8", "tetromino", "19077209438", None),
        ("10x10", "tetromino", "72713560548906621", None),
        ("16x16", "T", "1668091536", None),
        ("8x8 --cut 3,3", "I3", "356", None),
        ("4x4", "I2", "36", Some("9")),
        ("6x6", "I2", "6728", Some("930")),
        ("1002x1002", "I", "0", Some("0")),
    ] {
        let asked = format!("count --board {board} --pieces {pieces}");
        assert_eq!(polyomino(&asked).answer(), format!("{count}\n"), "{asked}");
        if let Some(classes) = classes {
            assert_eq!(
                polyomino(&format!("{asked} --up-to-symmetry")).answer().trim(),
                classes,
                "{asked}"
            );
        }
    }
    let residue =
        polyomino("count --board 6x6 --pieces I2 --up-to-symmetry --modulo 8 --format json")
            .answer();
    assert_eq!(residue, "{\"count\":\"2\",\"modulo\":8}\n");
    // No sweep could have a front this wide.
    assert_eq!(
        polyomino("count --board 100x100 --pieces I2:5000").answer(),
        gridproof("domino count --board 100x100", "").answer()
    );
}

#[test]
fn the_classic_boards_get_the_classic_arguments() {
    for (board, pieces, argument) in [
        (
            "8x8 --cut 1,1 --cut 8,8",
            "I2",
            "each I2 covers exactly 1 shaded cell. So the 31 pieces of a tiling would cover exactly 31, but the region has 30.",
        ),
        ("8x8 --cut 1,1", "I3", "would cover exactly 21, but the region has 20."),
        (
            "10x10",
            "I",
            "each I covers exactly 1 shaded cell. So the 25 pieces of a tiling would cover exactly 25, but the region has 26.",
        ),
        (
            "10x10",
            "T",
            "each T covers 1 or 3 shaded cells. So the 25 pieces of a tiling would cover an odd number of them, but the region has 50.",
        ),
        ("10x10", "L", "each L covers 1 or 3 shaded cells."),
        (
            "5x4",
            "tetromino:1",
            "each I, O, S or L covers exactly 2 shaded cells and each T covers 1 or 3. So the 5 pieces",
        ),
        (
            "8x8",
            "T:15,O:1",
            "the 16 pieces of a tiling would cover an odd number of them, but the region has 32.",
        ),
        (
            "7x3",
            "L3",
            "each L3 covers at most 1 shaded cell. So the 7 pieces of a tiling would cover at most 7, but the region has 8.",
        ),
        (
            "3x4",
            "O:1,Z:2,I1 --one-sided",
            "each O or Z covers exactly 2 shaded cells, and no other piece has room.",
        ),
        ("2x2", "T:0..1,I1:0", "No piece can cover a shaded cell."),
        ("8x8", "S:1..", "Wherever"),
        ("10x10", "I,X5:0..1", "So with at most 1 of X5, all the numbers"),
        ("10x12", "T", "However the shaded cell is covered"),
        (
            "7x7",
            "tetromino",
            "The region has 49, but each piece has 4, and 49 is not a multiple of 4.",
        ),
        ("8x8", "pentomino:1", "The region has 64, but the pieces have 60."),
        ("8x8", "pentomino:0..1", "but the pieces have at most 60."),
        (
            "4x4",
            "I5:1,L3",
            "the pieces that must be used have 5, each further one has 3, and the 11 left are not a multiple of 3.",
        ),
        ("4x4", "I5:1,I1", "I5 must be used, but fits nowhere in the region."),
        (
            "5x5 --cut 1,2 --cut 2,1 --cut 3,3 --cut 4,4",
            "tromino",
            "No piece can cover the shaded cell.",
        ),
    ] {
        let folder = Folder::new();
        let text = folder
            .gridproof(&format!("polyomino tile --board {board} --pieces {pieces} --proof p"), "")
            .answer();
        assert!(
            text.starts_with("No tiling.") && text.replace('\n', " ").contains(argument),
            "{text}"
        );
        assert!(
            folder
                .gridproof(&format!("verify p --board {board}"), "")
                .answer()
                .contains("has no tiling")
        );
    }
}

#[test]
fn large_and_hard_regions_are_settled() {
    for (board, pieces, kind) in [
        ("1002x1002", "I", "colouring"),
        ("512x512 --cut 200,77", "L3", "tiling"),
        ("15x15", "Y5", "tiling"),
        ("8x8 --cut 1,3 --cut 2,2 --cut 3,1 --cut 8,8", "pentomino:1", "colouring"),
    ] {
        let proof =
            polyomino(&format!("tile --board {board} --pieces {pieces} --format json")).answer();
        assert!(proof.contains(&format!(r#""kind":"{kind}""#)), "{board}");
        gridproof(&format!("verify - --board {board}"), proof).answer();
    }
}

/// Each piece of the JSON is one letter in the text, and no piece beside it has that letter.
#[test]
fn neighbours_have_different_letters() {
    for asked in [
        "--board 9x8 --cut 2,2 --pieces tetromino,I1:3",
        "--board 10x6 --pieces pentomino:1",
        "--board 6x6 --pieces I2",
    ] {
        let [text, json] = ["text", "json"].map(|format| {
            polyomino(&format!("sample {asked} --seed 3 --format {format}")).answer()
        });
        let rows = Vec::from_iter(text.lines().skip(1).map(str::as_bytes));
        let letter = |(row, column): (usize, usize)| {
            rows.get(row.wrapping_sub(1)).and_then(|row| row.get(column.wrapping_sub(1)))
        };
        for tile in serde_json::from_str::<Value>(&json).unwrap()["tiling"].as_array().unwrap() {
            let cells: Vec<(usize, usize)> = serde_json::from_value(tile["cells"].clone()).unwrap();
            for at in cells
                .iter()
                .flat_map(|&(r, c)| [(r, c), (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)])
            {
                assert_eq!(letter(at) == letter(cells[0]), cells.contains(&at), "{text}");
            }
        }
    }
}

#[test]
fn a_list_has_each_tiling_once_in_a_fixed_order() {
    let list = |more: &str| {
        polyomino(&format!("list --board 6x6 --pieces L3 --format json {more}")).answer()
    };
    let all = list("");
    assert_eq!((all.lines().count(), BTreeSet::from_iter(all.lines()).len()), (162, 162));
    assert_eq!(gridproof("verify", &all).answer().lines().count(), 162);
    assert!(
        list("--threads 1") == all
            && all.starts_with(&list("--limit 5"))
            && list("--limit 5").lines().count() == 5
    );
    let classes = polyomino("count --board 6x6 --pieces L3 --up-to-symmetry").answer();
    assert_eq!(list("--up-to-symmetry").lines().count().to_string(), classes.trim());

    let none = polyomino("list --board 10x10 --pieces T --format json");
    assert!(none.code == Some(0) && none.stdout.is_empty() && none.stderr.contains("no tiling"));
    assert_eq!(
        polyomino("sample --board 10x10 --pieces T --seed 1 --format json").json()["kind"],
        "colouring"
    );
}

#[test]
fn an_endless_list_streams_and_ends_with_its_pipe() {
    let mut child = command("polyomino list --board 12x12 --pieces tetromino")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(
        (first.as_str(), ended.status.code(), ended.stderr.len()),
        ("Tiled with 36 pieces.", Some(0), 0)
    );
}

#[test]
fn a_file_s_pieces_have_their_supplies_however_it_is_saved() {
    let clean = "T:2\n###\n.#.\n\nsquare: 0..1\n##\n##\n\n#..\n###\n";
    let expected = polyomino("count --board 6x4 --pieces T:2,O:0..1,L").answer();
    let in_a_spreadsheet = "T:2,,\nx,x,x\n,x,\n,,\n\"square:0..1\",,\nx,x,\nx,x,\n,,\nx,,\nx,x,x\n";
    let long_name = clean.replace("T:", "the piece that looks like a T:");
    for file in [
        clean.into(),
        clean.replace('\n', "\r\n").into(),
        utf16(clean),
        in_a_spreadsheet.into(),
        long_name.into(),
    ] {
        assert_eq!(
            gridproof("polyomino count --board 6x4 --pieces-file -", file).answer(),
            expected
        );
    }
    let run = gridproof("polyomino count --board 4x4 --pieces-file -", "T 2\n###\n.#.\n");
    assert!(run.stderr.contains("to give a supply, write T:2"), "{run:?}");
}

#[test]
fn bad_pieces_are_refused_with_their_place() {
    for (arguments, file, message) in [
        ("--pieces T,tetromnio", "", "--pieces: found the unknown piece \"tetromnio\""),
        ("--pieces pentominos", "", "did you mean pentomino?"),
        ("--pieces x", "", "did you mean X5?"),
        ("--pieces domino", "", "a domino is I2"),
        ("--pieces T:3..1", "", "--pieces: found the supply \"3..1\""),
        ("--pieces T:-1", "", "found the supply \"-1\""),
        ("--pieces T:", "", "found the supply \"\""),
        ("--pieces T:99999999999", "", "found the supply"),
        ("--pieces :3", "", "unknown piece"),
        ("", "", "found no pieces"),
        (
            "--pieces-file -",
            "A\n##\n\nB:many\n##\n",
            "standard input: line 4: found the supply \"many\"",
        ),
        ("--pieces-file -", "##\n\nT:3\n", "line 3: found a supply with no drawing"),
        ("--pieces-file -", "A:1\n#.#\n", "line 2: the piece \"A\" is disconnected"),
        ("--pieces T --modulo 1", "", "--modulo 1"),
    ] {
        gridproof(&format!("polyomino count --board 4x4 {arguments}"), file)
            .assert_refused(message);
    }
    polyomino("list --board 4x4 --pieces T --format png").assert_refused("give --limit 1");
}

#[test]
fn every_kind_has_every_picture_and_a_name_stays_text() {
    let folder = Folder::new().with("piece", "<b>&\\é%$_{:1\n####\n\n###\n.#.\n");
    for asked in [
        "4x4 --pieces T",
        "10x12 --pieces T",
        "10x10 --pieces T",
        "5x4 --pieces-file piece",
        "7x7 --pieces T",
        "9x9 --cut 2,2 --pieces S,O",
    ] {
        for (format, start) in
            [("svg", "<svg"), ("png", "\u{FFFD}PNG"), ("pdf", "%PDF"), ("tikz", "")]
        {
            let picture = folder
                .gridproof(
                    &format!("polyomino tile --board {asked} --format {format} --rotate"),
                    "",
                )
                .answer();
            assert!(picture.contains(start) && picture.len() > 300);
            assert!(format == "png" || format == "pdf" || !picture.contains("<b>&\\"), "{picture}");
        }
    }
}

#[test]
fn a_job_too_large_stops_and_says_what_is_known() {
    for (arguments, known) in [
        ("count --board 14x14 --pieces tetromino --max-memory 4", "the sweep had passed"),
        (
            "count --board 12x12 --pieces tetromino --max-memory 100",
            "counts at once, in two copies; to go further, raise --max-memory",
        ),
        ("count --board 100x100 --pieces tetromino", "too wide"),
        (
            "count --board 9x10 --pieces pentomino:1 --one-sided --max-seconds 0.3",
            "tilings had been counted",
        ),
        ("tile --board 102x100 --pieces T --max-seconds 0.3", "no tiling was found"),
        ("list --board 12x12 --pieces tetromino --max-seconds 0.3 --output out", "had been listed"),
        ("tile --board 5000x5000 --pieces T", "at most 16777216"),
    ] {
        let folder = Folder::new();
        let run = folder.gridproof(&format!("polyomino {arguments}"), "");
        assert!(
            run.code == Some(3) && run.stderr.contains(known) && folder.names().is_empty(),
            "{arguments}: {run:?}"
        );
    }
}
