//! Bytes to problems, and answers to text, JSON and pictures. It needs no files and no terminal.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

#![allow(
    missing_docs,
    reason = "internal: an item has a comment where its name doesn't say it all"
)]

pub mod answers;
pub mod argument;
pub mod draw;
mod format;
pub mod input;
pub mod json;
pub mod message;
pub mod wording;

pub use format::{Format, WriteError};
