//! The examples and single-file solutions under `tasks/`.

use std::fs;
use std::process::Command;

use crate::support::*;

fn assert_solution_passes(task: &str, main_file: &str, more_inputs: Vec<String>) {
    let folder = Folder::new();
    let program = folder.path("solution").with_extension(std::env::consts::EXE_EXTENSION);
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2021", "-Dwarnings", "-o"]).arg(&program);
    run(rustc.arg(in_repository(&format!("tasks/{task}/{main_file}"))), "").answer();

    let mut inputs = more_inputs;
    for entry in fs::read_dir(in_repository(&format!("tasks/{task}/examples"))).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "in" {
            let input = fs::read_to_string(&path).unwrap();
            check(task, &input, fs::read(path.with_extension("out")).unwrap()).answer();
            inputs.push(input);
        }
    }
    for input in inputs {
        check(task, &input, run(&mut Command::new(&program), &input).answer()).answer();
    }
}

#[test]
fn klasy() {
    let mut rng = rng(4);
    let random = (0..60).map(|index| random_klasy(&mut rng, [2, 9, 10, 5000][index % 4], 20));
    assert_solution_passes(
        "klasy",
        "solution.rs",
        random.chain(["5000 ZACHOD LEWO\n1 4976 2400 2601\n".into()]).collect(),
    );
}

#[test]
fn szachownica() {
    let mut rng = rng(5);
    let random = (0..60).map(|index| random_szachownica(&mut rng, [3, 5, 21, 49][index % 4]));
    assert_solution_passes("szachownica", "solution.rs", random.collect());
}

#[test]
fn tetris() {
    let mut rng = rng(6);
    assert_solution_passes(
        "tetris",
        "grader.rs",
        (0..20).map(|_| random_tetris(&mut rng, 1000)).collect(),
    );
}
