//! The module `gridproof._native`. The package's Python sources check the arguments and make the public
//! classes; `_native.pyi` has these signatures.
//!
//! **This crate is internal.** Only the package `gridproof` is promised.

#![cfg(feature = "extension")]

mod allocator;
mod bytes;
mod clear;
mod decide;
mod failure;
mod packing;
mod picture;
mod proofs;
mod region;
mod spiral;
mod tilings;
mod weights;
mod work;

#[global_allocator]
static ALLOCATOR: allocator::Waiting = allocator::Waiting;

#[pyo3::pymodule(name = "_native", module = "gridproof")]
mod native {
    #[pymodule_export]
    use crate::{
        clear::clear,
        decide::Rules,
        failure::{InvalidProof, Timeout},
        packing::Packing,
        picture::{Style, draw_fields, format_of_file},
        proofs::verify,
        region::Region,
        spiral::Spiral,
        tilings::Tilings,
        work::require_memory,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
