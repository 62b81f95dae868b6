//! Builds Java, and finds the class to start.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{JudgeError, Result};
use crate::exec::{Kind, Program};
use crate::files::{files_under, stem_of, within};
use crate::languages::build_folder::{BuildFolder, command, find};

const CLASSES: &str = "gridproof-classes";

struct Class {
    name: String,
    /// With its package.
    full_name: String,
    has_main: bool,
}

pub(super) fn build(mut folder: BuildFolder) -> Result<Program> {
    let recipe = folder.recipe;
    let [javac, java] = ["javac", "java"].map(|name| find(&[name], "default-jdk-headless"));
    let flags = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn -encoding UTF-8";
    let mut arguments =
        command(javac?, &format!("{flags} -sourcepath . -cp {CLASSES} -d {CLASSES}"));
    let names = folder.sources.iter().map(|source| &source.0).chain(&recipe.linked);
    arguments.extend(names.map(|name| format!("./{name}").into()));
    arguments.extend(recipe.flags.iter().map(Into::into));
    let output = folder.path().join(CLASSES);
    fs::create_dir(&output)?;
    folder.compile_once(&arguments, &[])?;

    let classes = compiled_classes(&output)?;
    // Prefer the recipe's entry, then `Main`, the public class, and as `java FILE` does, the first.
    let mut likeliest: Vec<&str> = recipe.entry.as_deref().into_iter().collect();
    likeliest.extend((folder.sources.len() > 1).then_some("Main"));
    likeliest.extend(folder.sources.iter().filter_map(|source| source.1.public_class()));
    likeliest.extend(folder.sources.iter().flat_map(|source| source.1.classes()));
    let rank = |class: &&Class| {
        likeliest.iter().position(|&name| name == class.name).unwrap_or(usize::MAX)
    };
    let main = classes.iter().filter(|class| class.has_main).min_by_key(rank);
    let main = main.ok_or(JudgeError::Compile("no class has a main method".to_owned()))?;

    let online_judge = if recipe.lacks_online_judge { "" } else { "-DONLINE_JUDGE=true" };
    let flags = "-Xms8m -XX:+UseSerialGC -XX:-UsePerfData -Djava.io.tmpdir=.";
    let mut arguments = command(java?, &format!("{flags} {online_judge} -cp"));
    arguments.extend([output.into(), main.full_name.clone().into()]);
    if let Some(wanted) = recipe.driven_class {
        let class = classes.iter().find(|class| class.name.eq_ignore_ascii_case(wanted));
        let class = class.ok_or(JudgeError::Compile(format!("there is no class {wanted}")))?;
        arguments.push(class.full_name.clone().into());
    }
    Ok(folder.finished(arguments, Kind::Jvm))
}

fn compiled_classes(folder: &Path) -> Result<Vec<Class>> {
    let read = |path: &PathBuf| {
        let constants = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        Ok(Class {
            name: stem_of(path),
            full_name: within(folder, &path.with_extension("")).replace('/', "."),
            has_main: constants.contains("\0\x04main")
                && constants.contains("([Ljava/lang/String;)V"),
        })
    };
    files_under(folder)?.iter().map(read).collect()
}
