//! Runs the generator, as it is or through its hook.

use std::fs;

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Limits, Program, Stdin};
use crate::stress::checker::unless_tool_failed;
use crate::stress::draws::arguments::{as_draws, chosen, is_argument, lowered};
use crate::stress::draws::tape::{Draw, Generated, blank_tape, read_trace, tape_of};

#[derive(Clone, Copy)]
pub(super) struct Generator<'a> {
    /// The program as it is, or `hooked` if only that follows its seed.
    pub(super) printer: &'a Program,
    pub(super) hooked: Option<&'a Program>,
    pub(super) arguments: &'a [String],
    pub(super) limits: Limits,
    pub(super) context: Context<'a>,
}

/// A run through the hook, with its trace still unread.
pub(super) struct Recording {
    pub(super) input: String,
    trace: String,
}

impl Generator<'_> {
    /// Runs it with nothing recorded. `numbers` replace those in its arguments.
    pub(super) fn print(&self, seed: u64, numbers: &[Draw]) -> Result<String> {
        self.run(self.printer, [seed, seed], numbers)
    }

    /// What it prints under the hook when its clock and entropy follow another seed than it is given.
    pub(super) fn print_with_entropy(&self, seed: u64, entropy: u64) -> Result<Option<String>> {
        self.hooked
            .map_or(Ok(None), |hooked| unless_tool_failed(self.run(hooked, [seed, entropy], &[])))
    }

    pub(super) fn record(&self, seed: u64) -> Result<Option<Recording>> {
        self.run_hooked(seed, &[], &blank_tape())
    }

    pub(super) fn replay(
        &self,
        seed: u64,
        draws: &[Draw],
        uses_moduli: bool,
    ) -> Result<Option<Generated>> {
        let (numbers, random): (Vec<Draw>, Vec<Draw>) =
            draws.iter().partition(|draw| is_argument(draw));
        let recording = self.run_hooked(seed, &numbers, &tape_of(&random))?;
        Ok(recording.and_then(|recording| {
            let draws =
                [chosen(self.arguments, &numbers), read_trace(&recording.trace, uses_moduli)?]
                    .concat();
            Some(Generated { draws, input: recording.input })
        }))
    }

    /// The recording's draws, if a replay of them prints the same, and whether the moduli that the hook guessed hold.
    pub(super) fn draws_of(
        &self,
        seed: u64,
        recording: &Recording,
    ) -> Result<Option<(Generated, bool)>> {
        for uses_moduli in [true, false] {
            let draws = read_trace(&recording.trace, uses_moduli);
            let Some(draws) = draws.filter(|draws| !draws.is_empty()) else { break };
            let replayed =
                self.replay(seed, &[as_draws(self.arguments), draws].concat(), uses_moduli)?;
            if let Some(made) = replayed.filter(|made| made.input == recording.input) {
                return Ok(Some((made, uses_moduli)));
            }
        }
        Ok(None)
    }

    fn run_hooked(&self, seed: u64, numbers: &[Draw], tape: &str) -> Result<Option<Recording>> {
        let Some(hooked) = self.hooked.cloned() else { return Ok(None) };
        let scratch = self.context.scratch()?;
        let mut hooked = hooked.writing(scratch.path());
        let [tape_path, trace_path] = ["tape", "trace"].map(|name| scratch.path().join(name));
        fs::write(&tape_path, tape)?;
        hooked.environment.push(("GRIDPROOF_TAPE", tape_path.into()));
        hooked.environment.push(("GRIDPROOF_TRACE", trace_path.clone().into()));
        let input = unless_tool_failed(self.run(&hooked, [seed, seed], numbers))?;
        // A run without draws writes no trace.
        let trace = || fs::read_to_string(trace_path).unwrap_or_default();
        Ok(input.map(|input| Recording { input, trace: trace() }))
    }

    fn run(
        &self,
        program: &Program,
        [seed, entropy]: [u64; 2],
        numbers: &[Draw],
    ) -> Result<String> {
        let arguments = [lowered(self.arguments, numbers), vec![seed.to_string()]].concat();
        let mut program = program.with_arguments(&arguments);
        // Otherwise Python orders a set of strings differently each time.
        program.environment.push(("PYTHONHASHSEED", "0".into()));
        // Otherwise NumPy starts a thread for each core, which then spins.
        program.environment.push(("OPENBLAS_NUM_THREADS", "1".into()));
        program.environment.push(("GRIDPROOF_SEED", entropy.to_string().into()));
        let run =
            program.run(Stdin::Bytes(format!("{seed}\n").as_bytes()), self.limits, self.context)?;
        let output = run.into_output("the generator")?;
        let fault = match String::from_utf8(output) {
            Ok(input) if !input.is_empty() => return Ok(input),
            Ok(_) => {
                "printed nothing; if it writes the input to a file, name that with --files IN,OUT"
            }
            Err(_) => "printed bytes that are not UTF-8 text",
        };
        Err(JudgeError::ToolFailed(format!("the generator {fault}")))
    }
}
