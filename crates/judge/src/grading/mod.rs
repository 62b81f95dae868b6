//! The one path from a problem and a solution to a report.
//!
//! A `problem` is a tree of tests, and the `Rules` that give each run its `test_result`. It comes from a
//! `built_in` task, or from `packages/`. `judge` builds the solution, has `scoring` add up the groups,
//! and looks for a small `counterexample`, with the line of a `crash`. `compare` is the default checker,
//! and `class` finds the solutions in a teacher's folder.

mod built_in;
pub(crate) mod class;
pub(crate) mod compare;
pub(crate) mod counterexample;
pub(crate) mod crash;
pub(crate) mod judge;
pub(crate) mod problem;
pub(crate) mod scoring;
pub(crate) mod test_result;
