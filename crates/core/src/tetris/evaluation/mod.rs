//! Heuristics. None of them can change who wins.
//!
//! [`move_ordering`] tells the searches what to try first. Where they can't decide a game, the player moves by
//! [`dellacherie`]'s evaluation, and the adversary deals the piece that is the worst [`threat`].

mod dellacherie;
mod move_ordering;
mod threat;

pub(crate) use dellacherie::evaluate;
pub(crate) use move_ordering::{MoveOrdering, distance_to_a_line};
pub(crate) use threat::threat;
