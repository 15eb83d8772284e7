//! Stopping a command from another thread.
//!
//! Long work reports its progress often. Once it is told to stop, the next report does not return:
//! it unwinds the stack, as a panic does but without a message, up to [`Stoppable::run`]. So no loop
//! has to pass a "stopped" error along, and half-written files are cleared as their owners are dropped.
//!
//! Rayon goes on to visit every item of a parallel loop after one has unwound. So such a loop reports
//! before each item's work as well, and one with very many items has a `panic_fuse`.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};

#[derive(Default)]
pub struct Stoppable<P> {
    /// Is told of the progress until then.
    pub watcher: P,
    is_stopped: AtomicBool,
}

/// What the stack is unwound with.
struct Stopped;

impl<P: Progress> Stoppable<P> {
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// None if the `work` was stopped. A panic in it is an error like any other.
    pub fn run<T>(&self, work: impl FnOnce(&dyn Progress) -> Result<T>) -> Option<Result<T>> {
        match panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(result) => Some(result),
            Err(payload) if payload.is::<Stopped>() => None,
            Err(_) => Some(Err(Error::failure(
                "Tutelage failed at this, through a fault of its own. Your work is kept",
            ))),
        }
    }

    fn unwind_if_stopped(&self) {
        // To unwind twice at once would abort the program.
        if self.is_stopped.load(Relaxed) && !std::thread::panicking() {
            panic::resume_unwind(Box::new(Stopped));
        }
    }
}

impl<P: Progress> Progress for Stoppable<P> {
    fn begin(&self, phase: Phase, work: u64) {
        self.unwind_if_stopped();
        self.watcher.begin(phase, work);
    }

    fn advance(&self, work: u64) {
        self.unwind_if_stopped();
        self.watcher.advance(work);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::commands::audit::{self, AuditRequest};
    use crate::commands::compare::{self, CompareRequest};
    use crate::commands::run::{self, RunRequest};
    use crate::commands::tune::{self, TuneRequest};
    use crate::commands::{Answer, Destination, Files};
    use crate::render::meter::Meter;
    use crate::scenario::overrides::Overrides;
    use crate::scenario::pairing::Sides;
    use crate::scenario::settings::Settings;

    const SCENARIO: &str = "trials = 100
        [[training]]
        modifier = [0, 1]
        [[campaign]]
        adventures = 2
        award = 2
        downtime = '2w'
        wait_cost = 1
        skills = [{ label = 'stealth' }]
        party = [{ label = 'soldier', wants = 'stealth' }]
        teachers = [{ label = 'sergeant', training_value = 10 }]
        [[target]]
        study = 'training'
        figure = 'success_rate'
        min = '1%'";

    /// Asks for the stop as soon as so many phases have begun.
    struct StopInPhase<'a> {
        stoppable: &'a Stoppable<Meter>,
        phases_left: std::sync::atomic::AtomicI32,
    }

    impl Progress for StopInPhase<'_> {
        fn begin(&self, phase: Phase, work: u64) {
            self.stoppable.begin(phase, work);
            if self.phases_left.fetch_sub(1, Relaxed) == 1 {
                self.stoppable.stop();
            }
        }

        fn advance(&self, work: u64) {
            self.stoppable.advance(work);
        }
    }

    fn answer(command: &str, to: &Destination, progress: &dyn Progress) -> Result<Answer> {
        let files = Files::on_disk().with_text("s.toml", SCENARIO);
        let scenario = Some("s.toml".into());
        let rules = Overrides::default();
        let settings = Settings::default();
        match command {
            "run" => {
                let request = RunRequest {
                    scenario,
                    rules,
                    settings,
                    wants_text: true,
                };
                run::answer(&request, &files, to, progress)
            }
            "audit" => audit::answer(
                &AuditRequest {
                    scenario,
                    rules,
                    settings,
                },
                &files,
                to,
                progress,
            ),
            "compare" => {
                let request = CompareRequest {
                    sides: Sides {
                        a: "default".into(),
                        b: "default".into(),
                    },
                    names: None,
                    shared_rules: rules,
                    scenario,
                    settings,
                };
                compare::answer(&request, &files, to, progress)
            }
            _ => {
                let request = TuneRequest {
                    scenario: "s.toml".into(),
                    rules,
                    settings,
                    free: vec!["base".to_owned()],
                    max_change: 1,
                    budget_seconds: 60.0,
                };
                tune::answer(&request, &files, to, progress)
            }
        }
    }

    #[test]
    fn a_command_that_is_stopped_in_any_phase_leaves_no_file() {
        for command in ["run", "audit", "compare", "tune"] {
            let folder = tempfile::tempdir().unwrap();
            let destination = Destination {
                folder: Some(folder.path().to_owned()),
                wants_plots: false,
                wants_workbook: true,
                csv_style: None,
                quoted_command: String::new(),
                audience: crate::words::Audience::Forms,
                tell_mended: |line| panic!("{line}"),
            };
            for phase in 1.. {
                let stoppable = Stoppable::default();
                let progress = StopInPhase {
                    stoppable: &stoppable,
                    phases_left: phase.into(),
                };
                let ending = stoppable.run(|_| answer(command, &destination, &progress));
                if let Some(result) = ending {
                    result.unwrap();
                    assert!(phase > 2, "{command} went on in phase {phase}");
                    break;
                }
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
            }
        }
    }
}
