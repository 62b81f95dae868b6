//! The dimer model on one component: what counting and sampling work on.

use std::any::Any;
use std::sync::Mutex;

use super::component::Component;
use super::kasteleyn::Graph;
use crate::control::{Control, Stoppable};
use crate::domino::grid::{Domino, Lattice};
use crate::domino::numbers::Scaled;
use crate::domino::weights::{Product, Q, Weight, Weights};

/// What the latest estimate built, such as a graph and its dissection, for the work that follows it.
#[derive(Debug, Default)]
pub(crate) struct Prepared(Mutex<Option<Box<dyn Any + Send>>>);

impl Clone for Prepared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A component with its weights. With a q, each tiling's volume is counted from the known one.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub(crate) component: &'a Component,
    pub(crate) weights: &'a Weights,
    pub(crate) q: Option<&'a Q>,
    /// The region's.
    pub(crate) lattice: Lattice,
    /// Only a component with most of the region's cells has this. To keep every one's would raise the peak of memory.
    pub(crate) prepared: Option<&'a Prepared>,
}

impl<'a> Model<'a> {
    /// For a domino in the component's own rows and columns. It leaves out q.
    pub(crate) fn weight(self, domino: Domino) -> &'a Weight {
        self.weights.of(self.component.place(domino))
    }

    /// The power of q that a domino's weight is multiplied by.
    pub(crate) fn tilt(self, domino: Domino) -> i64 {
        self.q.map_or(0, |_| self.component.tilt(domino, self.lattice))
    }

    /// The power of q that the known tiling has by those, and so every tiling has too many.
    pub(crate) fn known_tilt(self) -> i64 {
        self.q.map_or(0, |_| self.component.tilts(&self.component.tiling, self.lattice))
    }

    pub(crate) fn rounded_tilt(self, domino: Domino) -> Scaled {
        self.q.map_or(Scaled::ONE, |q| q.rounded_power(self.tilt(domino)))
    }

    /// With its power of q, unless it is 0.
    pub(crate) fn rounded_weight(self, domino: Domino) -> Option<Scaled> {
        Some(self.weight(domino).rounded()? * self.rounded_tilt(domino))
    }

    /// That of the known tiling.
    pub(crate) fn known_weight(self) -> Product {
        let (mut product, Self { component, .. }) = (Product::default(), self);
        product
            .times_weights(component.tiling.iter().map(|&own| component.place(own)), self.weights);
        product
    }

    /// Whether all its tilings have the same weight.
    pub(crate) fn is_uniform(self) -> bool {
        self.q.is_none() && self.weights.is_uniform()
    }

    pub(crate) fn graph(self, control: &Control) -> Stoppable<Graph> {
        Graph::new(self.component, Some(self.weights), control)
    }

    /// Keeps something for [`take`](Self::take).
    pub(crate) fn keep(self, value: impl Any + Send) {
        if let Some(Ok(mut slot)) = self.prepared.map(|prepared| prepared.0.lock()) {
            *slot = Some(Box::new(value));
        }
    }

    /// What was kept, if it has this type. Either way, it is kept no longer.
    pub(crate) fn take<T: Any>(self) -> Option<T> {
        Some(*self.prepared?.0.lock().ok()?.take()?.downcast().ok()?)
    }
}
