//! The chance of a perfect clear, and the ways to make it.

use gridproof_core::tetris::{Chance, ClearError, Draw, Moves, PerfectClear, Solution, Step};
use gridproof_formats::answers::clear::ClearAnswer;
use gridproof_formats::input::{read_field, read_patterns};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::error::{Error, Kind};

const USUAL_LINES: usize = 4;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Clear {
    /// A fumen or a drawing.
    pub field: String,
    /// A pattern of queues.
    pub queue: String,
    /// By default, the number above the drawing, or else 4.
    pub lines: Option<usize>,
    pub moves: Moves,
    pub hold: bool,
}

/// The chance, with the moves if there is just one queue. The solutions can take far longer, so they are asked for apart.
pub struct Cleared {
    problem: PerfectClear,
    filled: Vec<(usize, usize)>,
    lines: usize,
    chance: Chance,
    steps: Option<Vec<Step>>,
    solutions: Option<Vec<Solution>>,
}

impl Clear {
    pub const DEFAULT: Self = Self {
        field: String::new(),
        queue: String::new(),
        lines: None,
        moves: Moves::Srs,
        hold: true,
    };

    /// The filled cells `(x, y)`, from 0 at the bottom left, and the lines to clear, which contain them.
    pub fn field(&self, context: &Context) -> Result<(Vec<(usize, usize)>, usize), Error> {
        let field = context.read("field", |notices| read_field(&self.field, notices))?;
        let lines = self.lines.or(field.lines).unwrap_or(USUAL_LINES);
        PerfectClear::check_field(&field.filled, lines).map_err(|error| failed(error, context))?;
        Ok((field.filled, lines))
    }

    pub fn patterns(&self) -> Result<Vec<Vec<Draw>>, Error> {
        read_patterns(&self.queue).map_err(|error| Error::of("queue", error))
    }

    pub fn run(&self, context: &Context) -> Result<Cleared, Error> {
        let (patterns, (filled, lines)) = (self.patterns()?, self.field(context)?);
        let solve = || {
            let problem = PerfectClear::new(filled.iter().copied(), lines, &patterns, self.hold)?
                .with_moves(self.moves)
                .with_memory(context.search_memory());
            let chance = problem.chance(&context.control)?;
            let steps = if chance.cleared() > 0 { problem.steps(&context.control)? } else { None };
            Ok(Cleared { problem, filled, lines, chance, steps, solutions: None })
        };
        solve().map_err(|error| failed(error, context))
    }
}

impl Cleared {
    /// After an error, the answer is still good without them.
    pub fn list_solutions(&mut self, context: &Context) -> Result<(), Error> {
        let listed = if self.chance.cleared() > 0 {
            self.problem.solutions(&context.control)
        } else {
            Ok(Vec::new())
        };
        let (cleared, queues) = (self.chance.cleared(), self.chance.queues());
        let known = format!("the chance is {cleared} of {queues}, but the solutions are missing");
        self.solutions = Some(listed.map_err(|error| failed(error, context).noting(known))?);
        Ok(())
    }

    /// Each queue, with the places of the listed solutions that it can build.
    pub fn solutions_by_queue(
        &self,
        context: &Context,
    ) -> Result<impl Iterator<Item = (String, Vec<usize>)>, Error> {
        let solutions = self.solutions.as_deref().unwrap_or_default();
        self.problem
            .solutions_by_queue(solutions, &context.control)
            .map_err(|error| failed(error, context))
    }

    pub fn answer(&self) -> ClearAnswer<'_> {
        let (solutions, steps) = (self.solutions.as_deref(), self.steps.as_deref());
        ClearAnswer {
            filled: &self.filled,
            lines: self.lines,
            chance: &self.chance,
            solutions,
            steps,
        }
    }
}

fn failed(error: ClearError, context: &Context) -> Error {
    match error {
        ClearError::Stopped(_) => context.stopped(),
        ClearError::Memory => Error::search_memory(error),
        ClearError::TooManySolutions => Error::new(Kind::Size, error),
        ClearError::Outside { .. } | ClearError::EmptyCells(_) => {
            message![format!("{error}; change the field or "), Parameter::named("lines")].into()
        }
        _ => Error::input(error),
    }
}
