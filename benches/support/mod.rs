//! Times whole processes, and prints the results as Markdown tables.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The binary under test: the one that `GRIDPROOF` names, or else this build's.
pub fn program() -> PathBuf {
    let path = std::env::var_os("GRIDPROOF").unwrap_or(env!("CARGO_BIN_EXE_gridproof").into());
    fs::canonicalize(path).expect("GRIDPROOF names a file")
}

pub fn gridproof(arguments: &str) -> Command {
    let mut command = Command::new(program());
    command.args(arguments.split_whitespace()).current_dir(scratch(""));
    command
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Compiles a file of the repository, and returns the program.
pub fn compile(compiler: &str, flags: &[&str], source: &str) -> PathBuf {
    let program = scratch(&source.replace(['/', '.'], "-"));
    let status = Command::new(compiler)
        .args(flags)
        .arg(in_repository(source))
        .arg("-o")
        .arg(&program)
        .status();
    assert!(status.is_ok_and(|status| status.success()), "this benchmark needs {compiler}");
    program
}

/// Gives the command this standard input.
pub fn fed(mut command: Command, input: &str) -> Command {
    fs::write(scratch("input"), input).unwrap();
    command.stdin(File::open(scratch("input")).unwrap());
    command
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// On all cores together.
    pub cpu_seconds: f64,
    pub peak_mib: f64,
}

/// Runs the command once, with its output sent to /dev/null.
pub fn measure(command: Command) -> Cost {
    measure_with_exit(command, 0)
}

#[cfg(not(unix))]
fn measure_with_exit(_: Command, _: i32) -> Cost {
    panic!("the benchmarks need Unix")
}

#[cfg(unix)]
#[allow(unsafe_code, clippy::zombie_processes, reason = "only wait4 gives one child's peak memory")]
fn measure_with_exit(mut command: Command, code: i32) -> Cost {
    let start = std::time::Instant::now();
    let child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert!(libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) > 0);
        usage
    };
    assert_eq!(status, code << 8, "{command:?} failed");
    let unit = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    let spent = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Cost {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: spent(usage.ru_utime) + spent(usage.ru_stime),
        peak_mib: usage.ru_maxrss as f64 / unit,
    }
}

/// Runs the commands in turn, `rounds` times over, and returns each one's median time and highest peak.
pub fn side_by_side<const N: usize>(
    rounds: usize,
    commands: [&dyn Fn() -> Command; N],
) -> [Cost; N] {
    let runs: Vec<[Cost; N]> =
        (0..rounds).map(|_| commands.map(|command| measure(command()))).collect();
    std::array::from_fn(|index| {
        let mut costs: Vec<Cost> = runs.iter().map(|round| round[index]).collect();
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Cost {
            peak_mib: costs.iter().map(|cost| cost.peak_mib).fold(0.0, f64::max),
            ..costs[rounds / 2]
        }
    })
}

/// The length and a hash of the command's output, which is never held whole.
pub fn fingerprint(mut command: Command) -> (u64, u64) {
    struct Hashing(std::hash::DefaultHasher);
    impl io::Write for Hashing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            std::hash::Hasher::write(&mut self.0, bytes);
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut hashing = Hashing(Default::default());
    let bytes = io::copy(child.stdout.as_mut().unwrap(), &mut hashing).unwrap();
    assert!(child.wait().unwrap().success());
    (bytes, std::hash::Hasher::finish(&hashing.0))
}

pub fn table(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn output(mut command: Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs `benches/peer.py` in the scratch folder, and returns its lines of two words. The first call
/// installs the peers into a virtual environment there.
pub fn peer(arguments: &str) -> Vec<(String, String)> {
    static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
        let python = scratch("venv/bin/python");
        let made = python.exists()
            || Command::new("python3")
                .args(["-m", "venv"])
                .arg(scratch("venv"))
                .status()
                .is_ok_and(|status| status.success());
        assert!(made, "this benchmark needs python3 with venv");
        let mut pip = Command::new(&python);
        pip.args(["-m", "pip", "install", "-q", "-r"])
            .arg(in_repository("benches/requirements.txt"));
        output(pip);
        python
    });
    let mut command = Command::new(&*PYTHON);
    command
        .arg(in_repository("benches/peer.py"))
        .args(arguments.split_whitespace())
        .current_dir(scratch(""));
    output(command)
        .lines()
        .map(|line| line.split_once(' ').unwrap())
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .collect()
}

/// The seed of random inputs: `SEED` from the environment, or 1.
pub fn seed() -> String {
    std::env::var("SEED").unwrap_or("1".into())
}

/// The program's estimate, over the processor time of the work that it is for. A refused run has done all the rest.
pub fn estimate_over_work(arguments: &str, whole: Cost) -> String {
    // A refusal needs a deadline that is after the set-up and short of the estimate.
    let limited =
        |share: f64| gridproof(&format!("{arguments} --max-seconds {}", whole.seconds * share));
    let refusal = [1.0 / 64.0, 1.0 / 16.0, 0.25, 0.5].into_iter().find_map(|share| {
        let stderr = limited(share).stdout(Stdio::null()).output().unwrap().stderr;
        Some((
            share,
            String::from_utf8(stderr).unwrap().split_once("would take about ")?.1.to_owned(),
        ))
    });
    let Some((share, message)) = refusal else { return "–".to_owned() };
    let words: Vec<&str> = message.split(' ').collect();
    let estimate =
        words[0].parse::<f64>().unwrap() * if words[1] == "minutes" { 60.0 } else { 1.0 };
    let mut quiet = limited(share);
    quiet.stderr(Stdio::null());
    let work = whole.cpu_seconds - measure_with_exit(quiet, 3).cpu_seconds;
    let is_noise = work < 0.02 || work < whole.cpu_seconds / 3.0;
    if is_noise { "–".to_owned() } else { format!("{:.1}", estimate / work) }
}
