//! The module `gridproof._native`. The package's Python sources check the arguments and make the public
//! classes; `_native.pyi` has these signatures.
//!
//! **This crate is internal.** Only the package `gridproof` is promised.

#![cfg(feature = "extension")]

mod allocator;
mod bytes;
mod failure;
mod packing;
mod picture;
mod polyomino;
mod proofs;
mod region;
mod spiral;
mod tetris;
mod tilings;
mod weights;
mod work;

#[pyo3::pymodule(name = "_native", module = "gridproof")]
mod native {
    use gridproof_jobs::spiral::SpiralForm;
    use gridproof_jobs::tetris::Game;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        failure::{InvalidProof, Timeout},
        packing::Packing,
        picture::{Style, draw_fields, format_of_file},
        polyomino::{Answer, Puzzle},
        proofs::verify,
        region::Region,
        spiral::Spiral,
        tetris::{best_play, clear, cover, decide, game_proof},
        tilings::{count, count_proof, mean_heights, probabilities, samples, tile},
        work::require_memory,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The requests' defaults in JSON, for the package's signatures.
    #[pyfunction]
    fn defaults() -> String {
        serde_json::json!({"spiral": SpiralForm::DEFAULT, "game": Game::DEFAULT}).to_string()
    }

    /// A text file's bytes, decoded as the program does it.
    #[pyfunction]
    fn read_text(file: &[u8]) -> PyResult<String> {
        gridproof_formats::input::read_text(file).map_err(crate::failure::raised)
    }
}
