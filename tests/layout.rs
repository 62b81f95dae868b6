//! Data goes one way, so no source file may come to import itself, however long the way round.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A crate's folder, and then the path of a module in it.
type Module = Vec<String>;

fn read_modules(folder: &Path, module: Module, sources: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [&module[..], std::slice::from_ref(&name)].concat();
        if path.is_dir() {
            read_modules(&path, child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") && name != "main" {
            let text = fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = code
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<Vec<_>>()
                .join(" ");
            sources
                .insert(if name == "mod" || name == "lib" { module.clone() } else { child }, code);
        }
    }
}

/// The paths in some code, with `a::{b, c}` as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut prefixes, mut rest) = (Vec::new(), Vec::<Vec<&str>>::new(), code);
    let is_in_path = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':';
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest
            .split_at(rest.find(|c| !is_in_path(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        let mut path = prefixes.last().cloned().unwrap_or_default();
        path.extend(word.split("::").filter(|name| !name.is_empty()));
        match word {
            "}" => drop(prefixes.pop()),
            _ if word.ends_with("::") && after.starts_with('{') => prefixes.push(path),
            _ if is_in_path(first)
                && (word.contains("::") || !prefixes.is_empty())
                && !after.starts_with(") ") =>
            {
                paths.push(path)
            }
            _ => {}
        }
        rest = after;
    }
    paths
}

fn imports(module: &Module, sources: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let target = |path: Vec<&str>| {
        let mut reached = module.clone();
        for name in path {
            let child = [&reached[..], &[name.to_owned()]].concat();
            match name {
                "crate" => reached.truncate(1),
                "super" => drop(reached.pop()),
                "self" => {}
                _ if sources.contains_key(&child) => reached = child,
                _ => break,
            }
        }
        reached
    };
    paths(&sources[module]).into_iter().map(target).filter(|other| other != module).collect()
}

/// Imports that lead round in a circle.
fn cycle(sources: &BTreeMap<Module, String>) -> BTreeMap<&Module, BTreeSet<Module>> {
    let mut left: BTreeMap<_, _> =
        sources.keys().map(|module| (module, imports(module, sources))).collect();
    loop {
        let before = left.clone();
        left.retain(|module, imported| {
            imported.retain(|other| before.contains_key(other));
            !imported.is_empty() && before.values().any(|others| others.contains(*module))
        });
        if left == before {
            return left;
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut sources = BTreeMap::new();
    for folder in crates.chain(["tasks", "verify"].map(|name| root.join(name))) {
        read_modules(
            &folder.join("src"),
            vec![folder.file_name().unwrap().to_str().unwrap().into()],
            &mut sources,
        );
    }
    assert_eq!(cycle(&sources), BTreeMap::new());

    sources
        .get_mut(&["core", "domino", "grid", "board"].map(String::from)[..])
        .unwrap()
        .push_str(" use super::{packing::Packing};");
    assert_eq!(cycle(&sources).len(), 2);
}

/// The files of the core and the checker that have one of these texts, tests aside.
fn files_with(texts: &[String]) -> Vec<Module> {
    let mut sources = BTreeMap::new();
    for folder in ["src", "crates/core/src", "verify/src"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        read_modules(&path, vec![folder.into()], &mut sources);
    }
    sources.retain(|module, code| {
        let is_test = module.iter().any(|name| name.ends_with("tests") || name == "naive");
        !is_test && texts.iter().any(|text| code.contains(text))
    });
    sources.into_keys().collect()
}

/// A comparison would give a new variant another's bounds, with no word from the compiler.
#[test]
fn the_rules_options_are_matched_and_never_compared() {
    let names = ["Deal", "Goal", "Moves", "TopOut"];
    let compared = names.map(|name| [format!("== {name}::"), format!("!= {name}::")]);
    assert_eq!(files_with(compared.as_flattened()), Vec::<Module>::new());
    assert!(!files_with(&["Goal::Line =>".into()]).is_empty());
}

#[test]
fn nothing_that_is_exported_is_hidden() {
    assert_eq!(files_with(&["doc(hidden)".into()]), Vec::<Module>::new());
}
