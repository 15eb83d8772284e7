//! Lets long work be stopped.

/// Some milliseconds of work.
const STEPS_BETWEEN_BEATS: usize = 1 << 20;

/// Calls a progress callback with 0 every so often, from a loop that has no progress of its own to
/// report. The callback stops the work by unwinding. Steps are counted, since a clock would cost
/// more, and not every platform has one.
pub struct Heartbeat<'a> {
    progress: &'a (dyn Fn(u64) + Sync),
    steps: usize,
}

impl<'a> Heartbeat<'a> {
    /// Beats at once, so that many short pieces of work can be stopped too.
    pub fn start(progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        progress(0);
        Self { progress, steps: 0 }
    }

    /// A step is a few nanoseconds of work, such as weighing one move in one state.
    #[inline(always)]
    pub fn count(&mut self, steps: usize) {
        self.steps += steps;
        if self.steps >= STEPS_BETWEEN_BEATS {
            self.steps = 0;
            (self.progress)(0);
        }
    }
}
