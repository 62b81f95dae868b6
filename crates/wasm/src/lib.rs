//! The engines as WebAssembly, for the page in `web/`. On any other target this crate is empty.
//!
//! A job is a name, a question in JSON and perhaps a file. It depends on no earlier job, so the page can stop
//! one by ending its worker. `web/src/engine/jobs.ts` has the same jobs as types.

#![cfg(target_family = "wasm")]

mod budget;
mod clear;
mod domino;
mod host;
mod jobs;
mod memo;
mod packed;
mod proof;
mod region;
mod reply;
mod spiral;
mod tetris;
