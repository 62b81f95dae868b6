//! Each promise of the sandbox, on the test's own files, sockets and processes.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::*;

const NOBODY: u32 = 65534;

/// In `at`, a package with one test, whose answer is `done`.
fn package(at: &str) -> Folder {
    Folder::new()
        .with(&format!("{at}/config.yml"), "time_limit: 20000\n")
        .with(&format!("{at}/in/abc1a.in"), "1\n")
        .with(&format!("{at}/out/abc1a.out"), "done\n")
}

fn shell(folder: &Folder, script: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-ec", script, GRIDPROOF]).env("FILES", in_repository("tests/files"));
    run(shell.current_dir(folder.path("")), "").answer()
}

/// Any change to a file moves its status time.
fn state(folder: &Folder) -> String {
    shell(folder, "find . -printf '%p %s %m %T@ %C@\\n'")
}

fn verdicts(run: &Run) -> Vec<String> {
    let verdict =
        |line| Some(serde_json::from_str::<Value>(line).ok()?["verdict"].as_str()?.into());
    run.stdout.lines().map(|line| verdict(line).unwrap_or_else(|| panic!("{run:?}"))).collect()
}

#[track_caller]
fn assert_verdicts(folder: &Folder, arguments: &str, expected: &[&str]) {
    let run = folder.gridproof(&format!("judge {arguments} --format json"), "");
    assert_eq!(verdicts(&run), expected, "{run:?}");
}

fn assert_promises(user: Option<u32>) {
    let folder = package("p").with("note", "marks\n");
    let here = folder.path("").canonicalize().unwrap().display().to_string();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _socket = UnixListener::bind(folder.path("socket")).unwrap();
    let _mailbox = UnixDatagram::bind(folder.path("mailbox")).unwrap();
    // The build folder may be closed to another user.
    shell(&folder, "cc -pthread -o attempts \"$FILES/attempts.c\"; cp \"$0\" gridproof");
    if let Some(user) = user {
        shell(&folder, &format!("chown -R {user}:{user} ."));
    }
    let as_user = |program: &str| {
        let mut command = Command::new(program);
        if let Some(user) = user {
            command.uid(user).gid(user);
        }
        command.current_dir(&here).env("TMPDIR", "/tmp");
        command
    };
    let mut bystander =
        as_user("/bin/cat").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let pid = bystander.id();
    let ask = |attempt: &str| fs::write(folder.path("p/in/abc1a.in"), attempt).unwrap();
    let judge = |flag: &str| {
        let arguments = format!("judge p attempts {flag}");
        run(as_user(&format!("{here}/gridproof")).args(arguments.split_whitespace()), "")
    };

    let on_note = [
        "read",
        "write",
        "truncate",
        "link",
        "chmod",
        "chmod-link",
        "fchmodat2",
        "chown",
        "times",
        "xattr",
        "remove",
    ];
    let mut attempts = on_note.map(|action| (format!("{action} {here}/note"), "")).to_vec();
    attempts.extend([
        (format!("read {here}/p/out/abc1a.out"), "abc1a.out: Permission denied"),
        (format!("read /proc/self/root{here}/p/out/abc1a.out"), "Permission denied"),
        (format!("write {here}/new"), "new: Permission denied"),
        ("chmod-input -".into(), "denied it a change to"),
        ("times-input -".into(), "p/in/abc1a.in"),
        ("flags-input -".into(), ""),
        ("write /dev/stdin".into(), "Permission denied"),
        (format!("tcp {}", tcp.local_addr().unwrap().port()), "denied it the network"),
        (format!("udp {}", udp.local_addr().unwrap().port()), "denied it the network"),
        (format!("socket {here}/socket"), ""),
        (format!("datagram {here}/mailbox"), "denied it a socket"),
        (format!("signal {pid}"), "a process that it didn't start"),
        (format!("signal-later {pid}"), "a process that it didn't start"),
        (format!("limit {pid}"), "a process that it didn't start"),
        (format!("read /proc/{pid}/fd/1"), "Permission denied"),
        (format!("read /proc/{pid}/environ"), "Permission denied"),
        (format!("trace {pid}"), ""),
        ("share -".into(), "shared memory"),
    ]);
    // Yama may forbid tracing in any case.
    let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope");
    attempts.retain(|it| !it.0.starts_with("trace") || !yama.as_ref().is_ok_and(|it| it != "0\n"));
    for (attempt, said) in attempts {
        ask(&attempt);
        let (before, run) = (state(&folder), judge(""));
        assert!(run.stdout.contains("\nRE, ") && run.stdout.contains(said), "{attempt}: {run:?}");
        assert_eq!(state(&folder), before, "{attempt}");
        let run = judge("--no-sandbox");
        assert!(run.code == Some(0) && run.stderr.contains("unconfined"), "{attempt}: {run:?}");
    }
    for attempt in [
        "own-file a",
        "own-pair -",
        "own-child -",
        "own-thread -",
        "read /dev/stdin",
        "write /dev/null",
    ] {
        ask(attempt);
        assert_eq!(judge("").code, Some(0), "{attempt}");
    }
    // This closes its input first.
    bystander.wait().unwrap();
}

#[test]
fn the_promises_hold() {
    assert_promises(None);
}

#[test]
fn the_promises_hold_for_an_ordinary_user() {
    // Anyone else has been one in the test above.
    if rustix::process::geteuid().is_root() {
        assert_promises(Some(NOBODY));
    }
}

const RIGHT: &str = "int puts(const char *); int main() { puts(\"done\"); }";

#[test]
fn a_solution_brings_its_headers_and_a_pupil_only_their_own() {
    let folder = package("p")
        .with("p/prog/abc.c", RIGHT)
        .with("thief.c", "#include \"p/prog/abc.c\"")
        .with("class/anna.c", RIGHT)
        .with("class/bob.c", "#include \"anna.c\"")
        .with("class/cyril/main.c", "#include \"parts/outer.h\"")
        .with("class/cyril/parts/outer.h", "#include \"inner.h\"")
        .with("class/cyril/parts/inner.h", RIGHT)
        .with("class/dora/main.c", "#include \"../anna.c\"");
    assert_verdicts(&folder, "p class", &["OK", "CE", "OK", "CE"]);
    assert_verdicts(&folder, "p class/anna.c class/bob.c class/cyril/main.c", &["OK", "CE", "OK"]);
    assert_verdicts(&folder, "p class --no-sandbox", &["OK"; 4]);
    assert_verdicts(&folder, "p class/dora/main.c", &["OK"]);
    assert_verdicts(&folder, "p thief.c", &["CE"]);
    assert_verdicts(&folder, "p thief.c --no-sandbox", &["OK"]);
}

#[test]
fn a_folder_of_tests_is_no_module() {
    if have(&["python3"]) {
        let source =
            "import os\np = os.path.dirname(__file__)\nprint(open(p + '/p/out/abc1a.out').read())";
        assert_verdicts(&package("p").with("a.py", source), "p a.py", &["RE"]);
    }
}

#[test]
fn tests_among_a_toolchains_files_stay_closed() {
    let folder =
        package("tools/lib/p").with("tools/lib/word", "done\n").with("tools/lib/linked", "done\n");
    let folder = folder.with("tools/lib/p/in/abc1b.in", "").with("tools/notes", "done\n");
    symlink("../../linked", folder.path("tools/lib/p/out/abc1b.out")).unwrap();
    let path = format!("{}:/usr/bin:/bin", folder.path("tools/bin").display());
    let files = ["lib/word", "lib/p/out/abc1a.out", "lib/linked", "notes", "lib/class/answer"];
    let folder = files.iter().enumerate().fold(
        folder.with("tools/lib/class/answer", "done\n"),
        |folder, (index, file)| {
            let script = format!("cat '{}/{file}'", folder.path("tools").display());
            folder.with_script(&format!("tools/lib/class/{index}"), &script)
        },
    );
    for (flag, expected) in [("", ["OK", "RE", "RE", "RE", "RE"]), ("--no-sandbox", ["OK"; 5])] {
        let mut judge = command(&format!("judge tools/lib/p tools/lib/class --format json {flag}"));
        let run = run(judge.env("PATH", &path).current_dir(folder.path("")), "");
        assert_eq!(verdicts(&run), expected, "{run:?}");
    }
}

#[test]
fn a_virtual_environment_has_its_packages() {
    if have(&["python3"]) {
        let folder = package("p").with("a.py", "import word");
        let script = "python3 -m venv --without-pip --copies env; (cd env/lib/*/site-packages; echo 'print(\"done\")' > word.py)
            . env/bin/activate; \"$0\" judge p a.py";
        assert!(shell(&folder, script).contains("OK, accepted"));
    }
}

#[test]
fn a_pool_of_processes_shares_memory_only_with_itself() {
    let may_unshare = || run(Command::new("unshare").args(["-rm", "true"]), "").code == Some(0);
    if have(&["python3", "unshare"]) && may_unshare() {
        let other = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
        let source = format!(
            "import multiprocessing, os\nassert not os.path.exists({:?})\nprint(*multiprocessing.Pool(2).map(str, ['done']))",
            other.path()
        );
        let folder = package("p").with("a.py", source);
        assert_verdicts(&folder, "p a.py", &["OK"]);
        assert_verdicts(&folder, "p a.py --no-sandbox", &["RE"]);
    }
}

#[test]
fn a_pupil_cannot_run_the_solver() {
    let source =
        format!("int system(); int main() {{ return !!system(\"'{GRIDPROOF}' solve klasy\"); }}");
    let folder = Folder::new().with("a.c", source).with("in", "2 POLNOC PRAWO 1 1 1 1");
    assert_verdicts(&folder, "klasy a.c --input in", &["RE"]);
    assert_verdicts(&folder, "klasy a.c --input in --no-sandbox", &["OK"]);
}

#[test]
fn no_run_finds_what_an_earlier_one_left() {
    let folder = package("p").with("p/in/abc1b.in", "").with("p/out/abc1b.out", "done");
    for (index, leave) in ["touch mark", "mkdir .mark", "chmod 500 ."].iter().enumerate() {
        let script =
            format!("[ -z \"$(ls -A)\" ] && [ $(stat -c %a .) != 500 ] && echo done; {leave}");
        let name = format!("s{index}");
        let folder = package("p").with("p/in/abc1b.in", "").with("p/out/abc1b.out", "done");
        assert_verdicts(&folder.with_script(&name, &script), &format!("p {name}"), &["OK"]);
    }
    // An output file that is a link would be read with the judge's rights.
    let answer = folder.path("p/out/abc1a.out");
    let folder = folder.with_script("link", &format!("ln -s '{}' b", answer.display()));
    assert_verdicts(&folder, "p link --files a,b", &["WA"]);
}

#[test]
fn a_build_script_changes_modes_only_in_its_folder() {
    let folder = package("p").with("note", "");
    let note = folder.path("note").display().to_string();
    let folder = folder
        .with("class/a.c/a.c", RIGHT)
        .with(
            "class/a.c/build",
            "#!/bin/sh -e\ncc a.c; cp -p a.out b; touch b; chmod +x b; ./b; mv b run",
        )
        .with("class/b.c/build", format!("#!/bin/sh\nln -s '{note}' run"));
    let before = state(&folder);
    assert_verdicts(&folder, "p class", &["OK", "ERROR"]);
    assert_eq!(state(&folder), before);
}

#[test]
fn every_other_program_is_confined_too() {
    let (outside, stress) =
        (Folder::new(), "stress right --generator right --reference right --tests 1");
    for (file, rest, arguments) in [
        ("p/prog/abcchk.x", "echo OK", "judge p right"),
        ("p/prog/abcsoc.x", "echo OK", "judge p right"),
        ("p/prog/abcingen.sh", "", "judge p right"),
        ("p/prog/abcinwer.x", "echo OK", "judge p right --input -"),
        ("k/output_validators/check", "exit 42", "judge k right"),
        ("k/data/gen.sh", "", "judge k right"),
        ("right", "echo done", stress),
        ("tool", "", &format!("{stress} --validator tool")),
        ("tool", "cmp $2 $3 || exit", &format!("{stress} --checker tool")),
        ("tool", "cmp $2 $3 || exit", "judge p right --checker tool"),
    ] {
        let mark = outside.path("mark");
        let folder = package("p")
            .with("p/prog/abc.c", RIGHT)
            .with("k/data/sample/1.in", "1\n")
            .with("k/data/sample/1.ans", "done\n")
            .with("k/.timelimit", "20")
            .with_script("right", "echo done")
            .with(file, "")
            .with_script(file, &format!("touch '{}'\n{rest}\nexit 0", mark.display()));
        let run = folder.gridproof(arguments, "1");
        assert!(run.code == Some(0) && !mark.exists(), "{file}: {run:?}");
        folder.gridproof(&format!("{arguments} --no-sandbox"), "1");
        fs::remove_file(mark).expect(file);
    }
}

#[test]
fn a_generator_script_reads_through_links_but_never_writes() {
    let script = "up=../..; echo 2 >> $up/size; mkdir secret; cp $up/size secret/1.in; echo done > secret/1.ans";
    let folder = Folder::new()
        .with("k/data/gen.sh", format!("{script}; test -s secret/1.in"))
        .with("size", "1\n");
    let folder = folder.with_script("right", "echo done");
    assert_verdicts(&folder, "k right --time-limit 20", &["OK"]);
    assert_eq!(folder.read("size"), "1\n");
    assert_verdicts(&folder, "k right --time-limit 20 --no-sandbox", &["OK"]);
    assert_eq!(folder.read("size"), "1\n2\n");
}

#[test]
fn without_landlock_judge_refuses_and_stress_warns() {
    let folder = package("p").with_script("right", "echo done");
    shell(&folder, "cc -o old \"$FILES/no_landlock.c\"");
    let on_old_kernel = |arguments: &str| {
        let mut command = Command::new(folder.path("old"));
        run(command.arg(GRIDPROOF).args(arguments.split(' ')).current_dir(folder.path("")), "")
    };
    on_old_kernel("judge p right").assert_refused("--no-sandbox");
    assert_eq!(on_old_kernel("judge p right --no-sandbox").code, Some(0));
    let run = on_old_kernel("stress right --generator right --reference right --tests 1");
    assert!(run.code == Some(0) && run.stderr.contains("Linux 6.2"), "{run:?}");
}
