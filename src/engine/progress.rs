//! How long work tells whoever is waiting for it.
//!
//! A [`Progress`] may stop the work by unwinding out of `begin` or `advance`. So long loops call
//! `advance` often, with 0 if they have nothing to report, and nothing calls it while unwinding.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A stretch of a command's work, which the terminal or the workbench names to the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Reading,
    JudgingTargets,
    Simulating,
    Solving,
    PlayingCampaigns,
    Summarising,
    Planning,
    Auditing,
    TryingLevers,
    Comparing,
    SortingSetups,
    WorkingOutOdds,
    Searching,
    TryingEdits,
    FindingConflicts,
    WideningSearch,
    Packing,
    Drawing,
}

/// Whoever is waiting. Any thread may call it.
pub trait Progress: Sync {
    /// A phase begins with so much `work` to do, or 0 if that cannot be known.
    fn begin(&self, phase: Phase, work: u64);
    /// So much more of the phase's `work` is done.
    fn advance(&self, work: u64);
}

/// For when nobody is waiting.
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: Phase, _: u64) {}
    fn advance(&self, _: u64) {}
}

/// For work that is a part of some larger step: its phases and amounts are not shown, but it can
/// still be stopped.
#[derive(Clone, Copy)]
pub struct Unshown<'a>(pub &'a dyn Progress);

impl Progress for Unshown<'_> {
    fn begin(&self, _: Phase, _: u64) {
        self.0.advance(0);
    }

    fn advance(&self, _: u64) {
        self.0.advance(0);
    }
}

/// A fixed part of a phase's work. It passes on no more than that, and reports whatever is left
/// when it is dropped, so the phase adds up even if the part ends early.
pub struct WorkShare<'a> {
    progress: &'a dyn Progress,
    left: AtomicU64,
}

impl<'a> WorkShare<'a> {
    pub fn of(progress: &'a dyn Progress, work: u64) -> Self {
        Self {
            progress,
            left: work.into(),
        }
    }

    pub fn advance(&self, work: u64) {
        let left_before = self
            .left
            .update(Relaxed, Relaxed, |left| left.saturating_sub(work));
        self.progress.advance(work.min(left_before));
    }
}

impl Drop for WorkShare<'_> {
    fn drop(&mut self) {
        // A second unwinding, from inside a `drop`, would abort the program.
        if !std::thread::panicking() {
            self.advance(u64::MAX);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{catch_unwind, resume_unwind};

    use super::*;

    /// Stops the work at every call, and counts the calls.
    struct Stopping(AtomicU64);

    impl Progress for Stopping {
        fn begin(&self, _: Phase, _: u64) {}

        fn advance(&self, _: u64) {
            self.0.fetch_add(1, Relaxed);
            resume_unwind(Box::new("stopped"));
        }
    }

    #[test]
    fn a_share_reports_nothing_once_its_work_is_stopped() {
        let progress = Stopping(AtomicU64::new(0));
        assert!(catch_unwind(|| WorkShare::of(&progress, 10).advance(1)).is_err());
        assert_eq!(progress.0.into_inner(), 1);
    }
}
