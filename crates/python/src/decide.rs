//! Who wins a game of Tetris.

use std::num::NonZeroUsize;
use std::time::Duration;

use gridproof_cli::search_memory;
use gridproof_core::tetris::{
    self, Deal, Decision, Goal, Limit, Limits, Moves, Piece, RulesError, TopOut, Winner,
};
use gridproof_formats::answers::tetris::decision_picture;
use gridproof_formats::draw::Style;
use gridproof_formats::input::{read_pieces, read_start, read_text};
use gridproof_formats::wording::{counted, suggestion};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::bytes::Bytes;
use crate::failure::{bad_value, chosen, no_memory, no_time};
use crate::picture::Fields;
use crate::work::{control, run};

pub(crate) const MOVES: [(&str, Moves); 3] =
    [("drop", Moves::Drop), ("slide", Moves::Slide), ("srs", Moves::Srs)];
const GOALS: [(&str, Goal); 2] = [("survive", Goal::Survive), ("line", Goal::Line)];
const DEALS: [(&str, Deal); 2] = [("any", Deal::Any), ("bag", Deal::Bag)];
const TOP_OUTS: [(&str, TopOut); 2] =
    [("before-clear", TopOut::BeforeClear), ("after-clear", TopOut::AfterClear)];

#[derive(FromPyObject)]
enum Pieces {
    Named(String),
    /// A name, and the cells `(row, column)`.
    Drawn(String, Vec<(usize, usize)>),
    File(PyBackedBytes),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    well: (usize, usize),
    pieces: Vec<Pieces>,
    goal: String,
    deal: String,
    preview: usize,
    top_out: String,
    moves: String,
    hold: bool,
    start: Option<PyBackedBytes>,
    threads: Option<NonZeroUsize>,
    max_seconds: f64,
    max_memory: Option<u32>,
}

/// A game, with the limits of its search. Each question searches anew, so an answer keeps none of that memory.
#[pyclass(frozen, module = "gridproof._native")]
pub(crate) struct Rules {
    rules: tetris::Rules,
    threads: Option<NonZeroUsize>,
    limits: Limits,
    #[pyo3(get)]
    notices: Vec<String>,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(options: Options) -> PyResult<Self> {
        let ((width, height), mut pieces, mut notices) = (options.well, Vec::new(), Vec::new());
        for some in options.pieces {
            match some {
                Pieces::Named(names) => pieces.extend(Piece::list(&names).map_err(unruly)?),
                Pieces::Drawn(name, cells) => {
                    pieces.push(Piece::new(&name, cells).map_err(unruly)?)
                }
                Pieces::File(file) => pieces.extend(
                    read_text(&file[..])
                        .and_then(|text| read_pieces(&text, &mut notices))
                        .map_err(|error| bad_value(format_args!("pieces: {error}")))?,
                ),
            }
        }
        let moves = chosen("moves", &options.moves, &MOVES)?;
        let mut rules = tetris::Rules::new(width, height, pieces)
            .and_then(|rules| rules.with_preview(options.preview))
            .and_then(|rules| rules.with_moves(moves))
            .map_err(unruly)?
            .with_hold(options.hold)
            .with_goal(chosen("goal", &options.goal, &GOALS)?)
            .with_deal(chosen("deal", &options.deal, &DEALS)?)
            .with_top_out(chosen("top_out", &options.top_out, &TOP_OUTS)?);
        if let Some(drawing) = &options.start {
            let cells = read_text(&drawing[..])
                .and_then(|text| read_start(&text, width, &mut notices))
                .map_err(|error| bad_value(format_args!("start: {error}")))?;
            rules = rules.with_start(cells).map_err(unruly)?;
        }
        let mut limits = Limits::default();
        limits.time = Duration::try_from_secs_f64(options.max_seconds).ok();
        limits.memory = search_memory(options.max_memory);
        Ok(Self { rules, threads: options.threads, limits, notices })
    }

    /// The winner, and the fatal piece.
    fn decide(&self, py: Python<'_>) -> PyResult<(&'static str, Option<u32>)> {
        self.search(py, |_, decision| {
            let winner =
                if decision.winner() == Some(Winner::Player) { "player" } else { "adversary" };
            Ok((winner, decision.loses_on()))
        })
    }

    fn proof(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.search(py, |_, decision| {
            Ok(Bytes(decision.proof().map_err(|limit| reached(limit, None))?.into()))
        })
    }

    fn best_play(&self, py: Python<'_>) -> PyResult<Fields> {
        self.search(py, |rules, decision| {
            let picture = decision_picture(rules, decision, Style::default());
            Ok((picture.title, picture.fields))
        })
    }
}

impl Rules {
    fn search<T: Send + 'static>(
        &self,
        py: Python<'_>,
        answer: fn(&tetris::Rules, &mut Decision) -> PyResult<T>,
    ) -> PyResult<T> {
        let (rules, limits) = (self.rules.clone(), self.limits.clone());
        run(py, &control(self.threads), false, move |control| {
            let mut decision = rules.decide(&limits, control);
            match decision.limit() {
                Some(limit) => Err(reached(limit, decision.survives_at_least())),
                None => answer(&rules, &mut decision),
            }
        })
    }
}

fn reached(limit: Limit, survived: Option<u32>) -> PyErr {
    let known = survived.map_or(String::new(), |pieces| {
        format!("; the player survives at least {}", counted(pieces.into(), "piece", "pieces"))
    });
    let message = format!("{limit}{known}");
    if limit == Limit::Memory { no_memory(message) } else { no_time(message) }
}

fn unruly(error: RulesError) -> PyErr {
    match &error {
        RulesError::UnknownPiece(name) => {
            bad_value(format_args!("{error}{}", suggestion(name, Piece::names())))
        }
        _ => bad_value(error),
    }
}
