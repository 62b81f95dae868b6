//! What the tests share.

#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some is for the judge's tests"))]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

pub const GRIDPROOF: &str = env!("CARGO_BIN_EXE_gridproof");

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of a run that must have succeeded in silence.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""), "{:.500}", self.stdout);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.answer()).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert_eq!(self.code, Some(2), "{self:?}");
        assert!(
            self.stderr.contains(message) && self.stderr.len() < 500,
            "{:.600} lacks {message:?}",
            self.stderr
        );
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(GRIDPROOF);
    // The user's own cache stays out of it.
    command.args(arguments.split_whitespace()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub fn gridproof(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments), input)
}

#[cfg(target_os = "linux")]
pub fn with_memory_cap(mib: u32, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let script = format!("ulimit -v {} && exec \"$0\" {arguments}", mib << 10);
    run(Command::new("sh").args(["-c", &script, GRIDPROOF]), input)
}

/// A scratch folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// The shell makes the copy that is run: had this process written it, a test that forks at the
    /// same moment could keep it open for writing, and running it would fail.
    #[cfg(unix)]
    pub fn with_script(self, name: &str, script: &str) -> Self {
        let mut shell = Command::new("sh");
        run(
            shell.args(["-c", "cat > \"$0\" && chmod +x \"$0\""]).arg(self.path(name)),
            format!("#!/bin/sh\n{script}\n"),
        )
        .answer();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Judges, and returns the report's last line, whatever the verdict.
    #[track_caller]
    pub fn judged(&self, arguments: &str) -> serde_json::Value {
        let run = self.gridproof(&format!("judge {arguments} --format json"), "");
        let last = run.stdout.lines().last().unwrap_or_else(|| panic!("{run:?}"));
        serde_json::from_str(last).unwrap()
    }

    #[track_caller]
    pub fn assert_judged(&self, arguments: &str, verdict: &str, score: f64) -> serde_json::Value {
        let report = self.judged(arguments);
        assert!(report["verdict"] == verdict && report["score"] == score, "{arguments}: {report}");
        report
    }

    pub fn gridproof(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        // What the program keeps there goes with the test.
        let temporary = TempDir::new().unwrap();
        run(command(arguments).current_dir(&self.0).env("TMPDIR", temporary.path()), input)
    }
}

pub fn check(task: &str, input: &str, output: impl AsRef<[u8]>) -> Run {
    Folder::new().with("in", input).gridproof(&format!("check {task} in -"), output)
}

/// A C program with this in its `main`.
pub fn in_c(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "time", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"));
    format!("{}int main(int argc, char **argv) {{ {body}; }}\n", headers.concat())
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn random_klasy(rng: &mut ChaCha8Rng, n: u32, reach: u32) -> String {
    let heading = ["POLNOC", "WSCHOD", "POLUDNIE", "ZACHOD"][rng.random_range(0..4)];
    let turn = ["PRAWO", "LEWO"][rng.random_range(0..2)];
    let anywhere = rng.random_range(1..=n);
    let mut range = || {
        let centre = [1, n / 2 + 1, n, anywhere, n - anywhere + 1][rng.random_range(0..5)];
        let (before, after) = (rng.random_range(0..=reach), rng.random_range(0..=reach));
        format!("{} {}", centre.saturating_sub(before).max(1), centre.saturating_add(after).min(n))
    };
    format!("{n} {heading} {turn}\n{} {}\n", range(), range())
}

/// Favours borders and corners.
pub fn random_szachownica(rng: &mut ChaCha8Rng, n: u64) -> String {
    let mut cuts = Vec::new();
    while cuts.len() < 3 {
        let mut line = || {
            [0, 1, n - 2, n - 1, rng.random_range(0..n), rng.random_range(0..n)]
                [rng.random_range(0..6)]
        };
        let cell = line() * n + line() + 1;
        if !cuts.contains(&cell) {
            cuts.push(cell);
        }
    }
    format!("{n} {} {} {}\n", cuts[0], cuts[1], cuts[2])
}

pub fn random_tetris(rng: &mut ChaCha8Rng, n: usize) -> String {
    format!("{n}\n") + &(0..n).map(|_| format!("{}\n", rng.random_range(1..=3))).collect::<String>()
}

#[cfg(unix)]
pub fn send_signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// Whether these programs are on the PATH. If not, the test says that it is skipped; in CI it fails.
pub fn have(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let missing = programs
        .iter()
        .find(|program| !std::env::split_paths(&path).any(|folder| folder.join(program).is_file()));
    if let Some(program) = missing {
        assert!(std::env::var_os("CI").is_none(), "{program} is missing");
        // Unlike `eprintln!`, this is not captured.
        let notice = format!(
            "skipped: {} needs {program}\n",
            std::thread::current().name().unwrap_or("a test")
        );
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    missing.is_none()
}

/// A scratch folder with the package in `package`.
pub fn exported(task: &str, format: &str) -> Folder {
    let folder = Folder::new();
    let arguments = format!("export {task} --to {format} --output package");
    assert_eq!(folder.gridproof(&arguments, "").answer(), "");
    assert_eq!(folder.names(), ["package"]);
    folder
}
