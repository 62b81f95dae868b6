//! Builds Java, and finds the class to start.

use std::fs;
use std::path::Path;

use crate::error::JudgeError;
use crate::exec::program::{Kind, Program};
use crate::files::{files_under, within};
use crate::languages::build_folder::{BuildFolder, Failed, command, find};

const CLASSES: &str = "gridproof-classes";

struct Class {
    full_name: String,
    has_main: bool,
}

impl Class {
    fn name(&self) -> &str {
        self.full_name.rsplit('.').next().unwrap_or_default()
    }
}

pub(super) fn build(mut build_folder: BuildFolder) -> Result<Program, Failed> {
    let recipe = build_folder.recipe;
    let [javac, java] = ["javac", "java"].map(|name| find(&[name], "default-jdk-headless"));
    let flags = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn -encoding UTF-8";
    let mut words = command(javac?, &format!("{flags} -sourcepath . -cp {CLASSES} -d {CLASSES}"));
    let names = build_folder.sources.iter().map(|source| &source.0).chain(&recipe.linked);
    words.extend(names.map(|name| format!("./{name}").into()));
    words.extend(recipe.flags.iter().map(Into::into));
    let folder = build_folder.folder().join(CLASSES);
    fs::create_dir(&folder)?;
    build_folder.compile(&words, &[("", "")])?;

    let classes = compiled_classes(&folder)?;
    // After the public class, the one that `java FILE` would start: the file's first.
    let mut likeliest: Vec<&str> = recipe.entry.as_deref().into_iter().collect();
    likeliest.extend((build_folder.sources.len() > 1).then_some("Main"));
    likeliest.extend(build_folder.sources.iter().filter_map(|source| source.1.public_class()));
    likeliest.extend(build_folder.sources.iter().flat_map(|source| source.1.classes()));
    let rank = |class: &&Class| {
        likeliest.iter().position(|&name| name == class.name()).unwrap_or(usize::MAX)
    };
    let main = classes.iter().filter(|class| class.has_main).min_by_key(rank);
    let main = main.ok_or(Failed::Rejected("no class has a main method".to_owned()))?;

    let mut words =
        command(java?, "-Xms8m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true -cp");
    words.extend([folder.into(), main.full_name.clone().into()]);
    if let Some(wanted) = recipe.driven_class {
        let class = classes.iter().find(|class| class.name().eq_ignore_ascii_case(wanted));
        let class = class.ok_or(Failed::Rejected(format!("there is no class {wanted}")))?;
        words.push(class.full_name.clone().into());
    }
    Ok(Program { kind: Kind::Jvm, ..build_folder.finished(words) })
}

fn compiled_classes(folder: &Path) -> Result<Vec<Class>, JudgeError> {
    let read = |path: &Path| {
        let constants = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        Ok(Class {
            full_name: within(folder, &path.with_extension("")).replace('/', "."),
            has_main: constants.contains("\0\x04main")
                && constants.contains("([Ljava/lang/String;)V"),
        })
    };
    files_under(folder)?.iter().map(|path| read(path)).collect()
}
