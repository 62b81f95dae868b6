//! The flags that several commands share.

pub(crate) mod memory_limit;
pub(crate) mod patience;
pub(crate) mod region;
pub(crate) mod rules;
pub(crate) mod seed;
pub(crate) mod style;
pub(crate) mod values;
pub(crate) mod weights;
