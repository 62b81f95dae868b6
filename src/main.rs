//! The `gridproof` program.

#[global_allocator]
static ALLOCATOR: gridproof_cli::GivingUp = gridproof_cli::GivingUp;

fn main() -> std::process::ExitCode {
    gridproof_cli::main()
}
