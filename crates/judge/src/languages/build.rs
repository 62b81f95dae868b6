//! Turns source code into a program, with the compilers on the PATH.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use gridproof_formats::wording::harmless;
use tempfile::TempDir;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::program::Program;
use crate::language::Language;
use crate::languages::build_folder::{BuildFolder, EXECUTABLE, Failed, command, find};
use crate::languages::recipe::Recipe;
use crate::languages::{c_family, java};

pub(crate) enum Built {
    Program(Program),
    /// In the compiler's words.
    CompileError(String),
}

pub(crate) fn build(recipe: &Recipe, context: Context) -> Result<Built, JudgeError> {
    let build_folder = BuildFolder::set_up(recipe, context)?;
    let built = match build_folder.program.language {
        Language::C | Language::Cpp => c_family::build(build_folder),
        Language::Rust => rust(build_folder),
        Language::Python => python(build_folder),
        Language::Java => java::build(build_folder),
        Language::Pascal => pascal(build_folder),
        Language::Executable if recipe.path.is_dir() => by_scripts(build_folder),
        Language::Executable => {
            Ok(build_folder.finished(vec![std::path::absolute(&recipe.path)?.into()]))
        }
    };
    match built {
        Ok(program) => Ok(Built::Program(program)),
        Err(Failed::Rejected(words)) => Ok(Built::CompileError(words)),
        Err(Failed::Judge(error)) => Err(error),
    }
}

/// Bash with these arguments, such as a script's path. The folder lasts as long as the program.
pub(crate) fn bash(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    folder: TempDir,
) -> Result<Program, JudgeError> {
    let mut command = vec![find(&["bash"], "bash")?];
    command.extend(arguments.into_iter().map(Into::into));
    Ok(Program::new(command, Language::Executable, folder.into()))
}

/// For a program that helps to judge, so that its failure is no verdict.
pub(crate) fn build_tool(
    role: &str,
    recipe: &Recipe,
    context: Context,
) -> Result<Program, JudgeError> {
    match build(recipe, context).map_err(|error| error.about(format_args!("the {role}")))? {
        Built::Program(program) => Ok(program),
        Built::CompileError(words) => {
            let lines = words.lines().take(20).map(|line| format!("\n  {}", harmless(line)));
            Err(JudgeError::Refused(format!(
                "the {role} doesn't compile:{}",
                lines.collect::<String>()
            )))
        }
    }
}

fn rust(mut build_folder: BuildFolder) -> Result<Program, Failed> {
    let is_traced = build_folder.recipe.is_traced;
    let flags = if is_traced { "-g -Cdebug-assertions=off" } else { "-O" };
    let flags = format!("{flags} --cap-lints=allow --crate-name=solution -o {EXECUTABLE}");
    let mut words = command(find(&["rustc"], "Rust, from rustup.rs")?, &flags);
    words.extend(build_folder.recipe.flags.iter().map(Into::into));
    words.push(build_folder.entry()?.into());
    let editions = [
        ("Rust 2021", "--edition=2021"),
        ("Rust 2024", "--edition=2024"),
        ("Rust 2015", "--edition=2015"),
    ];
    build_folder.compile(&words, &editions)?;
    let mut program = build_folder.finished_executable();
    if is_traced {
        program.command.splice(..0, ["env".into(), "RUST_BACKTRACE=1".into()]);
    }
    Ok(program)
}

fn pascal(mut build_folder: BuildFolder) -> Result<Program, Failed> {
    let flags = if build_folder.recipe.is_traced { "-gl" } else { "-O2" };
    let flags = format!("{flags} -Sg -l- -v0 -ve -dONLINE_JUDGE -o{EXECUTABLE}");
    let mut words = command(find(&["fpc"], "fp-compiler")?, &flags);
    words.extend(build_folder.recipe.flags.iter().map(Into::into));
    words.push(build_folder.entry()?.into());
    let modes = [
        ("Free Pascal", ""),
        ("Object Pascal", "-B -Mobjfpc"),
        ("Delphi", "-B -Mdelphi"),
        ("Turbo Pascal", "-B -Mtp"),
    ];
    build_folder.compile(&words, &modes)?;
    Ok(build_folder.finished_executable())
}

fn python(mut build_folder: BuildFolder) -> Result<Program, Failed> {
    // The interpreter on the PATH may be a slow shim, so it is asked for the real one.
    let script = "import py_compile, sys\ntry: [py_compile.compile(name, doraise=True) for name in sys.argv[1:]]\nexcept py_compile.PyCompileError as error: sys.exit(error.msg)\nprint(sys.executable, end='')";
    let mut words = command(find(&["python3"], "python3")?, "-I -c");
    words.push(script.into());
    words.extend(build_folder.sources.iter().map(|source| source.0.clone().into()));
    let is_python_2 = build_folder.sources.iter().any(|(_, source)| {
        let first_line = source.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        first_line.starts_with(b"#!") && String::from_utf8_lossy(first_line).contains("python2")
    });
    let interpreter = build_folder.compile(&words, &[("", "")]).map_err(|failed| match failed {
        Failed::Rejected(_) if is_python_2 => {
            JudgeError::Refused("found Python 2, expected Python 3".to_owned()).into()
        }
        failed => failed,
    })?;
    let entry = build_folder.folder().join(build_folder.entry()?.trim_start_matches("./"));
    Ok(build_folder.finished(vec![interpreter.into(), entry.into()]))
}

/// A folder with a script `run`, or a script `build` that makes one.
fn by_scripts(mut build_folder: BuildFolder) -> Result<Program, Failed> {
    let [build, run] = ["build", "run"].map(|name| build_folder.folder().join(name));
    // A zip may have lost the right to run them.
    let allow = |path| fs::set_permissions(path, fs::Permissions::from_mode(0o755));
    let _ = allow(&run);
    if allow(&build).is_ok() {
        build_folder.compile(&[build.clone().into()], &[("", "")])?;
        build_folder.program.data = crate::files::entries(build_folder.folder());
    }
    allow(&run)
        .map_err(|_| Failed::Rejected("its script build has made no file run".to_owned()))?;
    Ok(build_folder.finished(vec![run.into()]))
}
