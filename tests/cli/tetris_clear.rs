//! `gridproof tetris clear`

use serde_json::{Value, json};

use crate::support::*;

const A: &str = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH";
const A_DRAWN: &str = "XXXXX____X\nXXXXXX___X\nXXXXXXX__X\nXXXXXX___X\n";
const B: &str = "v115@9gC8EeE8DeF8CeG8DeC8JeAgH";
const EMPTY: &str = "v115@vhAAgH";

fn clear(field: &str, flags: &str, input: &str) -> Run {
    gridproof(&format!("tetris clear {field} --queue {flags}"), input)
}

fn answer(field: &str, flags: &str) -> Value {
    clear(field, &format!("{flags} --format json"), "").json()
}

/// The figures are those of solution-finder 1.43's `percent`.
#[test]
fn chances_are_the_known_ones() {
    for (field, flags, cleared, queues) in [
        (A, "*p4", 514, 840),
        (A, "*p4 --moves drop", 222, 840),
        (A, "*p4 --no-hold", 36, 210),
        (B, "I,*p4", 711, 840),
        (B, "I,*p4 --moves drop", 365, 840),
        ("v115@zgE8EeF8DeG8CeF8DeF8NeAgH", "*p6 --lines 5", 4408, 5040),
        ("v115@9gB8HeC8FeD8EeE8EeB8JeAgH", "*p7", 4296, 5040),
        ("v115@9gA8IeB8HeD8FeE8OeAgH", "*p7,*", 35140, 35280),
        (EMPTY, "I,O,T,L,[SZJ]!,*p4", 5040, 5040),
    ] {
        let answer = answer(field, flags);
        assert_eq!(
            (&answer["cleared"], &answer["queues"]),
            (&json!(cleared), &json!(queues)),
            "{flags}"
        );
        assert_eq!(answer["failing"].as_array().unwrap().len(), queues - cleared);
    }
}

/// The counts are those of solution-finder's `path`.
#[test]
fn solutions_are_the_known_ones_and_fill_the_field() {
    for (field, queue, count) in [(A, "*p4", 18), (B, "I,*p4", 63)] {
        let answer = answer(field, &format!("{queue} --solutions"));
        let solutions = answer["solutions"].as_array().unwrap();
        assert_eq!(solutions.len(), count);
        assert!(
            solutions.iter().rev().map(|solution| solution["queues"].as_u64().unwrap()).is_sorted()
        );
        let fumen = solutions[0]["fumen"].as_str().unwrap();
        clear(fumen, "T", "").assert_refused("found 0 empty cells");
        let text = clear(field, &format!("{queue} --solutions"), "").answer();
        assert!(text.contains(fumen) && text.matches("v115@").count() == count, "{text}");
    }
}

#[test]
fn a_field_is_a_fumen_a_link_or_a_drawing() {
    let expected = clear(A, "*p4", "").answer();
    assert!(
        expected.starts_with("61.19%: 514 of 840 queues") && expected.contains("326 queues fail")
    );
    for (field, input) in [
        (format!("https://fumen.zui.jp/?{A}#english.js"), String::new()),
        (format!("https://example.org/#?d={}&x=1", A.replace('@', "%40")), String::new()),
        ("m115@9gE8DeG8Ce?H8BeG8CeA8JeAgHvhAAAA --page 2".into(), String::new()),
        ("-".into(), format!("{A}\n")),
        ("-".into(), format!("# {B}\n{A}\n#{EMPTY}\n")),
        ("-".into(), format!("#2\n#XXXX______\n4\n{}", A_DRAWN.replace('X', "#"))),
        ("-".into(), A_DRAWN.into()),
        (format!("`{A}`"), String::new()),
        (format!("<https://fumen.zui.jp/?{A}>"), String::new()),
        ("-".into(), format!("4 # lines\n{}", A_DRAWN.replace('\n', "# a row\n"))),
        ("-".into(), A_DRAWN.replace('X', "#").replace('\n', " # 4\n")),
        (
            "-".into(),
            format!("\n4\r\n..........\n{}\n", A_DRAWN.replace('_', ".").replace('X', "j")),
        ),
    ] {
        assert_eq!(clear(&field, "*p4", &input).answer(), expected, "{field} {input}");
    }
    let with_full_row = clear("-", "*p4", &format!("5\n{A_DRAWN}##########\n")).answer();
    assert_eq!(with_full_row, expected.replace("4 lines", "5 lines"));
}

#[test]
fn queues_are_cut_and_counted_once() {
    for (pattern, queues) in [
        ("*p7", 840),
        ("*!;*p4;T,*p3", 840 + 90),
        ("[^]p4,", 840),
        ("T,,*p3", 210),
        ("#Q=[](T)IOS", 1),
        ("[^TI],[sz]p2,*", 70),
        ("'*p4'", 840),
        ("T,*p3#;*p4", 210),
        ("TIOS;T,I,O,S;tiosz", 1),
        ("*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,*,* --no-hold", 343),
    ] {
        assert_eq!(answer(A, pattern)["queues"], queues, "{pattern}");
    }
}

#[test]
fn one_queue_gets_its_moves() {
    let field = "XXXXXX____\nXXXXXX____\n";
    let moves = |flags: &str| clear("-", &format!("{flags} --lines 2 --format json"), field).json();
    let row = json!([[6, 0], [7, 0], [8, 0], [9, 0]]);
    let step = |hold: bool| json!({"piece": "I", "hold": hold, "cells": row});
    assert_eq!(moves("S,I,I")["moves"], json!([step(true), step(false)]));
    assert_eq!(moves("I,S,I")["moves"], json!([step(false), step(true)]));
    assert_eq!(moves("S,I,I --no-hold"), json!({"cleared": 0, "queues": 1, "failing": ["SI"]}));
    let text = clear(EMPTY, "TIOSZJLITOS", "").answer();
    assert!(text.contains("10: ") && text.contains("v115@"), "{text}");
}

#[test]
fn pictures_show_solutions_or_moves() {
    let svg = clear(A, "*p4 --format svg", "").answer();
    assert!(svg.contains("514 of 840") && svg.contains("18: ") && !svg.contains("19: "));
    assert!(clear(EMPTY, "TIOSZJLITOS --format svg", "").answer().contains("10: "));
    let folder = Folder::new().with("field", A_DRAWN);
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.pdf", b"%PDF")] {
        let command =
            format!("tetris clear field --queue *p4 --solutions --palette grey -o {name}");
        folder.gridproof(&command, "").answer();
        assert!(std::fs::read(folder.path(name)).unwrap().starts_with(start));
    }
}

#[test]
fn bad_questions_are_refused_with_their_cause() {
    for (field, flags, cause) in [
        ("v115@9gE8DeG8", "*p4", "cut off"),
        (&format!("{A}vh"), "*p4", "cut off within its page 2"),
        ("v115@9gE8$eG8", "*p4", "found '$' in the fumen"),
        ("v115@AAAAAAAA", "*p4", "damaged"),
        ("v115@vhABgH", "*p4", "outside the field"),
        ("v110@7eEfYk", "*p4", "version 110"),
        ("https://example.org/abc", "*p4", "no fumen"),
        ("missing.txt", "*p4", "can't open"),
        (A, "*p4 --lines 5", "found 22 empty cells"),
        (A, "*p4 --lines 3", "row 4 from the bottom"),
        (A, "*p4 --lines 13", "expected 1 to 12"),
        (A, "*p4;T,I", "its length is 2, and the field needs 3"),
        (A, "*p8", "can't draw 8 from a set of 7"),
        (A, "*p", "1 to 7 after p"),
        (A, "T,X,I", "found 'X'"),
        (A, "[TI", "no ]"),
        (A, "[TT]p2", "twice"),
        (A, "[^IOTSZJL]", "a set of 0"),
        (A, "*p4;*p3", "queues of 3 and of 4 pieces"),
        (A, "*p4 --page 2", "no page 2"),
        (A, "*p4 --kicks tetrio180", "expected srs, jstris, tetrio, none or a file"),
        (A, "*p4 --kicks missing.properties", "can't open"),
        (A, "*p4 --minimal --format csv", "has no table"),
        (A, ";", "no pieces"),
        (EMPTY, "*,*,*,*,*,*,*,*,*,*,*", "more than 50000000 queues"),
    ] {
        clear(field, flags, "").assert_refused(cause);
    }
    for (drawing, cause) in [
        ("", "found nothing"),
        ("XXXX____\n", "8 wide"),
        ("####______\n2\n", "found \"2\""),
        ("\nXX?XXX____", "line 2, column 3"),
    ] {
        clear("-", "*p4", drawing).assert_refused(cause);
    }
}

#[test]
fn the_limit_of_memory_is_exit_3() {
    let run = clear(EMPTY, "*p7,*p4 --max-memory 1", "");
    assert!(run.code == Some(3) && run.stderr.contains("--max-memory"), "{run:?}");
}

#[test]
fn the_csv_has_a_row_for_each_queue_with_the_solutions_that_it_can_build() {
    let (folder, question) =
        (Folder::new(), "tetris clear v115@9gE8DeG8CeH8BeG8CeA8JeAgH --queue *p4");
    folder.gridproof(&format!("{question} -o s.csv"), "").answer();
    let (csv, answer) = (
        folder.read("s.csv"),
        gridproof(&format!("{question} --solutions --format json"), "").json(),
    );
    let (header, rows) = csv.split_once('\n').unwrap();
    let rows = Vec::from_iter(rows.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!((header, rows.len()), ("ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜", 840));

    let failing = rows.iter().filter(|row| row[1..] == ["0", "", "", ""]).map(|row| row[0]);
    assert_eq!(answer["failing"], serde_json::json!(Vec::from_iter(failing)));
    for solution in answer["solutions"].as_array().unwrap() {
        let builders =
            rows.iter().filter(|row| row[4].split(';').any(|it| solution["fumen"] == it));
        assert_eq!(solution["queues"], builders.count());
    }
    let sorted =
        |letters: &str| Vec::from_iter(std::collections::BTreeSet::from_iter(letters.chars()));
    for row in rows.iter().filter(|row| row[1] != "0") {
        assert_eq!(row[1], row[4].split(';').count().to_string());
        for (used, left) in row[2].split(';').zip(row[3].split(';')) {
            assert_eq!((used.len(), sorted(&format!("{used}{left}"))), (3, sorted(row[0])));
        }
    }
}

const C: &str = "v115@9gD8EeF8DeG8CeF8DeA8JeAgH";
const SRS: &str = include_str!("../../crates/core/src/tetris/rules/kicks/srs.properties");

/// The figures are those of solution-finder 1.43, and the least sets an exact cover of its table.
#[test]
fn kicks_saves_and_minimal_sets_are_the_known_ones() {
    for (field, queue, by_kicks, least, saves) in [
        (A, "*p4", [514, 514, 514, 346], 16, [64, 66, 148, 144, 114, 138, 78]),
        (C, "I,*p4", [711, 717, 717, 485], 24, [123, 249, 236, 267, 204, 210, 193]),
    ] {
        for (kicks, cleared) in ["srs", "jstris", "tetrio", "none"].iter().zip(by_kicks) {
            assert_eq!(answer(field, &format!("{queue} --kicks {kicks}"))["cleared"], cleared);
        }
        let found = answer(field, &format!("{queue} --saves --minimal"));
        assert_eq!(
            json!(["T", "I", "O", "S", "Z", "J", "L"].map(|it| &found["saves"][it])),
            json!(saves)
        );
        let minimal = found["minimal"].as_array().unwrap();
        assert_eq!((minimal.len(), &found["minimal_at_least"]), (least, &json!(least)));
        let adds = found["minimal_adds"].as_array().unwrap().iter().map(|it| it.as_u64().unwrap());
        assert_eq!(adds.sum::<u64>(), by_kicks[0]);
        let table = clear(field, &format!("{queue} --format csv"), "").answer();
        let serves = |row: &&str| row.split([',', ';']).any(|it| minimal.contains(&json!(it)));
        assert_eq!(table.lines().filter(serves).count() as u64, by_kicks[0]);

        let whole = found["minimal_fumen"].as_str().unwrap();
        assert!(clear(field, &format!("{queue} --minimal"), "").answer().contains(whole));
        clear(whole, "T --page 99", "").assert_refused(&format!("expected 1 to {least}"));
        let svg = clear(field, &format!("{queue} --minimal --format svg"), "").answer();
        assert_eq!(svg.matches(": +").count(), least);
    }
}

#[test]
fn a_minimal_set_that_is_cut_short_has_its_bound() {
    let run =
        clear("v115@9gD8FeD8FeD8FeD8PeAgH", "*p7 --minimal --format json --max-seconds 4", "");
    let found: Value = serde_json::from_str(&run.stdout).unwrap();
    let (size, at_least) =
        (found["minimal"].as_array().unwrap().len(), found["minimal_at_least"].as_u64().unwrap());
    assert!(
        run.code == Some(3) && run.stderr.contains(&format!("has {at_least} to {size} solutions")),
        "{run:?}"
    );
}

#[test]
fn a_kick_table_is_a_file() {
    let with = |table: &str| clear(C, "I,*p4 --format json --kicks -", table);
    let loose =
        SRS.replace('=', " : ").replace("(0,0)", "( 0, +0 )").replace("(-1,-2)", "(@-1,-2)");
    let loose = format!("\u{FEFF}! mine\n{}J.NE=(5,5)\nj.ne=&L.NE\n", loose).replace('\n', "\r\n");
    assert_eq!(with(&loose).json()["cleared"], 711);
    for (last, cause) in [
        ("T.NN=(0,0)", "line 26: found \"T.NN\""),
        ("T.NE=(0,0)(1", "line 26: found \"(0,0)(1\""),
        ("T.NE=(0,99)", "line 26: found \"(0,99)\""),
        ("T.NE=&T.NE", "line 26: &T.NE leads to no offsets"),
        ("T.NS=(0,0)", "ends without I.NS"),
    ] {
        with(&format!("{SRS}{last}\n")).assert_refused(cause);
    }
}

#[test]
fn a_fumens_comment_is_read_and_flags_win() {
    let no_hold = "m115@EhA8HeB8FeF8CeG8JeAgWWA0no2ANI98AQPk/AFbcs?AIoo2Au3BAA";
    let two_lines = "v115@RhF8DeF8NeAgWBASAAAA";
    for (field, flags, headline, notice) in [
        (no_hold, "*p6", "744 of 5040 queues", "4 lines, no hold"),
        (no_hold, "*p6 --hold", "2852 of 5040 queues", "4 lines\n"),
        (
            "v115@9gE8DeG8CeH8BeG8CeA8JeAgWZAtTKNEM3UABECrNEJ388AwTsTAS4WOEUAAAA",
            "*p4",
            "36 of 210",
            "no hold",
        ),
        (two_lines, "*p7", "can clear 2 lines", "2 lines"),
        (&format!("{A}vhAAAA"), "*p4", "514 of 840", "first of the fumen's 2 pages"),
    ] {
        let run = clear(field, flags, "");
        assert!(run.stdout.contains(headline) && run.stderr.contains(notice), "{run:?}");
    }
    assert!(clear(two_lines, "*p7 --lines 4", "").answer().contains("can clear 4 lines"));
    gridproof(&format!("tetris clear {A}"), "").assert_refused("give --queue");
    let from = |start: &str| {
        gridproof(&format!("tetris decide --well 10x4 --pieces O --start {start}"), A_DRAWN)
            .answer()
    };
    assert_eq!(from(A), from("-"));
}

#[test]
fn a_pattern_may_be_a_file() {
    let folder = Folder::new()
        .with("patterns.txt", "# two bags\r\nT,*p3\r\n'I,*p3'\r\n")
        .with("list", "*p4");
    let run = |queue: &str| {
        folder.gridproof(&format!("tetris clear {A} --format json --queue {queue}"), "")
    };
    assert_eq!(run("patterns.txt").json()["queues"], 420);
    assert_eq!(run("./list").json()["queues"], 840);
    assert_eq!(run("list,").json()["queues"], 1);
    run("list").assert_refused("both a file and a pattern");
}

#[test]
fn twelve_lines_are_cleared() {
    let found =
        clear("-", "IIOIIO --lines 12 --solutions --format json", &"XXXXXXXX__\n".repeat(12))
            .json();
    assert_eq!(found["moves"].as_array().unwrap().len(), 6);
    assert!(found["solutions"].as_array().unwrap().len() > 1);
}

/// The figures are those of solution-finder's `cover`.
#[test]
fn covers_are_the_known_ones() {
    const OPENER: &str = "v115@vhFRQJUGJKJJvMJTNJGBJ";
    let cover = |arguments: &str| gridproof(&format!("tetris cover {arguments} --format json"), "");
    let alone = json!({"queues": 5040, "setups": [{"fumen": OPENER, "queues": 1680}], "any": 1680, "all": 1680});
    assert_eq!(cover(&format!("{OPENER} --queue *p7")).json(), alone);
    assert_eq!(cover(&format!("{OPENER} --queue *p7 --moves drop")).json()["any"], 1344);
    let both = cover(&format!("{OPENER} --queue *p7 --mirror")).json();
    assert_eq!((&both["any"], &both["all"]), (&json!(2380), &json!(980)));
    let image = both["setups"][1]["fumen"].as_str().unwrap();
    assert_eq!(cover(&format!("{OPENER} {image} --queue *p7")).json(), both);
    // Its first piece alone needs only to be among the first two.
    assert_eq!(cover(&format!("{OPENER}#1:1 --queue *p7")).json()["any"], 1440);
    let listed =
        gridproof("tetris cover - --queue *p7 --format json", format!("{OPENER}#1:1 # one\n"));
    assert_eq!(listed.json()["any"], 1440);
    let moves = answer(EMPTY, "TIOSZJLITOS");
    assert_eq!(
        cover(&format!("{} --queue TIOSZJLITOS", moves["fumen"].as_str().unwrap())).json()["any"],
        1
    );
    for (arguments, cause) in [
        (format!("{A} --queue *p7"), "setup 1: found only coloured cells"),
        (format!("{OPENER} --queue *p4"), "too short"),
        (format!("{OPENER}#2:9 --queue *p7"), "expected some of 1 to 6"),
        (format!("{OPENER}#2-5 --queue *p7"), "expected pages such as 2:5"),
        ("v115@vhBRQJRQJ --queue II".into(), "piece 2 of the setup"),
    ] {
        cover(&arguments).assert_refused(cause);
    }
}
