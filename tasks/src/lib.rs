//! The three contest tasks. Their statements, examples and solutions lie beside this folder.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

mod klasy;
mod materials;
mod random;
mod search;
mod szachownica;
mod tetris;

use gridproof_core::tetris::TopOut;
use gridproof_judge::Task;

/// Every task, in the order that help lists them.
pub const TASKS: [&dyn Task; 3] =
    [&klasy::Klasy, &szachownica::Szachownica, &tetris::Tetris(TopOut::BeforeClear)];
