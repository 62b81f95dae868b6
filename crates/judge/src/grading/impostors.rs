//! Outputs that are next to never right, to find out whether the user's own checker can reject anything.

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Program};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::verdict::Verdict;

/// On so many inputs, a checker is given them.
const INPUTS_PROBED: usize = 4;
const SCRIPTS: [&str; 5] = [
    ":",
    "echo no answer to any task",
    "yes 987654321 | head -99",
    "yes -- -7 | head -99",
    "yes 0 | head -99",
];
const TRIPS: [&str; 3] = ["ValueError", "IndexError", "EOFError"];

pub(crate) const ACCEPTS_NONSENSE: &str =
    "even nonsense is accepted; a checker or an interactor must reject by its exit code";

/// `inputs` are made only as they are needed, and `judge` runs a solution on one.
pub(crate) fn accepts_anything<I>(
    inputs: impl IntoIterator<Item = Result<I>>,
    context: Context,
    judge: impl Fn(&Program, &I) -> Result<TestResult>,
) -> Result<bool> {
    let shell = Program::new(Language::Executable, context.scratch()?);
    let mut has_accepted = false;
    for input in inputs.into_iter().take(INPUTS_PROBED) {
        let (input, mut accepted) = (input?, 0);
        for script in SCRIPTS {
            match judge(&shell.with_arguments(&["/bin/sh", "-c", script]), &input) {
                Ok(result) if result.verdict == Verdict::Ok => accepted += 1,
                // A script that trips over an output hasn't shown that it can reject one.
                Ok(result) if TRIPS.iter().any(|name| result.reason.contains(name)) => {}
                Ok(_) | Err(JudgeError::ToolFailed(_)) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        // One of them may happen to be right.
        has_accepted |= accepted > 1;
    }
    Ok(has_accepted)
}
