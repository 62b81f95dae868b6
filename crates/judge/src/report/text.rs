//! Small pieces of reports.

use std::path::Path;

use console::Style;
use gridproof_formats::wording::{harmless, printable};
use serde_json::Value;

use crate::verdict::Verdict;

pub(super) fn painted(verdict: Verdict, text: String, colour: bool) -> String {
    let style = if verdict == Verdict::Ok { Style::new().green() } else { Style::new().red() };
    style.bold().force_styling(colour).apply_to(text).to_string()
}

/// A path as one word of a command, which no shell expands and no program takes for a flag.
pub(super) fn shell_word(path: &Path) -> String {
    let path = printable(path);
    shell_quoted(&if path.starts_with('-') { format!("./{path}") } else { path })
}

/// Text as one word of a command, with nothing in it that a terminal would obey.
pub(super) fn shell_quoted(text: &str) -> String {
    shlex::try_quote(&harmless(text)).expect("harmless text has no NUL").into_owned()
}

pub(super) fn clipped(line: &str, from: usize, len: usize) -> String {
    let part: String = line.chars().skip(from).take(len).collect();
    format!(
        "{}{}{}",
        if from > 0 { "…" } else { "" },
        harmless(&part),
        if line.chars().nth(from + len).is_some() { "…" } else { "" }
    )
}

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {}\n", harmless(line))).collect()
}

/// A whole number is written as one, and infinity as null.
pub(super) fn points_json(points: f64) -> Value {
    if points.fract() == 0.0 && points.abs() < 1e15 {
        (points as i64).into()
    } else {
        points.into()
    }
}

pub(super) fn points_text(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}

/// The score, and after `between` the most there is, if there is one.
pub(super) fn share_text(score: f64, between: &str, max_score: f64) -> String {
    let most = if max_score.is_finite() {
        format!("{between}{}", points_text(max_score))
    } else {
        String::new()
    };
    points_text(score) + &most
}
