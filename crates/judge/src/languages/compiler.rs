//! Runs a compiler in a build folder: in each dialect until one works, and not at all if the cache has the result.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::error::{JudgeError, Result};
use crate::exec::{Kind, Limits, MIB, Program, Run, Stdin, with_denial};
use crate::files::{files_under, is_plain_file, within};
use crate::language::Language;
use crate::languages::build_folder::BuildFolder;
use crate::languages::cache::{Entry, stamp};
use crate::languages::recipe::Checks;

/// The name of the executable.
pub(super) const EXECUTABLE: &str = "gridproof-program";
/// A compiler lists what it has read as a rule for make: for this target on standard output, or in this file.
pub(super) const DEPENDENCIES: &str = "gridproof-dependencies";

const COMPILER_LIMITS: Limits = Limits { output_bytes: 1024 * MIB, ..Limits::TOOL };
/// What steers a compiler besides its arguments.
const VARIABLES: &str = "PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH \
    COMPILER_PATH GCC_EXEC_PREFIX CCC_OVERRIDE_OPTIONS SDKROOT RUSTC_BOOTSTRAP JAVA_HOME";

const INCLUDE_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
const SYSTEM_HEADERS: [&str; 2] = ["/usr/include", "/usr/local/include"];

/// A standard or a mode: its name, and the flags for it.
pub(super) type Dialect = (&'static str, &'static str);

impl BuildFolder<'_> {
    /// The program, once [`EXECUTABLE`] is made.
    pub(super) fn into_executable(self) -> Program {
        let path = self.path().join(EXECUTABLE);
        self.finished(vec![path.into()], Kind::Native)
    }

    pub(super) fn run_compiler(&self, command: &[OsString]) -> Result<Run> {
        let mut compiler =
            self.program.with_arguments(command).reading(&self.reads).working_in(self.path());
        (compiler.kind, compiler.data) = (Kind::Compiler, Vec::new());
        let (time, memory_bytes) = self.recipe.compiler_needs;
        let memory_bytes = memory_bytes.max(COMPILER_LIMITS.memory_bytes);
        let limits =
            Limits { time: time.max(COMPILER_LIMITS.time), memory_bytes, ..COMPILER_LIMITS };
        compiler.run(Stdin::Bytes(b""), limits, self.context)
    }

    /// Runs a compiler in each dialect in turn, or once if there are none, and returns its output. If all
    /// fail, the message with the fewest errors is taken to be from the dialect that the author meant.
    pub(super) fn compile(&mut self, command: &[OsString], dialects: &[Dialect]) -> Result<String> {
        let mut complaints = Vec::new();
        for (name, flags) in if dialects.is_empty() { &[("", "")] } else { dialects } {
            let mut command = command.to_vec();
            command.splice(1..1, flags.split_whitespace().map(Into::into));
            let run = self.run_compiler(&command)?;
            let output = String::from_utf8_lossy(&run.output);
            match run.exit_code() {
                Some(0) => {
                    let first = dialects.first().filter(|_| !complaints.is_empty());
                    self.program.note = first.map(|(first, _)| {
                        format!("built as {name}, as it doesn't compile as {first}")
                    });
                    return Ok(output.into_owned());
                }
                Some(_) => {
                    let said =
                        format!("{:.8000}", output.split(DEPENDENCIES).next().unwrap_or_default());
                    let words = self.program.with_original_names(&said) + &run.usage.stderr;
                    complaints.push(with_denial(words, run.usage.denial.as_deref()));
                }
                None => {
                    return Err(JudgeError::Compile(format!("the compiler {}", run.complaint())));
                }
            }
        }
        let mildest = complaints.into_iter().min_by_key(|complaint| severity(complaint));
        Err(JudgeError::Compile(mildest.unwrap_or_default()))
    }

    /// The same, for a compiler that takes `--version`, and reads nothing outside but its [`DEPENDENCIES`].
    pub(super) fn compile_once(
        &mut self,
        command: &[OsString],
        dialects: &[Dialect],
    ) -> Result<()> {
        // A traced program knows its folder's path.
        let cache =
            self.context.workplace.cache.as_ref().filter(|_| self.recipe.checks != Checks::Tracing);
        let Some(cache) = cache else { return self.compile(command, dialects).map(drop) };
        let sources = files_under(self.path())?;
        let path = cache.join(self.key(command, &sources)?);
        if let Some(entry) = Entry::load(&path) {
            return self.restore(entry);
        }
        let start = SystemTime::now();
        let compiled = self.compile(command, dialects);
        let entry = match &compiled {
            Ok(output) => self.made_since(start, &sources, output),
            Err(JudgeError::Compile(complaint)) if self.recipe.is_dispensable => {
                Some(Entry { complaint: Some(complaint.clone()), ..Entry::default() })
            }
            Err(_) => None,
        };
        // A cache that can't be written only costs time.
        let _ = entry.map(|entry| entry.store(&path));
        compiled.map(drop)
    }

    fn key(&self, command: &[OsString], sources: &[PathBuf]) -> Result<String> {
        let mut hash = hmac_sha512::Hash::new();
        let mut add =
            |bytes: &[u8]| [&bytes.len().to_le_bytes()[..], bytes].map(|it| hash.update(it));
        // The compiler may be a shim, which stays the same when the one behind it changes.
        add(&self.run_compiler(&[command[0].clone(), "--version".into()])?.output);
        // A new file in a folder that is searched may hide a header, or answer a `__has_include`.
        let mut searched = self.recipe.flagged_paths.clone();
        searched.extend(
            INCLUDE_PATHS
                .iter()
                .filter_map(std::env::var_os)
                .flat_map(|it| Vec::from_iter(std::env::split_paths(&it))),
        );
        let mut paths: Vec<_> =
            searched.iter().flat_map(|it| files_under(it).unwrap_or_default()).collect();
        paths.extend(
            searched
                .into_iter()
                .filter(|path| path.is_file())
                .chain(SYSTEM_HEADERS.map(PathBuf::from)),
        );
        let libraries = paths
            .into_iter()
            .map(|path| (stamp(&path).filter(|_| Language::of_name(&path).is_none()), path));
        let setting = (
            env!("CARGO_PKG_VERSION"),
            (command, stamp(command[0].as_ref()), Vec::from_iter(libraries)),
            (self.context.sandbox().is_some(), &self.reads),
            Vec::from_iter(VARIABLES.split_whitespace().map(std::env::var_os)),
        );
        add(format!("{setting:?}").replace(&*self.path().to_string_lossy(), "").as_bytes());
        for path in sources.iter().chain(&self.reads).filter(|path| path.is_file()) {
            add(within(self.path(), path).as_bytes());
            add(&fs::read(path)?);
        }
        Ok(hash.finalize()[..20].iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// `None` if what it has made can't be told to be still right later.
    fn made_since(&self, start: SystemTime, sources: &[PathBuf], output: &str) -> Option<Entry> {
        let rule = fs::read_to_string(self.path().join(DEPENDENCIES)).unwrap_or(output.to_owned());
        let mut entry = Entry { note: self.program.note.clone(), ..Entry::default() };
        // A file's times are read off a clock that may lag by a tick.
        let start =
            (start - Duration::from_millis(20)).duration_since(SystemTime::UNIX_EPOCH).ok()?;
        for path in
            prerequisites(&rule).filter(|path| path.is_absolute() && !path.starts_with(self.path()))
        {
            let [.., seconds, nanoseconds] = stamp(&path)?;
            // It may have changed after the compiler read it.
            if Duration::new(seconds as u64, nanoseconds as u32) >= start {
                return None;
            }
            entry.inputs.push((path.clone(), stamp(&path)));
        }
        for path in files_under(self.path()).ok()?.iter().filter(|path| !sources.contains(path)) {
            let bytes = is_plain_file(path).then(|| fs::read(path).ok())??;
            entry.outputs.push((within(self.path(), path), bytes.len()));
            entry.bytes.extend(bytes);
        }
        // Rust's `env!` has put a variable's value in.
        (!rule.contains("# env-dep:")).then_some(entry)
    }

    fn restore(&mut self, entry: Entry) -> Result<()> {
        let mut rest = &entry.bytes[..];
        for (name, len) in &entry.outputs {
            let path = self.path().join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(&path, rest.split_off(..*len).unwrap_or_default())?;
            fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
        }
        self.program.note = entry.note;
        entry.complaint.map_or(Ok(()), |complaint| Err(JudgeError::Compile(complaint)))
    }
}

/// The words of make's rules that are no targets.
fn prerequisites(rules: &str) -> impl Iterator<Item = PathBuf> {
    let plain = rules.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let words = plain.split_whitespace().filter(|word| !word.ends_with(':'));
    Vec::from_iter(words.map(|word| Path::new(&word.replace('\0', " ")).to_owned())).into_iter()
}

/// Orders a compiler's messages about one source. One that stops early, or was cut short, hides errors.
fn severity(complaint: &str) -> (bool, bool, usize) {
    let ends_early =
        ["fatal error", "#error", "unrecognized command", "invalid value", "is unstable"];
    let errors =
        complaint.lines().filter(|line| line.contains("error: ") || line.starts_with("error["));
    let ends_early = ends_early.iter().any(|phrase| complaint.contains(phrase));
    (ends_early, complaint.contains("\n[...]\n"), errors.count())
}
