//! How long work tells whoever is waiting for it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Reading,
    Judging,
    Simulating,
    Solving,
    Summarising,
    Planning,
    Auditing,
    Comparing,
    Surveying,
    Tabulating,
    Searching,
    Narrowing,
    Widening,
    Drawing,
}

pub trait Progress: Sync {
    /// A phase begins with so much `work` to do, or 0 if that cannot be known.
    fn begin(&self, phase: Phase, work: u64);
    fn advance(&self, work: u64);
}

/// For when nobody is waiting.
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: Phase, _: u64) {}
    fn advance(&self, _: u64) {}
}
