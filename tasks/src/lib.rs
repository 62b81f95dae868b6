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

/// Mini Tetris under a rule for topping out. The contest's, and so that of [`TASKS`], is `BeforeClear`.
pub fn mini_tetris(top_out: TopOut) -> &'static dyn Task {
    match top_out {
        TopOut::BeforeClear => &tetris::Tetris(TopOut::BeforeClear),
        TopOut::AfterClear => &tetris::Tetris(TopOut::AfterClear),
    }
}
