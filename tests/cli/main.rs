//! Tests of the command line. Each runs the real binary.
//!
//! Those of `judge` and `stress` need Linux, since they expect the sandbox and its limits.

mod bad_input;
mod check;
mod contestant;
mod count_proofs;
mod deadlines;
mod export;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod judge_cases;
#[cfg(target_os = "linux")]
mod judge_class;
#[cfg(target_os = "linux")]
mod judge_differential;
#[cfg(target_os = "linux")]
mod judge_generated;
#[cfg(target_os = "linux")]
mod judge_home;
#[cfg(target_os = "linux")]
mod judge_limits;
#[cfg(target_os = "linux")]
mod judge_packages;
#[cfg(target_os = "linux")]
mod judge_plain;
#[cfg(target_os = "linux")]
mod judge_polygon;
#[cfg(target_os = "linux")]
mod judge_sandbox;
#[cfg(target_os = "linux")]
mod judge_verdicts;
mod lozenge;
#[cfg(target_os = "linux")]
mod memory;
mod output;
mod pictures;
mod polyomino;
mod polyomino_proofs;
mod promises;
mod region_files;
mod region_pictures;
mod requests;
mod saved_tilings;
mod solve;
mod spiral;
mod statement;
mod statistics;
#[cfg(target_os = "linux")]
mod stress;
#[cfg(target_os = "linux")]
mod stress_cache;
#[cfg(target_os = "linux")]
mod stress_generators;
#[cfg(target_os = "linux")]
mod stress_tasks;
mod support;
#[cfg(unix)]
mod terminal;
mod tetris;
mod tetris_clear;
#[cfg(unix)]
mod tetris_play;
mod tile;
mod tilings;
mod verify;
mod weights;
