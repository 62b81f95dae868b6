//! The task's input.

use std::fmt;

use gridproof_formats::input::{InputError, Words};

/// The figures' types.
pub(super) struct Input(pub(super) Vec<u8>);

impl Input {
    pub(super) fn read(words: &mut Words) -> Result<Self, InputError> {
        let count = read_count(words)?;
        read_types(words, count).map(Self)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types: Vec<_> = self.0.iter().map(u8::to_string).collect();
        writeln!(f, "{}\n{}", types.len(), types.join(" "))
    }
}

pub(super) fn read_count(words: &mut Words) -> Result<u64, InputError> {
    words.number("the number of figures n", 0..=u64::MAX)
}

pub(super) fn read_type(words: &mut Words) -> Result<u8, InputError> {
    words.number("a figure's type", 1..=3)
}

pub(super) fn read_types(words: &mut Words, count: u64) -> Result<Vec<u8>, InputError> {
    let types = (0..count).map(|_| read_type(words)).collect::<Result<_, _>>()?;
    words.finish()?;
    Ok(types)
}
