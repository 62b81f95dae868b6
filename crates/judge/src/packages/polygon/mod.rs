//! Reads a package from Polygon, where Codeforces' problems are prepared. `problem.xml` describes all of it.
//!
//! This file reads its limits and programs, `testset` finds or generates the tests, and `groups` scores them.

mod groups;
mod testset;
mod xml;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridproof_formats::wording::harmless;
use roxmltree::Document;

use self::testset::Tests;
use self::xml::Element;
use crate::error::{Result, refused};
use crate::exec::{Context, Limits, MIB, NamedFiles};
use crate::files::{name_of, named_in, read_decoded, stem_of};
use crate::grading::checker::{Checker, Points, Testlib};
use crate::grading::problem::Combination;
use crate::language::Language;
use crate::languages::{Recipe, build_tool};
use crate::packages::inputs::{check_readable, fault_of};
use crate::packages::parsed::ParsedPackage;
use crate::packages::rules::Package;
use crate::packages::validators::{Protocol, Validators};
use crate::packages::yaml::{lacking, unexpected};

const FILE: &str = "problem.xml";
const LONGEST_FILE: u64 = 16 << 20;
const PERCENT: &str = "treat-points-from-checker-as-percent";

pub(super) fn read(root: &Path, context: Context) -> Result<ParsedPackage> {
    check_readable(root, &root.join(FILE))?;
    let bytes = read_decoded(&root.join(FILE), LONGEST_FILE)?;
    let text = String::from_utf8_lossy(&bytes.ok_or(refused!("{FILE} has more than 16 MiB"))?)
        .into_owned();
    let document =
        Document::parse(&text).map_err(|error| refused!("{}", harmless(&error.to_string())));
    document
        .and_then(|it| described(root, Element(it.root_element()), context))
        .map_err(|error| error.about(FILE))
}

fn described(root: &Path, problem: Element, context: Context) -> Result<ParsedPackage> {
    let judging = problem.one("judging")?;
    judging.allow_only(&[
        "cpu-name",
        "cpu-speed",
        "input-file",
        "output-file",
        "run-count",
        PERCENT,
        "testset",
    ])?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(lacking("several runs of one solution (run-count)"));
    }
    for assets in problem.all("assets") {
        assets.allow_only(&["checker", "interactor", "validator", "validators", "solutions"])?;
    }
    let (main, others): (Vec<_>, Vec<_>) =
        judging.all("testset").into_iter().partition(|set| set.attribute("name") == Some("tests"));
    let testset = *main
        .first()
        .or(others.first().filter(|_| others.len() == 1))
        .ok_or(refused!("found no testset named tests"))?;
    let left_out =
        others.iter().filter(|_| !main.is_empty()).filter_map(|set| set.attribute("name"));
    let notice = |name| {
        format!("the testset {} is not run, as the final verdict comes from tests", harmless(name))
    };
    let mut notices: Vec<_> = left_out.map(notice).collect();

    let source_of = |element: Element| named_in(root, "", element.one("source")?.required("path")?);
    let sources =
        |path: &str| problem.all(path).into_iter().map(source_of).collect::<Result<Vec<_>>>();
    let resources = problem.all("files/resources/file");
    let tools = Recipe { files: contents(root, &resources, is_header)?, ..Recipe::default() };
    let tool = |role: &str| {
        let path = sources(&format!("assets/{role}"))?.pop();
        path.map(|path| build_tool(role, &path, &tools, context)).transpose()
    };
    let (checker, interactor) = (tool("checker")?, tool("interactor")?);
    if checker.is_none() && interactor.is_none() {
        return Err(refused!("found no checker"));
    }

    let generators = sources("files/executables/executable")?;
    let tests = Tests { root, testset, generators, recipe: &tools, context }.read(&mut notices)?;
    let tests = groups::scored(testset, tests)?;
    let points = match (tests.scoring.combination, judging.attribute(PERCENT)) {
        (Combination::Whole(_), _) => Points::Refused,
        (_, Some("true")) => Points::Percent,
        _ => Points::Absolute,
    };
    let checker = Testlib { checker, interactor, points, answer_is_output: false };
    let mut accepted = Vec::new();
    for tag in ["main", "accepted"] {
        let solutions = problem.all("assets/solutions/solution").into_iter();
        for solution in solutions.filter(|solution| solution.attribute("tag") == Some(tag)) {
            accepted.push(source_of(solution)?);
        }
    }
    let validators =
        [sources("assets/validators/validator")?, sources("assets/validator")?].concat();
    let named_files = NamedFiles {
        input: file_name(judging, "input-file")?,
        output: file_name(judging, "output-file")?,
        is_optional: false,
    };
    let template = |&language| {
        Ok((
            language,
            Recipe { named_files: named_files.clone(), ..graders(root, &resources, language)? },
        ))
    };
    let limits = Limits {
        time: Duration::from_secs_f64(testset.one("time-limit")?.positive(1e9)? / 1000.0),
        memory_bytes: testset.one("memory-limit")?.positive(1e13)? as u64,
        output_bytes: 256 * MIB,
        ..Limits::USUAL
    };
    let package = Package {
        templates: Language::ALL.iter().map(template).collect::<Result<_>>()?,
        validators: Validators::new(validators, tools.clone(), Protocol::Testlib),
        accepted,
        ..Package::new(limits, Checker::Testlib(checker))
    };
    Ok(ParsedPackage { root: root.to_owned(), package, tests, time_rule: None, notices })
}

/// `None` for a standard stream.
fn file_name(judging: Element, key: &str) -> Result<Option<String>> {
    match judging.attribute(key).unwrap_or_default() {
        "" | "stdin" | "stdout" => Ok(None),
        name if name == name_of(Path::new(name)) => Ok(Some(name.to_owned())),
        name => Err(unexpected(key, name, "a file's name")),
    }
}

fn is_header(path: &Path) -> bool {
    matches!(Language::of_name(path), None | Some(Language::Python | Language::Pascal))
}

/// The names and bytes of those of some `file` elements that are wanted.
fn contents(
    root: &Path,
    files: &[Element],
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<(String, Vec<u8>)>> {
    let paths = files.iter().map(|file| named_in(root, "", file.required("path")?));
    let paths = paths.collect::<Result<Vec<PathBuf>>>()?;
    // A repository may leave out what only the statement needs.
    let read = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => Ok((name_of(&path), bytes)),
        Err(error) => Err(fault_of(root, &path, format_args!("can't be read: {error}"))),
    };
    paths.into_iter().filter(|path| is_wanted(path) && path.is_file()).map(read).collect()
}

/// The resources that are built with each solution in this language.
fn graders(root: &Path, resources: &[Element], language: Language) -> Result<Recipe> {
    let family = match language {
        Language::Cpp => "cpp",
        Language::Pascal => "pas",
        _ => language.name(),
    };
    let is_for_it = |file: &&Element| {
        let types = file.attribute("for-types").unwrap_or_default().split(';');
        file.all("assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
            && types.into_iter().any(|own| own == "*" || own.split('.').next() == Some(family))
    };
    let own: Vec<_> = resources.iter().filter(is_for_it).copied().collect();
    for file in &own {
        check_readable(root, &named_in(root, "", file.required("path")?)?)?;
    }
    let files = contents(root, &own, |_| true)?;
    let names = files.iter().map(|file| file.0.clone());
    let linked: Vec<_> =
        names.filter(|name| Language::of_name(name.as_ref()) == Some(language)).collect();
    let entry = linked.iter().find(|name| stem_of(name.as_ref()).contains("main")).cloned();
    Ok(Recipe {
        files,
        entry: entry.filter(|_| language == Language::Python),
        linked,
        ..Recipe::default()
    })
}
