//! A largest packing, with the proof that none is larger.

use gridproof_core::domino::{Packing, Region};

use crate::context::Context;
use crate::error::Error;

pub struct Tile<'a>(pub &'a Region);

impl Tile<'_> {
    pub fn run(self, context: &Context) -> Result<Packing, Error> {
        context.in_stages(|may_take| self.0.tile_within(&context.control, may_take))
    }
}
