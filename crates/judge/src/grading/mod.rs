//! The one path from a problem and a solution to a report.
//!
//! A `problem` is a tree of tests, and the `Rules` that give each run its `test_result`. It comes from a
//! `built_in` task, or from `packages/`. `judge` builds the solution for the `running` that the user chose,
//! has `scoring` add up the groups, and looks for a small `counterexample`, with the line of a `crash`.
//! A `checker` decides one test, by default as `compare` does, and `impostors` try it out. `class` finds the solutions in a teacher's
//! folder, and `hints` adds what a verdict leaves unsaid.

mod built_in;
pub(crate) mod checker;
pub(crate) mod class;
pub(crate) mod compare;
pub(crate) mod counterexample;
pub(crate) mod crash;
pub(crate) mod hints;
pub(crate) mod impostors;
pub(crate) mod judge;
pub(crate) mod problem;
pub(crate) mod running;
pub(crate) mod scoring;
pub(crate) mod test_result;
