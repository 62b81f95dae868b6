//! The dimer model on one component: what counting and sampling work on.

use std::any::Any;
use std::sync::Mutex;

use super::component::Component;
use super::kasteleyn::Graph;
use crate::control::{Control, Stoppable};
use crate::domino::grid::Domino;
use crate::domino::weights::{Weight, Weights};

/// What the latest estimate built, such as a graph and its dissection, for the work that follows it.
#[derive(Debug, Default)]
pub(crate) struct Prepared(Mutex<Option<Box<dyn Any + Send>>>);

impl Clone for Prepared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A component with its weights.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub(crate) component: &'a Component,
    pub(crate) weights: &'a Weights,
    /// Only a component with most of the region's cells has this. To keep every one's would raise the peak of memory.
    pub(crate) prepared: Option<&'a Prepared>,
}

impl<'a> Model<'a> {
    /// For a domino in the component's own rows and columns.
    pub(crate) fn weight(self, domino: Domino) -> &'a Weight {
        self.weights.of(self.component.place(domino))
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
