//! Builds C and C++.

use std::collections::BTreeSet;
use std::ffi::OsString;

use crate::error::Result;
use crate::exec::Program;
use crate::language::Language;
use crate::languages::build_folder::{BuildFolder, Dialect, EXECUTABLE, command, find};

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
/// With these, a fault stops the program where it happens, and AddressSanitizer shows the stack.
const TRACING: &str = "-O0 -g -D_GLIBCXX_ASSERTIONS -fsanitize=address,bounds,return -fsanitize-undefined-trap-on-error";
/// In the program's folder, the files that a traced run writes start with this.
pub(crate) const TRACE_FILE: &str = "gridproof-trace";

pub(super) fn build(mut folder: BuildFolder) -> Result<Program> {
    let recipe = folder.recipe;
    let (compiler, extension, standards, own_flags) = if folder.code.language == Language::C {
        (find(&["gcc", "cc", "clang"], "gcc")?, "c", &C_STANDARDS[..], "-fcommon")
    } else {
        (find(&["g++", "c++", "clang++"], "g++")?, "cpp", &CPP_STANDARDS[..], "")
    };
    let mut common = command(compiler, "-O2 -DONLINE_JUDGE -I. -iquote");
    // Headers beside the solution stay within reach.
    common.push(folder.code.home()?.into());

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
    if recipe.is_traced {
        let trace = folder.path().join(TRACE_FILE);
        let text = format!("#define GRIDPROOF_TRACE {trace:?}\n{}", include_str!("tracing.c"));
        folder.write(&runtime, text.as_bytes())?;
        flags += &format!(" {runtime} {TRACING}");
    } else if cfg!(target_os = "linux") {
        folder.write(&runtime, include_bytes!("allocation.c"))?;
        flags += &format!(" {runtime} -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc");
    }
    let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
    folder.into_executable(linker, &flags, standards)
}
