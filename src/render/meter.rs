//! How far long work has come, and showing that on standard error: a bar on a terminal, and elsewhere
//! a line now and then in a search.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::progress::{Phase, Progress};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(5);

/// Counts the work that is reported to it, for another thread to read.
pub struct Meter {
    stage: Mutex<Stage>,
    done: AtomicU64,
}

#[derive(Clone, Copy, PartialEq)]
struct Stage {
    phase: Phase,
    /// All that there is to do in it, or 0 if that is not known.
    work: u64,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            stage: Mutex::new(Stage {
                phase: Phase::Reading,
                work: 0,
            }),
            done: AtomicU64::new(0),
        }
    }
}

impl Progress for Meter {
    fn begin(&self, phase: Phase, work: u64) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Stage { phase, work };
        self.done.store(0, Relaxed);
    }

    fn advance(&self, work: u64) {
        self.done.fetch_add(work, Relaxed);
    }
}

/// Does the `work`, and shows its progress meanwhile.
pub fn showing<T>(work: impl FnOnce(&dyn Progress) -> T) -> T {
    let meter = &Meter::default();
    std::thread::scope(|scope| {
        // Nothing is sent: the channel closes when the work ends, which wakes the thread.
        let (_working, ended) = mpsc::channel();
        // Without the thread, the work only goes unwatched.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            if std::io::stderr().is_terminal() {
                meter.draw(&ended);
            } else {
                meter.log(&ended);
            }
        });
        work(meter)
    })
}

/// Waits so long, unless the work ends sooner.
fn goes_on(ended: &Receiver<()>, wait: Duration) -> bool {
    ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
}

fn doing(phase: Phase) -> &'static str {
    match phase {
        Phase::Reading => "Reading",
        Phase::JudgingTargets => "Judging the targets",
        Phase::Simulating => "Simulating",
        Phase::PlayingCampaigns => "Playing the campaigns",
        Phase::Solving => "Solving",
        Phase::Summarising => "Summarising",
        Phase::Planning => "Planning",
        Phase::Auditing => "Auditing",
        Phase::TryingLevers => "Trying the levers",
        Phase::Comparing => "Comparing",
        Phase::SortingSetups => "Sorting the setups",
        Phase::WorkingOutOdds => "Working out the odds",
        Phase::Searching => "Searching the rules",
        Phase::FindingConflicts => "Finding the targets that conflict",
        Phase::WideningSearch => "Trying a wider search",
        Phase::Packing => "Packing the workbook",
        Phase::Drawing => "Drawing",
    }
}

impl Meter {
    fn stage(&self) -> Stage {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The phase, in words.
    pub fn doing(&self) -> &'static str {
        doing(self.stage().phase)
    }

    /// How much of the phase is done, from 0 to 1. None if that is not known.
    pub fn share(&self) -> Option<f64> {
        let work = self.stage().work;
        (work > 0).then(|| self.done.load(Relaxed).min(work) as f64 / work as f64)
    }

    fn draw(&self, ended: &Receiver<()>) {
        if !goes_on(ended, PATIENCE) {
            return;
        }
        let bar = ProgressBar::new(0);
        let mut shown = None;
        loop {
            let stage = self.stage();
            let done = self.done.load(Relaxed);
            // A phase that begins again shows only in that its count goes back.
            if shown != Some(stage) || done < bar.position() {
                restart(&bar, stage, done);
                shown = Some(stage);
            }
            bar.update(|state| state.set_pos(done));
            if !goes_on(ended, REDRAW) {
                return bar.finish_and_clear();
            }
        }
    }

    /// Only a search can take longer than the size of its input suggests.
    fn log(&self, ended: &Receiver<()>) {
        const SEARCHES: [Phase; 3] = [
            Phase::WorkingOutOdds,
            Phase::Searching,
            Phase::FindingConflicts,
        ];
        while goes_on(ended, LOG_EVERY) {
            if SEARCHES.contains(&self.stage().phase)
                && let Some(share) = self.share()
            {
                let percent = (100.0 * share).floor();
                let _ = writeln!(std::io::stderr(), "{}: {percent}%", self.doing());
            }
        }
    }
}

fn restart(bar: &ProgressBar, stage: Stage, done: u64) {
    let template = if stage.work == 0 {
        "{msg} {spinner}"
    } else {
        "{msg} {wide_bar} {percent}%, {eta} left"
    };
    bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
    bar.update(|state| {
        state.set_len(stage.work);
        state.set_pos(done);
    });
    bar.reset_eta();
    bar.set_message(doing(stage.phase));
}
