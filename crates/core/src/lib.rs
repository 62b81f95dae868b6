//! gridproof's engines: values in, values out. They open no files and print nothing.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports of it is promised.
//!
//! Without the feature `threads`, all work is done on the caller's thread. Without `clock`, time is
//! estimated from the work done.

mod clock;
mod control;
mod decimal;
pub mod domino;
pub mod memory;
mod named_enum;
mod ones;
pub mod polyomino;
pub mod spiral;
pub mod tetris;

pub use control::{Control, Stopped};
