use crate::support::*;

#[test]
fn bad_task_input_is_refused_with_its_place() {
    let huge_token = "7".repeat(10 << 20);
    let binary: Vec<u8> = (0..=255).cycle().take(100_000).collect();
    let mut cases: Vec<(&str, &[u8], &str)> = vec![
        (
            "klasy",
            b"5 POLNOC PRAWO\n2 4 2",
            "line 2, column 6: found the end of the input, expected the last row y2",
        ),
        (
            "klasy",
            b"5 POLNOC PRAWO\n2 4 2 3\n9",
            "line 3, column 1: found \"9\", expected the end of the input",
        ),
        (
            "klasy",
            b"5 POLNOC PRAWO\n4 2 2 3",
            "line 2, column 3: found \"2\", expected the last column x2 (not before x1)",
        ),
        ("klasy", b"5 POLNOC PRAWO\n2 6 2 3", "a whole number from 2 to 5"),
        ("klasy", b"0 POLNOC PRAWO\n1 1 1 1", "found \"0\", expected the side n"),
        ("klasy", b"4294967296 POLNOC PRAWO\n1 1 1 1", "from 1 to 4294967295"),
        ("klasy", b"5 POLNCO PRAWO\n1 1 1 1", "did you mean POLNOC?"),
        ("klasy", b"5 P\xD3\xA3NOC PRAWO\n1 1 1 1", "save it as UTF-8"),
        ("klasy", b"5\x1A1 POLNOC PRAWO\n1 1 1 1", "line 1, column 1"),
        ("klasy", b"5 north rihgt\n1 1 1 1", "did you mean RIGHT?"),
        ("szachownica", b"8 1 2 3", "line 1, column 1: found the even side 8"),
        ("szachownica", b"1000003 1 2 3", "from 3 to 1000001"),
        ("szachownica", b"7 1 2 1", "line 1, column 7: found the cell 1 again"),
        ("szachownica", b"7 1 2 50", "from 1 to 49"),
        ("szachownica", b"7 1 2.0 3", "found \"2.0\", expected the second cut cell"),
        ("szachownica", b"7 1 2 3 4", "expected the end of the input"),
        ("tetris", b"2 1 4", "line 1, column 5: found \"4\", expected a figure's type"),
        ("tetris", b"18446744073709551615 1", "found the end of the input"),
        ("tetris", b"1 1 1", "expected the end of the input"),
    ];
    for task in ["klasy", "szachownica", "tetris"] {
        cases.push((task, b"", "line 1, column 1: found the end of the input"));
        cases.push((task, b"-3", "found \"-3\""));
        cases.push((task, b"99999999999999999999999", "found \"99999999999999999999999\""));
        cases.push((task, huge_token.as_bytes(), "found \"777777777777777777777777…\""));
        cases.push((task, &binary, "found binary data"));
        cases.push((task, b"\x1B[2J", "found binary data"));
    }
    for (task, input, message) in cases {
        let solved = gridproof(&format!("solve {task}"), input);
        solved.assert_refused(message);
        assert!(task == "tetris" || solved.stdout.is_empty());
        Folder::new()
            .with("out", "")
            .gridproof(&format!("check {task} - out"), input)
            .assert_refused(message);
    }
}

#[test]
fn bad_usage_is_refused() {
    for (arguments, message) in [
        ("solve klassy", "a similar value exists: 'klasy'"),
        ("slove klasy", "'solve'"),
        ("solve klasy no-such-file", "no-such-file: can't open it"),
        ("solve klasy .", ".: can't"),
        ("solve klasy --threads 0", "--threads"),
        ("check klasy - -", "both INPUT and OUTPUT"),
        ("spiral window 0", "1..=4294967295"),
        ("spiral window 5 --x 4..2", "found the x range 4..2"),
        ("spiral window 5 --y 1..6", "found y = 6, expected 1 to 5"),
        ("spiral window 5 --y 1-3", "expected A..B"),
        ("spiral window 5 --heading nroth", "a similar value exists: 'north'"),
        ("spiral at 5 0 1", "found x = 0, expected 1 to 5"),
        ("spiral find 5 26", "found the value 26, expected 1 to 25"),
    ] {
        gridproof(arguments, "").assert_refused(message);
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let mut pending = vec![String::new()];
    let mut seen = 0;
    while let Some(path) = pending.pop() {
        let help = gridproof(&format!("{path} --help"), "").answer();
        let examples =
            help.split_once("\nExample").unwrap_or_else(|| panic!("no example for {path}")).1;
        assert!(examples.contains(&format!("gridproof{path} ")), "{help}");
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next());
        pending.extend(names.filter(|&name| name != "help").map(|name| format!("{path} {name}")));
        seen += 1;
    }
    assert!(seen >= 7);
}
