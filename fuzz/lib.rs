//! The readers, as the fuzz targets call them.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use gridproof_core::Control;
use gridproof_core::domino::Lattice;
use gridproof_core::polyomino::Pieces;
use gridproof_core::tetris::{Kicks, PerfectClear, Setup};
use gridproof_formats::Format;
use gridproof_formats::input::{
    RegionOptions, Words, parse_written_weights, read_field, read_patterns, read_pieces,
    read_polyominoes, read_region, read_setups, read_start, read_text, read_tiling, read_triangles,
    read_weights,
};
use gridproof_judge::shrinking::shrink_text;
use gridproof_judge::{Answer, Context, JudgeError, Problem, Running, Workplace};
use gridproof_tasks::TASKS;

/// Whatever a task accepts, its own answer must pass its check.
pub fn task_input(bytes: &[u8]) {
    for task in TASKS {
        let mut room = [0; 1 << 12];
        let mut out = std::io::Cursor::new(&mut room[..]);
        let _ = task.classify(&mut Words::new(bytes));
        if task.solve(&mut Words::new(bytes), Format::Text, &mut out).is_ok() {
            let mut answer =
                Answer::new(Words::new(&out.get_ref()[..out.position() as usize])).unwrap();
            task.check(&mut Words::new(bytes), &mut answer).unwrap();
        }
    }
}

/// Any output gets a verdict.
pub fn answer(bytes: &[u8]) {
    for (task, input) in TASKS.into_iter().zip(["3 POLNOC LEWO 1 2 1 2", "3 1 2 3", "4 1 3 2 3"]) {
        let _ = Answer::new(Words::new(bytes))
            .and_then(|mut answer| task.check(&mut Words::new(input.as_bytes()), &mut answer));
    }
}

/// Whatever is read as a region gets a proof that verifies.
pub fn region(bytes: &[u8]) {
    for (cell, skip_columns) in [(None, 0), (None, 1), (Some("."), 0), (Some(" ,"), 0)] {
        let (options, notices) =
            (RegionOptions { cell, skip_columns, ..Default::default() }, &mut Vec::new());
        if let Ok(region) = read_region(bytes, options, notices)
            .or_else(|_| read_triangles(bytes, options, notices))
            && region.width().max(region.height()) < 300
        {
            let mut proof = Vec::new();
            region.tile().write_proof(&mut proof).unwrap();
            gridproof_verify::verify(str::from_utf8(&proof).unwrap()).unwrap();
        }
    }
}

/// Any text is pieces, a start well, or an error.
pub fn pieces(bytes: &[u8]) {
    if let Ok(text) = read_text(bytes) {
        let _ = (read_polyominoes(&text, &mut Vec::new()), Pieces::two_sided().with_list(&text));
        let _ = (read_pieces(&text, &mut Vec::new()), read_start(&text, 4, &mut Vec::new()));
    }
}

/// Any text is a proof, a saved tiling, or an error.
pub fn proof(bytes: &[u8]) {
    for like in [Lattice::SQUARE, Lattice::triangular(true)] {
        let _ = read_tiling(bytes, like, None, &mut Vec::new());
    }
    let _ = read_text(bytes).map(|text| gridproof_verify::verify(&text));
}

/// Whatever is read as a table of weights has whole rows.
pub fn weights(bytes: &[u8]) {
    let written = parse_written_weights(&String::from_utf8_lossy(bytes));
    for table in [read_weights(bytes, bytes.len().is_multiple_of(2), &mut Vec::new()), written]
        .into_iter()
        .flatten()
    {
        assert!(!table.entries.is_empty() && table.entries.len().is_multiple_of(table.columns));
    }
}

/// Whatever is read as a fumen or a drawn field is 10 wide. Setups and kick tables are read or refused.
pub fn field(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for field in [
        read_field(&text, None, &mut Vec::new()),
        read_field(&format!("v115@{text}"), None, &mut Vec::new()),
    ]
    .into_iter()
    .flatten()
    {
        assert!(field.filled.iter().all(|&(x, _)| x < 10));
    }
    for setup in read_setups(&format!("v115@{text}")).into_iter().flatten() {
        let _ = Setup::new(&setup.filled, &setup.pieces);
    }
    let _ = text.parse::<Kicks>();
}

/// Any text is a pattern whose queues can be merged, or an error.
pub fn pattern(bytes: &[u8]) {
    if let Ok(patterns) = read_patterns(&String::from_utf8_lossy(bytes)) {
        let _ = [2, 8].map(|lines| PerfectClear::new([], lines, &patterns, true));
    }
}

/// The settings of each format, and its tests.
const PACKAGES: [(&[&str], &[&str]); 3] = [
    (
        &[
            "problem.yaml",
            "generators/generators.yaml",
            "data/secret/testdata.yaml",
            "data/secret/a/test_group.yaml",
            "data/secret/a/1.yaml",
            "domjudge-problem.ini",
        ],
        &["data/sample/1.in", "data/sample/1.ans", "data/secret/a/1.in", "data/secret/a/1.ans"],
    ),
    (
        &["config.yml"],
        &[
            "in/abc0.in",
            "out/abc0.out",
            "in/abc1a.in",
            "out/abc1a.out",
            "in/abc2.in",
            "out/abc2.out",
        ],
    ),
    (&["problem.xml"], &["tests/01", "tests/01.a", "tests/02", "tests/02.a", "check.c", "a.c"]),
];

fn read_package(write: impl FnOnce(&Path)) {
    // Once stopped, the judge starts no program.
    let control = Control::new();
    control.stop();
    let folder = tempfile::tempdir().unwrap();
    let (workplace, path) = (Workplace::new(folder.path(), None, None), folder.path().join("abc"));
    write(&path);
    let _ = Problem::from_package(&path, &Running::default(), Context::new(&workplace, &control));
}

/// Any settings give a package or an error. The first byte picks the format, and form feeds part the files.
pub fn package(bytes: &[u8]) {
    let Some((format, texts)) = bytes.split_first() else { return };
    let (settings, tests) = PACKAGES[usize::from(*format) % PACKAGES.len()];
    let settings = settings.iter().zip(texts.split(|&byte| byte == b'\x0c'));
    read_package(|path| {
        for (name, text) in settings.chain(tests.iter().map(|name| (name, &b"1\n"[..]))) {
            fs::create_dir_all(path.join(name).with_file_name("")).unwrap();
            fs::write(path.join(name), text).unwrap();
        }
    });
}

/// So does any zip or tar.
pub fn archive(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    // With a wrong checksum, a changed header of a tar would get no further.
    for header in bytes.chunks_exact_mut(512).filter(|block| &block[257..262] == b"ustar") {
        header[148..156].fill(b' ');
        let sum: u32 = header.iter().copied().map(u32::from).sum();
        header[148..155].copy_from_slice(format!("{sum:06o}\0").as_bytes());
    }
    read_package(|path| fs::write(path, bytes).unwrap());
}

/// Whatever format the shrinker takes a text for, it returns a wanted one.
pub fn shrink(bytes: &[u8]) {
    let (text, calls) = (String::from_utf8_lossy(bytes), AtomicU32::new(0));
    let is_wanted = |other: &str| other.len() % 3 == text.len() % 3;
    let oracle = |other: &str| match calls.fetch_add(1, Ordering::Relaxed) {
        ..100 => Ok(is_wanted(other)),
        _ => Err(JudgeError::OutOfTime),
    };
    let (smallest, _) = shrink_text(&text, 1, &oracle, &mut |_| {});
    assert!(is_wanted(&smallest));
}
