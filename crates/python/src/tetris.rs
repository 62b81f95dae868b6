//! Who wins a game, and perfect clears. The requests come as JSON.

use gridproof_core::tetris::{Chance, Step, Winner};
use gridproof_formats::answers::tetris::decision_picture;
use gridproof_formats::draw::Style;
use gridproof_jobs::tetris::{Clear, Cover, Decide, Decided, Game, Lists};
use gridproof_jobs::{Context, Error};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::request;
use crate::picture::Fields;
use crate::work::Limits;

const QUEUES_IN_A_RUN: usize = 1 << 16;

/// The winner, and the fatal piece.
#[pyfunction]
pub(crate) fn decide(
    py: Python<'_>,
    game: &str,
    limits: Limits,
) -> PyResult<(&'static str, Option<u32>)> {
    search(py, game, limits, |Decided { decision, .. }| {
        let winner = if decision.winner() == Some(Winner::Player) { "player" } else { "adversary" };
        Ok((winner, decision.loses_on()))
    })
}

#[pyfunction]
pub(crate) fn game_proof(py: Python<'_>, game: &str, limits: Limits) -> PyResult<Bytes> {
    search(py, game, limits, |mut decided| Ok(Bytes(decided.proof()?.into())))
}

#[pyfunction]
pub(crate) fn best_play(py: Python<'_>, game: &str, limits: Limits) -> PyResult<Fields> {
    search(py, game, limits, |Decided { rules, mut decision }| {
        let picture = decision_picture(&rules, &mut decision, Style::default());
        Ok((picture.title, picture.fields))
    })
}

/// Each question searches anew, so an answer keeps none of that memory.
fn search<T: Send + 'static>(
    py: Python<'_>,
    game: &str,
    limits: Limits,
    answer: fn(Decided) -> Result<T, Error>,
) -> PyResult<T> {
    let game: Game = request(game)?;
    limits.run(py, false, move |context| answer(Decide(&game).run(context)?.settled()?))
}

/// A piece, whether hold was used first, and its cells.
type Move = (char, bool, Vec<(usize, usize)>);

/// The fields of Python's `Chance`.
#[derive(IntoPyObject)]
pub(crate) struct Answer {
    cleared: u64,
    queues: u64,
    /// In runs with spaces between the queues, since there may be millions.
    _failing: Vec<String>,
    solutions: Option<Vec<(String, u64)>>,
    saves: Option<Vec<(char, u64)>>,
    minimal: Option<Vec<(String, u64)>>,
    minimal_fumen: Option<String>,
    moves: Option<Vec<Move>>,
    fumen: Option<String>,
    _fields: Fields,
}

#[pyfunction]
pub(crate) fn clear(
    py: Python<'_>,
    question: &str,
    lists: &str,
    limits: Limits,
) -> PyResult<Answer> {
    let (question, lists): (Clear, Lists) = (request(question)?, request(lists)?);
    limits.run(py, false, move |context| {
        let mut cleared = question.run(context)?;
        cleared.list(lists, context)?;
        let whole = cleared.answer();
        let named = |solution| {
            context.check().map(|()| (whole.solution_fumen(solution), solution.queues()))
        };
        let played = |step: &Step| (step.piece, step.uses_hold, step.cells.clone());
        let picture = whole.picture(Style::default());
        Ok(Answer {
            cleared: whole.chance.cleared(),
            queues: whole.chance.queues(),
            _failing: failing(whole.chance, context)?,
            solutions: whole.solutions.map(|all| all.iter().map(named).collect()).transpose()?,
            saves: whole.saves.map(Vec::from),
            minimal: lists.minimal.then(|| {
                whole.least().map(|(it, adds)| (whole.solution_fumen(it), adds)).collect()
            }),
            minimal_fumen: whole.minimal_fumen(),
            moves: whole.steps.map(|steps| steps.iter().map(played).collect()),
            fumen: whole.steps.map(|steps| whole.moves_fumen(steps)),
            _fields: (picture.title, picture.fields),
        })
    })
}

/// The command's JSON.
#[pyfunction]
pub(crate) fn cover(py: Python<'_>, question: &str, limits: Limits) -> PyResult<String> {
    let question: Cover = request(question)?;
    limits.run(py, false, move |context| Ok(question.run(context)?.json().to_string()))
}

fn failing(chance: &Chance, context: &Context) -> Result<Vec<String>, Error> {
    let (mut queues, mut runs) = (chance.failing().peekable(), Vec::new());
    let len = queues.peek().map_or(0, |queue| queue.len() as u64 + 1);
    context.require_memory(2 * len * (chance.queues() - chance.cleared()))?;
    while queues.peek().is_some() {
        context.check()?;
        runs.push(Vec::from_iter(queues.by_ref().take(QUEUES_IN_A_RUN)).join(" "));
    }
    Ok(runs)
}
