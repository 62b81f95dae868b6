//! Tests of the command line. Each runs the real binary.

mod bad_input;
mod check;
mod contestant;
mod count_proofs;
mod deadlines;
mod export;
#[cfg(unix)]
mod judge;
#[cfg(target_os = "linux")]
mod judge_cases;
#[cfg(unix)]
mod judge_class;
#[cfg(target_os = "linux")]
mod judge_differential;
#[cfg(unix)]
mod judge_generated;
#[cfg(target_os = "linux")]
mod judge_home;
#[cfg(unix)]
mod judge_limits;
#[cfg(unix)]
mod judge_packages;
#[cfg(unix)]
mod judge_plain;
#[cfg(unix)]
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
mod requests;
mod saved_tilings;
mod solve;
mod spiral;
mod statement;
mod statistics;
#[cfg(unix)]
mod stress;
#[cfg(target_os = "linux")]
mod stress_cache;
#[cfg(unix)]
mod stress_generators;
#[cfg(unix)]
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
