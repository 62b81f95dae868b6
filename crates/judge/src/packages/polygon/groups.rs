//! Scores the tests of a Polygon package, by their points, their groups' policies and their dependencies.

use std::sync::Arc;

use gridproof_formats::wording::quoted;

use crate::error::{Result, refused};
use crate::grading::problem::{Combination, Group, Scoring, Test};
use crate::packages::polygon::xml::Element;
use crate::packages::yaml::unexpected;

const GROUP_KEYS: [&str; 5] =
    ["name", "points", "points-policy", "feedback-policy", "dependencies"];
/// For the tests that name no group.
const UNGROUPED: &str = "others";

pub(super) fn scored(testset: Element, tests: Vec<(Element, Test)>) -> Result<Group> {
    let described = testset.all("groups/group");
    let mut has_points = false;
    for element in tests.iter().map(|test| &test.0).chain(&described) {
        has_points |= element.points()? > Some(0.0);
    }
    let (mut examples, mut members) = (Vec::new(), Vec::<(&str, Vec<Test>)>::new());
    for (element, mut test) in tests {
        let (name, points) = (element.attribute("group"), element.points()?.unwrap_or(0.0));
        Arc::make_mut(&mut test.options).points = points;
        if element.attribute("sample") == Some("true") && name.is_none() && points == 0.0 {
            examples.push(test);
        } else if let Some(group) = members.iter_mut().find(|it| it.0 == name.unwrap_or(UNGROUPED))
        {
            group.1.push(test);
        } else {
            members.push((name.unwrap_or(UNGROUPED), vec![test]));
        }
    }
    let element_of =
        |name| described.iter().copied().find(|group| group.attribute("name") == Some(name));
    let group = |(name, tests)| group(name, element_of(name), tests, has_points);
    let mut groups = in_order_of_need(members.into_iter().map(group).collect::<Result<_>>()?)?;
    if let [only] = &mut groups[..]
        && only.name == UNGROUPED
    {
        only.name = "tests".to_owned();
    }
    let mut root = Group::of_examples_and(examples, groups);
    if !has_points {
        root.scoring = Scoring { stops_at_failure: false, ..Scoring::whole(Scoring::FULL) };
    }
    Ok(root)
}

fn group(
    name: &str,
    element: Option<Element>,
    mut tests: Vec<Test>,
    has_points: bool,
) -> Result<Group> {
    let mut scoring = Scoring { stops_at_failure: !has_points, ..Scoring::default() };
    let Some(element) = element else { return Ok(Group::of_tests(name, tests, scoring)) };
    element.allow_only(&GROUP_KEYS)?;
    match element.attribute("points-policy").unwrap_or("each-test") {
        "each-test" => {}
        "complete-group" => {
            let of_tests = tests.iter().map(|test| test.options.points).sum();
            let points = element.points()?.filter(|&points| points > 0.0).unwrap_or(of_tests);
            tests.iter_mut().for_each(|test| Arc::make_mut(&mut test.options).points = points);
            scoring = Scoring::until_failure(Combination::Least);
        }
        other => return Err(unexpected("points-policy", other, "each-test or complete-group")),
    }
    for dependency in element.all("dependencies/dependency") {
        scoring.requires.push(dependency.required("group")?.to_owned());
    }
    Ok(Group::of_tests(name, tests, scoring))
}

/// Each group comes after those that it depends on.
fn in_order_of_need(mut waiting: Vec<Group>) -> Result<Vec<Group>> {
    let mut ordered: Vec<Group> = Vec::new();
    while let Some(first) = waiting.first() {
        let is_placed = |name: &String| ordered.iter().any(|group| group.name == *name);
        let Some(at) =
            waiting.iter().position(|group| group.scoring.requires.iter().all(is_placed))
        else {
            return Err(refused!(
                "the group {} depends on itself, or on one with no tests",
                quoted(&first.name)
            ));
        };
        ordered.push(waiting.remove(at));
    }
    Ok(ordered)
}
