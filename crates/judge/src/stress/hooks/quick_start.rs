//! Shortens the start of a Python program, which is most of what a small test costs.

use crate::exec::Program;
use crate::language::Language;

pub(crate) fn starting_quickly(mut program: Program) -> Program {
    if program.language == Language::Python {
        let script = program.command.len() - 1;
        let flags = ["-S", "-c", include_str!("quick_start.py")];
        program.command.splice(script..script, flags.map(Into::into));
    }
    program
}
