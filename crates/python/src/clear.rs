//! Perfect clears.

use std::num::NonZeroUsize;
use std::time::Duration;

use gridproof_cli::search_memory;
use gridproof_core::Control;
use gridproof_core::tetris::{Chance, ClearError, PerfectClear, Step};
use gridproof_formats::answers::clear::ClearAnswer;
use gridproof_formats::draw::Style;
use gridproof_formats::input::{Field, read_field, read_patterns, read_text};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::decide::MOVES;
use crate::failure::{bad_value, chosen, no_memory, stopped};
use crate::picture::Fields;
use crate::work::{control, require_memory, run_for};

const QUEUES_IN_A_RUN: usize = 1 << 16;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Question {
    field: PyBackedBytes,
    queue: String,
    lines: Option<usize>,
    moves: String,
    hold: bool,
    solutions: bool,
    threads: Option<NonZeroUsize>,
    max_seconds: f64,
    max_memory: Option<u32>,
}

/// A piece, whether hold was used first, and its cells.
type Move = (char, bool, Vec<(usize, usize)>);

#[derive(IntoPyObject)]
pub(crate) struct Answer {
    cleared: u64,
    queues: u64,
    /// In runs with spaces between the queues, since there may be millions.
    failing: Vec<String>,
    solutions: Option<Vec<(String, u64)>>,
    moves: Option<Vec<Move>>,
    fumen: Option<String>,
    fields: Fields,
}

#[pyfunction]
pub(crate) fn clear(py: Python<'_>, question: Question) -> PyResult<Answer> {
    let time = Duration::try_from_secs_f64(question.max_seconds).unwrap_or(Duration::MAX);
    run_for(py, &control(question.threads), time, move |control| answer(&question, control))
}

fn answer(question: &Question, control: &Control) -> PyResult<Answer> {
    let patterns = read_patterns(&question.queue)
        .map_err(|error| bad_value(format_args!("queue: {error}")))?;
    let Field { filled, lines } = read_text(&question.field[..])
        .and_then(|text| read_field(&text))
        .map_err(|error| bad_value(format_args!("field: {error}")))?;
    let lines = question.lines.or(lines).unwrap_or(4);
    let problem = PerfectClear::new(filled.iter().copied(), lines, &patterns, question.hold)
        .map_err(failed)?
        .with_moves(chosen("moves", &question.moves, &MOVES)?)
        .with_memory(search_memory(question.max_memory));

    let chance = problem.chance(control).map_err(failed)?;
    let is_cleared = chance.cleared() > 0;
    let steps = if is_cleared { problem.steps(control).map_err(failed)? } else { None };
    let list = || if is_cleared { problem.solutions(control) } else { Ok(Vec::new()) };
    let solutions = question.solutions.then(list).transpose().map_err(failed)?;
    let (solutions, steps) = (solutions.as_deref(), steps.as_deref());
    let whole = ClearAnswer { filled: &filled, lines, chance: &chance, solutions, steps };

    let named = |solution| {
        control.check().map_err(stopped)?;
        Ok::<_, PyErr>((whole.solution_fumen(solution), solution.queues()))
    };
    let played = |step: &Step| (step.piece, step.uses_hold, step.cells.clone());
    let picture = whole.picture(Style::default());
    Ok(Answer {
        cleared: chance.cleared(),
        queues: chance.queues(),
        failing: failing(&chance, control)?,
        solutions: solutions.map(|all| all.iter().map(named).collect()).transpose()?,
        moves: steps.map(|steps| steps.iter().map(played).collect()),
        fumen: steps.map(|steps| whole.moves_fumen(steps)),
        fields: (picture.title, picture.fields),
    })
}

fn failing(chance: &Chance, control: &Control) -> PyResult<Vec<String>> {
    let (mut queues, mut runs) = (chance.failing().peekable(), Vec::new());
    let len = queues.peek().map_or(0, |queue| queue.len() + 1);
    require_memory(2.0 * len as f64 * (chance.queues() - chance.cleared()) as f64)?;
    while queues.peek().is_some() {
        control.check().map_err(stopped)?;
        runs.push(Vec::from_iter(queues.by_ref().take(QUEUES_IN_A_RUN)).join(" "));
    }
    Ok(runs)
}

fn failed(error: ClearError) -> PyErr {
    match error {
        ClearError::Stopped(reason) => stopped(reason),
        ClearError::Memory => no_memory(format_args!("{error}; raise max_memory")),
        ClearError::TooManySolutions => no_memory(error),
        _ => bad_value(error),
    }
}
