use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rand::Rng;
use serde_json::json;

use crate::support::*;

const WINDOW: &str = "18 25 22\n17 24 23\n";

fn assert_solved(task: &str, input: &str) -> String {
    let output = gridproof(&format!("solve {task}"), input).answer();
    assert!(check(task, input, &output).answer().starts_with("OK"), "{input}");
    output
}

#[test]
fn klasy_is_read_as_people_save_it() {
    let inputs: [&[u8]; 8] = [
        b"5 POLNOC PRAWO\n2 4 2 3\n",
        b"\r\n5\tpolnoc\tPrawo\r\n\r\n2 4 2 3",
        b"5 north right\r2 4 2 3\r",
        "\u{FEFF}5\u{A0}PÓŁNOC PRAWO 2 4 2 3".as_bytes(),
        "5 po\u{301}łnoc prawo 2 4 2 3".as_bytes(),
        b"\xFE\xFF\x005\0 \0p\0\xF3\x01B\0n\0o\0c\0 \0r\0i\0g\0h\0t\0 \x002\0 \x004\0 \x002\0 \x003",
        b"05 POLNOC PRAWO +2 4 2 3\n\x1A",
        &utf16("5 PÓŁNOC PRAWO\r\n2 4 2 3\r\n"),
    ];
    for input in inputs {
        assert_eq!(gridproof("solve klasy", input).answer(), WINDOW);
    }
    let folder = Folder::new().with("in", inputs[0]);
    assert_eq!(folder.gridproof("solve KLASY in --threads 3", "").answer(), WINDOW);
    assert_eq!(folder.gridproof("solve klasy -", inputs[0]).answer(), WINDOW);
}

#[test]
fn klasy_windows_pass_the_check_up_to_the_largest_side() {
    let mut rng = rng(1);
    for n in [1, 2, 7, 100, 5000, 1_000_000_000, u32::MAX - 1, u32::MAX] {
        for _ in 0..20 {
            assert_solved("klasy", &random_klasy(&mut rng, n, 60));
        }
    }
    let centre = "4294967295 WSCHOD PRAWO 2147483648 2147483648 2147483648 2147483648";
    assert_eq!(assert_solved("klasy", centre), "18446744065119617025\n");
}

#[test]
fn szachownica_tilings_pass_the_check() {
    let mut rng = rng(2);
    let sides: Vec<u64> = (0..200).map(|_| 2 * rng.random_range(1..=150) + 1).collect();
    let outputs = sides
        .iter()
        .chain(&[3, 301])
        .map(|&n| assert_solved("szachownica", &random_szachownica(&mut rng, n)));
    assert!((40..160).contains(&outputs.filter(|output| output == "NIE\n").count()));
}

#[test]
fn tetris_takes_any_number_of_figures() {
    for n in [0, 1, 1000, 100_000] {
        assert_eq!(assert_solved("tetris", &random_tetris(&mut rng(3), n)).len(), 4 * n);
    }
}

#[test]
fn tetris_answers_before_it_waits() {
    let mut child =
        command("solve tetris").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    let mut output = String::new();
    for sent in ["3\n1\n", "3 \r\n\n", "2\n"] {
        stdin.write_all(sent.as_bytes()).unwrap();
        output += &(lines.recv_timeout(std::time::Duration::from_secs(60)).unwrap() + "\n");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
    assert_eq!(check("tetris", "3 1 3 2", output).code, Some(0));
}

#[test]
fn json_holds_the_same_answers() {
    let solve =
        |task: &str, input: &str| gridproof(&format!("solve {task} --format json"), input).json();
    assert_eq!(
        solve("klasy", "5 POLNOC PRAWO 2 4 2 3"),
        json!({"rows": [[18, 25, 22], [17, 24, 23]]})
    );
    assert_eq!(solve("szachownica", "3 2 5 7"), json!({"tiling": [[1, 4], [3, 6], [8, 9]]}));
    assert_eq!(solve("szachownica", "7 25 32 40"), json!({"tiling": null}));
    assert_eq!(solve("tetris", "1 1"), json!({"moves": [{"position": 0, "rotation": 0}]}));
}
