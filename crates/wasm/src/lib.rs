//! The engines as WebAssembly, for the page in `web/`. On any other target this crate is empty.
//!
//! A job is a name, a question in JSON and perhaps a file. It depends on no earlier job, so the page can stop
//! one by ending its worker. The page's types are written from the ones here, by the job `types`.

#![cfg(target_family = "wasm")]

mod call;
mod clear;
mod entry;
mod failure;
mod host;
mod jobs;
mod memo;
mod packed;
mod proof;
mod region;
mod spiral;
mod tetris;
mod tiling;
mod typescript;
