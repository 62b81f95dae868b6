//! The readers, as the fuzz targets call them.

use gridproof_core::tetris::PerfectClear;
use gridproof_formats::Format;
use gridproof_formats::input::{
    RegionOptions, Words, parse_written_weights, read_field, read_patterns, read_pieces,
    read_region, read_start, read_text, read_weights,
};
use gridproof_judge::Answer;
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
        if let Ok(region) = read_region(bytes, RegionOptions { cell, skip_columns, ..Default::default() }, &mut Vec::new())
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
        let _ = (read_pieces(&text, &mut Vec::new()), read_start(&text, 4, &mut Vec::new()));
    }
}

/// Any text is a proof of either format, or an error.
pub fn proof(bytes: &[u8]) {
    let _ = read_text(bytes).map(|text| gridproof_verify::verify(&text));
}

/// Whatever is read as a table of weights has whole rows.
pub fn weights(bytes: &[u8]) {
    let written = parse_written_weights(&String::from_utf8_lossy(bytes));
    for table in [read_weights(bytes, &mut Vec::new()), written].into_iter().flatten() {
        assert!(!table.entries.is_empty() && table.entries.len().is_multiple_of(table.columns));
    }
}

/// Whatever is read as a fumen or a drawn field is 10 wide.
pub fn field(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for field in [read_field(&text), read_field(&format!("v115@{text}"))].into_iter().flatten() {
        assert!(field.filled.iter().all(|&(x, _)| x < 10));
    }
}

/// Any text is a pattern whose queues can be merged, or an error.
pub fn pattern(bytes: &[u8]) {
    if let Ok(patterns) = read_patterns(&String::from_utf8_lossy(bytes)) {
        let _ = [2, 8].map(|lines| PerfectClear::new([], lines, &patterns, true));
    }
}
