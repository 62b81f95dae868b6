//! Compares a solution with a reference, a checker or an interactor on a generator's inputs, and makes a failing one small.
//!
//! `run` builds the `programs` of a `setup`, and `seeding` makes the generator follow its seed. `search` tries seeds
//! until the `checker` finds a failure, or makes sure that it could have. `minimise` then shrinks the failure in up to
//! three ways: by editing the generator's random `draws`, which its `hooks` record; by trying more `seeds`, if there is
//! no hook; and as text, if there is a validator.

mod checker;
mod draws;
mod generator;
mod hooks;
mod minimise;
mod programs;
mod run;
mod search;
mod seeding;
mod seeds;
pub(crate) mod setup;

pub use run::stress;
pub use setup::{Failure, Findings, Setup};
