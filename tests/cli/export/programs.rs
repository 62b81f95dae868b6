//! The exported validators, checkers and interactor, on inputs and answers that no solution there makes.

use std::fs;
use std::process::Command;

use rand::Rng;

use super::exported;
use super::judge::{ACCEPTED, REJECTED};
use crate::support::{Folder, Run, check, have, rng, run};

/// A Kattis package's two programs, compiled.
struct Programs {
    task: &'static str,
    folder: Folder,
}

impl Programs {
    fn of(task: &'static str) -> Option<Self> {
        let folder = have(&["g++"]).then(|| exported(task, "kattis"))?;
        for side in ["input", "output"] {
            let source = folder.path(&format!("package/{side}_validators/validate/validate.cpp"));
            let mut compiler = Command::new("g++");
            compiler.args(["-std=c++11", "-D_GLIBCXX_ASSERTIONS", "-o"]).arg(folder.path(side));
            run(compiler.arg(source), "").answer();
        }
        Some(Self { task, folder })
    }

    fn assert_inputs(&self, expected: Option<i32>, inputs: &[(u32, &str)]) {
        for (group, input) in inputs {
            let run = run(Command::new(self.folder.path("input")).arg(group.to_string()), input);
            assert_eq!(run.code, expected, "{input:?} in group {group}: {run:?}");
        }
    }

    /// Judges an answer, with the same verdict as `gridproof check`.
    fn judge(&self, input: &str, answer: &str) -> Run {
        fs::write(self.folder.path("test"), input).unwrap();
        let mut checker = Command::new(self.folder.path("output"));
        checker.args(["test", "unused", "./"]).current_dir(self.folder.path(""));
        let run = run(&mut checker, answer);
        let expected =
            if check(self.task, input, answer).code == Some(0) { ACCEPTED } else { REJECTED };
        assert_eq!(run.code, expected, "{input:?} {answer:.200?}");
        run
    }

    fn assert_judges_the_form(&self, input: &str, right: &str) {
        let padded = right.replace('\n', " \t\r\n") + "\n \r\n";
        for answer in [right, right.trim_end(), &padded] {
            assert_eq!(self.judge(input, answer).code, ACCEPTED, "{answer:?}");
        }
        let (first_line, _) = right.split_once('\n').unwrap();
        for answer in [
            String::new(),
            first_line.to_owned(),
            right.replace('\n', " "),
            right.replace(' ', "\n"),
            right.replace('\n', "\n\n"),
            right.replacen(' ', "\0 ", 1),
            right.replacen(' ', " 4294967296", 1),
            format!("\n{right}"),
            format!("0{right}"),
            format!("+{right}"),
            format!("-{right}"),
            format!("{right}\n1\n"),
            "9".repeat(1 << 20),
            "żółw".to_owned(),
        ] {
            assert_eq!(self.judge(input, &answer).code, REJECTED, "{answer:.200?}");
        }
    }
}

#[test]
fn klasy_programs_keep_the_rules() {
    let Some(programs) = Programs::of("klasy") else { return };
    programs.assert_inputs(
        ACCEPTED,
        &[(1, "100 POLNOC LEWO\n1 1 1 1\n"), (3, "5000 ZACHOD PRAWO\n1 1001 1 1001\n")],
    );
    programs.assert_inputs(
        REJECTED,
        &[
            (1, "101 POLNOC LEWO\n1 1 1 1\n"),
            (2, "1001 POLNOC LEWO\n1 1 1 1\n"),
            (3, "5001 POLNOC LEWO\n1 1 1 1\n"),
            (3, "5000 POLNOC LEWO\n1 1002 1 1001\n"),
            (0, "5 POLNOC LEWO\n2 1 1 1\n"),
            (0, "5 NORTH LEWO\n1 1 1 1\n"),
            (0, "5 POLNOC LEWO 1 1 1 1\n"),
            (0, "5 POLNOC LEWO\r\n1 1 1 1\r\n"),
            (0, "5 POLNOC LEWO\n1 1 1 1"),
        ],
    );
    programs.assert_judges_the_form("5 POLNOC PRAWO\n2 4 2 3\n", "18 25 22\n17 24 23\n");
}

#[test]
fn szachownica_programs_keep_the_rules() {
    let Some(programs) = Programs::of("szachownica") else { return };
    programs.assert_inputs(ACCEPTED, &[(1, "49 1 2 2401\n")]);
    let bad = ["4 1 2 3\n", "51 1 2 3\n", "3 1 2 1\n", "3 1 2 10\n", "3 1 2 03\n", "3 1 2 3\n\n"];
    programs.assert_inputs(REJECTED, &bad.map(|input| (1, input)));
    programs.assert_judges_the_form("3 1 2 3\n", "4 7\n8 5\n6 9\n");
    for answer in
        ["NIE\n", "4 5\n6 7\n8 9\n", "4 7\n4 7\n6 9\n", "1 4\n5 8\n6 9\n", "4 7\n5 8\n9 12\n"]
    {
        assert_eq!(programs.judge("3 1 2 3\n", answer).code, REJECTED, "{answer:?}");
    }
    for (answer, verdict) in [("NIE \r\n", ACCEPTED), ("nie\n", REJECTED), ("NIE NIE\n", REJECTED)]
    {
        assert_eq!(programs.judge("3 1 2 4\n", answer).code, verdict, "{answer:?}");
    }
}

#[test]
fn tetris_programs_keep_the_rules() {
    let Some(programs) = Programs::of("tetris") else { return };
    programs.assert_inputs(ACCEPTED, &[(2, "2\n2 2\n"), (4, "3\n1 3 2\n")]);
    let too_long = format!("1001\n{}1\n", "1 ".repeat(1000));
    programs.assert_inputs(
        REJECTED,
        &[(1, "2\n1 2\n"), (3, "1\n2\n"), (4, "1\n4\n"), (4, "2\n1\n"), (4, "0\n"), (4, &too_long)],
    );
    let example = "3\n1 3 2\n";
    programs.assert_judges_the_form(example, "0 1\n1 1\n1 0\n");

    // A figure is shown only once the one before it has been placed.
    for (moves, shown) in [("", "3\n1\n"), ("1 0\n", "3\n1\n"), ("0 1\n", "3\n1\n3\n")] {
        assert_eq!(programs.judge(example, moves).stdout, shown);
    }

    let mut rng = rng(1);
    let games = (0..80).map(|_| {
        let (mut input, mut moves) = ("4\n".to_owned(), String::new());
        for _ in 0..4 {
            input += &format!("{}\n", rng.random_range(1..=3));
            moves += &format!(
                "{} {}\n",
                [0, 0, 1, 1, 2][rng.random_range(0..5)],
                rng.random_range(0..4)
            );
        }
        programs.judge(&input, &moves).code
    });
    let won = games.filter(|&verdict| verdict == ACCEPTED).count();
    assert!((1..80).contains(&won), "{won}");
}
