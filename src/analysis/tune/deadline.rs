//! Ends a search when its time is up, in the way that Stop ends a command: by unwinding out of the
//! next report of progress. So nothing that is found can depend on the clock, but for whether it is.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::engine::progress::{Phase, Progress};

pub struct Deadline<'a> {
    /// Is told of the progress until then.
    watcher: &'a dyn Progress,
    started: Instant,
    budget: Duration,
    is_enforced: AtomicBool,
}

/// What the stack is unwound with.
struct OutOfTime;

impl<'a> Deadline<'a> {
    /// The clock starts now, but ends nothing until the deadline is [enforced](Self::enforce).
    pub fn after(budget: Duration, watcher: &'a dyn Progress) -> Self {
        Self {
            watcher,
            started: Instant::now(),
            budget,
            is_enforced: AtomicBool::new(false),
        }
    }

    pub fn enforce(&self) {
        self.is_enforced.store(true, Relaxed);
    }

    /// None if the time ran out during the `work`, which must report its progress to this deadline.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(result) => Some(result),
            Err(payload) if payload.is::<OutOfTime>() => None,
            Err(payload) => panic::resume_unwind(payload),
        }
    }

    fn unwind_if_late(&self) {
        let is_late = self.is_enforced.load(Relaxed) && self.started.elapsed() >= self.budget;
        // To unwind twice at once would abort the program.
        if is_late && !std::thread::panicking() {
            panic::resume_unwind(Box::new(OutOfTime));
        }
    }
}

impl Progress for Deadline<'_> {
    fn begin(&self, phase: Phase, work: u64) {
        self.watcher.begin(phase, work);
        self.unwind_if_late();
    }

    fn advance(&self, work: u64) {
        self.watcher.advance(work);
        self.unwind_if_late();
    }
}
