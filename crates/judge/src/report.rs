//! The judge's report, for people and for scripts.

use std::path::Path;

use console::Style;
use gridproof_formats::wording::{harmless, printable};
use serde_json::{Value, json};

use crate::counterexample::Counterexample;
use crate::judging::{GroupReport, Report};
use crate::trial::{Trial, Verdict};

/// How the judge was called, so that a report can say how to call it again.
pub struct Call<'a> {
    pub task: &'a str,
    pub solution: &'a Path,
    /// The flags that were given, each after a space.
    pub options: String,
}

/// Of a long line, so many characters are shown.
const SHOWN: usize = 72;

pub fn json(command: &Call, report: &Report) -> String {
    let group = |group: &GroupReport| {
        json!({
            "name": group.name,
            "verdict": verdict_of(report, group).words().0,
            "score": group.score(),
            "max_score": group.points,
            "tests": group.tests,
            "passed": group.passed,
            "seconds": group.time.as_secs_f64(),
            "memory_mib": mib(group.memory_bytes),
            "failure": group.failure.as_ref().map(|trial| json!({"input": trial.input, "reason": trial.reason})),
        })
    };
    let counterexample = report.counterexample.as_ref().map(
        |Counterexample { trial, repeats, cut_short, explanation }| {
            json!({
                "input": trial.input,
                "reason": trial.reason,
                "verdict": trial.verdict.words().0,
                "expected": explanation.expected,
                "actual": trial.line_text.as_deref().map(str::trim_end),
                "stderr": trial.stderr,
                "repeats": repeats,
                "cut_short": cut_short,
                "command": repeating_command(command, trial),
            })
        },
    );
    let (score, max_score) = score(report);
    let document: Value = json!({
        "verdict": report.verdict().words().0,
        "score": score,
        "max_score": max_score,
        "groups": report.groups.iter().map(group).collect::<Vec<_>>(),
        "counterexample": counterexample,
        "examples": group(&report.first),
        "compiler_output": report.compile_error,
        "language": report.language.name(),
        "time_limit": report.limits.time.as_secs_f64(),
        "memory_limit": report.limits.memory_bytes >> 20,
    });
    format!("{document}\n")
}

pub fn text(command: &Call, report: &Report, colour: bool) -> String {
    let painted = |verdict: Verdict, text: String| {
        let style = if verdict == Verdict::Ok { Style::new().green() } else { Style::new().red() };
        style.bold().force_styling(colour).apply_to(text).to_string()
    };
    let (language, seconds, limit_mib) = (
        report.language.name(),
        report.limits.time.as_secs_f64(),
        report.limits.memory_bytes >> 20,
    );
    let mut text = format!(
        "{}: {} ({language}; {seconds} s and {limit_mib} MiB a test)\n\n",
        command.task,
        printable(command.solution)
    );
    if let Some(words) = &report.compile_error {
        text += &indented(words);
    }
    for group in
        [&report.first].into_iter().chain(&report.groups).filter(|_| report.compile_error.is_none())
    {
        let verdict = verdict_of(report, group);
        let points = if group.points > 0 {
            format!("{}/{}", group.score(), group.points)
        } else {
            String::new()
        };
        let (code, tests) = (
            painted(verdict, format!("{:3}", verdict.words().0)),
            format!("{}/{}", group.passed, group.tests),
        );
        let (seconds, memory) = (group.time.as_secs_f64(), mib(group.memory_bytes));
        text += &format!(
            "  {:12} {code} {points:>7} {tests:>7} tests {seconds:6.2} s {memory:7.1} MiB\n",
            group.name
        );
        if let Some(trial) = &group.failure {
            text += &format!(
                "      on {}: {}\n",
                clipped(&one_line(&trial.input), 0, 40),
                trial.reason
            );
        }
    }
    let (code, name) = report.verdict().words();
    let (score, max_score) = score(report);
    let points =
        if max_score > 0 { format!(": {score} of {max_score} points") } else { String::new() };
    text += &format!("\n{}\n", painted(report.verdict(), format!("{code}, {name}{points}")));
    match (&report.counterexample, report.failures().next()) {
        (Some(counterexample), _) => text += &counterexample_text(command, counterexample),
        (None, Some(trial)) => {
            text += &format!(
                "\nTo run the first failing test again:\n  {}\n",
                repeating_command(command, trial)
            )
        }
        (None, None) => {}
    }
    text
}

fn counterexample_text(
    command: &Call,
    Counterexample { trial, repeats, cut_short, explanation }: &Counterexample,
) -> String {
    let heading = match repeats {
        None => "The input:",
        Some(false) => {
            "This failure did not repeat, so look for uninitialised memory or a random choice. The input:"
        }
        Some(true) if *cut_short => {
            "The smallest failing input found before the search's time ran out:"
        }
        Some(true) => "The smallest failing input found:",
    };
    let subject = if trial.verdict == Verdict::WrongAnswer { "Output" } else { "The program" };
    let mut text = format!("\n{heading}\n{}\n{subject} {}\n", indented(&trial.input), trial.reason);
    if trial.line.is_some() {
        let actual = trial.line_text.as_deref().map_or("(nothing)", str::trim_end);
        let same = explanation.expected.as_ref().map_or(0, |expected| {
            expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count()
        });
        let from = if same > SHOWN * 2 / 3 { same - SHOWN / 3 } else { 0 };
        text.extend(
            explanation
                .expected
                .as_ref()
                .map(|expected| format!("  expected: {}\n", clipped(expected, from, SHOWN))),
        );
        text += &format!("  actual:   {}\n", clipped(actual, from, SHOWN));
    }
    if !trial.stderr.trim().is_empty() {
        text += &format!("\nIts standard error:\n{}", indented(&trial.stderr));
    }
    if !explanation.picture.is_empty() {
        text += &format!("\n{}", explanation.picture);
    }
    text + &format!("\nTo run it again:\n  {}\n", repeating_command(command, trial))
}

fn repeating_command(command: &Call, trial: &Trial) -> String {
    let mut path = printable(command.solution);
    if path.starts_with('-') {
        path.insert_str(0, "./");
    }
    if !path.chars().all(|c| c.is_alphanumeric() || "._-/+".contains(c)) {
        path = format!("'{}'", path.replace('\'', r"'\''"));
    }
    format!(
        "echo {} | gridproof judge {} {path}{} --input -",
        one_line(&trial.input),
        command.task,
        command.options
    )
}

fn verdict_of(report: &Report, group: &GroupReport) -> Verdict {
    let own = group.failure.as_ref().map_or(Verdict::Ok, |trial| trial.verdict);
    if report.compile_error.is_some() { Verdict::CompileError } else { own }
}

fn score(report: &Report) -> (u32, u32) {
    (
        report.groups.iter().map(GroupReport::score).sum(),
        report.groups.iter().map(|group| group.points).sum(),
    )
}

fn mib(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 10.0).round() / 10.0
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn clipped(line: &str, from: usize, len: usize) -> String {
    let part: String = line.chars().skip(from).take(len).collect();
    format!(
        "{}{}{}",
        if from > 0 { "…" } else { "" },
        harmless(&part),
        if line.chars().nth(from + len).is_some() { "…" } else { "" }
    )
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {}\n", harmless(line))).collect()
}
