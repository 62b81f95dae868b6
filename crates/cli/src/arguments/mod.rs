//! The flags that several commands share.

pub(crate) mod budget;
pub(crate) mod queues;
pub(crate) mod region;
pub(crate) mod rules;
pub(crate) mod running;
pub(crate) mod samples;
pub(crate) mod style;
pub(crate) mod values;
pub(crate) mod weights;
