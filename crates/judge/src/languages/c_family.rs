//! Builds C and C++.

use std::ffi::OsString;

use crate::error::Result;
use crate::exec::program::Program;
use crate::language::Language;
use crate::languages::build_folder::{BuildError, BuildFolder, Dialect, EXECUTABLE, command, find};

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

pub(super) fn build(mut folder: BuildFolder) -> Result<Program, BuildError> {
    let recipe = folder.recipe;
    let (compiler, extension, standards, own_flags) = if folder.code.language == Language::C {
        (find(&["gcc", "cc", "clang"], "gcc")?, "c", &C_STANDARDS[..], "-fcommon")
    } else {
        (find(&["g++", "c++", "clang++"], "g++")?, "cpp", &CPP_STANDARDS[..], "")
    };
    let mut common = command(compiler, "-O2 -DONLINE_JUDGE -I. -iquote");
    // Headers beside the solution stay within reach.
    common.push(folder.code.home()?.into());

    let mut inputs: Vec<OsString> = Vec::new();
    let mut names: Vec<_> = folder.sources.iter().map(|source| source.0.clone()).collect();
    names.extend(recipe.linked.iter().cloned());
    names.sort();
    names.dedup();
    for name in names {
        let path = format!("./{name}");
        if extension == "cpp" && name.ends_with(".c") {
            // Compiled apart, since clang takes no C file beside a flag for a C++ standard.
            let object = format!("{path}.o");
            let own = ["-x", "c", "-c", &path, "-o", &object].map(OsString::from);
            let flags =
                recipe.flags.iter().filter(|flag| !flag.starts_with("-std=")).map(Into::into);
            let arguments: Vec<_> = common.iter().cloned().chain(flags).chain(own).collect();
            folder.compile(&arguments, &[])?;
            inputs.push(object.into());
        } else {
            inputs.push(path.into());
        }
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
    let flags = recipe.flags.iter().map(String::as_str).chain(flags.split_whitespace());
    let arguments: Vec<_> = common.into_iter().chain(inputs).chain(flags.map(Into::into)).collect();
    folder.compile(&arguments, standards)?;
    Ok(folder.finished_executable())
}
