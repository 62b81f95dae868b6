use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::Result;
use crate::files::archive::unpacker::DEEPEST;
use crate::files::archive::{Room, unpack};

/// `NAME -> TARGET` is a link, and `NAME*` an executable. A file holds its own name.
fn zip(names: &[&str]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for name in names {
        if let Some((name, target)) = name.split_once(" -> ") {
            writer.add_symlink(name, target, options).unwrap();
        } else {
            let mode = if name.ends_with('*') { 0o755 } else { 0o644 };
            let name = name.trim_end_matches('*');
            writer.start_file(name, options.unix_permissions(mode)).unwrap();
            writer.write_all(name.as_bytes()).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

fn unpacked(bytes: &[u8]) -> (TempDir, Result<PathBuf>) {
    let work = TempDir::new().unwrap();
    fs::write(work.path().join("sum.kpp"), bytes).unwrap();
    let top = work.path().canonicalize().unwrap().join("top");
    let root = unpack(&work.path().join("sum.kpp"), &top, &mut Room::default()).map(|()| top);
    (work, root)
}

#[track_caller]
fn assert_refused(bytes: &[u8], reason: &str) {
    let (work, root) = unpacked(bytes);
    let message = root.unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
    assert_eq!(fs::read_dir(work.path()).unwrap().count(), 1, "only the zip is left");
}

/// Overwrites a field of the last entry in the zip's directory.
fn patched(mut bytes: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let header = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[header + offset..][..value.len()].copy_from_slice(value);
    bytes
}

/// The same names, and `NAME = TARGET` for a hard link. They are written unchecked.
fn tgz(names: &[&str]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for name in names {
        let (name, kind, target) = match (name.split_once(" -> "), name.split_once(" = ")) {
            (Some((name, target)), _) => (name, tar::EntryType::Symlink, target),
            (_, Some((name, target))) => (name, tar::EntryType::Link, target),
            _ => (*name, tar::EntryType::Regular, ""),
        };
        let (mut header, content) =
            (tar::Header::new_gnu(), if target.is_empty() { name } else { "" });
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_link_name_literal(target).unwrap();
        header.set_entry_type(kind);
        header.set_size(content.len() as u64);
        header.set_cksum();
        tar.append(&header, content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn a_tgz_is_unpacked_whole_or_not_at_all() {
    let good = tgz(&["./p/a", "p/b = p/a", "p/c -> b"]);
    let (_work, top) = unpacked(&good);
    assert_eq!(fs::read_to_string(top.unwrap().join("p/c")).unwrap(), "./p/a");
    for len in 2..good.len() {
        assert_refused(&good[..len], "damaged");
    }
    assert_refused(&tgz(&["../x"]), "leads outside");
    assert_refused(&tgz(&["x = ../sum.kpp"]), "leads outside");
    assert_refused(&tgz(&["l -> ..", "x = l/sum.kpp"]), "can't be unpacked");
    assert_refused(&tgz(&["a", "a"]), "clashes");
}

#[test]
fn executables_and_inner_links_are_kept() {
    let (_work, root) = unpacked(&zip(&["p/b/1 -> ../c/1", "p/c -> a", "p/a/1", "p/run*"]));
    let root = root.unwrap().join("p");
    assert_eq!(fs::read_to_string(root.join("b/1")).unwrap(), "p/a/1");
    let runs = |name| fs::metadata(root.join(name)).unwrap().permissions().mode() & 0o100 != 0;
    assert!(runs("run") && !runs("a/1"));
}

#[test]
fn nothing_leads_outside() {
    let elsewhere = TempDir::new().unwrap();
    let outside = elsewhere.path().to_str().unwrap();
    for name in ["../../x", "a/../../../x", "..\\..\\x", "C:\\x", &format!("{outside}/x")] {
        assert_refused(&zip(&["problem.yaml", name]), "x\" leads outside");
    }
    let way_out = format!("p/l -> {outside}");
    for link in [&way_out, "p/l -> ..", "p/l -> here/..", "p/l -> missing", "p/l -> l"] {
        assert_refused(&zip(&["p/problem.yaml", link, "p/here -> ."]), "\"p/l\" is a link");
    }
    for through in ["p/l/x", "p/l/x -> y", "p/./l"] {
        assert_refused(&zip(&[&way_out, through]), "clashes");
    }
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[test]
fn unpacking_is_bounded() {
    assert_refused(&patched(zip(&["a", "b"]), 24, &(1u32 << 31).to_le_bytes()), "2 GiB");
    assert_refused(&zip(&[&("a/".repeat(DEEPEST) + "a")]), "too deep");
    let deep: Vec<_> = (0..2000).map(|top| format!("{top}{}", "/a".repeat(50))).collect();
    assert_refused(&zip(&deep.iter().map(String::as_str).collect::<Vec<_>>()), "100000");

    let (work, _) = unpacked(&zip(&["four", "five5"]));
    let within = |name, bytes| {
        unpack(
            &work.path().join("sum.kpp"),
            &work.path().join(name),
            &mut Room { bytes, entries: 2 },
        )
    };
    assert!(within("fits", 9).is_ok());
    assert!(within("over", 8).unwrap_err().to_string().contains("2 GiB"));
}

#[test]
fn a_bad_file_is_named_for_what_it_is() {
    let good = zip(&["a", "b"]);
    assert_refused(b"", "no archive");
    assert_refused(b"int main() {}", "no archive");
    assert_refused(b"Rar!", "unpack it first");
    assert_refused(&zip(&[]), "empty");
    assert_refused(&good[..good.len() / 2], "cut short");
    assert_refused(&patched(good.clone(), 8, &[1]), "\"b\" is encrypted");
    assert_refused(&patched(good.clone(), 10, &[12]), "\"b\" isn't compressed with deflate");
    assert_refused(&patched(good.clone(), 16, &[0; 4]), "\"b\" is damaged");
    assert_refused(&patched(good, 46, b"a"), "same name");
    assert_refused(&zip(&["a/b", "a\\b"]), "\"a/b\" clashes");
    assert_refused(&zip(&["../\x1b[2J"]), "\u{FFFD}[2J");
}
