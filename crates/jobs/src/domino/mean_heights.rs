//! The expected height at each corner.

use gridproof_core::domino::{Heights, HeightsError};
use gridproof_formats::answers::domino::why_no_heights;

use super::probabilities::{Chances, Probabilities};
use super::tile::Tile;
use super::weighted_region::WeightedRegion;
use crate::context::Context;
use crate::error::Error;

pub struct MeanHeights<'a>(pub &'a WeightedRegion);

impl MeanHeights<'_> {
    /// `None` if the region has no tiling.
    pub fn run(self, context: &Context) -> Result<Option<Heights<f64>>, Error> {
        let (of, region) = (self.0, &self.0.region);
        let refuse = |error: HeightsError| Error::input(why_no_heights(&error, region.lattice()));
        context.require_memory(8 * (region.width() as u64 + 2) * (region.height() as u64 + 1))?;
        // All tilings have heights or none has, so this is known before the long work.
        region.check_holes().or_else(|error| match Tile(region).run(context)?.uncovered() {
            0 => Err(refuse(error)),
            _ => Ok(()),
        })?;
        match (Probabilities { of, exact: false, given: &[] }).run(context)? {
            Some(Chances::Float(all)) => all.mean_heights(region).map(Some).map_err(refuse),
            Some(Chances::Exact(_)) | None => Ok(None),
        }
    }
}
