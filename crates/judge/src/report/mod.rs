//! Reports, as text, JSON and CSV: on one `solution`, on a class as a `table`, and on a `stress` test.
//! They share the way a `counterexample` is shown, the `options` that repeat it, and small pieces of `text`.

mod counterexample;
pub mod options;
pub mod solution;
pub mod stress;
pub mod table;
mod text;
