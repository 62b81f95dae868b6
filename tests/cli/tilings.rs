//! `domino count` and `domino sample`.

use serde_json::json;

use crate::support::*;

#[track_caller]
fn assert_count(region: &str, expected: impl ToString) {
    assert_eq!(
        gridproof(&format!("domino count {region}"), "").answer(),
        expected.to_string() + "\n",
        "{region}"
    );
}

#[test]
fn published_counts() {
    // OEIS A004003
    for (side, count) in [(2, 2u64), (4, 36), (6, 6728), (8, 12_988_816), (10, 258_584_046_368)] {
        assert_count(&format!("--board {side}x{side}"), count);
    }
    // Kasteleyn's product formula
    for (side, residue) in [(64, 293_636_755), (128, 717_210_118), (256, 557_190_662)] {
        assert_count(&format!("--board {side}x{side} --modulo 1000000007"), residue);
    }
    // OEIS A006125
    for order in [0, 1, 2, 7, 40] {
        assert_count(
            &format!("--aztec {order}"),
            num_bigint::BigUint::from(2u8).pow(order * (order + 1) / 2),
        );
    }
    // OEIS A189002
    for (side, count) in [(3, 4), (5, 192), (7, 100_352), (9, 557_568_000)] {
        assert_count(&format!("--board {side}x{side} --cut 1,1"), count);
    }
    // OEIS A143659
    for (side, count) in
        [(3, 2u64), (5, 196), (7, 75_272), (9, 599_466_256), (11, 28_838_245_503_008)]
    {
        assert_count(&format!("--board {side}x{side} --cut {0},{0}", side / 2 + 1), count);
    }
    // Frames two cells thick, from Ekhad and Zeilberger
    for (side, count) in [(5, 196), (6, 1444), (7, 9604), (8, 66_564)] {
        let cuts: String = (3..side - 1)
            .flat_map(|row| (3..side - 1).map(move |column| format!(" --cut {row},{column}")))
            .collect();
        assert_count(&format!("--board {side}x{side} {cuts}"), count);
    }
    assert_count("--board 7x7 --cut 3,3 --cut 4,4 --cut 6,5", 9072);
    assert_count("--board 8x8 --cut 1,1 --cut 8,8", 0);
    assert_count("--board 3x3 --modulo 5", 0);
}

#[test]
fn a_long_count_has_the_published_residue() {
    let answer = gridproof("domino count --board 64x64 --format json", "").json();
    let residue = answer["count"]
        .as_str()
        .unwrap()
        .bytes()
        .fold(0u64, |rest, digit| (rest * 10 + u64::from(digit - b'0')) % 1_000_000_007);
    assert_eq!((residue, &answer["modulo"]), (293_636_755, &json!(null)));
}

#[test]
fn a_seed_fixes_the_tilings() {
    let holed = "--board 31x31 --cut 16,16 --cut 5,6 --cut 20,8 --samples 3 --format json";
    let first = gridproof(&format!("domino sample {holed}"), "");
    let seed = first.stderr.strip_prefix("seed: ").unwrap();
    for threads in [1, 3] {
        assert_eq!(
            gridproof(&format!("domino sample {holed} --threads {threads} --seed {seed}"), "")
                .answer(),
            first.stdout
        );
    }
    assert_eq!(first.stdout.lines().collect::<std::collections::HashSet<_>>().len(), 3);
    assert_eq!(
        gridproof("verify - --board 31x31 --cut 16,16 --cut 5,6 --cut 20,8", first.stdout)
            .answer()
            .lines()
            .count(),
        3
    );
    // One region for each method. These must be the same on every machine.
    for (region, rows) in [
        ("--aztec 3", "..<>../.<><>./^^^^^^/vvvvvv/.<><>./..<>.."),
        ("--board 6x4", "^<>^<>/v^^v^^/^vv^vv/v<>v<>"),
        ("--board 5x5 --cut 3,3", "<>^<>/<>v^^/<>.vv/^^<>^/vv<>v"),
    ] {
        assert_eq!(
            gridproof(&format!("domino sample {region} --seed 1"), "")
                .answer()
                .lines()
                .skip(1)
                .collect::<Vec<_>>()
                .join("/"),
            rows
        );
    }
}

#[test]
fn a_region_with_no_tiling_gets_its_proof_once() {
    let sampled = gridproof("domino sample --board 3x3 --samples 5 --format json", "").answer();
    assert_eq!(sampled, gridproof("domino tile --board 3x3 --format json", "").answer());
}

#[test]
fn hopeless_work_is_refused_before_it_starts() {
    for (arguments, message) in [
        ("count --board 4000x4000 --cut 9,9 --cut 9,10", "this would take about"),
        ("count --board 100x100 --max-seconds 0.001", "raise --max-seconds"),
        ("sample --board 100x100 --samples 4000000000", "this would take about"),
        ("sample --board 5000x5000", "at most 16777216"),
    ] {
        let run = gridproof(&format!("domino {arguments}"), "");
        assert!(run.code == Some(3) && run.stderr.contains(message), "{run:?}");
    }
    for (arguments, message) in [
        ("count --modulo 1", "from 2 to"),
        ("count --modulo 18446744073709551616", "from 2 to"),
        ("sample --samples 2 --format png", "holds one"),
    ] {
        gridproof(&format!("domino {arguments} --board 2x2"), "").assert_refused(message);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn work_that_needs_too_much_memory_is_refused_before_it_starts() {
    let capped = |arguments: &str| with_memory_cap(250, &format!("domino {arguments}"), "");
    let hole = "--cut 9,9 --cut 9,10";
    for arguments in [
        &format!("sample --board 300x300 {hole}"),
        "count --board 4000x4000 --modulo 7",
        "sample --board 4000x4000",
        "tile --board 20000x20000",
    ] {
        let run = capped(arguments);
        assert!(run.code == Some(3) && run.stderr.contains("MiB of memory"), "{run:?}");
    }
    assert_eq!(capped(&format!("sample --board 30x30 {hole}")).code, Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn thin_regions_are_answered_in_little_memory() {
    let picture = |side: usize, is_cell: &dyn Fn(usize, usize) -> bool| {
        let byte = |at: usize| {
            (0..8).fold(0, |byte, bit| {
                2 * byte + u8::from(is_cell(8 * at / side, 8 * at % side + bit))
            })
        };
        format!("P4 {side} {side}\n")
            .into_bytes()
            .into_iter()
            .chain((0..side * side / 8).map(byte))
            .collect::<Vec<u8>>()
    };
    let from_edge =
        |side: usize, row: usize, column: usize| row.min(column).min(side - 1 - row.max(column));
    let border = picture(7000, &|row, column| from_edge(7000, row, column) == 0);
    let rings = picture(400, &|row, column| from_edge(400, row, column) % 2 == 0);
    // The estimates must be short too.
    let capped = |arguments: &str, input: &[u8]| {
        let arguments = format!("domino {arguments} --threads 1 --max-seconds 20");
        let run = with_memory_cap(200, &arguments, input);
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        run.stdout
    };
    assert_eq!(capped("count", &border), "2\n");
    assert_eq!(capped("count", &rings), format!("{}\n", 1u128 << 100));
    assert_eq!(capped("count --modulo 1000", &rings), "376\n");
    assert!(capped("sample --seed 1", &border).starts_with("Tiled with 13998 dominoes"));
    assert!(capped("sample --seed 1 --board 1001x1001 --cut 1,1", b"").starts_with("Tiled"));
    let (mut last, mut fibonacci) = (num_bigint::BigUint::ZERO, num_bigint::BigUint::from(1u8));
    for _ in 0..50_000 {
        last += &fibonacci;
        std::mem::swap(&mut last, &mut fibonacci);
    }
    assert_eq!(capped("count --board 2x50000", b""), format!("{fibonacci}\n"));
    assert_eq!(
        capped("count --aztec 1000", b""),
        format!("{}\n", num_bigint::BigUint::from(1u8) << 500_500)
    );
}

#[test]
fn a_large_count_passes_the_separate_check() {
    let folder = Folder::new();
    let cuts: String =
        (1..=38).map(|k| format!(" --cut {},{}", 3 * k, 2 + k * k % 59 * 2)).collect();
    for region in ["--board 150x151".to_owned(), format!("--board 120x121 {cuts}")] {
        let count = folder.gridproof(&format!("domino count {region} --proof c.json"), "").answer();
        assert!(count.len() > 1000, "{count}");
        assert!(
            folder.gridproof(&format!("verify c.json {region}"), "").answer().starts_with("OK")
        );
    }
}
