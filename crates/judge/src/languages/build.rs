//! Builds a program in any language. C, C++ and Java take more steps, and have files of their own.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use gridproof_formats::wording::harmless;
use tempfile::TempDir;

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Context, Kind, Program};
use crate::files::{entries, is_plain_file};
use crate::language::Language;
use crate::languages::build_folder::{BuildFolder, command, find};
use crate::languages::compiler::{DEPENDENCIES, EXECUTABLE};
use crate::languages::recipe::{Checks, Recipe};
use crate::languages::source::{Code, is_machine_code};
use crate::languages::{c_family, java};

pub(crate) fn build(code: &Code, recipe: &Recipe, context: Context) -> Result<Program> {
    let folder = BuildFolder::new(code, recipe, context)?;
    match code.language {
        Language::C | Language::Cpp => c_family::build(folder),
        Language::Rust => rust(folder),
        Language::Python => python(folder),
        Language::Java => java::build(folder),
        Language::Pascal => pascal(folder),
        Language::Executable if code.path.is_dir() => by_scripts(folder),
        Language::Executable => {
            let path = std::path::absolute(&code.path)?;
            let kind = if is_machine_code(&path) { Kind::Native } else { Kind::Script };
            Ok(folder.finished(vec![path.clone().into()], kind).reading(&[path]))
        }
    }
}

/// Builds a checker, a generator or the like, whose compile error is no verdict but the end of judging.
pub(crate) fn build_tool(
    role: &str,
    path: &Path,
    recipe: &Recipe,
    context: Context,
) -> Result<Program> {
    let code = Code::read(path, None).map_err(|error| error.about(format_args!("the {role}")))?;
    build_as_tool(role, &code, recipe, context)
}

pub(crate) fn build_as_tool(
    role: &str,
    code: &Code,
    recipe: &Recipe,
    context: Context,
) -> Result<Program> {
    build(code, recipe, context).map_err(|error| match error {
        JudgeError::Compile(message) => {
            let lines = message.lines().take(20).map(|line| format!("\n  {}", harmless(line)));
            refused!("the {role} doesn't compile:{}", lines.collect::<String>())
        }
        error => error.about(format_args!("the {role}")),
    })
}

/// The first of these programs that is on the PATH, so far without arguments. The folder lasts as long as it does.
pub(crate) fn installed(names: &[&str], folder: TempDir) -> Result<Program> {
    Ok(Program::new(Language::Executable, folder).with_arguments(&[find(names, names[0])?]))
}

pub(crate) fn pypy() -> Option<OsString> {
    find(&["pypy3"], "pypy3").ok()
}

fn rust(mut folder: BuildFolder) -> Result<Program> {
    let is_traced = folder.recipe.checks == Checks::Tracing;
    let flags = if is_traced { "-g -Cdebug-assertions=off" } else { "-O" };
    let flags = format!("{flags} --cap-lints=allow --crate-name=solution -o {EXECUTABLE}");
    let flags = format!("{flags} --emit=link,dep-info={DEPENDENCIES}");
    let mut compiler = command(find(&["rustc"], "Rust, from rustup.rs")?, &flags);
    let editions = [
        ("Rust 2021", "--edition=2021"),
        ("Rust 2024", "--edition=2024"),
        ("Rust 2015", "--edition=2015"),
    ];
    folder.program.environment.extend(is_traced.then(|| ("RUST_BACKTRACE", "1".into())));
    compiler.extend(folder.recipe.flags.iter().chain([&folder.entry()?]).map(Into::into));
    folder.compile_once(&compiler, &editions)?;
    Ok(folder.into_executable())
}

fn pascal(mut folder: BuildFolder) -> Result<Program> {
    let flags = if folder.recipe.checks == Checks::Tracing { "-gl" } else { "-O2" };
    let flags = format!("{flags} -Sg -l- -v0 -ve {} -o{EXECUTABLE}", folder.online_judge("-d"));
    let mut compiler = command(find(&["fpc"], "fp-compiler")?, &flags);
    let modes = [
        ("Free Pascal", ""),
        ("Object Pascal", "-B -Mobjfpc"),
        ("Delphi", "-B -Mdelphi"),
        ("Turbo Pascal", "-B -Mtp"),
    ];
    compiler.extend(folder.recipe.flags.iter().chain([&folder.entry()?]).map(Into::into));
    // It is about as quick as the cache.
    folder.compile(&compiler, &modes)?;
    Ok(folder.into_executable())
}

fn python(mut folder: BuildFolder) -> Result<Program> {
    // The interpreter on the PATH may be a slow shim, so it is asked for the real one.
    let script = "import py_compile, sys\ntry: [py_compile.compile(name, doraise=True) for name in sys.argv[1:]]\nexcept py_compile.PyCompileError as error: sys.exit(error.msg)\nprint(sys.executable, end='')";
    let pypy = folder.recipe.prefers_pypy.then(pypy);
    let note = pypy.as_ref().map(|pypy| match pypy {
        Some(_) => "run with PyPy, as on the package's own judge",
        None => "run with CPython; the package's own judge has the faster PyPy, which isn't installed here",
    });
    let python = pypy.flatten().map_or_else(|| find(&["python3"], "python3"), Ok)?;
    let mut arguments = command(python, "-I -c");
    arguments.push(script.into());
    arguments.extend(folder.sources.iter().map(|source| source.0.clone().into()));
    let is_python_2 = folder.sources.iter().any(|(_, source)| {
        let first_line = source.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        first_line.starts_with(b"#!") && String::from_utf8_lossy(first_line).contains("python2")
    });
    let interpreter = folder.compile(&arguments, &[]).map_err(|error| match error {
        JudgeError::Compile(_) if is_python_2 => refused!("found Python 2, expected Python 3"),
        error => error,
    })?;
    let entry = folder.path().join(folder.entry()?.trim_start_matches("./"));
    let uses = |name| folder.sources.iter().any(|source| source.1.uses(name));
    folder.program.shares_memory = uses("multiprocessing") || uses("ProcessPoolExecutor");
    folder.program.note = note.map(String::from);
    Ok(folder.finished(vec![interpreter.into(), entry.into()], Kind::Script))
}

/// A folder with a script `run`, or a script `build` that makes one.
fn by_scripts(mut folder: BuildFolder) -> Result<Program> {
    let [build, run] = ["build", "run"].map(|name| folder.path().join(name));
    // A zip may have lost the right to run them.
    let mode = || fs::Permissions::from_mode(0o755);
    let allow = |path| is_plain_file(path) && fs::set_permissions(path, mode()).is_ok();
    allow(&run);
    if allow(&build) {
        folder.compile(&[build.clone().into()], &[])?;
        folder.program.data = entries(folder.path());
    }
    if !allow(&run) && !run.is_file() {
        return Err(JudgeError::Compile("its script build has made no file run".to_owned()));
    }
    Ok(folder.finished(vec![run.into()], Kind::Script))
}
