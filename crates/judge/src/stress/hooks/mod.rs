//! Builds a generator a second time, with a hook on its random draws. Its own files are left as they are.

pub(crate) mod quick_start;
mod rewrite;

use std::fs;
use std::path::Path;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::program::Program;
use crate::language::Language;
use crate::languages::build::{Built, build};
use crate::languages::recipe::Recipe;
use crate::stress::hooks::rewrite::{with_moduli_noted, with_testlib_hooked};

/// `None` if there is no hook for its language, or it doesn't build with one.
pub(crate) fn build_hooked(path: &Path, context: Context) -> Result<Option<Program>, JudgeError> {
    let (plain, scratch) = (Recipe::of(path), context.scratch()?);
    let recipes = match plain.language()? {
        Language::Python => {
            let entry = "gridproof_draws.py".to_owned();
            let files = vec![(entry.clone(), include_bytes!("draws.py").into())];
            vec![Recipe { files, entry: Some(entry), ..plain }]
        }
        Language::C | Language::Cpp => c_family(&plain, scratch.path())?,
        _ => Vec::new(),
    };
    for recipe in recipes {
        if let Built::Program(program) = build(&recipe, context)? {
            return Ok(Some(program));
        }
    }
    Ok(None)
}

/// The hook that learns most, and then one that changes no name and so can hardly clash with any.
fn c_family(plain: &Recipe, scratch: &Path) -> Result<Vec<Recipe>, JudgeError> {
    let (source, language) = (plain.source()?.bytes, plain.language()?);
    let home = std::path::absolute(&plain.path)?.with_file_name("");
    let modest = Recipe {
        files: vec![("gridproof_draws.c".into(), include_bytes!("draws.c").into())],
        linked: vec!["gridproof_draws.c".into()],
        // Unoptimised, it builds sooner, and each draw in the source keeps one address.
        flags: ["-O0", "-ldl"].map(String::from).into(),
        ..plain.clone()
    };

    let mut full =
        Recipe { path: scratch.join("generator"), language: Some(language), ..modest.clone() };
    full.flags.extend(["-iquote".to_owned(), home.to_string_lossy().into_owned()]);
    full.files.push(("gridproof_draws.h".into(), include_bytes!("draws.h").into()));
    let mut prelude = "#include \"gridproof_draws.h\"\n".to_owned();
    if let Some(testlib) = testlib(&source, &home).filter(|_| language == Language::Cpp) {
        // Once this is in, its include guard keeps the original out.
        full.files.push(("testlib.h".into(), with_testlib_hooked(&testlib)));
        prelude = format!("#define GRIDPROOF_TESTLIB\n{prelude}#include \"testlib.h\"\n");
    }
    fs::write(
        &full.path,
        [prelude.as_bytes(), b"#line 1\n", &with_moduli_noted(&source)].concat(),
    )?;
    Ok(vec![full, modest])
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
        folders
            .iter()
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
            .and_then(|path| fs::read(path).ok())
    };
    let mut names = included(source);
    names.extend(
        names.iter().filter_map(read).flat_map(|header| included(&header)).collect::<Vec<_>>(),
    );
    names.iter().filter(|name| name.ends_with("testlib.h")).find_map(read)
}
