//! Progress on standard error: a bar on a terminal, and elsewhere a line now and then in a search.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::progress::{Phase, Progress, Silent};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(5);

/// Set for a command that another program watches. It then tells its progress in lines that start with this word.
pub const WATCHED: &str = "TUTELAGE_WATCHED";

struct Meter {
    phase: Mutex<(Phase, u64)>,
    done: AtomicU64,
}

/// Does the `work`, and shows its progress if that is `wanted`.
pub fn showing<T>(wanted: bool, work: impl FnOnce(&dyn Progress) -> T) -> T {
    if !wanted {
        return work(&Silent);
    }
    let meter = &Meter {
        phase: Mutex::new((Phase::Reading, 0)),
        done: AtomicU64::new(0),
    };
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel();
        // Without the thread, the work only goes unwatched.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            match (
                std::env::var_os(WATCHED).is_some(),
                std::io::stderr().is_terminal(),
            ) {
                (true, _) => meter.tell(&ended),
                (_, true) => meter.draw(&ended),
                _ => meter.log(&ended),
            }
        });
        work(meter)
    })
}

fn goes_on(ended: &Receiver<()>, wait: Duration) -> bool {
    ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
}

fn doing(phase: Phase) -> &'static str {
    match phase {
        Phase::Reading => "Reading",
        Phase::Judging => "Judging the targets",
        Phase::Simulating => "Simulating",
        Phase::Campaigning => "Playing the campaigns",
        Phase::Solving => "Solving",
        Phase::Summarising => "Summarising",
        Phase::Planning => "Planning",
        Phase::Auditing => "Auditing",
        Phase::Levering => "Trying the levers",
        Phase::Comparing => "Comparing",
        Phase::Surveying => "Sorting the setups",
        Phase::Tabulating => "Working out the odds",
        Phase::Searching => "Searching the rules",
        Phase::Narrowing => "Finding the targets that conflict",
        Phase::Widening => "Trying a wider search",
        Phase::Packing => "Packing the workbook",
        Phase::Drawing => "Drawing",
    }
}

impl Meter {
    fn phase(&self) -> (Phase, u64) {
        *self.phase.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw(&self, ended: &Receiver<()>) {
        if !goes_on(ended, PATIENCE) {
            return;
        }
        let (bar, mut shown) = (ProgressBar::new(0), None);
        loop {
            let ((phase, work), done) = (self.phase(), self.done.load(Relaxed));
            if shown.replace((phase, work)) != Some((phase, work)) || done < bar.position() {
                let template = if work == 0 {
                    "{msg} {spinner}"
                } else {
                    "{msg} {wide_bar} {percent}%, {eta} left"
                };
                bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
                bar.update(|state| {
                    state.set_len(work);
                    state.set_pos(done);
                });
                bar.reset_eta();
                bar.set_message(doing(phase));
            }
            bar.update(|state| state.set_pos(done));
            if !goes_on(ended, REDRAW) {
                return bar.finish_and_clear();
            }
        }
    }

    fn tell(&self, ended: &Receiver<()>) {
        // The watcher holds the other end, so the work does not outlive it.
        let _ = std::thread::Builder::new().spawn(|| {
            let _ = std::io::stdin().read_line(&mut String::new());
            super::staging::abandon(|| std::process::exit(1));
        });
        while goes_on(ended, 2 * REDRAW) {
            let (phase, work) = self.phase();
            let _ = std::io::stderr().write_all(
                format!(
                    "{WATCHED}\t{}\t{}\t{work}\n",
                    doing(phase),
                    self.done.load(Relaxed)
                )
                .as_bytes(),
            );
        }
    }

    /// Only a search can take longer than the size of its input suggests.
    fn log(&self, ended: &Receiver<()>) {
        while goes_on(ended, LOG_EVERY) {
            if let (phase @ (Phase::Tabulating | Phase::Searching | Phase::Narrowing), work @ 1..) =
                self.phase()
            {
                let _ = writeln!(
                    std::io::stderr(),
                    "{}: {}%",
                    doing(phase),
                    self.done.load(Relaxed) * 100 / work
                );
            }
        }
    }
}

impl Progress for Meter {
    fn begin(&self, phase: Phase, work: u64) {
        *self.phase.lock().unwrap_or_else(PoisonError::into_inner) = (phase, work);
        self.done.store(0, Relaxed);
    }

    fn advance(&self, work: u64) {
        self.done.fetch_add(work, Relaxed);
    }
}
