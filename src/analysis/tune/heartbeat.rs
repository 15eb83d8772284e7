//! Keeps a tuning stoppable where it has no progress to show.
//!
//! Work is stopped by unwinding out of a call to its [`Progress`], so no loop may go long without one.

use crate::engine::progress::{Phase, Progress};

/// A step is about the work of reading one cell of a table. This many take a millisecond or so.
const STEPS_BETWEEN_CALLS: usize = 500_000;
/// What to count for solving one setup. It is generous, since a plan is far slower than a check.
pub const STEPS_IN_A_SOLUTION: usize = 2_000;
/// What to count for an item that is allocated or hashed.
pub const STEPS_IN_AN_ITEM: usize = 100;

/// Calls a progress now and then from a hot loop. A call on every turn would be slow, since all
/// threads share the progress.
pub struct Heartbeat<'a> {
    progress: &'a dyn Progress,
    steps_since_call: usize,
}

impl<'a> Heartbeat<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self {
            progress,
            steps_since_call: 0,
        }
    }

    #[inline]
    pub fn count(&mut self, steps: usize) {
        self.steps_since_call += steps;
        if self.steps_since_call >= STEPS_BETWEEN_CALLS {
            self.steps_since_call = 0;
            self.progress.advance(0);
        }
    }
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
