use std::io::Read;
use std::process::Stdio;

use crate::support::*;

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::new();
    for arguments in ["--output a.txt", "--output b.JSON", "--output c.json --format text"] {
        assert_eq!(folder.gridproof(&format!("spiral window 2 {arguments}"), "").answer(), "");
    }
    assert_eq!(folder.read("a.txt"), "1 2\n4 3\n");
    assert_eq!(folder.read("b.JSON"), "{\"rows\":[[1,2],[4,3]]}\n");
    assert_eq!(folder.read("c.json"), "1 2\n4 3\n");
}

#[test]
fn an_extension_that_would_lie_is_refused() {
    let folder = Folder::new();
    for name in ["a.eps", "a.JPG", "a.npy", "a.xlsx", "a.pbm"] {
        folder
            .gridproof(&format!("domino tile --aztec 3 -o {name}"), "")
            .assert_refused("--format text|json|svg|png|pdf|tikz");
    }
    folder.gridproof("domino count --aztec 3 -o a.png", "").assert_refused("no picture");
    assert_eq!(folder.names(), [""; 0]);
    for (output, start) in [("a.pdf --format text", "Tiled"), ("a.jsonl", "{"), ("a.out", "Tiled")]
    {
        folder.gridproof(&format!("domino tile --aztec 3 -o {output}"), "").answer();
        assert!(folder.read(output.split(' ').next().unwrap()).starts_with(start));
    }
    assert!(!gridproof("domino count --help", "").answer().contains("svg"));
    assert!(gridproof("domino tile --help", "").answer().contains("svg"));
}

#[test]
fn no_command_overwrites_what_it_reads() {
    let folder = Folder::new().with("a.rs", "##\n").with("b", "3 1 2 3");
    std::fs::create_dir(folder.path("w")).unwrap();
    for arguments in [
        "solve szachownica a.rs -o",
        "check szachownica a.rs b -o",
        "check szachownica b a.rs -o",
        "check szachownica b b a.rs -o",
        "domino tile a.rs -o",
        "domino count a.rs -o",
        "domino sample a.rs -o",
        "verify a.rs -o",
        "verify b a.rs -o",
        "tetris decide --pieces-file a.rs --proof",
        "tetris decide --start a.rs -o",
        #[cfg(target_os = "linux")]
        "judge klasy a.rs -o",
        #[cfg(target_os = "linux")]
        "judge klasy b --input a.rs -o",
    ] {
        for name in ["a.rs", "w/../a.rs"] {
            folder
                .gridproof(&format!("{arguments} {name}"), "")
                .assert_refused("is an input of this command");
        }
    }
    folder
        .gridproof("tetris decide --proof z.json -o w/../z.json", "")
        .assert_refused("two results");
    assert_eq!((folder.names().len(), folder.read("a.rs")), (3, "##\n".to_owned()));
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let folder = Folder::new().with("out", "old");
    folder.gridproof("solve tetris --output out", "3\n1\n2\n").assert_refused("end of the input");
    folder.gridproof("solve tetris --output new", "3\n1\n2\n").assert_refused("end of the input");
    folder
        .gridproof("spiral window 2 --output missing/out", "")
        .assert_refused("can't write missing/out");
    assert_eq!((folder.names(), folder.read("out")), (vec!["out".to_owned()], "old".to_owned()));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("spiral window 4294967295")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut start = [0; 6];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&start, output.status.code(), output.stderr), (b"1 2 3 ", Some(0), vec![]));
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use rustix::process::Signal;

    use super::*;

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = Folder::new().with("real", "old");
        fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", folder.path("link")).unwrap();
        folder.gridproof("spiral at 1 1 1 --output link", "").answer();
        assert_eq!(folder.read("real"), "1\n");
        assert_eq!(fs::metadata(folder.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(gridproof("spiral at 1 1 1 --output /dev/stdout", "").answer(), "1\n");
    }

    #[test]
    fn a_file_is_known_through_links_and_redirections() {
        let folder = Folder::new().with("real", "##\n");
        symlink("real", folder.path("link")).unwrap();
        symlink("new", folder.path("dangling")).unwrap();
        for (arguments, message) in [
            ("domino count link -o real", "is an input"),
            ("domino count -o link < real", "is an input"),
            ("tetris decide --proof new -o dangling", "two results"),
            ("tetris decide --proof out > out", "two results"),
        ] {
            let script = format!("exec \"$0\" {arguments}");
            run(
                Command::new("sh").args(["-c", &script, GRIDPROOF]).current_dir(folder.path("")),
                "",
            )
            .assert_refused(message);
        }
        assert_eq!(folder.read("real"), "##\n");
    }

    #[test]
    fn a_file_that_cannot_grow_leaves_nothing() {
        let folder = Folder::new();
        let script = "ulimit -f 16 && exec \"$0\" spiral window 1000 --output out";
        run(Command::new("sh").args(["-c", script, GRIDPROOF]).current_dir(folder.path("")), "")
            .assert_refused("can't write out");
        assert_eq!(folder.names(), [""; 0]);
    }

    #[test]
    fn a_file_with_two_names_is_whole_whenever_it_is_interrupted() {
        let folder = Folder::new().with("out", "old");
        fs::hard_link(folder.path("out"), folder.path("twin")).unwrap();
        let mut child = command("spiral window 2000 --output out")
            .current_dir(folder.path(""))
            .spawn()
            .unwrap();
        while fs::metadata(folder.path("twin")).unwrap().len() == 3 {
            std::thread::yield_now();
        }
        send_signal(&child, Signal::INT);
        child.wait().unwrap();
        assert!(folder.read("twin") == gridproof("spiral window 2000", "").answer());
    }

    #[test]
    fn an_interrupt_leaves_nothing() {
        for signal in [Signal::INT, Signal::TERM] {
            let folder = Folder::new();
            let mut child = command("solve tetris --output out")
                .current_dir(folder.path(""))
                .stdin(Stdio::piped())
                .spawn()
                .unwrap();
            let _held_open = child.stdin.take();
            while folder.names().is_empty() {
                assert!(child.try_wait().unwrap().is_none());
                std::thread::yield_now();
            }
            send_signal(&child, signal);
            assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
            assert_eq!(folder.names(), [""; 0]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_descriptor_under_any_name_is_appended_to() {
    let folder = Folder::new().with("log", "earlier\n");
    std::os::unix::fs::symlink("/dev/stderr", folder.path("link")).unwrap();
    for name in ["/dev/stderr", "/dev/fd/2", "/dev/../dev/stderr", "link"] {
        let script = format!("\"$0\" domino count --board 2x2 -o {name} 2>>log");
        let mut shell = std::process::Command::new("sh");
        run(shell.args(["-c", &script, GRIDPROOF]).current_dir(folder.path("")), "").answer();
    }
    assert_eq!(folder.read("log"), "earlier\n2\n2\n2\n2\n");
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner_and_its_other_names() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = Folder::new().with("owned", "old").with("linked", "old");
    std::fs::hard_link(folder.path("linked"), folder.path("twin")).unwrap();
    // Only root can give a file away.
    let _ = chown(folder.path("owned"), Some(12345), Some(54321));
    let owner = || std::fs::metadata(folder.path("owned")).map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    for name in ["owned", "linked"] {
        folder.gridproof(&format!("domino count --board 2x2 -o {name}"), "").answer();
    }
    assert_eq!(
        (owner(), folder.read("owned"), folder.read("twin")),
        (before, "2\n".into(), "2\n".into())
    );
    assert_eq!(folder.names(), ["linked", "owned", "twin"]);
}
