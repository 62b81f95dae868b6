//! Where input comes from, and where results and progress go.

pub(crate) mod destination;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod source;
pub(crate) mod terminal;
