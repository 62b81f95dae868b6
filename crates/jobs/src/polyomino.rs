//! The questions about a region and some polyominoes: one tiling, the count, the list and samples.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use gridproof_core::domino::{Region, Weights};
use gridproof_core::polyomino::{
    Answer, Cause, GaveUp, Known, Pieces, PiecesError, Puzzle, Tiling,
};
use gridproof_formats::input::{InputError, read_polyominoes};
use gridproof_formats::message;
use gridproof_formats::message::Parameter;
use gridproof_formats::wording::{counted, suggestion};
use serde::Deserialize;

use crate::context::Context;
use crate::domino::{self, Total, WeightedRegion};
use crate::error::{Error, Kind};

/// The pieces, as a user gives them.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PieceList {
    /// Names of pieces and of sets, each with an optional supply.
    pub pieces: Option<String>,
    /// More pieces, drawn as text.
    pub pieces_file: Option<String>,
    pub one_sided: bool,
}

impl PieceList {
    pub fn read(&self, context: &Context) -> Result<Pieces, Error> {
        let mut pieces = if self.one_sided { Pieces::one_sided() } else { Pieces::two_sided() };
        pieces = pieces.with_list(self.pieces.as_deref().unwrap_or("")).map_err(|error| {
            let advice = if let PiecesError::Unknown(name) = &error {
                let pentomino = format!("{name}5");
                match Pieces::names().find(|it| it.eq_ignore_ascii_case(&pentomino)) {
                    _ if name.to_lowercase().starts_with("domino") => "; a domino is I2".into(),
                    Some(name) => format!("; did you mean {name}?"),
                    None => suggestion(name, Pieces::names()),
                }
            } else {
                String::new()
            };
            Error::of("pieces", InputError::new(format!("{error}{advice}")))
        })?;
        if let Some(text) = &self.pieces_file {
            pieces = context.read("pieces_file", |notices| {
                let mut drawn = read_polyominoes(text, notices)?.into_iter();
                drawn
                    .try_fold(pieces, |all, (piece, supply)| all.with(piece, supply))
                    .map_err(InputError::new)
            })?;
        }
        if pieces.all().is_empty() {
            Err(message![
                "found no pieces; give some, such as ",
                Parameter::text("pieces", "tetromino")
            ])?;
        }
        Ok(pieces)
    }
}

/// A region with its pieces.
#[derive(Clone)]
pub struct Question {
    region: Arc<Region>,
    pieces: Pieces,
}

impl Question {
    pub fn new(region: Arc<Region>, pieces: Pieces) -> Result<Self, Error> {
        Puzzle::new(&region, &pieces).map_err(|error| Error::new(Kind::Size, error))?;
        Ok(Self { region, pieces })
    }

    pub fn puzzle(&self) -> Puzzle<'_> {
        Puzzle::new(&self.region, &self.pieces).expect("it was checked when it was made")
    }

    /// The same question for the domino engine, if it is one.
    fn of_dominoes(&self) -> Option<WeightedRegion> {
        let region = self.region.clone();
        self.puzzle().is_of_dominoes().then(|| WeightedRegion {
            region,
            weights: Weights::default(),
            q: None,
            has_weights: false,
        })
    }
}

fn explained(GaveUp { cause, known, .. }: GaveUp, context: &Context) -> Error {
    let error = match cause {
        Cause::Stopped(_) => context.stopped(),
        Cause::Memory => Error::search_memory(cause),
        _ => Error::new(Kind::Size, cause),
    };
    if known == Known::Nothing { error } else { error.noting(known) }
}

pub struct Tile<'a>(pub &'a Question);

impl Tile<'_> {
    pub fn run(self, context: &Context) -> Result<Answer, Error> {
        self.0
            .puzzle()
            .tile(context.search_memory(), &context.control)
            .map_err(|why| explained(why, context))
    }
}

pub struct Count<'a> {
    pub of: &'a Question,
    pub up_to_symmetry: bool,
    pub modulo: Option<u64>,
}

impl Count<'_> {
    pub fn run(self, context: &Context) -> Result<gridproof_core::domino::Count, Error> {
        let (puzzle, bytes, control) =
            (self.of.puzzle(), context.search_memory(), &context.control);
        let modulus = domino::Count::modulus(self.modulo)?;
        // Burnside's lemma divides, so it needs the whole count.
        let early = modulus.filter(|_| !self.up_to_symmetry);
        let mut count = match self.of.of_dominoes() {
            None => puzzle.count(early, bytes, control).map_err(|why| explained(why, context))?,
            Some(of) => {
                match (domino::Count { of: &of, modulo: early.map(NonZeroU64::get), log: false })
                    .run(context)?
                {
                    Total::Exact(total) => total.numerator().clone(),
                    Total::Residue(residue) => residue.into(),
                    Total::Log(_) => unreachable!("none was asked for"),
                }
            }
        };
        if self.up_to_symmetry {
            let known = |why| {
                explained(why, context)
                    .noting(format_args!("with symmetry aside, the count is {count}"))
            };
            count = puzzle.count_up_to_symmetry(&count, bytes, control).map_err(known)?;
        }
        Ok(modulus.map_or(count.clone(), |modulus| count.residue(modulus).into()))
    }
}

/// Takes each tiling as it is found, and says whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(Tiling) -> ControlFlow<()>;

pub struct List<'a> {
    pub of: &'a Question,
    pub up_to_symmetry: bool,
    pub limit: Option<NonZeroU64>,
}

impl List<'_> {
    /// The progress counts the tilings.
    pub fn run(self, context: &Context, visit: Visit) -> Result<(), Error> {
        let mut listed = 0;
        let visit = &mut |tiling| {
            listed += 1;
            context.control.report(listed, 0);
            visit(tiling)?;
            if self.limit == NonZeroU64::new(listed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let result = self.of.puzzle().list(
            self.up_to_symmetry,
            context.search_memory(),
            &context.control,
            visit,
        );
        result.map_err(|why| {
            explained(why, context).noting(counted(
                listed,
                "tiling had been listed",
                "tilings had been listed",
            ))
        })
    }
}

pub struct Sample<'a> {
    pub of: &'a Question,
    /// From [`Context::seed`].
    pub seed: u64,
    /// Which of the seed's endless series to draw.
    pub numbers: Range<u64>,
}

impl Sample<'_> {
    /// If the region has no tiling, there are no calls.
    pub fn run(self, context: &Context, visit: Visit) -> Result<(), Error> {
        let Self { of, seed, numbers } = self;
        let Some(of) = &of.of_dominoes() else {
            let drawn =
                of.puzzle().sample(seed, numbers, context.search_memory(), &context.control, visit);
            return drawn.map_err(|why| explained(why, context));
        };
        let samples =
            domino::Sample { of, seed: Some(seed), numbers, float: false }.run(context)?;
        for packing in samples.iter().flat_map(|samples| samples.draw(context)) {
            if visit(Tiling::of_dominoes(&packing?)).is_break() {
                break;
            }
        }
        Ok(())
    }
}
