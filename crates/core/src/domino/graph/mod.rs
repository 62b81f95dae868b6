//! A region as a planar bipartite graph, whose perfect matchings are its tilings.
//!
//! - A [`decomposition`] has the forced dominoes, and each [`component`] of the rest. [`dulmage_mendelsohn`] finds them.
//! - A [`model`] is a component with its weights.
//! - [`kasteleyn`] is one component's graph, with the signs that make its determinant the count. Its [`faces`] carry heights.
//! - [`whole_weights`] scales its weights to whole numbers, and [`perfect_matching`] finds a tiling in it.

mod component;
mod decomposition;
mod dulmage_mendelsohn;
mod faces;
mod kasteleyn;
mod model;
mod perfect_matching;
mod whole_weights;

pub(crate) use component::Component;
pub(crate) use decomposition::{Decomposition, is_sparse};
pub(crate) use dulmage_mendelsohn::Split;
pub(crate) use faces::Faces;
pub(crate) use kasteleyn::{BLACK, EAST, Graph, NONE, NORTH, SOUTH, WEST, WHITE};
pub(crate) use model::Model;
pub(crate) use whole_weights::WholeWeights;
