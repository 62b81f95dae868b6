//! Positions as machine words, and the moves between them.
//!
//! - [`game`] holds the masks for one set of rules, in the narrowest type of [`bits`] that fits. [`state`] is a position without that type.
//! - [`dealer`] is the adversary's side of a turn: the bag, the preview and the hold.
//! - [`move_generation`] is the player's. For pieces that slide or turn on the way down, it asks [`reachability`].

mod bits;
mod dealer;
mod game;
mod move_generation;
mod reachability;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use bits::{Bits, Widest};
pub(crate) use dealer::{Dealer, Hand};
pub(crate) use game::{Game, Lane, Position, Well, bits_needed};
pub(crate) use move_generation::{Answer, Choice, FOR_EVER, Landing, Placement, after_placing};
pub(crate) use reachability::{Mover, ROWS_ABOVE};
pub(crate) use state::State;
