// The sample grader for Rust: plays solution.rs, which lies beside it, in the task's text form.
mod solution;

use std::io::{self, BufRead};

fn main() {
    let lines = io::stdin().lock().lines().map_while(Result::ok);
    let mut numbers = lines.flat_map(|line| line.split_whitespace().map(str::parse::<i32>).collect::<Vec<_>>());
    let mut next = || match numbers.next() {
        Some(Ok(number)) => number,
        _ => {
            eprintln!("grader: expected n, then n types");
            std::process::exit(2)
        }
    };
    let n = next();
    solution::init(n);
    for _ in 0..n {
        solution::new_figure(next());
        println!("{} {}", solution::get_position(), solution::get_rotation());
    }
}
