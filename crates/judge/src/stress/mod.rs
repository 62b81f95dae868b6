//! Compares a solution with a reference on a generator's inputs, and makes a failing one small.
//!
//! `run` builds the programs of a `setup`, and `search` tries seeds until the `checker` finds a failure.
//! `minimise` then shrinks it in up to three ways: by editing the generator's random `draws`, which its
//! `hooks` record; by trying more `seeds`, if there is no hook; and as text, if there is a validator.

mod checker;
mod draws;
mod generator;
mod hooks;
mod minimise;
mod run;
mod search;
mod seeds;
pub(crate) mod setup;

pub use run::stress;
pub use setup::{Findings, Setup};
