use crate::support::*;

#[track_caller]
fn assert_fault(task: &str, input: &str, output: impl AsRef<[u8]>, fault: &str) {
    let run = check(task, input, output);
    assert_eq!((run.code, run.stdout.as_str()), (Some(1), format!("WRONG: {fault}\n").as_str()));
}

#[test]
fn spaces_and_line_ends_are_free() {
    let input = "5 POLNOC PRAWO 2 4 2 3";
    for output in [
        &b"18 25 22 \r\n17  24\t23\r\n\r\n\n"[..],
        b"18 25 22\n17 24 23",
        &utf16("18 25 22\r\n17 24 23\r\n"),
    ] {
        assert_eq!(check("klasy", input, output).answer(), "OK: 2 rows of 3 numbers\n");
    }
    let folder = Folder::new().with("in", input).with("out", "18 25 22\n17 24 23\n");
    assert_eq!(folder.gridproof("check klasy in out unread", "").code, Some(0));
}

#[test]
fn klasy_faults_are_named() {
    let cases: [(&[u8], &str); 9] = [
        (b"18 25 22\n17 42 23\n", "line 2: found \"42\", expected 24 for the cell x = 3, y = 2"),
        (b"018 25 22\n17 24 23\n", "line 1: found \"018\", expected 18 for the cell x = 2, y = 3"),
        (
            b"18 25 22 17 24 23\n",
            "line 1: found \"17\", expected the end of the line after 3 numbers",
        ),
        (
            b"18 25\n22\n17 24 23\n",
            "line 1: found the end of the line, expected 22 for the cell x = 4, y = 3",
        ),
        (
            b"18 25 22\n\n17 24 23\n",
            "line 2: found the end of the line, expected 17 for the cell x = 2, y = 2",
        ),
        (
            b"18 25 22\n",
            "line 2: found the end of the output, expected 17 for the cell x = 2, y = 2",
        ),
        (
            b"18 25 22\n17 24 23\n\n1\n",
            "line 4: found \"1\", expected the end of the output after 2 rows",
        ),
        (b"", "line 1: found the end of the output, expected 18 for the cell x = 2, y = 3"),
        (b"\x7FELF\x02\x01", "line 1: found binary data, expected 18 for the cell x = 2, y = 3"),
    ];
    for (output, fault) in cases {
        assert_fault("klasy", "5 POLNOC PRAWO 2 4 2 3", output, fault);
    }
}

#[test]
fn szachownica_takes_any_tiling_in_any_order() {
    for output in ["4 7\n5 8\n6 9\n", "9 6\n8 7\n4 5\n"] {
        assert_eq!(check("szachownica", "3 1 2 3", output).code, Some(0));
    }
}

#[test]
fn szachownica_faults_are_named() {
    for (output, fault) in [
        ("4 5\n6 7\n8 9\n", "line 2: cells 6 and 7 are not neighbours"),
        ("4 4\n", "line 1: cells 4 and 4 are not neighbours"),
        ("4 1\n", "line 1: cell 1 is cut out"),
        ("9 10\n", "line 1: there is no cell 10; the cells are 1 to 9"),
        ("0 4\n", "line 1: there is no cell 0; the cells are 1 to 9"),
        ("4 5\n7 8\n6 5\n", "line 3: cell 5 is already covered by an earlier domino"),
        ("4 5\n7 8\n", "line 3: the output ends after 2 of 3 dominoes; cell 6 is not covered"),
        ("4 7 5 8\n", "line 1: found \"5\", expected the end of the line after two cells"),
        ("4\n7\n", "line 1: found the end of the line, expected the domino's second cell"),
        (
            "4 7\n5 8\n6 9\n6 9\n",
            "line 4: found \"6\", expected the end of the output after 3 dominoes",
        ),
        ("NIE\n", "line 1: the answer is NIE, but a tiling exists"),
    ] {
        assert_fault("szachownica", "3 1 2 3", output, fault);
    }
    let fault =
        "line 1: found \"nie\", expected NIE: 4 cells of one colour are left, and 2 of the other";
    assert_fault("szachownica", "3 1 2 4", "nie\n", fault);
    assert_fault(
        "szachownica",
        "3 1 2 4",
        "NIE NIE\n",
        "line 1: found \"NIE\", expected the end of the output after NIE",
    );
    let fault = "line 2: the output ends after 1 of 500000999999 dominoes; cell 6 is not covered";
    assert_fault("szachownica", "1000001 1 2 3", "4 5\n", fault);
}

#[test]
fn tetris_faults_are_named() {
    for (output, fault) in [
        ("1 0\n", "line 1: figure 1 (type 1) sticks out of the well at position 1 with rotation 0"),
        ("3 1\n", "line 1: figure 1 (type 1) has the position 3, but positions are 0 to 2"),
        ("0 4\n", "line 1: figure 1 (type 1) has the rotation 4, but rotations are 0 to 3"),
        ("0 -1\n", "line 1: found \"-1\", expected the rotation of figure 1, 0 to 3"),
        ("0 1\n", "line 2: found the end of the output, expected the position of figure 2, 0 to 2"),
        // The last figure would fill its row, but the height is tested first.
        (
            "0 1\n0 0\n0 0\n",
            "line 3: figure 3 (type 1) comes to rest in row 5, above the well, whose rows from the top were ##. #.. #.. #..",
        ),
    ] {
        assert_fault("tetris", "3 1 2 1", output, fault);
    }
}

#[test]
fn json_names_the_line() {
    let run = Folder::new()
        .with("in", "3 1 2 3")
        .gridproof("check szachownica in --format json", "4 5\n6 7\n");
    assert_eq!(
        run.stdout,
        "{\"verdict\":\"WA\",\"line\":2,\"reason\":\"cells 6 and 7 are not neighbours\"}\n"
    );
}
