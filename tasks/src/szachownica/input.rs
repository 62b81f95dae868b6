//! The task's input.

use std::fmt;

use gridproof_formats::input::{InputError, Words};

#[derive(Clone, Copy)]
pub(super) struct Input {
    pub(super) n: u32,
    pub(super) cuts: [u64; 3],
}

impl Input {
    pub(super) fn read(words: &mut Words) -> Result<Self, InputError> {
        let n: u32 = words.number("the odd side n", 3..=1_000_001)?;
        if n.is_multiple_of(2) {
            let message = format!("found the even side {n}, expected an odd one");
            return Err(InputError::at(words.word_place(), message));
        }
        let mut cuts = [0; 3];
        let names = ["the first cut cell", "the second cut cell", "the third cut cell"];
        for (index, what) in names.into_iter().enumerate() {
            let cell = words.number(what, 1..=u64::from(n).pow(2))?;
            if cuts.contains(&cell) {
                let message =
                    format!("found the cell {cell} again, expected three different cells");
                return Err(InputError::at(words.word_place(), message));
            }
            cuts[index] = cell;
        }
        words.finish()?;
        Ok(Self { n, cuts })
    }

    pub(super) fn why_no_tiling(&self) -> String {
        let odd_cuts = self.cuts.iter().filter(|&cell| cell % 2 == 1).count() as u64;
        let cells = u64::from(self.n).pow(2);
        let (odd, even) = (cells.div_ceil(2) - odd_cuts, cells / 2 - (3 - odd_cuts));
        format!(
            "Each domino covers one odd-numbered and one even-numbered cell, but the cuts leave {odd} odd and {even} even."
        )
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, cuts: [a, b, c] } = self;
        writeln!(f, "{n} {a} {b} {c}")
    }
}
