//! Finds out whether the generator follows its seed, and has the hook see to it if it doesn't.

use crate::error::{JudgeError, Result};
use crate::parallel::{self, first_success};
use crate::stress::checker::unless_tool_failed;
use crate::stress::generator::Generator;

/// A generator that prints the same for so many seeds is taken to ignore them.
const SEEDS_COMPARED: usize = 20;
const CLOCKS_COMPARED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seeding {
    Followed,
    /// The same input for every seed.
    Constant,
    /// Different inputs for one seed.
    Irregular,
}

impl Seeding {
    /// `no_hook` says why the hook can't help.
    pub(super) fn notice(self, seed: u64, no_hook: &str) -> Option<String> {
        let (evidence, advice) = match self {
            Self::Followed => return None,
            Self::Constant => {
                (format!("the same input for {SEEDS_COMPARED} seeds in a row"), String::new())
            }
            Self::Irregular => (
                format!("two different inputs for seed {seed}"),
                format!(" The hook can't do that for it, since {no_hook}."),
            ),
        };
        Some(format!(
            "The generator ignores its seed: it printed {evidence}. Seed it with its last argument.{advice}"
        ))
    }
}

/// The generator to use, and how it takes its seed.
pub(super) fn seeded(plain: Generator, seed: u64) -> Result<(Generator, Seeding)> {
    let seeding = seeding_of(plain, seed)?;
    let Some(printer) = plain.hooked else { return Ok((plain, seeding)) };
    // One that adds the clock's second to its seed seems to follow that, for a second.
    let uses_clock = || -> Result<bool> {
        let inputs =
            parallel::map(CLOCKS_COMPARED, &|clock| plain.print_with_entropy(seed, clock as u64));
        let inputs = inputs.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(inputs.iter().any(|input| *input != inputs[0]))
    };
    if seeding == Seeding::Followed && !uses_clock()? {
        return Ok((plain, seeding));
    }
    let hooked = Generator { printer, ..plain };
    match seeding_of(hooked, seed) {
        Ok(Seeding::Followed) => Ok((hooked, Seeding::Followed)),
        Ok(_) | Err(JudgeError::ToolFailed(_)) => Ok((plain, seeding)),
        Err(error) => Err(error),
    }
}

fn seeding_of(generator: Generator, seed: u64) -> Result<Seeding> {
    let first = generator.print(seed, &[])?;
    // A failure on a later seed is for the search to meet in its turn.
    let other = first_success(SEEDS_COMPARED - 1, &|number| -> Result<_> {
        let printed = generator.print(seed.wrapping_add(number as u64 + 1), &[]);
        Ok((unless_tool_failed(printed)?.as_ref() != Some(&first)).then_some(()))
    })?;
    Ok(match (generator.print(seed, &[])? == first, other) {
        (false, _) => Seeding::Irregular,
        (true, None) => Seeding::Constant,
        (true, Some(_)) => Seeding::Followed,
    })
}
