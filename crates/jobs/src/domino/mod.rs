//! The questions about a region of either lattice: a largest packing, the count, samples, probabilities and mean heights.

mod count;
mod mean_heights;
mod probabilities;
mod sample;
mod tile;
mod weighted_region;

pub use count::{Count, Total};
pub use mean_heights::MeanHeights;
pub use probabilities::{Chances, Probabilities};
pub use sample::{Sample, Samples};
pub use tile::Tile;
pub use weighted_region::{WeightedRegion, written_weights};
