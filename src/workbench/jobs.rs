//! The jobs that are under way or done: at most one of each kind.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::{Value, json};

use super::job::{Job, JobKind, Task};
use super::scratch::ScratchFolder;
use super::work::OpenFile;
use super::{background, form_words};
use crate::commands::Stoppable;
use crate::error::Result;
use crate::render::meter::Meter;

/// The latest job of each kind.
#[derive(Default)]
pub struct Jobs(Mutex<HashMap<JobKind, StartedJob>>);

/// Dropping it stops the job.
struct StartedJob {
    shared: Arc<SharedWithThread>,
    /// What would do the same in a terminal, such as `tutelage audit --rules house.toml`.
    command: String,
    /// Files that the `command` names and that are not in the folder, for the user to download.
    /// A comparison's starting rules may be one.
    needs: Vec<OpenFile>,
    /// A text that stands for the work that the job began with. The page makes it and gets it back
    /// with each state, to tell whether the results are out of date.
    stamp: String,
}

/// The part of a job that both the server and the job's own thread hold.
struct SharedWithThread {
    /// How far the job has come, and the switch that stops it.
    progress: Stoppable<Meter>,
    /// Where the job writes its files. It goes when the job has been dropped and its thread has ended.
    results: ScratchFolder,
    /// What the command prints with `--json`, or why it failed. Unset while it works.
    outcome: OnceLock<Result<Value>>,
}

impl Drop for StartedJob {
    fn drop(&mut self) {
        self.shared.progress.stop();
    }
}

impl Jobs {
    fn all(&self) -> MutexGuard<'_, HashMap<JobKind, StartedJob>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It takes the place of an earlier job of its kind. Its results wait in a hidden folder in `parent`.
    pub fn begin(&self, kind: JobKind, job: Job, stamp: &str, parent: &Path) -> Result<()> {
        let shared = Arc::new(SharedWithThread {
            progress: Stoppable::default(),
            results: ScratchFolder::new_in(parent)?,
            outcome: OnceLock::new(),
        });
        spawn(job.task, Arc::clone(&shared))?;
        let started = StartedJob {
            shared,
            command: job.command,
            needs: job.needs,
            stamp: stamp.to_owned(),
        };
        self.all().insert(kind, started);
        Ok(())
    }

    pub fn stop(&self, kind: JobKind) {
        self.all().remove(&kind);
    }

    pub fn state(&self, kind: JobKind) -> Value {
        match self.all().get(&kind) {
            Some(job) => job.state(),
            None => json!({ "state": "idle" }),
        }
    }

    /// One of a job's results, or a file that its command needs.
    pub fn file(&self, kind: JobKind, name: &str) -> Option<Vec<u8>> {
        let all = self.all();
        let job = all.get(&kind)?;
        if let Some(needed) = job.needs.iter().find(|file| file.name == name) {
            return Some(needed.text.clone().into_bytes());
        }
        let shared = Arc::clone(&job.shared);
        drop(all);
        let names = shared.results.file_names();
        let name = names.iter().find(|result| *result == name)?;
        fs::read(shared.results.path.join(name)).ok()
    }
}

fn spawn(task: Task, shared: Arc<SharedWithThread>) -> Result<()> {
    background::spawn(move || {
        let folder = &shared.results.path;
        let ending = shared
            .progress
            .run(|progress| Ok(task(folder, progress)?.json()));
        if let Some(outcome) = ending {
            let _ = shared.outcome.set(outcome);
        }
    })
}

impl StartedJob {
    fn state(&self) -> Value {
        let meter = &self.shared.progress.watcher;
        let mut state = match self.shared.outcome.get() {
            None => background::working(meter),
            Some(Err(error)) => {
                json!({ "state": "failed", "message": form_words::message(error, &self.shared.results.path) })
            }
            Some(Ok(answer)) => json!({
                "state": "done",
                "files": self.shared.results.file_names(),
                "needs": Vec::from_iter(self.needs.iter().map(|file| &file.name)),
                "json": answer,
            }),
        };
        state["command"] = self.command.as_str().into();
        state["stamp"] = self.stamp.as_str().into();
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::Answer;
    use crate::document::Document;

    fn final_state(jobs: &Jobs, parent: &Path, task: Task) -> Value {
        let job = Job {
            task,
            command: String::new(),
            needs: Vec::new(),
        };
        jobs.begin(JobKind::Run, job, "", parent).unwrap();
        let shared = Arc::clone(&jobs.all()[&JobKind::Run].shared);
        let _ = shared.outcome.wait();
        jobs.state(JobKind::Run)
    }

    #[test]
    fn a_job_that_panics_on_any_of_its_threads_fails_and_the_next_one_runs() {
        let parent = tempfile::tempdir().unwrap();
        let jobs = Jobs::default();
        let panicking: [Task; 2] = [
            Box::new(|_, _| panic!("a fault")),
            Box::new(|_, _| {
                rayon::broadcast(|_| panic!("a fault on every thread"));
                Ok(Answer::new(Document::default()))
            }),
        ];
        for task in panicking {
            let state = final_state(&jobs, parent.path(), task);
            assert_eq!(state["state"], "failed");
            assert!(
                state["message"]
                    .as_str()
                    .unwrap()
                    .contains("Your work is kept")
            );
        }
        let sound: Task = Box::new(|_, _| Ok(Answer::new(Document::default())));
        assert_eq!(final_state(&jobs, parent.path(), sound)["state"], "done");
    }
}
