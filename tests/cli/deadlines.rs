//! `--max-seconds` ends every long job with exit code 3. Left alone, each of these would run for minutes or for ever.

use crate::support::*;

#[track_caller]
fn assert_gave_up(run: &Run, known: &str) {
    assert_eq!(run.code, Some(3), "{:.500}", run.stderr);
    assert!(format!("{}{}", run.stderr, run.stdout).contains(known), "{:.500}", run.stderr);
}

#[test]
fn a_job_stops_at_its_deadline_and_leaves_no_file() {
    let count = r#"{"format":"gridproof.count/1","horizontal":[["1"]],"vertical":[["1"]],"count":"1","region":"#;
    let proof = format!("{count}{:?}}}", vec!["#".repeat(400); 400]);
    let folder = Folder::new().with("proof", proof);
    for job in [
        #[cfg(unix)]
        "spiral window 4294967295 --output /dev/null",
        "domino count --board 1500x1500 --cut 750,750 --cut 750,751 --output out",
        "domino sample --aztec 2000 --seed 1 --output out",
        "domino probabilities --board 1500x1500 --cut 750,750 --cut 750,751 --output out",
        "verify proof --output out",
        "tetris clear v115@vhAAgH --lines 6 --queue TIOSZJLTIOSZJLTI --format csv --output out",
    ] {
        assert_gave_up(
            &folder.gridproof(&format!("{job} --max-seconds 0.2"), ""),
            "raise --max-seconds",
        );
        assert_eq!(folder.names(), ["proof"], "{job}");
    }
}

#[test]
fn what_is_known_at_the_deadline_is_said() {
    let clear =
        "tetris clear v115@vhAAgH --lines 6 --queue TIOSZJLTIOSZJLTI --solutions --max-seconds 3";
    let run = gridproof(clear, "");
    assert_gave_up(&run, "the solutions are missing");
    assert!(run.stdout.starts_with("100.00%: 1 of 1 queue"), "{}", run.stdout);

    let decide = "tetris decide --well 10x20 --pieces tetromino --max-seconds 0.5";
    assert_gave_up(&gridproof(decide, ""), "The player survives at least");
}

#[cfg(target_os = "linux")]
#[test]
fn the_judge_stops_at_its_deadline() {
    let folder = Folder::new().with_script("sleeper", "exec sleep 1000");
    let run = folder.gridproof("judge klasy sleeper --time-limit 500 --max-seconds 0.5", "");
    assert_gave_up(&run, "the time limit was reached");
}

#[cfg(unix)]
#[test]
fn a_wait_for_input_ends_too() {
    use std::process::Stdio;

    let mut waiting = command("domino count --max-seconds 0.1");
    let mut child = waiting.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
