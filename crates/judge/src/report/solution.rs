//! The report on one solution.

use std::path::Path;

use gridproof_formats::wording::{harmless, printable};
use serde_json::{Value, json};

use crate::grading::judge::Report;
use crate::grading::problem::{Input, Test};
use crate::grading::scoring::{Failure, GroupReport};
use crate::report::counterexample;
use crate::report::text::{
    clipped, indented, painted, points_json, share_text, shell_quoted, shell_word,
};
use crate::verdict::Verdict;

/// How the judge was called, so that a report can say how to call it again.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub task: &'a Path,
    pub solution: &'a Path,
    /// The flags that were given, each after a space.
    pub options: &'a str,
}

/// A package's test with a longer input is given by its name, not quoted.
const LONGEST_QUOTED_INPUT: usize = 4096;

pub fn json(call: Call, report: &Report) -> Value {
    let failure = |Failure { test, result }: &Failure| {
        let is_quoted = test.name.is_empty() || result.input.len() <= LONGEST_QUOTED_INPUT;
        let name = Some(&test.name).filter(|name| !name.is_empty());
        json!({"input": is_quoted.then_some(&result.input), "reason": result.reason, "test": name})
    };
    let group = |group: &GroupReport| {
        json!({
            "name": short_name(group),
            "verdict": code_of(report, group),
            "score": points_json(group.score),
            "max_score": points_json(group.max_score),
            "tests": group.tests,
            "passed": group.passed,
            "seconds": group.time.as_secs_f64(),
            "memory_mib": mib(group.memory_bytes),
            "failure": group.failure.as_ref().map(failure),
        })
    };
    let counterexample = (report.counterexample.as_ref())
        .map(|(test, found)| counterexample::json(found, &repeating_command(call, test)));
    json!({
        "verdict": report.verdict().code(),
        "score": points_json(report.score),
        "max_score": points_json(report.max_score),
        "groups": report.groups.iter().map(group).collect::<Vec<_>>(),
        "counterexample": counterexample,
        "examples": group(&report.first),
        "compiler_output": report.compile_error,
        "notes": report.notes,
        "language": report.language.name(),
        "time_limit": report.limits.time.as_secs_f64(),
        "memory_limit": report.limits.memory_bytes >> 20,
    })
}

pub fn text(call: Call, report: &Report, colour: bool) -> String {
    let mut text = format!(
        "{}: {} ({}; {} s and {} MiB a test)\n\n",
        printable(call.task),
        printable(call.solution),
        report.language.name(),
        report.limits.time.as_secs_f64(),
        report.limits.memory_bytes >> 20,
    );
    let groups = || report.all_groups().filter(|group| group.tests > 0);
    let width = groups().map(|group| short_name(group).chars().count()).fold(12, usize::max);
    match &report.compile_error {
        Some(words) => text += &indented(words),
        None => text.extend(groups().map(|group| group_text(report, group, width, colour))),
    }

    let (verdict, share) = (report.verdict(), share_text(report.score, " of ", report.max_score));
    let points = share.map(|share| format!(": {share} points")).unwrap_or_default();
    text +=
        &format!("\n{}\n", painted(verdict == Verdict::Ok, verdict.in_full() + &points, colour));
    text.extend(report.notes.iter().map(|note| format!("Note: {}.\n", harmless(note))));
    let command = |test| repeating_command(call, test);
    match (&report.counterexample, report.failures().next()) {
        (Some((test, found)), _) => text + &counterexample::text(found, &command(test)),
        (None, Some(Failure { test, .. })) => {
            format!("{text}\nTo run the first failing test again:\n  {}\n", command(test))
        }
        (None, None) => text,
    }
}

fn group_text(report: &Report, group: &GroupReport, width: usize, colour: bool) -> String {
    let code = code_of(report, group);
    let points = share_text(group.score, "/", group.max_score).unwrap_or_default();
    let mut text = format!(
        "  {:width$} {} {points:>7} {:>7} tests {:6.2} s {:7.1} MiB\n",
        harmless(short_name(group)),
        painted(code == "OK", format!("{code:3}"), colour),
        format!("{}/{}", group.passed, group.tests),
        group.time.as_secs_f64(),
        mib(group.memory_bytes),
    );
    if let Some(Failure { test, result }) = &group.failure {
        let test = match test.name.as_str() {
            "" => clipped(&one_line(&result.input), 0, 40),
            name => harmless(name),
        };
        text += &format!("      on {test}: {}\n", harmless(&result.reason));
    }
    text
}

fn repeating_command(call: Call, test: &Test) -> String {
    let [task, solution] = [call.task, call.solution].map(shell_word);
    let command = format!("gridproof judge {task} {solution}{}", call.options);
    let named = format!("{command} --test={}", shell_quoted(&test.name));
    match &test.input {
        // A built-in task takes its input in any layout.
        Input::Text(input) if test.name.is_empty() => {
            format!("echo {} | {command} --input -", one_line(input))
        }
        Input::Text(input) if input.len() <= LONGEST_QUOTED_INPUT => {
            let lines: Vec<_> = input.lines().map(shell_quoted).collect();
            format!("printf '%s\\n' {} | {named} --input -", lines.join(" "))
        }
        _ => named,
    }
}

pub(super) fn short_name(group: &GroupReport) -> &str {
    group.name.strip_prefix("secret/").unwrap_or(&group.name)
}

pub(super) fn code_of(report: &Report, group: &GroupReport) -> &'static str {
    match &group.failure {
        _ if report.compile_error.is_some() => Verdict::CompileError.code(),
        _ if let Some(verdict) = group.verdict.filter(|_| !group.has_passed()) => verdict.code(),
        Some(failure) => failure.result.verdict.code(),
        None if group.passed < group.tests => "SKIP",
        None => Verdict::Ok.code(),
    }
}

fn mib(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 10.0).round() / 10.0
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
