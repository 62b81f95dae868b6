use gridproof_core::domino::Weight;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{WeightTable, is_written_weights, parse_written_weights, read_weights};

fn table(columns: usize, entries: &str) -> WeightTable {
    WeightTable { columns, entries: entries.split(' ').map(|word| word.parse().unwrap()).collect() }
}

/// The table, and the notices as one text.
fn read(bytes: impl AsRef<[u8]>) -> Result<(WeightTable, String), String> {
    let mut notices = Vec::new();
    let table =
        read_weights(bytes.as_ref(), false, &mut notices).map_err(|error| error.to_string())?;
    Ok((table, notices.iter().map(ToString::to_string).collect()))
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let error = read(bytes).unwrap_err();
    assert!(error.contains(message), "{error}");
}

fn npy(kind: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {kind}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn files_as_people_save_them_give_the_clean_table() {
    for text in [
        "1,0.5\n2,3",
        "\u{FEFF}1, 1/2\r\n2, 3\r\n\r\n",
        "\"1\",\"0,5\"\n\"2\",\"3\"\n",
        "1\t0,5\t\n2\t3\t\n",
        "1,\t0.5\n2,\t3\n",
        "  1   .5\n  2    3\n",
        "# a, b; c\n1.000000000000000000e+00 5.000000000000000000e-01\n#more\n2e0 3e0\n",
        "sep=;\n1;0,5;;\n2;3;;\n;;;\n",
        "1;0.5\n2;3.000\n",
        "Weights\n2 2\n1,0.5\n2,3\n",
        "array([[1. , 0.5],\n       [2. , 3. ]])",
        "{{1, 1/2}, {2, 3}}",
        "W = [1 0.5\n     2 3];",
        "| a | b |\n|--:|--:|\n| 1 | 0.5 |\n| 2 | 3 |\n",
        "     [,1] [,2]\n[1,]    1  0.5\n[2,]    2  3.0\n",
        ",north,east\nann,1,0.5\nbob,2,3\n",
    ] {
        let (found, notices) = read(text).expect(text);
        assert_eq!(found, table(2, "1 0.5 2 3"), "{text:?}");
        assert!(notices.ends_with("read 2 columns by 2 rows"), "{notices}");
        let wide = "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
        assert_eq!(read(Vec::from_iter(wide.flat_map(u16::to_le_bytes))), read(text));
    }
}

#[test]
fn what_is_skipped_or_assumed_gets_a_notice() {
    for (text, columns, entries, notice) in [
        (",0,1\n0,5,6\n1,7,8\n", 2, "5 6 7 8", "as labels; the first column, as labels"),
        ("\t0\n0\t5\n", 1, "5", "as labels"),
        ("\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8\n", 2, "5 6 7 8", "as labels"),
        ("a,b\n1,2\n", 2, "1 2", "skipped line 1, \"a,b\", as labels"),
        ("1 3\n5 6 7\n", 3, "5 6 7", "as the size"),
        ("1,2\r\r\n3,4\r\r\n", 2, "1 2 3 4", "skipped blank lines"),
        ("1;2\n", 2, "1 2", "read 2 columns by 1 row"),
        ("0,5;\n", 2, "0 5", "read 2 columns by 1 row"),
        ("1,2\n2,1\n", 2, "1 2 2 1", "read 2 columns by 2 rows"),
        ("0.0,1,2\n3,4,5", 3, "0 1 2 3 4 5", "read 3 columns by 2 rows"),
        ("[[0,1,2],[1,4,5]]", 3, "0 1 2 1 4 5", "read 3 columns by 2 rows"),
    ] {
        let (found, notices) = read(text).unwrap();
        assert_eq!(found, table(columns, entries));
        assert!(notices.contains(notice), "{text:?}: {notices}");
    }
}

#[test]
fn faults_are_refused_with_their_place() {
    for (text, message) in [
        ("# a\n1,2\n3,-4", "line 3, column 2: found \"-4\", expected a weight of at least 0"),
        ("nan,inf\n1,2", "line 1, column 1: found \"nan\", expected a whole number"),
        ("1,,2", "line 1, column 2: found an empty field"),
        (",1\n1,2", "line 1, column 1: found an empty field"),
        (",0,1\n0,5,\n1,7,\n", "line 1, column 1: found an empty field"),
        ("1 2\n3", "line 2, column 2: found \"3\", with 1 entry, expected 2"),
        ("1,2\n3,4,5", "line 2, column 3: found \"3,4,5\", with 3 entries"),
        ("1,2\n,\n3,4", "line 2, column 1: found an empty field"),
        ("1\n\n2", "line 2, column 1: found an empty field"),
        ("1,2\n#N/A,4", "line 2, column 1: found \"#N/A\""),
        ("1,2\nmissing,4", "line 2, column 1: found \"missing\""),
        ("ann,1,2\nbob,5,7", "line 1, column 1"),
        ("#,a\n1,4", "line 1, column 1"),
        ("1/0", "a denominator other than 0"),
        ("# nothing\n\n", "found no"),
        ("PK\x03\x04", "a workbook"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn ambiguous_files_are_refused_with_the_cause() {
    for (text, message) in [
        ("1,2;2,1\n", "may part entries or mark decimals"),
        ("1,2;\n2,1;\n", "may part entries or mark decimals"),
        ("0,5\n", "a decimal or two weights"),
        ("1,000\n2,500\n", "the end of a number"),
        ("\"1,500\",2\n", "a decimal or thousands"),
        ("1.500;2\n3;4\n", "a decimal or thousands"),
        ("1.500;2,5\n3;4\n", "not both"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn numbers_that_may_be_labels_or_a_size_need_as_is() {
    for (text, columns) in [
        ("0,1\n1,0", 2),
        ("1,2,3\n5,6,7", 3),
        ("0\n5\n7", 1),
        ("0,5,1", 3),
        ("1,5\n2,6\n3,7", 2),
        ("2 2\n1 3\n3 1", 2),
        ("2\n5\n7", 1),
    ] {
        assert_refused(text, "give --as-is");
        let whole = read_weights(text.as_bytes(), true, &mut Vec::new());
        assert_eq!(whole, Ok(table(columns, &text.replace([',', '\n'], " "))));
    }
}

#[test]
fn too_many_entries_are_refused_before_any_is_read() {
    assert_refused("x,".repeat(8192) + &"\n1".repeat(4096), "at most 33554432 weights");
    assert_refused(npy("'<f8'", false, "(8192, 4097)", &[]), "at most 33554432 weights");
}

#[test]
fn tables_written_in_place() {
    for (text, columns, entries) in [
        ("1,2;2,1", 2, "1 2 2 1"),
        ("1 2; 2 1;", 2, "1 2 2 1"),
        ("1;2", 1, "1 2"),
        ("1/3", 1, "1/3"),
        ("0,5;", 2, "0 5"),
        ("0,1,2;1e-6,1,1", 3, "0 1 2 0.000001 1 1"),
    ] {
        assert!(is_written_weights(text, || true), "{text}");
        assert_eq!(parse_written_weights(text), Ok(table(columns, entries)));
    }
    for (text, message) in [
        ("-1", "row 1, column 1: found \"-1\""),
        ("nan", "row 1, column 1: found \"nan\""),
        ("1,2;3,x", "row 2, column 2: found \"x\""),
        ("1,2;3", "row 2, column 2: found \"3\", with 1 entry, expected 2"),
        ("0,5", "found 0,5, which may be a decimal or two weights: write 0.5, or 0,5; for"),
        (",1;,2", "row 1, column 1: found an empty field"),
        ("1;;2", "row 2, column 1: found an empty field"),
        ("", "found no weights"),
    ] {
        assert!(is_written_weights(text, || false), "{text}");
        let error = parse_written_weights(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    for name in ["weights", "2.csv", "1,2.npy", "./2", "/1/2", "e1", "-"] {
        assert!(!is_written_weights(name, || false), "{name}");
    }
    assert!(!is_written_weights("a,b", || true));
}

#[test]
fn a_table_is_cut_to_the_box() {
    let mut notices = Vec::new();
    let mut within = |table: WeightTable, size| table.within(size, false, &mut notices);
    assert_eq!(within(table(2, "1 2 3 4"), [2, 9]), table(2, "1 2 3 4"));
    assert_eq!(within(table(3, "1 2 3 4 5 6 7 8 9"), [2, 2]), table(2, "1 2 4 5"));
    assert_eq!(within(table(2, "1 2"), [0, 0]), table(1, "1"));
    assert_eq!(notices.len(), 2);
}

#[test]
fn a_table_that_nearly_fills_the_box_gets_a_notice() {
    for (columns, rows, is_upright, repeats) in [
        (5, 5, false, true),
        (5, 5, true, true),
        (5, 6, false, false),
        (5, 6, true, true),
        (6, 5, true, false),
        (2, 3, false, false),
    ] {
        let (entries, mut notices) = (vec![Weight::from(2); columns * rows], Vec::new());
        WeightTable { columns, entries }.within([6, 6], is_upright, &mut notices);
        assert_eq!(notices.iter().any(|own| own.to_string().contains("repeats")), repeats);
    }
}

#[test]
fn arrays_of_each_type_order_and_shape() {
    for (bytes, columns, entries) in [
        (npy("'|b1'", false, "(2,)", &[1, 0]), 2, "1 0"),
        (npy("'|u1'", false, "(2, 3)", &[1, 2, 3, 4, 5, 6]), 3, "1 2 3 4 5 6"),
        (npy("'|i1'", true, "(2, 3)", &[1, 2, 3, 4, 5, 6]), 3, "1 3 5 2 4 6"),
        (npy("'>i2'", false, "()", &[1, 2]), 1, "258"),
        (npy("'<u8'", false, "()", &[255; 8]), 1, "18446744073709551615"),
        (npy("'<f4'", false, "(1,)", &0.1f32.to_le_bytes()), 1, "1/10"),
        (npy("'<f4'", false, "(1,)", &(1f32 / 3.0).to_le_bytes()), 1, "1/3"),
        (npy("'>f8'", false, "(1, 1)", &0.1f64.to_be_bytes()), 1, "1/10"),
    ] {
        assert_eq!(read(bytes).unwrap().0, table(columns, entries));
    }
}

#[test]
fn faulty_arrays_are_refused() {
    let nested = "(".repeat(99) + &")".repeat(99);
    for (bytes, message) in [
        (npy("'|i1'", true, "(2, 2)", &[1, 255, 1, 1]), "row 2, column 1: found -1, expected"),
        (npy("'<f8'", false, "()", &f64::NAN.to_le_bytes()), "row 1, column 1: found NaN"),
        (npy("'<f8'", false, "(4096, 4096)", &[0; 8]), "cut off"),
        (npy("'|u1'", false, "(1,)", &[1, 2]), "more data after"),
        (npy("'|u1'", false, "(0, 3)", &[]), "no weights"),
        (npy("'|u1'", false, "(2, 1, 1)", &[1, 2]), "3 dimensions"),
        (npy("'<c16'", false, "()", &[0; 16]), "the type \"<c16\""),
        (npy("[('a', '<f8')]", false, "()", &[0; 8]), "records"),
        (npy("'|u1'", false, "(4294967296, 4294967296)", &[]), "at most"),
        (npy("'|u1'", false, &nested, &[]), "header is damaged"),
        ([&b"\x93NUMPY\x02\0\xFF\xFF\xFF\xFF"[..], &[b' '; 20_000]].concat(), "header is damaged"),
    ] {
        assert_refused(bytes, message);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_table_survives_any_dialect(
        (columns, quarters) in (2..5usize, 2..5usize)
            .prop_flat_map(|(rows, columns)| (Just(columns), prop::collection::vec(1..9000u32, rows * columns))),
        (separator, mark) in prop::sample::select(&[(",", "."), (" ", "."), ("\t", "."), ("\t", ","), (";", ","), (";", ".")]),
        quote in prop::sample::select(&["", "\""]),
        end in prop::sample::select(&["\n", "\r\n", "\r"]),
        has_trailing_separator: bool,
    ) {
        let field = |&quarters: &u32| format!("{quote}{}{quote}", f64::from(quarters) / 4.0).replace('.', mark);
        let last = if has_trailing_separator { separator } else { "" };
        let line = |row: &[u32]| Vec::from_iter(row.iter().map(field)).join(separator) + last + end;
        let entries: Vec<Weight> = quarters.iter().map(|count| format!("{count}/4").parse().unwrap()).collect();
        let text = String::from_iter(quarters.chunks(columns).map(line));
        prop_assert_eq!(read(text).map(|read| read.0), Ok(WeightTable { columns, entries }));
    }

    #[test]
    fn any_text_is_whole_rows_or_an_error(
        pieces in prop::collection::vec(prop::sample::select(&["0", "1", "2", "a", ",", ";", ".", " ", "\t", "\n", "\"", "#", "é"]), 0..12),
    ) {
        let text = pieces.concat();
        for table in [read(&text).ok().map(|read| read.0), parse_written_weights(&text).ok()].into_iter().flatten() {
            prop_assert!(!table.entries.is_empty() && table.entries.len().is_multiple_of(table.columns));
        }
    }
}
