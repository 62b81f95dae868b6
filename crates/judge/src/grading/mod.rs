//! Scores a solution on a problem.

mod built_in;
pub(crate) mod class;
pub(crate) mod compare;
pub(crate) mod counterexample;
pub(crate) mod judge;
pub(crate) mod problem;
pub(crate) mod scoring;
pub(crate) mod test_result;
