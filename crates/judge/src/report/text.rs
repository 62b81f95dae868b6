//! Small pieces of reports.

use std::path::Path;

use console::Style;
use gridproof_formats::wording::{harmless, printable};
use serde_json::Value;

pub(super) fn painted(is_good: bool, text: String, colour: bool) -> String {
    let style = if is_good { Style::new().green() } else { Style::new().red() };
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
    let cut = |is_cut| if is_cut { "…" } else { "" };
    [cut(from > 0), &harmless(&part), cut(line.chars().nth(from + len).is_some())].concat()
}

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {}\n", harmless(line))).collect()
}

/// A whole number is written as one, and infinity as null.
pub(super) fn points_json(points: f64) -> Value {
    let is_whole = points.fract() == 0.0 && points.abs() < 1e15;
    if is_whole { (points as i64).into() } else { points.into() }
}

pub(super) fn points_text(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}

/// The score, and after `between` the most there is, if that is bounded. `None` if there is nothing to score.
pub(super) fn share_text(score: f64, between: &str, max_score: f64) -> Option<String> {
    let most = max_score.is_finite().then(|| format!("{between}{}", points_text(max_score)));
    (max_score > 0.0).then(|| points_text(score) + &most.unwrap_or_default())
}
