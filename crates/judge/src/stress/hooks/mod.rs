//! Builds a generator a second time, with a hook that makes its clock and entropy follow the seed, and that can
//! record its random draws and replay others.
//!
//! For Python the hook is the `gridproof_*.py` files. For C and C++ it is `entropy.c`, and `draws.c` with
//! `draws.h`; `rewrite` edits a copy of the source so that they learn each draw's range.

mod rewrite;

use std::fs;
use std::path::Path;

use crate::error::Result;
use crate::exec::{Context, Program};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::{Code, Recipe, build};
use crate::stress::hooks::rewrite::{with_moduli_noted, with_testlib_hooked};

/// The names and contents of some files beside this one, with a prefix.
macro_rules! hook_files {
    ($prefix:literal: $($name:literal),*) => {
        vec![$((concat!($prefix, $name).to_owned(), include_bytes!($name).to_vec())),*]
    };
}

/// An error says why there is no hook.
pub(super) fn build_hooked(code: &Code, context: Context) -> Result<Program, String> {
    let program = match code.language {
        Language::Executable => return Err("it is an executable; give its source".to_owned()),
        Language::Rust | Language::Java | Language::Pascal => {
            return Err(format!("there is no hook for {}", code.language.name()));
        }
        _ if code.path.is_dir() => return Err("it is a folder, and not one source".to_owned()),
        Language::Python => {
            let files =
                hook_files!("": "gridproof_hook.py", "gridproof_draws.py", "gridproof_numpy.py");
            build(
                code,
                &Recipe { entry: Some(files[0].0.clone()), files, ..Recipe::default() },
                context,
            )
        }
        Language::C | Language::Cpp => build_c_family(code, context),
    };
    program.map(starting_quickly).map_err(|_| "it doesn't build with the hook".to_owned())
}

/// Shortens the start of a Python program, which is most of what a small test costs.
pub(super) fn starting_quickly(mut program: Program) -> Program {
    if program.language == Language::Python {
        let script = program.command.len() - 1;
        let flags = ["-S", "-c", include_str!("quick_start.py")];
        program.command.splice(script..script, flags.map(Into::into));
    }
    program
}

/// The quick start adds stack frames, so an overflow under it may not be the program's own.
pub(super) fn needs_usual_start(result: &TestResult) -> bool {
    result.stderr.contains("RecursionError")
}

/// Tries the hook that rewrites the source, which learns each draw's range. If that clashes with the
/// generator's own names, it settles for replacing the C library's random functions.
fn build_c_family(code: &Code, context: Context) -> Result<Program> {
    let files = hook_files!("gridproof_": "draws.c", "entropy.c");
    let linked_only = Recipe {
        linked: files.iter().map(|file| file.0.clone()).collect(),
        files,
        // Unoptimised, it builds sooner, and each draw in the source keeps one address.
        flags: ["-O0", "-ldl"].map(String::from).into(),
        is_dispensable: true,
        ..Recipe::default()
    };
    let (mut rewritten, mut recipe) = (code.clone(), linked_only.clone());
    let source = &mut rewritten.sources[0];
    recipe.files.extend(hook_files!("gridproof_": "draws.h"));
    let mut prelude = "#include \"gridproof_draws.h\"\n".to_owned();
    if code.language == Language::Cpp
        && let Some(testlib) = testlib(&source.bytes, &code.home()?)
    {
        // Once this is in, its include guard keeps the original out.
        recipe.files.push(("testlib.h".into(), with_testlib_hooked(&testlib)));
        prelude = format!("#define GRIDPROOF_TESTLIB\n{prelude}#include \"testlib.h\"\n");
    }
    source.bytes = [prelude.as_bytes(), b"#line 1\n", &with_moduli_noted(&source.bytes)].concat();
    build(&rewritten, &recipe, context).or_else(|_| build(code, &linked_only, context))
}

/// The testlib.h that the source includes, itself or through a header beside it.
fn testlib(source: &[u8], home: &Path) -> Option<Vec<u8>> {
    let included = |code: &[u8]| -> Vec<String> {
        let name = |line: &str| {
            let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
            Some(name.split(['"', '<', '>']).nth(1)?.to_owned())
        };
        String::from_utf8_lossy(code).lines().filter_map(name).collect()
    };
    let read = |name: &String| {
        let folders = [home, Path::new("/usr/local/include"), Path::new("/usr/include")];
        let folders = &folders[..if name.ends_with("testlib.h") { 3 } else { 1 }];
        fs::read(folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())?).ok()
    };
    let mut names = included(source);
    let headers: Vec<_> = names.iter().filter_map(read).collect();
    names.extend(headers.iter().flat_map(|header| included(header)));
    names.iter().filter(|name| name.ends_with("testlib.h")).find_map(read)
}
