//! Lets a task search for failing inputs, in bounded time.

use std::time::{Duration, Instant};

use gridproof_formats::input::Words;

use crate::contest::{Halt, Probe, Speaker};
use crate::job::JudgeError;
use crate::task::{Explanation, Task};
use crate::trial::{Examiner, Trial};

const SEARCH_TIME: Duration = Duration::from_secs(10);

pub struct Counterexample {
    pub trial: Trial,
    /// Whether it failed again when it was rerun; `None` if it wasn't.
    pub repeats: Option<bool>,
    /// The search for a smaller one ran out of time.
    pub cut_short: bool,
    pub explanation: Explanation,
}

impl Counterexample {
    pub(super) fn as_given(task: &dyn Task, trial: Trial) -> Self {
        let explanation = task.explain(
            &mut Words::new(trial.input.as_bytes()),
            &trial.output,
            trial.line.unwrap_or(u64::MAX),
        );
        Self {
            trial,
            repeats: None,
            cut_short: false,
            explanation: explanation.unwrap_or_default(),
        }
    }
}

/// A failure that the task finds by its own means, if any.
pub(super) fn attack(examiner: &Examiner) -> Result<Option<Trial>, JudgeError> {
    Ok(Search::run(examiner, |probe| examiner.task.attack(probe))?.0)
}

pub(super) fn smallest(examiner: &Examiner, failure: Trial) -> Result<Counterexample, JudgeError> {
    let fails_again =
        |trial: &Trial| examiner.examine(&trial.input).map(|rerun| rerun.is_wrong_or_crashed());
    // Shrinking a failure that comes by chance would only find a luckier input.
    if !fails_again(&failure)? {
        return Ok(Counterexample {
            repeats: Some(false),
            ..Counterexample::as_given(examiner.task, failure)
        });
    }
    let (smaller, cut_short) = Search::run(examiner, |probe| {
        examiner.task.shrink(&mut Words::new(failure.input.as_bytes()), probe)
    })?;
    let trial = smaller.unwrap_or(failure);
    Ok(Counterexample {
        repeats: Some(fails_again(&trial)?),
        cut_short,
        ..Counterexample::as_given(examiner.task, trial)
    })
}

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    deadline: Instant,
    last_failure: Option<Trial>,
    error: Option<JudgeError>,
}

impl<'a> Search<'a> {
    /// The last failure that `search` met, and whether time ran out.
    fn run(
        examiner: &'a Examiner,
        search: impl FnOnce(&mut dyn Probe) -> Result<(), Halt>,
    ) -> Result<(Option<Trial>, bool), JudgeError> {
        let mut probe = Self {
            examiner,
            deadline: Instant::now() + SEARCH_TIME,
            last_failure: None,
            error: None,
        };
        let halted = search(&mut probe).is_err();
        probe.error.map_or(Ok((probe.last_failure, halted)), Err)
    }

    fn attempt<T>(
        &mut self,
        run: impl FnOnce(&Examiner) -> Result<T, JudgeError>,
    ) -> Result<T, Halt> {
        if Instant::now() >= self.deadline {
            return Err(Halt);
        }
        run(self.examiner).map_err(|error| {
            self.error = Some(error);
            Halt
        })
    }
}

impl Probe for Search<'_> {
    fn fails(&mut self, input: &str) -> Result<bool, Halt> {
        let trial = self.attempt(|examiner| examiner.examine(input))?;
        Ok(trial.is_wrong_or_crashed().then(|| self.last_failure = Some(trial)).is_some())
    }

    fn converse(&mut self, speaker: Speaker) -> Result<(), Halt> {
        self.attempt(|examiner| examiner.converse(speaker).map(drop))
    }
}
