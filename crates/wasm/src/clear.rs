//! The jobs about perfect clears.

use std::cell::RefCell;

use gridproof_core::tetris::{Chance, ClearError, Draw, PerfectClear};
use gridproof_formats::answers::clear::ClearAnswer;
use gridproof_formats::draw::Style;
use gridproof_formats::input::{Field, read_field, read_patterns, read_text};
use serde::Deserialize;
use serde_json::json;

use crate::budget::{MEMORY, printed, word};
use crate::host;
use crate::memo::Memo;
use crate::reply::{Answer, Failure, Reply};
use crate::tetris::moves_named;

const WIDTH: usize = 10;
const USUAL_LINES: usize = 4;
const MOST_LINES: usize = 8;
const FAILING_SHOWN: usize = 24;

thread_local! {
    static TRIED: RefCell<Memo<Question, Tried>> = const { RefCell::new(Memo::EMPTY) };
}

#[derive(Deserialize)]
pub(crate) struct Source {
    name: String,
}

/// A fumen or a drawing, as a row from the top for each line to clear.
pub(crate) fn field(Source { name }: Source, file: &[u8]) -> Answer {
    let field = read_text(file).and_then(|text| read_field(&text));
    let Field { filled, lines } = field.map_err(|error| Failure::of(&name, error))?;
    let height = filled.iter().map(|cell| cell.1 + 1).max().unwrap_or(0);
    // One more line mends a number of empty cells that no pieces could fill.
    let least = height.max(USUAL_LINES);
    let is_uneven = (WIDTH * least - filled.len()) % 4 == 2 && least < MOST_LINES;
    let lines = lines.map_or(least + usize::from(is_uneven), |lines| lines.max(height));
    if !(1..=MOST_LINES).contains(&lines) {
        return Err(Failure::of(&name, ClearError::Lines(lines)));
    }
    let mark = |x, y| if filled.contains(&(x, y)) { 'X' } else { '_' };
    let rows = (0..lines).rev().map(|y| String::from_iter((0..WIDTH).map(|x| mark(x, y))));
    Ok(Reply::new(json!({"rows": Vec::from_iter(rows)})))
}

#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct Question {
    rows: Vec<String>,
    queue: String,
    moves: String,
    hold: bool,
}

impl Question {
    fn read(&self) -> Result<(Field, Vec<Vec<Draw>>), Failure> {
        let field = read_field(&self.rows.join("\n"));
        let field = field.map_err(|error| Failure::of("the field", error))?;
        if self.rows.len() > MOST_LINES {
            return Err(ClearError::Lines(self.rows.len()).into());
        }
        Ok((field, read_patterns(&self.queue).map_err(|error| Failure::of("the queues", error))?))
    }

    fn refuse(&self, error: ClearError, flags: &str) -> Failure {
        if error != ClearError::Memory {
            return error.into();
        }
        let (field, queue) = (printed(self.rows.iter().map(String::as_str)), word(&self.queue));
        let (lines, moves) = (self.rows.len(), word(&self.moves));
        let hold = if self.hold { "" } else { " --no-hold" };
        let rules = format!("--lines {lines} --moves {moves}{hold}{flags}");
        Failure::too_large(
            error,
            format!("{field} | gridproof tetris clear - --queue {queue} {rules}"),
        )
    }
}

struct Tried {
    filled: Vec<(usize, usize)>,
    lines: usize,
    problem: PerfectClear,
    chance: Chance,
}

impl Tried {
    fn new(question: &Question) -> Result<Self, Failure> {
        let ((Field { filled, .. }, patterns), lines) = (question.read()?, question.rows.len());
        let problem = PerfectClear::new(filled.iter().copied(), lines, &patterns, question.hold)?
            .with_moves(moves_named(&question.moves))
            .with_memory(MEMORY);
        let chance = problem.chance(&host::control()).map_err(|it| question.refuse(it, ""))?;
        Ok(Self { filled, lines, problem, chance })
    }

    fn answer(&self) -> ClearAnswer<'_> {
        let Self { filled, lines, chance, .. } = self;
        ClearAnswer { filled, lines: *lines, chance, solutions: None, steps: None }
    }
}

/// Only that it can be read: a field that is being painted is seldom one that pieces can fill.
pub(crate) fn check(question: Question) -> Answer {
    question.read().map(|_| Reply::new(json!({})))
}

/// With the moves, if there is just one queue.
pub(crate) fn chance(question: Question) -> Answer {
    TRIED.with_borrow_mut(|memo| {
        let tried = memo.get(&question, || Tried::new(&question))?;
        let (cleared, queues) = (tried.chance.cleared(), tried.chance.queues());
        let steps = if cleared > 0 { tried.problem.steps(&host::control()) } else { Ok(None) };
        let steps = steps.map_err(|error| question.refuse(error, ""))?;
        let answer = ClearAnswer { steps: steps.as_deref(), ..tried.answer() };
        let picture = answer.picture(Style::default());
        Ok(Reply::new(json!({
            "headline": picture.title,
            "cleared": cleared,
            "queues": queues,
            "failing": Vec::from_iter(tried.chance.failing().take(FAILING_SHOWN)),
            "steps": steps.is_some().then_some(picture.fields),
        })))
    })
}

pub(crate) fn solutions(question: Question) -> Answer {
    TRIED.with_borrow_mut(|memo| {
        let tried = memo.get(&question, || Tried::new(&question))?;
        let all = tried.problem.solutions(&host::control());
        let all = all.map_err(|error| question.refuse(error, " --solutions"))?;
        let picture =
            ClearAnswer { solutions: Some(&all), ..tried.answer() }.picture(Style::default());
        Ok(Reply::new(json!({"count": all.len(), "fields": picture.fields})))
    })
}
