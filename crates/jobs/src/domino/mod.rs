//! The questions about a region: a largest packing, the count, samples and probabilities.

mod count;
mod probabilities;
mod sample;
mod tile;
mod weighted_region;

pub use count::{Count, Total};
pub use probabilities::{Chances, Probabilities};
pub use sample::{Sample, Samples};
pub use tile::Tile;
pub use weighted_region::{WeightedRegion, written_weights};
