//! The queues that can build some setups.

use gridproof_core::tetris::{Moves, Setup};
use gridproof_formats::answers::cover::CoverAnswer;
use gridproof_formats::answers::fumen;
use gridproof_formats::input::{Cells, InputError, PlayedSetup, read_setups};
use serde::Deserialize;

use super::clear::{failed, kicks, patterns};
use crate::context::Context;
use crate::error::Error;

#[derive(Deserialize)]
pub struct Cover {
    /// Each has one or more fumens, with a piece on each page.
    pub setups: Vec<String>,
    pub queue: String,
    /// By default SRS.
    pub moves: Option<Moves>,
    /// The name or the text of a table.
    pub kicks: Option<String>,
    pub hold: bool,
    /// Whether each setup is followed by its mirror image.
    pub mirror: bool,
}

impl Cover {
    pub fn run(&self, context: &Context) -> Result<CoverAnswer, Error> {
        let (mut fumens, mut setups) = (Vec::new(), Vec::new());
        for (text, number) in self.setups.iter().zip(1..) {
            let blame = |error: &dyn std::fmt::Display| {
                Error::input(format_args!("setup {number}: {error}"))
            };
            for played in read_setups(text).map_err(|error| blame(&error))? {
                setups.push(
                    Setup::new(&played.filled, &played.pieces).map_err(|error| blame(&error))?,
                );
                let image = self.mirror.then(|| mirrored(&played));
                fumens.push(played.fumen);
                if let Some(image) = image {
                    setups.push(
                        Setup::new(&image.filled, &image.pieces).map_err(|error| blame(&error))?,
                    );
                    fumens.push(image.fumen);
                }
            }
        }
        if setups.is_empty() {
            return Err(Error::of("setups", InputError::new("found none, expected fumens")));
        }
        let (patterns, kicks) = (patterns(&self.queue)?, kicks(self.kicks.as_deref())?);
        let (moves, memory) = ((self.moves.unwrap_or(Moves::Srs), &kicks), context.search_memory());
        let coverage = Setup::cover(&setups, &patterns, self.hold, moves, memory, &context.control);
        Ok(CoverAnswer { fumens, coverage: coverage.map_err(|error| failed(error, context))? })
    }
}

fn mirrored(setup: &PlayedSetup) -> PlayedSetup {
    let flipped = |cells: &Cells| Cells::from_iter(cells.iter().map(|&(x, y)| (9 - x, y)));
    let image = |letter| "SZJL".find(letter).map_or(letter, |at| ['Z', 'S', 'L', 'J'][at]);
    let pieces =
        Vec::from_iter(setup.pieces.iter().map(|(letter, cells)| (image(*letter), flipped(cells))));
    let filled = flipped(&setup.filled);
    PlayedSetup { fumen: fumen::of_moves(&filled, &pieces), filled, pieces }
}
