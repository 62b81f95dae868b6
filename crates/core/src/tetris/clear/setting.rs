//! What every search of one perfect clear is given.

use super::fillings::Parts;
use super::gaps::Cells;
use super::placer::Placer;
use super::queues::Queues;
use crate::control::Control;

pub(super) struct Setting<'a> {
    /// The empty cells at the start, with any full rows still among them.
    pub(super) gaps: Cells,
    pub(super) placer: Placer,
    pub(super) parts: Parts,
    pub(super) queues: &'a Queues,
    pub(super) memory: usize,
    pub(super) control: &'a Control,
}
