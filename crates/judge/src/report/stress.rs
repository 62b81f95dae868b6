//! What a stress test found, for people and for scripts.

use gridproof_formats::wording::{counted, harmless};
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
        "counterexample": failure.map(|failure| counterexample::json(&failure.counterexample, &command(setup, failure))),
        "seed": failure.map(|failure| failure.seed),
        "shrunk": failure.map(|failure| &failure.methods),
        "args": failure.map(|failure| failure.arguments.join(" ")),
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
        return headline(format!("OK: no failure in {}", counted(tests as u64, "test", "tests")));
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
    text + &counterexample::text(&failure.counterexample, &command(setup, failure))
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
