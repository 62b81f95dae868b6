//! Under a cap on memory, a command answers or gives up with exit code 3. It never aborts.

use crate::support::*;

#[test]
fn running_out_of_memory_is_exit_3_and_leaves_no_file() {
    let folder =
        Folder::new().with("wide", "#".repeat(60 << 20)).with("tall", "#\n".repeat(8 << 20));
    for (mib, arguments) in [
        (100, "domino tile --board 32768x32768"),
        (100, "domino tile --aztec 16384"),
        (500, "domino count --board 2x8388608 --modulo 7"),
        (400, "domino count --board 4096x4096"),
        (80, "domino count FOLDER/wide"),
        (80, "domino tile FOLDER/tall"),
        (80, "tetris decide --pieces-file FOLDER/tall"),
        (80, "verify - --board 32768x32768"),
        (80, "solve szachownica --format png"),
        (80, "tetris decide --well 10x20 --pieces tetromino --max-memory 4000 --max-seconds 2"),
    ] {
        let arguments = format!("{arguments} --output FOLDER/out")
            .replace("FOLDER/", folder.path("").to_str().unwrap());
        let run = with_memory_cap(mib, &arguments, "10001 1 2 3");
        assert_eq!(run.code, Some(3), "{arguments}: {run:?}");
        assert_eq!(
            folder.names().len(),
            2 + usize::from(arguments.contains("--max-seconds")),
            "{arguments}"
        );
    }
}

/// A whole board takes a byte a square, so these are 100 MB. An odd one has no tiling, and `sample` proves that as `tile` does.
#[test]
fn tile_and_sample_are_admitted_alike_and_by_what_they_take() {
    for (mib, code) in [(300, 0), (90, 3)] {
        for job in ["tile", "sample"] {
            let arguments =
                format!("domino {job} --board 10001x10001 --threads 1 --format json -o /dev/null");
            let run = with_memory_cap(mib, &arguments, "");
            assert_eq!(run.code, Some(code), "{arguments}: {run:?}");
            assert_eq!(
                run.stderr.contains("needs about 95 MiB"),
                code == 3,
                "{arguments}: {run:?}"
            );
        }
    }
}

/// The cap is on address space, of which the program's own code takes some.
fn assert_verifies_within(proofs: &str, largest: usize) -> Run {
    let own_mib = (std::fs::metadata(GRIDPROOF).unwrap().len() >> 20).min(24) as u32;
    let run =
        with_memory_cap(own_mib + 16 + (3 * largest as u32).div_ceil(1 << 20), "verify", proofs);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run
}

#[test]
fn verify_needs_three_times_a_proofs_size() {
    for board in ["3001x3001", "1x3000001", "9000001x1"] {
        let proof = gridproof(&format!("domino tile --board {board} --format json"), "").answer();
        assert_verifies_within(&proof, proof.len());
    }
}

#[test]
fn many_proofs_need_no_more_than_the_largest() {
    let [first, second] = ["4x4", "3x3"]
        .map(|board| gridproof(&format!("domino tile --board {board} --format json"), "").answer());
    let claims = assert_verifies_within(&(first + &second).repeat(300_000), second.len()).stdout;
    assert_eq!(claims.lines().count(), 600_000);
}
