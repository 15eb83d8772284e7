//! Keeps a hot loop stoppable where it has no progress to show.
//!
//! Work is stopped by unwinding out of a report of its progress, so no loop may go long without
//! one. But a report on every turn would be slow, since all threads share the progress.

use super::progress::Progress;

/// A few milliseconds of work.
const STEPS_BETWEEN_BEATS: usize = 500_000;

/// Reports a progress of 0 every so often. Steps are counted, since a clock would cost more, and
/// not every platform has one.
pub struct Heartbeat<'a> {
    listener: Listener<'a>,
    steps_since_beat: usize,
}

/// The commands hand down a [`Progress`]. The games' own code is given only a callback.
enum Listener<'a> {
    Progress(&'a dyn Progress),
    Callback(&'a (dyn Fn(u64) + Sync)),
}

impl<'a> Heartbeat<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self {
            listener: Listener::Progress(progress),
            steps_since_beat: 0,
        }
    }

    /// Beats at once, so that many short pieces of work can be stopped too.
    pub fn start(progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        progress(0);
        Self {
            listener: Listener::Callback(progress),
            steps_since_beat: 0,
        }
    }

    /// A step is a few nanoseconds of work, such as weighing one move or reading one cell of a table.
    #[inline(always)]
    pub fn count(&mut self, steps: usize) {
        self.steps_since_beat += steps;
        if self.steps_since_beat >= STEPS_BETWEEN_BEATS {
            self.beat();
        }
    }

    #[cold]
    fn beat(&mut self) {
        self.steps_since_beat = 0;
        match self.listener {
            Listener::Progress(progress) => progress.advance(0),
            Listener::Callback(progress) => progress(0),
        }
    }
}
