//! The `gridproof` program.

#[global_allocator]
static ALLOCATOR: gridproof_cli::Allocator = gridproof_cli::GIVING_UP;

fn main() -> std::process::ExitCode {
    gridproof_cli::main()
}
