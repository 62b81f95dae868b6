//! Builds C and C++.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use crate::error::Result;
use crate::exec::Program;
use crate::files::{extension_of, files_under};
use crate::language::Language;
use crate::languages::build_folder::{BuildFolder, Dialect, EXECUTABLE, command, find};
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
    let mut common = command(compiler, &format!("-O2 {} -I. -iquote", folder.online_judge("-D")));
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
            folder.compile(&arguments, &[])?;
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
        let options =
            ["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, SANITIZER_OPTIONS.into()));
        folder.program.environment.extend(options);
    } else if cfg!(target_os = "linux") {
        folder.write(&runtime, include_bytes!("allocation.c"))?;
        flags += &format!(" {runtime} -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc");
    }
    let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
    folder.into_executable(linker, &flags, standards)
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
