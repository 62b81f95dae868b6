//! Which spiral a question is about. Its answers take no time or memory to speak of, so it needs no budget.

use gridproof_core::spiral::{Heading, Spiral, SpiralError, Turn};
use serde::{Deserialize, Serialize};

use crate::error::Error;

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SpiralForm {
    pub side: u32,
    pub heading: Heading,
    pub turn: Turn,
    pub outward: bool,
}

impl SpiralForm {
    pub const DEFAULT: Self =
        Self { side: 1, heading: Heading::East, turn: Turn::Right, outward: false };

    pub fn spiral(self) -> Result<Spiral, Error> {
        let inward = Spiral::new(self.side, self.heading, self.turn)?;
        Ok(if self.outward { inward.outward() } else { inward })
    }
}

impl From<SpiralError> for Error {
    fn from(error: SpiralError) -> Self {
        Self::input(error)
    }
}
