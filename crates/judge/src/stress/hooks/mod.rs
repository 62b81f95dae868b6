//! Builds a generator a second time, with a hook that records its random draws and can replay others.
//!
//! The hooks are `draws.py`, and for C and C++ `draws.c` with `draws.h`. `rewrite` edits a copy of the
//! source so that they learn each draw's range.

mod rewrite;

use std::fs;
use std::path::Path;

use crate::exec::{Context, Program};
use crate::language::Language;
use crate::languages::{Code, Recipe, build};
use crate::stress::hooks::rewrite::{with_moduli_noted, with_testlib_hooked};

/// `None` if there is no hook for its language, or it doesn't build with one.
pub(super) fn build_hooked(path: &Path, context: Context) -> Option<Program> {
    let code = Code::read(path, None).ok()?;
    let program = match code.language {
        Language::Python => {
            let entry = "gridproof_draws.py".to_owned();
            let files = vec![(entry.clone(), include_bytes!("draws.py").into())];
            build(&code, &Recipe { files, entry: Some(entry), ..Recipe::default() }, context).ok()
        }
        Language::C | Language::Cpp => build_c_family(&code, context),
        _ => None,
    };
    program.map(starting_quickly)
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

/// Tries the hook that rewrites the source, which learns each draw's range. If that clashes with the
/// generator's own names, it settles for replacing the C library's random functions.
fn build_c_family(code: &Code, context: Context) -> Option<Program> {
    let linked_only = Recipe {
        files: vec![("gridproof_draws.c".into(), include_bytes!("draws.c").into())],
        linked: vec!["gridproof_draws.c".into()],
        // Unoptimised, it builds sooner, and each draw in the source keeps one address.
        flags: ["-O0", "-ldl"].map(String::from).into(),
        ..Recipe::default()
    };
    let (mut rewritten, mut recipe) = (code.clone(), linked_only.clone());
    let [source] = &mut rewritten.sources[..] else { return None };
    recipe.files.push(("gridproof_draws.h".into(), include_bytes!("draws.h").into()));
    let mut prelude = "#include \"gridproof_draws.h\"\n".to_owned();
    if code.language == Language::Cpp
        && let Some(testlib) = testlib(&source.bytes, &code.home().ok()?)
    {
        // Once this is in, its include guard keeps the original out.
        recipe.files.push(("testlib.h".into(), with_testlib_hooked(&testlib)));
        prelude = format!("#define GRIDPROOF_TESTLIB\n{prelude}#include \"testlib.h\"\n");
    }
    source.bytes = [prelude.as_bytes(), b"#line 1\n", &with_moduli_noted(&source.bytes)].concat();
    build(&rewritten, &recipe, context).or_else(|_| build(code, &linked_only, context)).ok()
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
