//! Builds C and C++.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{JudgeError, Result};
use crate::exec::Program;
use crate::files::{extension_of, files_under};
use crate::language::Language;
use crate::languages::build_folder::{BuildFolder, command, find};
use crate::languages::compiler::{DEPENDENCIES, Dialect, EXECUTABLE};
use crate::languages::recipe::Checks;

const DEFAULT: &str = "the compiler's default standard";
const C_STANDARDS: [Dialect; 4] =
    [(DEFAULT, ""), ("C89", "-std=gnu89"), ("C11", "-std=gnu11"), ("C23", "-std=gnu2x")];
const CPP_STANDARDS: [Dialect; 7] = [
    (DEFAULT, ""),
    ("C++23", "-std=gnu++2b"),
    ("C++20", "-std=gnu++2a"),
    ("C++17", "-std=gnu++17"),
    ("C++14", "-std=gnu++14"),
    ("C++11", "-std=gnu++11"),
    ("C++98", "-std=gnu++98"),
];
/// What may be included from outside the program, beside sources.
const HEADERS: [&str; 9] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc"];
/// With these, a fault stops the program where it happens, and AddressSanitizer shows the stack.
const TRACING: &str = "-O0 -g -D_GLIBCXX_ASSERTIONS -fsanitize=address,bounds,return -fsanitize-undefined-trap-on-error";
/// For `--sanitize`. A common array would get no red zone.
const SANITIZERS: &str = "-O1 -g -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all -fno-common";
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:print_legend=0:print_stacktrace=1";
/// In the program's folder, the files that a traced run writes start with this.
pub(crate) const TRACE_FILE: &str = "gridproof-trace";

pub(super) fn build(mut folder: BuildFolder) -> Result<Program> {
    let recipe = folder.recipe;
    let (compiler, extension, standards, own_flags) = if folder.code.language == Language::C {
        (find(&["gcc", "cc", "clang"], "gcc")?, "c", &C_STANDARDS[..], "-fcommon")
    } else {
        (find(&["g++", "c++", "clang++"], "g++")?, "cpp", &CPP_STANDARDS[..], "")
    };
    let mut common = command(
        compiler,
        &format!("-O2 {} -MD -MF - -MT {DEPENDENCIES} -I. -iquote", folder.online_judge("-D")),
    );
    // Headers beside the solution stay within reach.
    common.push(folder.code.home()?.into());
    let headers = headers(&folder)?;
    folder.reads.extend(headers);

    let names = folder.sources.iter().map(|source| &source.0).chain(&recipe.linked);
    let paths = BTreeSet::from_iter(names.map(|name| format!("./{name}")));
    let mut linker = common.clone();
    for mut path in paths {
        if extension == "cpp" && path.ends_with(".c") {
            // Compiled apart, since clang takes no C file beside a flag for a C++ standard.
            let own = ["-x", "c", "-c", &path, "-o", &format!("{path}.o")].map(OsString::from);
            let flags =
                recipe.flags.iter().filter(|flag| !flag.starts_with("-std=")).map(Into::into);
            let arguments: Vec<_> = common.iter().cloned().chain(flags).chain(own).collect();
            folder.compile_once(&arguments, &[])?;
            path += ".o";
        }
        linker.push(path.into());
    }

    let runtime = format!("gridproof-runtime.{extension}");
    let mut flags = format!("{own_flags} -o {EXECUTABLE} -pthread -lm");
    if recipe.checks == Checks::Tracing {
        let trace = folder.path().join(TRACE_FILE);
        let text = format!("#define GRIDPROOF_TRACE {trace:?}\n{}", include_str!("tracing.c"));
        folder.write(&runtime, text.as_bytes())?;
        flags += &format!(" {runtime} {TRACING}");
    } else if recipe.checks == Checks::Sanitizers {
        flags += &format!(" {SANITIZERS}");
        linker.push(format!("-fdebug-prefix-map={}=.", folder.path().display()).into());
        let options =
            ["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, SANITIZER_OPTIONS.into()));
        folder.program.environment.extend(options);
    } else if cfg!(target_os = "linux") {
        folder.write(&runtime, include_bytes!("allocation.c"))?;
        flags += &format!(" {runtime} -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc");
    }
    linker.extend(
        recipe.flags.iter().map(String::as_str).chain(flags.split_whitespace()).map(Into::into),
    );
    if can_link_statically(&folder, &linker[0])? {
        // Old C libraries would otherwise leave out what threads need.
        let flags =
            ["-static", "-Wl,--whole-archive,-lpthread,--no-whole-archive"].map(OsString::from);
        match folder.compile_once(&[&linker[..], &flags].concat(), standards) {
            // Some names clash with the C library's only so, and some libraries come only as shared ones.
            Err(JudgeError::Compile(said))
                if said.contains("ld returned") || said.contains("linker command") => {}
            compiled => return compiled.map(|()| folder.into_executable()),
        }
    }
    folder.compile_once(&linker, standards)?;
    Ok(folder.into_executable())
}

fn can_link_statically(folder: &BuildFolder, compiler: &OsString) -> Result<bool> {
    let recipe = folder.recipe;
    let is_sanitized =
        recipe.checks != Checks::None || recipe.flags.iter().any(|it| it.contains("sanitize"));
    if !cfg!(target_os = "linux") || !recipe.starts_often || is_sanitized {
        return Ok(false);
    }
    let library = if folder.code.language == Language::C { "libc.a" } else { "libstdc++.a" };
    let found =
        folder.run_compiler(&command(compiler.clone(), &format!("-print-file-name={library}")))?;
    Ok(Path::new(String::from_utf8_lossy(&found.output).trim()).is_absolute())
}

/// The headers outside the build folder that the code names in quotes, and those that they name.
fn headers(folder: &BuildFolder) -> Result<Vec<PathBuf>> {
    let is_code = |path: &PathBuf| {
        HEADERS.contains(&extension_of(path).to_lowercase().as_str())
            || matches!(Language::of_name(path), Some(Language::C | Language::Cpp))
    };
    let (home, mut found) = (folder.code.home()?, BTreeSet::new());
    let mut unread: Vec<_> = files_under(folder.path())?.into_iter().filter(is_code).collect();
    while let Some(file) = unread.pop() {
        let bytes = fs::read(&file).unwrap_or_default();
        for name in String::from_utf8_lossy(&bytes).split('"').filter(|it| is_code(&it.into())) {
            let places = [file.with_file_name("").join(name), home.join(name)];
            for path in places.iter().flat_map(fs::canonicalize).filter(is_code) {
                if path.is_file() && folder.may_bring(&path) && found.insert(path.clone()) {
                    unread.push(path);
                }
            }
        }
    }
    Ok(Vec::from_iter(found))
}
