//! Tilings by polyominoes. The pieces come as JSON.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridproof_core::polyomino;
use gridproof_formats::argument::reason;
use gridproof_formats::draw::{polyomino_picture, write_polyomino_text};
use gridproof_jobs::polyomino::{Count, List, PieceList, Question, Sample, Tile, Visit};
use gridproof_jobs::{Context, Error};
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::failure::request;
use crate::picture::Style;
use crate::region::Region;
use crate::work::{Limits, Stoppable, is_small, run};

/// What an answer takes in Python, besides its squares.
const OBJECT_BYTES: usize = 400;

#[pyclass(frozen, module = "gridproof._native")]
pub(crate) struct Puzzle(Arc<Question>);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(py: Python<'_>, region: &Region, pieces: &str) -> PyResult<Self> {
        let (region, pieces) = (region.0.clone(), request::<PieceList>(pieces)?);
        run(py, true, move |context| Ok(Self(Question::new(region, pieces.read(context)?)?.into())))
    }

    fn tile(&self, py: Python<'_>, limits: Limits) -> PyResult<Answer> {
        let of = self.0.clone();
        limits.run(py, false, move |context| Ok(Answer(Tile(&of).run(context)?.into(), of)))
    }

    /// For unpickling.
    fn tiling(&self, py: Python<'_>, tiles: Vec<(usize, Vec<(usize, usize)>)>) -> PyResult<Answer> {
        let of = self.0.clone();
        run(py, tiles.len() < 1 << 12, move |_| {
            let tiling = of
                .puzzle()
                .tiling(&tiles)
                .ok_or_else(|| Error::input("these tiles are no tiling"))?;
            Ok(Answer(polyomino::Answer::Tiling(tiling).into(), of))
        })
    }

    /// In base 256, the lowest digit first.
    fn count(
        &self,
        py: Python<'_>,
        up_to_symmetry: bool,
        modulo: Option<u64>,
        limits: Limits,
    ) -> PyResult<Bytes> {
        let of = self.0.clone();
        limits.run(py, false, move |context| {
            Ok(Bytes(Count { of: &of, up_to_symmetry, modulo }.run(context)?.to_le_bytes()))
        })
    }

    fn tilings(
        &self,
        py: Python<'_>,
        up_to_symmetry: bool,
        limit: Option<NonZeroU64>,
        limits: Limits,
    ) -> PyResult<Vec<Answer>> {
        let of = self.0.clone();
        limits.run(py, false, move |context| {
            gathered(&of, context, |visit| {
                List { of: &of, up_to_symmetry, limit }.run(context, visit)
            })
        })
    }

    /// The seed, and the samples with the numbers from `start` up to `stop`.
    fn samples(
        &self,
        py: Python<'_>,
        seed: Option<u64>,
        start: u64,
        stop: u64,
        limits: Limits,
    ) -> PyResult<(u64, Vec<Answer>)> {
        let of = self.0.clone();
        limits.run(py, false, move |context| {
            let request = Sample { of: &of, seed: Context::seed(seed)?, numbers: start..stop };
            Ok((request.seed, gathered(&of, context, |visit| request.run(context, visit))?))
        })
    }
}

/// All that a job finds, as far as memory goes.
fn gathered(
    of: &Arc<Question>,
    context: &Context,
    job: impl FnOnce(Visit) -> Result<(), Error>,
) -> Result<Vec<Answer>, Error> {
    let (region, mut all, mut room) = (of.puzzle().region(), Vec::new(), Ok(()));
    job(&mut |tiling| {
        all.push(Answer(polyomino::Answer::Tiling(tiling).into(), of.clone()));
        if all.len().is_power_of_two() {
            room = context.require_memory(
                (all.len() * (8 * region.width() * region.height() + OBJECT_BYTES)) as u64,
            );
        }
        if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    room.map(|()| all)
}

#[pyclass(frozen, module = "gridproof._native")]
#[derive(Clone)]
pub(crate) struct Answer(Arc<polyomino::Answer>, Arc<Question>);

#[pymethods]
impl Answer {
    fn reason(&self) -> Option<String> {
        reason(self.1.puzzle(), &self.0)
    }

    fn text(&self, py: Python<'_>) -> PyResult<Bytes> {
        self.written(py, |Self(answer, of), out| {
            write_polyomino_text(of.puzzle(), answer, None, out).map(drop)
        })
    }

    fn proof(&self, py: Python<'_>, sample: Option<(u64, u64)>) -> PyResult<Bytes> {
        self.written(py, move |Self(answer, of), out| of.puzzle().write_proof(answer, sample, out))
    }

    fn draw(&self, py: Python<'_>, style: Style) -> PyResult<Bytes> {
        let (Self(answer, of), region) = (self.clone(), self.1.puzzle().region());
        style.draw(py, (region.height(), region.width()), region.lattice(), move |context| {
            style.render(&polyomino_picture(of.puzzle(), &answer, style.looks), context)
        })
    }
}

impl Answer {
    fn written(
        &self,
        py: Python<'_>,
        write: impl FnOnce(&Self, &mut dyn std::io::Write) -> std::io::Result<()> + Send + 'static,
    ) -> PyResult<Bytes> {
        let (answer, region) = (self.clone(), self.1.puzzle().region());
        let is_quick = is_small(region.width(), region.height())
            && !matches!(*self.0, polyomino::Answer::Cases(_));
        run(py, is_quick, move |context| {
            let mut out = Stoppable(Vec::new(), context);
            write(&answer, &mut out)?;
            Ok(Bytes(out.0))
        })
    }
}
