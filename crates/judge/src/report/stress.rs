//! What a stress test found, for people and for scripts.

use std::path::Path;

use gridproof_formats::wording::{counted, harmless, printable};
use serde_json::json;

use crate::report::counterexample;
use crate::report::options::flags_of;
use crate::report::text::{indented, painted, shell_quoted, shell_word};
use crate::stress::setup::{Failure, Findings, Setup};
use crate::verdict::Verdict;

pub fn json(setup: &Setup, findings: &Findings) -> String {
    let failure = findings.failure.as_ref();
    let document = json!({
        "verdict": findings.verdict().code(),
        "tests": findings.tests,
        "distinct": findings.distinct,
        "counterexample": failure.map(|failure| counterexample::json(&failure.counterexample, &command(setup, failure))),
        "seed": failure.map(|failure| failure.seed),
        "shrunk": failure.map(|failure| &failure.methods),
        "args": failure.map(|failure| failure.arguments.join(" ")),
        "saved": failure.and_then(|failure| failure.saved.as_deref()).map(Path::to_string_lossy),
        "compiler_output": findings.compile_error,
        "notices": findings.notices,
    });
    format!("{document}\n")
}

pub fn text(setup: &Setup, findings: &Findings, colour: bool) -> String {
    let (verdict, tests) = (findings.verdict(), findings.tests);
    let name = verdict.in_full();
    let headline = |text: String| painted(verdict == Verdict::Ok, text, colour) + "\n";
    if let Some(message) = &findings.compile_error {
        return format!("{}\n{}", indented(message), headline(name));
    }
    let Some(failure) = &findings.failure else {
        let distinct = counted(findings.distinct as u64, "distinct input", "distinct inputs");
        let distinct = if tests > 1 { format!(", on {distinct}") } else { String::new() };
        return headline(format!(
            "OK: no failure in {}{distinct}",
            counted(tests as u64, "test", "tests")
        ));
    };
    let mut text = headline(format!("{name}: test {tests}, with seed {}", failure.seed));
    let bytes = failure.counterexample.result.input.len();
    if bytes < failure.first_bytes {
        text += &format!("Its input was shrunk from {} bytes to {bytes}", failure.first_bytes);
        if failure.arguments != setup.arguments {
            let arguments = harmless(&failure.arguments.join(" "));
            text += &format!(", with the generator's arguments lowered to {arguments}");
        }
        text += ".\n";
    }
    text += &counterexample::text(&failure.counterexample, &command(setup, failure));
    text.extend(
        failure
            .saved
            .as_deref()
            .map(|path| format!("\nThe input is saved in {}\n", printable(path))),
    );
    text
}

/// Whether the input would be lost if it weren't saved: neither the report nor its command is sure to give it whole.
pub fn needs_saving(failure: &Failure) -> bool {
    !failure.is_reproducible
        || !counterexample::is_shown_whole(&failure.counterexample.result.input)
}

fn command(setup: &Setup, failure: &Failure) -> String {
    let mut command = format!("gridproof stress {}", shell_word(setup.solution));
    for (role, path) in setup.tools().into_iter().filter(|tool| tool.0 != "checker") {
        command.extend(path.map(|path| format!(" --{role} {}", shell_word(path))));
    }
    if !setup.arguments.is_empty() {
        command += &format!(" --args {}", shell_quoted(&setup.arguments.join(" ")));
    }
    format!("{command}{} --seed {} --tests 1", flags_of(setup.running), failure.seed)
}
