//! A failing input in a report.

use gridproof_formats::wording::harmless;
use serde_json::{Value, json};

use crate::grading::counterexample::Counterexample;
use crate::report::text::{clipped, indented};
use crate::verdict::Verdict;

/// How many characters of a long line of output are shown.
const SHOWN: usize = 72;
/// How many lines of a long input are shown, and half the bytes that make an input long.
const SHOWN_INPUT: (usize, usize) = (40, 2400);

/// `command` runs it again.
pub(super) fn json(counterexample: &Counterexample, command: &str) -> Value {
    let Counterexample { result, repeats, cut_short, crash_location, .. } = counterexample;
    json!({
        "input": result.input,
        "reason": counterexample.reason(),
        "verdict": result.verdict.code(),
        "expected": result.expected,
        "actual": result.line_text.as_deref().map(str::trim_end),
        "stderr": result.stderr,
        "crash_place": crash_location,
        "repeats": repeats,
        "cut_short": cut_short,
        "command": command,
    })
}

pub(super) fn text(counterexample: &Counterexample, command: &str) -> String {
    let Counterexample { result, repeats, cut_short, picture, .. } = counterexample;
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
    let subject = if result.verdict == Verdict::WrongAnswer { "Output" } else { "The program" };
    let reason = harmless(&counterexample.reason());
    let mut text = format!("\n{heading}\n{}\n{subject} {reason}\n", shown_input(&result.input));
    if result.line.is_some() {
        let actual = result.line_text.as_deref().map_or("(nothing)", str::trim_end);
        let same = result.expected.as_ref().map_or(0, |expected| {
            expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count()
        });
        let from = if same > SHOWN * 2 / 3 { same - SHOWN / 3 } else { 0 };
        if let Some(expected) = &result.expected {
            text += &format!("  expected: {}\n", clipped(expected, from, SHOWN));
        }
        text += &format!("  actual:   {}\n", clipped(actual, from, SHOWN));
    }
    if !result.stderr.trim().is_empty() {
        text += &format!("\nIts standard error:\n{}", indented(&result.stderr));
    }
    if !picture.is_empty() {
        text += &format!("\n{picture}");
    }
    text + &format!("\nTo run it again:\n  {command}\n")
}

pub(super) fn is_shown_whole(input: &str) -> bool {
    shown_input(input) == input.lines().map(|line| format!("  {line}\n")).collect::<String>()
}

fn shown_input(input: &str) -> String {
    let (most_lines, most_characters) = SHOWN_INPUT;
    let count = input.lines().count();
    // A long input of short lines is still worth seeing whole.
    let most_lines = if input.len() <= 2 * most_characters { count } else { most_lines };
    let width = most_characters / if input.len() <= 2 * most_characters { 1 } else { 12 };
    let lines =
        input.lines().take(most_lines).map(|line| format!("  {}\n", clipped(line, 0, width)));
    let rest = (count > most_lines).then(|| {
        format!("  … and {} more lines; --format json has them all\n", count - most_lines)
    });
    lines.chain(rest).collect()
}
