//! Perfect clears: for which queues can the player fill some rows exactly?
//!
//! A position is the set of empty cells in the rows that remain (`gaps`). Positions form a graph, which
//! grows as it is visited (`graph`). Near the end, most placements leave gaps that no tetrominoes could
//! fill in any order, or not the ones still to come (`fillings`), and these are dropped at once.
//! Earlier on, a single queue is held to the number of gaps in each column (`columns`).
//!
//! The queues form a graph too, in which all prefixes with the same continuations meet (`queues`). One
//! search walks both graphs, with a bit for each continuation that is still open (`search`). So queues
//! share the work on their beginnings and on their ends, and a branch is left when its last queue is cleared.
//!
//! `solutions` are found the other way round: first all the `cuts` of the gaps, and then the `orders` in which each can be built. A `setup`
//! is asked only the second question. From the `builders` of each solution come the saves, and by `set_cover` a minimal set.

mod builders;
mod chance;
mod columns;
mod cuts;
mod error;
mod fillings;
mod gaps;
mod graph;
mod orders;
mod placer;
mod problem;
mod queues;
mod search;
mod set_cover;
mod setting;
mod setup;
mod solutions;
mod steps;
mod sums;
#[cfg(test)]
mod tests;

pub use builders::Builders;
pub use chance::Chance;
pub use error::ClearError;
pub use problem::PerfectClear;
pub use queues::Draw;
pub use set_cover::Minimal;
pub use setup::{Coverage, Setup};
pub use solutions::Solution;
pub use steps::Step;
