//! The jobs about perfect clears.

use gridproof_core::tetris::Moves;
use gridproof_formats::answers::clear::ClearAnswer;
use gridproof_formats::draw::{CaptionedField, Style};
use gridproof_formats::input::{Field, read_text};
use gridproof_formats::message::shell_word;
use gridproof_jobs::Error;
use gridproof_jobs::tetris::{Clear, Cleared, Lists, patterns};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::Call;
use crate::failure::{Failure, printed};
use crate::memo::{Memo, recall};

const FAILING_SHOWN: usize = 24;

thread_local!(static CLEARED: Memo<Clear, Cleared> = Memo::default());

#[derive(Deserialize, TS)]
pub(crate) struct FieldFile {
    name: String,
    lines: Option<usize>,
}

#[derive(Serialize, TS)]
pub(crate) struct ReadField {
    /// From the top, one for each line to clear.
    rows: Vec<String>,
    /// What a fumen's comment says.
    queue: Option<String>,
    moves: Option<Moves>,
    hold: Option<bool>,
    notices: Vec<String>,
}

pub(crate) fn field(
    FieldFile { name, lines }: FieldFile,
    call: &Call,
) -> Result<ReadField, Failure> {
    let text = read_text(&call.file[..]).map_err(|error| Error::of("field", error));
    let field =
        text.and_then(|field| Clear { field, lines, ..Clear::default() }.field(&call.context));
    let (Field { filled, queue, moves, hold, .. }, lines) =
        field.map_err(|error| Failure::of_file(&name, "field", &error))?;
    let mark = |x, y| if filled.contains(&(x, y)) { 'X' } else { '_' };
    let rows = (0..lines).rev().map(|y| (0..10).map(|x| mark(x, y)).collect()).collect();
    Ok(ReadField { rows, queue, moves, hold, notices: call.notices() })
}

/// Only the queues: a field that is being painted is seldom one that pieces can fill.
pub(crate) fn check(request: Clear, _: &Call) -> Result<(), Failure> {
    Ok(patterns(&request.queue.unwrap_or_default()).map(drop)?)
}

#[derive(Serialize, TS)]
pub(crate) struct ClearChance {
    headline: String,
    cleared: u64,
    queues: u64,
    failing: Vec<String>,
    /// If there is just one queue.
    steps: Option<Vec<CaptionedField>>,
}

pub(crate) fn chance(request: Clear, call: &Call) -> Result<ClearChance, Failure> {
    with_cleared(&request, "", call, |cleared| {
        let answer @ ClearAnswer { chance, steps, .. } =
            ClearAnswer { solutions: None, minimal: None, ..cleared.answer() };
        Ok(ClearChance {
            headline: answer.headline(),
            cleared: chance.cleared(),
            queues: chance.queues(),
            failing: chance.failing().take(FAILING_SHOWN).collect(),
            steps: steps.map(|_| answer.picture(Style::default()).fields),
        })
    })
}

#[derive(Serialize, TS)]
pub(crate) struct ClearList {
    title: String,
    fields: Vec<CaptionedField>,
    fumen: Option<String>,
}

/// One of the lists.
pub(crate) fn list((request, asked): (Clear, Lists), call: &Call) -> Result<ClearList, Failure> {
    let flag =
        [(asked.saves, " --saves"), (asked.minimal, " --minimal")].into_iter().find(|it| it.0);
    with_cleared(&request, flag.map_or(" --solutions", |it| it.1), call, |cleared| {
        cleared.list(asked, &call.context)?;
        let answer = cleared.answer();
        let (title, fields) = answer.list();
        Ok(ClearList { title, fields, fumen: answer.minimal_fumen() })
    })
}

fn with_cleared<T>(
    request: &Clear,
    flags: &str,
    call: &Call,
    work: impl FnOnce(&mut Cleared) -> Result<T, Error>,
) -> Result<T, Failure> {
    let refuse = |error| {
        let (field, queue, moves) = (
            printed(&request.field),
            shell_word(request.queue.as_deref().unwrap_or("")),
            request.moves.map_or("srs", <&str>::from),
        );
        let lines = request.lines.map(|lines| format!(" --lines {lines}")).unwrap_or_default();
        let hold = if request.hold != Some(false) { "" } else { " --no-hold" };
        let kicks = shell_word(request.kicks.as_deref().unwrap_or("srs"));
        let flags = format!("--queue {queue}{lines} --moves {moves} --kicks {kicks}{hold}{flags}");
        Failure::or_run(error, format!("{field} | gridproof tetris clear - {flags}"))
    };
    CLEARED.with_borrow_mut(|memo| {
        work(recall(memo, request, || request.run(&call.context).map_err(refuse))?).map_err(refuse)
    })
}
