//! A largest packing, with the proof that none is larger.

use gridproof_core::domino::{Packing, Region};

use crate::context::Context;
use crate::error::Error;

pub struct Tile<'a>(pub &'a Region);

impl Tile<'_> {
    pub fn run(self, context: &Context) -> Result<Packing, Error> {
        let region = self.0;
        context.require_memory(5 * (region.width() as u64 + 2) * (region.height() as u64 + 2))?;
        region.tile_with(&context.control).map_err(|_| context.stopped())
    }
}
