//! Regions as people save them in text.

use crate::support::*;

pub const SHAPE: &str = "##.#/.###/#..#";

/// The cells that were read, as rows of `#` and `.` with `/` between them, and the notices.
#[track_caller]
pub fn read(options: &str, file: impl AsRef<[u8]>) -> (String, String) {
    let run = gridproof(&format!("domino tile --format json {options}"), file);
    assert_eq!(run.code, Some(0), "{run:?}");
    let proof: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let rows: Vec<_> =
        proof["tiling"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    (rows.join("/").replace(['<', '>', '^', 'v'], "#"), run.stderr)
}

#[test]
fn drawings_and_tables_are_the_same_grid() {
    for text in [
        "##.#\n.###\n#..#\n",
        "\u{FEFF}\r\n##.#  \r\n.###\t\r\n#..#\r\n\r\n",
        "xX_x\r-xxx\rX_-x",
        "** *\n ***\n*\u{A0} *",
        "1101\n0111\n1001\n",
        "[[1, 1, 0, 1], [0, 1, 1, 1], [1, 0, 0, 1]]",
        "[[ True  True False\n   True]\n [False  True  True\n   True]\n [ True False False\n   True]]\n",
        "array([[1, 1, 0,\n   1],\n [0, 1, 1,\n   1],\n [1, 0, 0,\n   1]])\n",
        "## #  \n ###\n#  # \n",
        "1E+00,1,0,1\n0,1,1,1\n1,0,0,1\n",
        "O O . O\n. O O O\nO . . O\n",
        "  1  1  0  1\n  0  1  1  1\n  1  0  0  1\n",
        "1,1,0,1\n0,1,1,1\n1,0,0,1\n",
        "1, 1, 0, 1,\n0, 1, 1, 1,\n1, 0, 0, 1,\n",
        "x;x;;x\n;x;x;x\nx;;;x\n",
        "X\tX\t\tX\n\tX\tX\tX\nX\t\t\tX\n",
        "\"#\",\"#\",\"\",\"#\"\n\"\",\"#\",\"#\",\"#\"\n\"#\",\"\",\"\",\"#\"\n",
        "1,0;1,0;0,0;1,0\n0,0;1,0;1,0;1,0\n1,0;0,0;0,0;1,0\n",
        "1.0e+00 1.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00 1.0e+00\n",
        "TRUE,TRUE,FALSE,TRUE\nFALSE,TRUE,TRUE,TRUE\nTRUE,FALSE,FALSE,TRUE\n",
        "[[1. 1. 0. 1.]\n [0. 1. 1. 1.]\n [1. 0. 0. 1.]]\n",
        "[\n [1, 1, 0, 1],\n [0, 1, 1, 1],\n [1, 0, 0, 1]\n]\n",
        "\"##.#\"\n\".###\"\n\"#..#\"\n",
        "[\"##.#\", \".###\", \"#..#\"]",
        "int grid[3][4] = {{1, 1, 0, 1},\n {0, 1, 1, 1},\n {1, 0, 0, 1}};",
        "['#', '#', '.', '#']\n['.', '#', '#', '#']\n['#', '.', '.', '#']\n",
        "1,0 1,0 0,0 1,0\n0,0 1,0 1,0 1,0\n1,0 0,0 0,0 1,0\n",
        "array([[1., 1., 0., 1.],\n       [0., 1., 1., 1.],\n       [1., 0., 0., 1.]])\n",
        "A = [1 1 0 1; 0 1 1 1; 1 0 0 1];",
        "[1, 1, 0, 1;\n 0, 1, 1, 1;\n 1, 0, 0, 1]",
        "| 1 | 1 | 0 | 1 |\n|---|---|---|---|\n| 0 | 1 | 1 | 1 |\n| 1 | 0 | 0 | 1 |\n",
        "| | | | |\n|-|-|-|-|\n|x|x| |x|\n| |x|x|x|\n|x| | |x|\n",
        "1 & 1 & 0 & 1 \\\\\n0 & 1 & 1 & 1 \\\\\n1 & 0 & 0 & 1\n",
    ] {
        assert_eq!(read("", text), (SHAPE.to_owned(), String::new()), "{text:?}");
        assert_eq!(read("", utf16(text)).0, SHAPE, "{text:?}");
    }
}

#[test]
fn headings_are_skipped_with_a_notice() {
    for text in [
        "Ground floor\n============\n\n##.#\n.###\n#..#\n",
        "# Box\n1 1 0 1\n0 1 1 1\n1 0 0 1\n",
        "P1 ground floor\n##.#\n.###\n#..#\n",
        "3 4\n##.#\n.###\n#..#\n",
        "Room 101\n4x3\n1101\n0111\n1001\n",
        "sep=;\nPlan;;;\n;;;\n1;1;0;1\n0;1;1;1\n1;0;0;1\n;;;\n",
        ",0,1,2,3\n0,1,1,0,1\n1,0,1,1,1\n2,1,0,0,1\n",
        ",A,B,C,D\n1,x,x,,x\n2,,x,x,x\n3,x,,,x\n",
        "# by numpy\n#\n1 1 0 1\n0 1 1 1\n1 0 0 1\n",
        "# Title\n#\n# more\n##.#\n.###\n#..#\n",
        "# 2026-01-31\n##.#\n.###\n#..#\n",
        "name,north,east,south,west\nrow1,x,x,,x\nrow2,,x,x,x\nrow3,x,,,x\n",
        ",,A,B,C,D\n,1,x,x,,x\n,2,,x,x,x\n,3,x,,,x\n",
        "Board\n3 # # . #\n2 . # # #\n1 # . . #\n  a b c d\n",
        "Tiled with 4 dominoes.\n<>.^\n.<>v\n#..#\n",
        "0,1,2,3\n1,1,0,1\n0,1,1,1\n1,0,0,1\n",
        "```csv\n1E+00,1,0,1\n0,1,1,1\n1,0,0,1\n```\n",
        ",north,east,south,west\nann,x,x,,x\nbob,,x,x,x\ncy,x,,,x\n",
        "| 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|\n| 1 | 1 | 0 | 1 |\n| 0 | 1 | 1 | 1 |\n| 1 | 0 | 0 | 1 |\n",
        "     [,1] [,2] [,3] [,4]\n[1,]    1    1    0    1\n[2,]    0    1    1    1\n[3,]    1    0    0    1\n",
    ] {
        let (cells, notices) = read("", text);
        assert_eq!(cells, SHAPE, "{text:?}");
        assert!(notices.contains("skipped line 1, "), "{text:?}");
    }
    for (heading, row) in
        [("10 10", "1111111111\n"), ("10", "##########\n"), ("10 10", "1 1 1 1 1 1 1 1 1 1\n")]
    {
        assert_eq!(
            read("", format!("{heading}\n{}", row.repeat(10))).0,
            ["##########"; 10].join("/")
        );
    }
}

#[test]
fn gaps_and_blank_lines() {
    for (text, cells, notice) in [
        ("###\n#\n##", "###/#../##.", ""),
        ("###\n# #\n###", "###/#.#/###", ""),
        (" # \n# #\n # ", ".#./#.#/.#.", ""),
        ("#  #\n#  #", "#..#/#..#", ""),
        ("...\n...", ".../...", ""),
        ("1 1\n1 1", "##/##", ""),
        ("1 1\n0 0", "##/..", ""),
        ("10\n11\n01", "#./##/.#", ""),
        ("x,x\n,\nx,x", "##/../##", ""),
        ("##\n  \n##", "##/../##", ""),
        ("# #\n# #", "##/##", "as a table's separators"),
        (",,\nPlan,,\nx,,x", "#.#", "skipped line 2"),
        ("##\n\n###", "##./.../###", "as rows of gaps"),
        ("##.\n\n.##", "##./.##", "skipped blank lines"),
        ("##\r\r\n##\r\r\n##\r\r\n", "##/##/##", "skipped blank lines"),
    ] {
        let (found, notices) = read("", text);
        assert_eq!(found, cells, "{text:?}");
        assert!(
            notices.contains(notice) && notices.is_empty() == notice.is_empty(),
            "{text:?}: {notices}"
        );
    }
}

#[test]
fn the_user_can_choose_the_cell_marks() {
    assert_eq!(read("--cell .", "..#.\n#...\n.##.\n").0, SHAPE);
    assert_eq!(read("--cell xo", "XO.X\n.OOX\nO..X\n").0, SHAPE);
    assert_eq!(read("--cell X", "XXOX\nOXXX\nXOOX\n").0, SHAPE);
    assert_eq!(read("--cell █", "██░█\n░███\n█░░█\n").0, SHAPE);
    assert_eq!(read("--cell ⬛", "⬛️⬛️⬜️⬛️\n⬜️⬛️⬛️⬛️\n⬛️⬜️⬜️⬛️\n").0, SHAPE);
    assert_eq!(read("--cell 👍🏿", "👍🏿👍🏿👍🏻👍🏿\n").0, "##.#");
    assert_eq!(read("--cell .", "3 4\n..#.\n#...\n.##.\n").0, SHAPE);
    assert_eq!(read("--cell .", "#S.#\n....\n").0, "..#./####");
    assert_eq!(read("--cell 1", "2,3,1,2\n1,1,1,1\n").0, "..#./####");
    let (cells, notices) = read("--cell .", "..S.\n#...\n.#E.\n");
    assert_eq!((cells.as_str(), notices.contains("read \"S\" and \"E\" as gaps")), (SHAPE, true));
    let ragged = run(command("domino tile --cell").arg(" "), "#  \n#\n");
    assert_eq!(ragged.answer(), "Tiled with 1 domino.\n.<>\n...\n");
    let run = run(command("domino tile --cell").arg(" "), "####\n#  #\n####\n");
    assert_eq!(run.answer(), "Tiled with 1 domino.\n....\n.<>.\n....\n");
}

#[test]
fn doubtful_text_is_refused() {
    for (text, message) in [
        ("", "found no grid"),
        (" \n\n", "found no grid"),
        (
            "XXO\nOXX\n",
            "found the marks \"X\" and \"O\", expected one for cells; say which are cells with --cell",
        ),
        ("##a#\n####\n", "line 1, column 3: found \"a\""),
        ("Title\n##a#\n####\n", "line 2, column 3: found \"a\""),
        ("#DIV/0!,1,0,1\n1,1,1,1\n0,1,1,1\n", "line 1, column 1: found \"#DIV/0!\""),
        ("Plan\n1;about 1;0\n1;1;0\n", "line 2, column 3"),
        ("1 0 #VALUE!\n1 1 0\n", "line 1"),
        ("aaa\n...\n", "line 1, column 1: found \"a\""),
        ("##\nthe end\n##\n", "line 2, column 1: found words among the rows"),
        (" XX   % top row\nXXXX\n", "line 1, column 1: found words"),
        ("1 1 1 # top row\n1 1 1\n", "line 1, column 1: found words"),
        ("2 2\n1 1\n1 1\n", "--skip-rows"),
        ("1,2,3\n1,1,1\n1,1,1\n", "line 1, column 3"),
        ("ann,1,1\nbob,1,1\n", "--skip-columns"),
        ("[[1, 1]]\n[[1, 1]]\n", "line "),
        ("1,1\n1,2\n", "line 2, column 3: found \"2\""),
        ("1,1\n1,0.5\n", "line 2, column 3: found \"0.5\""),
        ("##\t##\n##\t##\n", "expected one mark in each field"),
        ("##\n\n##\n", "line 2, column 1: found a blank line inside the grid"),
        ("# # #\n#   #\n# # #\n", "spaces that may be gaps or separators"),
        ("4 4\n####\n####\n", "found a size, but 2 rows follow"),
        ("##\n#\0#\n", "line 2: found binary data"),
        ("[[1 1 ... 1 1]\n [1 1 ... 1 1]]", "found \"...\""),
        ("[[1, 1], [1, 1", "inside a list"),
        ("[1 1 1 1\n 1 1]", "write each row on one line"),
        ("[[[1]]]", "more than rows in brackets"),
        ("PK\x03\x04", "save a sheet as CSV"),
    ] {
        gridproof("domino tile", text).assert_refused(message);
    }
}

#[test]
fn chosen_marks_leave_a_table_a_table() {
    for text in ["1 NA 1\n1 1 1\n", "1 1 ... 1\n1 0 ... 1\n"] {
        gridproof("domino tile --cell 1", text).assert_refused("expected one mark in each field");
    }
    assert_eq!(read("--cell 1", "| x | z |\n|--|--|\n| 1 | 1 |\n| 1 | 0 |\n").0, "##/#.");
    assert_eq!(read("--cell ⬛ --skip-columns 1", "⬛️⬛️⬜️\n⬜️⬛️⬛️\n").0, "#./##");
}

#[test]
fn known_files_have_their_counts() {
    for line in include_str!("../files/regions.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let arguments = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let run = run(command("domino count").args(arguments), case["text"].as_str().unwrap());
        let is_refused = run.code == Some(2)
            && run.stderr.contains("line 1")
            && run.stderr.contains("--skip-rows");
        assert!(
            run.stdout == format!("{}\n", case["count"])
                || is_refused && case["may_refuse"] == true,
            "{line}: {run:?}"
        );
    }
}

#[test]
fn rows_and_columns_can_be_skipped_by_hand() {
    for (options, text) in [
        ("--skip-rows 2", "7 7 7\n1 1\n##.#\n.###\n#..#\n"),
        ("--skip-columns 1", "\"Doe, Ann\",x,x,,x\nBob,,x,x,x\nCy,x,,,x\n"),
        ("--skip-rows 1 --skip-columns 2", "a b c\n5 7 1 1 0 1\n9 12 0 1 1 1\n2 2 1 0 0 1\n"),
        ("--skip-columns 2", "####.#\n#..###\n..#..#\n"),
    ] {
        assert_eq!(read(options, text), (SHAPE.to_owned(), String::new()), "{text:?}");
    }
    gridproof("domino tile --skip-rows 9", "##\n").assert_refused("found no grid");
    gridproof("domino tile --skip-columns 1", "P1 1 1 1").assert_refused("is for text");
    gridproof("domino tile --block 2", "##\n").assert_refused("is for a picture");
}

#[test]
fn a_line_of_words_is_no_row_whatever_the_marks() {
    for (cell, text) in [
        ("o", "room\noo.o\n.ooo\no..o\nfloor\n"),
        ("S.", "Plan.\n..#.\n#.S.\n.##.\n"),
        ("R", "RRIR\nCRRR\nRVER\n"),
        (".G", "map\n.GT.\nW...\n.TW.\n"),
    ] {
        assert_eq!(read(&format!("--cell {cell}"), text).0, SHAPE, "{text:?}");
    }
    assert_eq!(read("--cell .", "map\nTTWW\nT..T\n#SE#\n").0, "..../.##./....");
    gridproof("domino tile --cell .", "..#. top row\n....\n")
        .assert_refused("line 1, column 1: found words");
}

#[test]
fn a_saved_tiling_is_its_region() {
    for command in [
        "tile --format json",
        "tile --format json --cut 1,2",
        "sample --seed 1 --samples 3 --format json",
        "tile",
    ] {
        let saved = gridproof(&format!("domino {command}"), "##.\n.##\n").answer();
        assert_eq!(read("", saved).0, if command.contains("cut") { "#../.##" } else { "##./.##" });
    }
}

#[test]
fn each_advice_gives_the_grid_that_it_is_for() {
    for (text, grids) in [
        ("0,1\n1.0,0.0\n1.0,1.0\n", [".#/#./##", "#./##"]),
        ("Plan\n\n0,1\nTrue,False\nTrue,True\n", [".#/#./##", "#./##"]),
        ("0   True  False\n1  False   True\n", [".#./#.#", "#./.#"]),
        ("0\n1.0\n0.0\n", ["./#/.", "#/."]),
    ] {
        let run = gridproof("domino tile", text);
        run.assert_refused("more than one reading");
        let advised = run.stderr.split("give ").skip(1).flat_map(|rest| rest.split(';').next());
        assert_eq!(Vec::from_iter(advised.map(|flags| read(flags, text).0)), grids, "{run:?}");
    }
    gridproof("domino tile --as-is", "Plan\n##\n").assert_refused("line 1");
}

#[test]
fn files_that_are_easy_to_misread() {
    for line in include_str!("../files/reading.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let files = case["files"].as_object().unwrap().iter();
        let folder =
            files.fold(Folder::new(), |all, (name, text)| all.with(name, text.as_str().unwrap()));
        let arguments = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let run = folder.gridproof(&(Vec::from_iter(arguments).join(" ") + " --format json"), "");
        let mut answer: serde_json::Value = serde_json::from_str(&run.stdout).unwrap_or_default();
        answer["exit"] = run.code.into();
        let holds = |right: &serde_json::Value| {
            right.as_object().unwrap().iter().all(|(key, value)| answer[key] == *value)
        };
        assert!(case["right"].as_array().unwrap().iter().any(holds), "{line}: {run:?}");
    }
}
