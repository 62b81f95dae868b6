//! The command line as a whole, and a file for each command.

mod check;
mod domino;
mod export;
mod judge;
mod manual;
mod polyomino;
mod solve;
mod spiral;
mod statement;
mod stress;
mod tetris;
mod verify;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use gridproof_core::Control;

use crate::arguments::budget::Timed;
use crate::arguments::weights::{Dominoes, Lozenges};
use crate::process::crash;
use crate::process::failure::Failure;

/// Exact answers for three games on a grid: number spirals, domino tilings and small Tetris.
#[derive(Parser)]
#[command(
    name = "gridproof",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  echo 5 POLNOC PRAWO 2 4 2 3 | gridproof solve klasy
  gridproof check szachownica board.in board.out
  gridproof judge klasy my-solution.cpp
  gridproof spiral window 7 --outward
  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8
  gridproof polyomino tile --board 10x10 --pieces T
  gridproof tetris decide --well 4x3

Exit codes: 0 answered; 1 the thing examined is wrong; 2 bad usage or input; 3 gave up at a limit."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Use at most N threads; this changes no answer [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

// Defining every flag would take longer than a small job, so only the chosen command's are.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve a contest task, in the contest's own format
    Solve(solve::Solve),
    /// Judge an output by the task's rules, and name its first fault
    Check(check::Check),
    #[command(subcommand)]
    Spiral(spiral::SpiralCommand),
    /// Dominoes on any region
    #[command(subcommand)]
    Domino(domino::DominoCommand<Dominoes>),
    /// Lozenges on any region of triangles
    #[command(subcommand)]
    Lozenge(domino::DominoCommand<Lozenges>),
    #[command(subcommand)]
    Polyomino(polyomino::PolyominoCommand),
    #[command(subcommand)]
    Tetris(tetris::TetrisCommand),
    /// Check a proof with code that shares nothing with the engines, and print what it shows
    Verify(Timed<verify::Verify>),
    /// Print a task with its examples, or a file to start a solution from
    Statement(statement::ShowStatement),
    /// Run solutions on a task's tests, and show the smallest input that breaks one
    Judge(Timed<judge::Judge>),
    /// Test a solution on generated inputs, and shrink one that it fails
    Stress(stress::Stress),
    /// Write a contest task as a package for another judge
    Export(export::Export),
    /// Print a script that completes gridproof's commands in a shell
    Completions(manual::Completions),
    /// Print the manual page, with every command
    Man(manual::Manual),
}

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    #[cfg(unix)]
    if arguments.get(1).is_some_and(|first| first == gridproof_judge::launcher::FLAG) {
        // It ends when the judge closes its socket.
        let _ = gridproof_judge::launcher::main();
        return ExitCode::SUCCESS;
    }
    crash::tidy_up_on_panic();
    let Arguments { command, threads } = Arguments::parse_from(arguments);
    let control = threads.map_or_else(Control::new, |threads| Control::new().with_threads(threads));
    let result = match command {
        Command::Solve(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Spiral(command) => command.run(&control),
        Command::Domino(command) => command.run(&control),
        Command::Lozenge(command) => command.run(&control),
        Command::Polyomino(command) => command.run(&control),
        Command::Tetris(command) => command.run(&control),
        Command::Verify(command) => command.run(&control),
        Command::Statement(command) => command.run(),
        Command::Judge(command) => command.run(&control),
        Command::Stress(command) => command.run(&control),
        Command::Export(command) => command.run(),
        Command::Completions(command) => command.run(Arguments::command()),
        Command::Man(command) => command.run(Arguments::command()),
    };
    ExitCode::from(result.unwrap_or_else(Failure::report) as u8)
}
