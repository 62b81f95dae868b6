//! Tasks in the formats of other judges.

pub(crate) mod folder;
