//! Playing a piece at a time: a person's [`session`] against the engine, with the [`falling`] piece that the keys steer,
//! and the contest's [`mini`] player.

mod falling;
mod mini;
pub mod session;
#[cfg(test)]
mod tests;

pub use mini::{Figure, MiniPlayer};
