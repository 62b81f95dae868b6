//! The chance of a perfect clear, and the ways to make it.

use gridproof_core::tetris::{
    Builders, Chance, ClearError, Draw, Kicks, Minimal, Moves, PerfectClear, Solution, Step,
};
use gridproof_formats::answers::clear::ClearAnswer;
use gridproof_formats::input::{Field, InputError, is_fumen, read_field, read_patterns};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;
use gridproof_formats::wording::{quoted, suggestion};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::error::{Error, Kind};

const USUAL_LINES: usize = 4;

/// What is left out is taken from the field, if that says it.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Clear {
    /// A fumen or a drawing.
    pub field: String,
    /// Of the fumen, from 1.
    pub page: Option<usize>,
    /// A pattern of queues.
    pub queue: Option<String>,
    /// By default 4.
    pub lines: Option<usize>,
    /// By default SRS.
    pub moves: Option<Moves>,
    /// The name or the text of a table.
    pub kicks: Option<String>,
    /// By default true.
    pub hold: Option<bool>,
}

/// What is asked beyond the chance. It all needs the solutions, which can take far longer.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lists {
    pub solutions: bool,
    pub saves: bool,
    pub minimal: bool,
}

/// The chance, with the moves if there is just one queue.
pub struct Cleared {
    problem: PerfectClear,
    filled: Vec<(usize, usize)>,
    lines: usize,
    chance: Chance,
    steps: Option<Vec<Step>>,
    asked: Lists,
    solutions: Option<Vec<Solution>>,
    builders: Option<Builders>,
    saves: Option<[(char, u64); 7]>,
    minimal: Option<Minimal>,
}

impl Clear {
    /// The field, with the request's values in place of its own, and with its lines, which contain it.
    pub fn field(&self, context: &Context) -> Result<(Field, usize), Error> {
        let own = context.read("field", |notices| {
            let own = read_field(&self.field, self.page, notices)?;
            let taken = [
                own.lines.filter(|_| self.lines.is_none()).map(|lines| format!("{lines} lines")),
                own.queue
                    .as_deref()
                    .filter(|_| self.queue.is_none())
                    .map(|it| format!("the queues {}", quoted(it))),
                own.hold.filter(|&hold| !hold && self.hold.is_none()).map(|_| "no hold".into()),
                own.moves
                    .filter(|_| self.moves.is_none())
                    .map(|it| format!("the moves {}", <&str>::from(it))),
            ];
            let taken = Vec::from_iter(taken.into_iter().flatten()).join(", ");
            if is_fumen(&self.field) && !taken.is_empty() {
                notices.push(format!("took from the fumen's comment: {taken}").into());
            }
            Ok(own)
        })?;
        let field = Field {
            filled: own.filled,
            lines: self.lines.or(own.lines),
            queue: self.queue.clone().or(own.queue),
            hold: self.hold.or(own.hold),
            moves: self.moves.or(own.moves),
        };
        let lines = field.lines.unwrap_or(USUAL_LINES);
        PerfectClear::check_field(&field.filled, lines).map_err(|error| failed(error, context))?;
        Ok((field, lines))
    }

    pub fn run(&self, context: &Context) -> Result<Cleared, Error> {
        let (Field { filled, queue, hold, moves, .. }, lines) = self.field(context)?;
        let lacking = || message!["found no queues; give ", Parameter::named("queue")];
        let (patterns, kicks) =
            (patterns(&queue.ok_or_else(lacking)?)?, kicks(self.kicks.as_deref())?);
        let solve = || {
            let problem =
                PerfectClear::new(filled.iter().copied(), lines, &patterns, hold != Some(false))?
                    .with_moves(moves.unwrap_or(Moves::Srs))
                    .with_kicks(kicks)
                    .with_memory(context.search_memory());
            let chance = problem.chance(&context.control)?;
            let steps = if chance.cleared() > 0 { problem.steps(&context.control)? } else { None };
            let (asked, solutions, builders, saves, minimal) = Default::default();
            Ok(Cleared {
                problem,
                filled,
                lines,
                chance,
                steps,
                asked,
                solutions,
                builders,
                saves,
                minimal,
            })
        };
        solve().map_err(|error| failed(error, context))
    }
}

impl Cleared {
    /// After an error, the answer is still good with what was found. That may be a set that is not known to be minimal.
    pub fn list(&mut self, asked: Lists, context: &Context) -> Result<(), Error> {
        self.asked = asked;
        if asked.solutions {
            self.solutions(context)?;
        }
        if asked.saves {
            self.saves = Some(self.builders(context)?.saves());
        }
        if asked.minimal {
            let minimal = self.builders(context)?.minimal(&context.control);
            let (size, at_least) = (minimal.solutions.len(), minimal.at_least);
            self.minimal = Some(minimal);
            if size > at_least {
                return Err(context
                    .stopped()
                    .noting(format!("a minimal set has {at_least} to {size} solutions")));
            }
        }
        Ok(())
    }

    fn solutions(&mut self, context: &Context) -> Result<(), Error> {
        if self.solutions.is_none() {
            let has_any = self.chance.cleared() > 0;
            let listed =
                if has_any { self.problem.solutions(&context.control) } else { Ok(Vec::new()) };
            self.solutions = Some(listed.map_err(|error| self.unfinished(error, context))?);
        }
        Ok(())
    }

    /// Which queues can build each solution.
    pub fn builders(&mut self, context: &Context) -> Result<&Builders, Error> {
        self.solutions(context)?;
        let solutions = self.solutions.as_deref().unwrap_or_default();
        let builders = self
            .builders
            .take()
            .map_or_else(|| self.problem.builders(solutions, &context.control), Ok);
        let builders = builders.map_err(|error| self.unfinished(error, context))?;
        Ok(self.builders.insert(builders))
    }

    fn unfinished(&self, error: ClearError, context: &Context) -> Error {
        let (cleared, queues) = (self.chance.cleared(), self.chance.queues());
        let missing =
            if self.solutions.is_some() { "the queues of each solution" } else { "the solutions" };
        failed(error, context)
            .noting(format!("the chance is {cleared} of {queues}, but {missing} are missing"))
    }

    pub fn answer(&self) -> ClearAnswer<'_> {
        let (Self { asked, lines, .. }, solutions) = (self, self.solutions.as_deref());
        ClearAnswer {
            filled: &self.filled,
            lines: *lines,
            chance: &self.chance,
            steps: self.steps.as_deref(),
            solutions: solutions.filter(|_| asked.solutions),
            builders: self.builders.as_ref(),
            saves: self.saves.filter(|_| asked.saves),
            minimal: self.minimal.as_ref().filter(|_| asked.minimal).zip(solutions),
        }
    }
}

pub fn patterns(queue: &str) -> Result<Vec<Vec<Draw>>, Error> {
    read_patterns(queue).map_err(|error| Error::of("queue", error))
}

/// From a name, or the text of a table. With neither, SRS.
pub(super) fn kicks(text: Option<&str>) -> Result<Kicks, Error> {
    let text = text.unwrap_or("srs");
    let error = match (Kicks::named(text), text.parse()) {
        (Some(kicks), _) | (_, Ok(kicks)) => return Ok(kicks),
        _ if !text.is_empty() && text.chars().all(char::is_alphanumeric) => {
            let (names, guess) = (Kicks::NAMES.join(", "), suggestion(text, Kicks::NAMES));
            InputError::new(format_args!(
                "found {}, expected {names} or a file{guess}",
                quoted(text)
            ))
        }
        (_, Err(error)) => InputError::new(error),
    };
    Err(Error::of("kicks", error))
}

pub(super) fn failed(error: ClearError, context: &Context) -> Error {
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
