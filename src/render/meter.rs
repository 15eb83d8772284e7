//! How far long work has come, and showing that on standard error: a bar on a terminal, and elsewhere
//! a line now and then in a search.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::progress::{Phase, Progress};
use crate::words;

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(5);
/// Before this much time has passed, or this share is done, the pace says nothing of the rest.
const LEAST_TIME_TO_JUDGE: Duration = Duration::from_secs(1);
const LEAST_SHARE_TO_JUDGE: f64 = 0.01;
/// After this long any share will do, or the longest jobs would be the last to say how long they are.
const TIME_TO_JUDGE_ANY_SHARE: Duration = Duration::from_secs(5);
const BAR_STEPS: u64 = 1000;

/// Counts the work that is reported to it, for another thread to read.
pub struct Meter {
    stage: Mutex<Stage>,
    done: AtomicU64,
}

#[derive(Clone, Copy)]
struct Stage {
    phase: Phase,
    /// All that there is to do in it, or 0 if that is not known.
    work: u64,
    began: Instant,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            stage: Mutex::new(Stage {
                phase: Phase::Reading,
                work: 0,
                began: Instant::now(),
            }),
            done: AtomicU64::new(0),
        }
    }
}

impl Progress for Meter {
    fn begin(&self, phase: Phase, work: u64) {
        let mut stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        let is_next_round = is_search(phase) && phase == stage.phase;
        if is_next_round {
            return;
        }
        *stage = Stage {
            phase,
            work: if is_search(phase) { 0 } else { work },
            began: Instant::now(),
        };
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

/// A search goes on in ever larger rounds until it finds something, and its steps differ in size a
/// thousandfold. So the share of one round says nothing of the wait, and only the steps are counted.
fn is_search(phase: Phase) -> bool {
    matches!(
        phase,
        Phase::Searching | Phase::TryingEdits | Phase::FindingConflicts | Phase::WideningSearch
    )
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
        Phase::TryingEdits => "Trying edits on the campaigns",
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

    /// What the rest of the phase should take, such as "about 2 minutes left". None if that is not known.
    pub fn time_left(&self) -> Option<String> {
        time_left(self.stage().began.elapsed(), self.share()?)
    }

    /// What a search has done, such as "1,200 steps so far". None in other phases, and before the first step.
    pub fn count_so_far(&self) -> Option<String> {
        let steps = self.done.load(Relaxed);
        let is_counting = is_search(self.stage().phase) && steps > 0;
        is_counting.then(|| format!("{} so far", words::plural(steps, "step")))
    }

    /// All that is known, such as "Simulating: 40%, about 10 seconds left".
    fn status(&self) -> String {
        let percent = self
            .share()
            .map(|share| format!("{}%", (100.0 * share).floor()));
        let known = [percent, self.time_left(), self.count_so_far()];
        let known: Vec<String> = known.into_iter().flatten().collect();
        if known.is_empty() {
            return self.doing().to_owned();
        }
        format!("{}: {}", self.doing(), known.join(", "))
    }

    fn draw(&self, ended: &Receiver<()>) {
        if !goes_on(ended, PATIENCE) {
            return;
        }
        let style = |template| ProgressStyle::with_template(template).expect("a valid template");
        let with_bar = style("{bar:20} {wide_msg}");
        let with_spinner = style("{spinner} {wide_msg}");
        let bar = ProgressBar::new(BAR_STEPS);
        loop {
            if let Some(share) = self.share() {
                bar.set_style(with_bar.clone());
                bar.update(|state| state.set_pos((share * BAR_STEPS as f64) as u64));
            } else {
                bar.set_style(with_spinner.clone());
                bar.tick();
            }
            bar.set_message(self.status());
            if !goes_on(ended, REDRAW) {
                return bar.finish_and_clear();
            }
        }
    }

    /// Only a search, and its preparation, can take longer than the size of the input suggests.
    fn log(&self, ended: &Receiver<()>) {
        while goes_on(ended, LOG_EVERY) {
            let phase = self.stage().phase;
            if is_search(phase) || phase == Phase::WorkingOutOdds {
                let _ = writeln!(std::io::stderr(), "{}", self.status());
            }
        }
    }
}

/// The time that the rest takes at the pace so far, rounded up so that it does not flicker.
fn time_left(spent: Duration, share_done: f64) -> Option<String> {
    let has_pace = if share_done >= LEAST_SHARE_TO_JUDGE {
        spent >= LEAST_TIME_TO_JUDGE
    } else {
        share_done > 0.0 && spent >= TIME_TO_JUDGE_ANY_SHARE
    };
    if !has_pace || share_done >= 1.0 {
        return None;
    }
    let seconds = spent.as_secs_f64() * (1.0 - share_done) / share_done;
    let in_units_of = |unit: f64| (seconds / unit).ceil() as u64;
    let length = if seconds <= 5.0 {
        return Some("a few seconds left".to_owned());
    } else if seconds <= 55.0 {
        words::plural(5 * in_units_of(5.0), "second")
    } else if seconds <= 90.0 * 60.0 {
        words::plural(in_units_of(60.0), "minute")
    } else {
        words::plural(in_units_of(3600.0), "hour")
    };
    Some(format!("about {length} left"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let left = |seconds, share| time_left(Duration::from_secs(seconds), share);
        assert_eq!(left(3, 0.5).unwrap(), "a few seconds left");
        assert_eq!(left(4, 0.25).unwrap(), "about 15 seconds left");
        assert_eq!(left(30, 0.25).unwrap(), "about 2 minutes left");
        assert_eq!(left(3000, 0.25).unwrap(), "about 3 hours left");
        assert_eq!(left(6, 0.0005).unwrap(), "about 4 hours left");
    }

    #[test]
    fn no_time_is_promised_without_a_pace_or_with_nothing_left() {
        let minute = Duration::from_secs(60);
        assert_eq!(time_left(minute, 0.0), None);
        assert_eq!(time_left(minute, 1.0), None);
        assert_eq!(time_left(Duration::from_millis(500), 0.5), None);
    }

    #[test]
    fn a_search_counts_its_steps_over_all_rounds_and_claims_no_share() {
        let meter = Meter::default();
        meter.begin(Phase::Searching, 1000);
        assert_eq!(meter.status(), "Searching the rules");
        meter.advance(1000);
        meter.begin(Phase::Searching, 90_000);
        meter.advance(200);
        assert_eq!(meter.status(), "Searching the rules: 1,200 steps so far");

        meter.begin(Phase::Comparing, 8);
        meter.advance(2);
        assert_eq!(meter.share(), Some(0.25));
        assert_eq!(meter.count_so_far(), None);
    }
}
