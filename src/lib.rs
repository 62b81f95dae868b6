//! Exact answers for three games on a grid.
//!
//! - [`spiral`]: any cell, value or window of a numbered square spiral.
//! - [`domino`]: a largest packing of dominoes or lozenges on any region, with its proof; counts and uniform samples.
//! - [`polyomino`]: the same for any pieces, with a colouring where there is no tiling.
//! - [`tetris`]: who wins any small Tetris, with a proof for either side.
//!
//! The engines take values and return values. They open no files and print nothing. Long work takes
//! a [`Control`]. With `default-features = false`, the crate leaves out the program and its dependencies.

#[doc(inline)]
pub use gridproof_core::{Control, Stopped};

pub mod spiral {
    //! Square spirals: the number in a cell, the cell of a number, and windows of any size.
    //!
    //! A walker numbers an n × n square from 1 to n². It starts in a corner, steps ahead while it can,
    //! and otherwise turns once, always to the same side. Columns `x` run west to east and rows `y`
    //! south to north, both from 1.
    //!
    //! ```
    //! use gridproof::spiral::{Heading, Spiral, Turn};
    //!
    //! let spiral = Spiral::new(5, Heading::North, Turn::Right)?;
    //! assert_eq!(spiral.at(3, 3)?, 25);
    //! assert_eq!(spiral.find(17)?, (2, 2));
    //! # Ok::<(), gridproof::spiral::SpiralError>(())
    //! ```

    #[doc(inline)]
    pub use gridproof_core::spiral::{Heading, Spiral, SpiralError, Turn, Window};
}

pub mod domino {
    //! Dominoes on any region of a grid: a largest packing with the proof that none is larger, and
    //! through [`Tilings`], the number of tilings and uniform draws from them.
    //!
    //! ```
    //! use gridproof::domino::Region;
    //!
    //! // A chessboard less two opposite corners.
    //! let mut board = Region::rectangle(8, 8)?;
    //! board.cut(0, 0)?;
    //! board.cut(7, 7)?;
    //!
    //! let packing = board.tile();
    //! assert_eq!((packing.dominoes(), packing.uncovered()), (30, 2));
    //! // The reason: 32 cells that have only 30 neighbours between them.
    //! assert_eq!(packing.obstruction().count(), 32);
    //!
    //! let mut proof = Vec::new();
    //! packing.write_proof(&mut proof)?;
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```
    //!
    //! The library counts rows and columns from 0 at the top left. On a region of triangles, the same names serve lozenges.
    //!
    //! ```
    //! use gridproof::Control;
    //! use gridproof::domino::Region;
    //!
    //! assert_eq!(Region::hexagon(2, 3, 4)?.tilings()?.count(&Control::new())?, 490.into());
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    #[doc(inline)]
    pub use gridproof_core::domino::{
        Count, Cover, CutBoard, CutBoardError, CutBoardTiling, Estimate, Fraction, Heights,
        HeightsError, Lattice, NoVolume, Packing, Probabilities, Region, RegionError, Tilings,
        Unanswered, Unfinished, Way, Weight, WeightError, WeightedTilings, Weights, Work,
    };
}

pub mod polyomino {
    //! Any pieces on any region: a tiling or the reason that there is none, counts, lists and uniform samples.
    //!
    //! ```
    //! use gridproof::Control;
    //! use gridproof::domino::Region;
    //! use gridproof::polyomino::{Answer, Pieces, Puzzle};
    //!
    //! let (pieces, max_bytes, control) = (Pieces::two_sided().with_list("T")?, 1 << 30, Control::new());
    //! let [small, large] = [Region::rectangle(8, 8)?, Region::rectangle(10, 10)?];
    //! assert_eq!(Puzzle::new(&small, &pieces)?.count(None, max_bytes, &control)?, 84.into());
    //! assert!(matches!(Puzzle::new(&large, &pieces)?.tile(max_bytes, &control)?, Answer::Colouring(_)));
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    #[doc(inline)]
    pub use gridproof_core::polyomino::{
        Answer, Argument, BadRegion, Cause, Colouring, Covers, GaveUp, Known, Pieces, PiecesError,
        Polyomino, Puzzle, Shading, Supply, Tiling,
    };
}

pub mod tetris {
    //! Tetris against an adversary: who wins, with a proof for either side.
    //!
    //! ```
    //! use gridproof::Control;
    //! use gridproof::tetris::{Limits, Piece, Rules, Winner};
    //!
    //! let rules = Rules::new(4, 3, Piece::list("mini")?)?;
    //! let mut decision = rules.decide(&Limits::default(), &Control::new());
    //! assert_eq!((decision.winner(), decision.loses_on()), (Some(Winner::Adversary), Some(9)));
    //! let proof: String = decision.proof()?;
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```
    //!
    //! [`MiniPlayer`] plays the contest's game. [`PerfectClear`] finds the queues that can clear a field,
    //! and [`Setup`] those that can build an opener.

    #[doc(inline)]
    pub use gridproof_core::tetris::{
        Builders, Chance, ClearError, Coverage, Deal, Decision, Draw, Figure, Goal, Kicks,
        KicksError, Limit, Limits, MiniPlayer, Minimal, Move, Moves, PerfectClear, Piece, Rules,
        RulesError, Setup, Solution, Step, TopOut, Turn, Winner,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
