//! Answers that follow every change, and arrive in parts as they are ready.
//!
//! A page asks its question again and again, saying how many parts it has. The first asking starts the
//! work. Each waits a moment for more parts, so that a quick answer comes in one round trip. A question
//! about other work, or a change to the draft, stops what is under way.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::background;
use crate::commands::Stoppable;
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::render::meter::Meter;

/// How long an asking waits for more parts, and so how often the progress is told.
const PATIENCE: Duration = Duration::from_millis(250);
/// After the first parts, so that the page can paint those and the user can type on.
const BREATH: Duration = Duration::from_millis(150);
/// Closed tabs never say so.
const MOST_KEPT: usize = 16;

/// Takes some parts of an answer.
pub type Deliver<'a> = &'a dyn Fn(Vec<Value>);

#[derive(Deserialize)]
pub struct Asking {
    /// Names the page, and the place in it.
    asker: String,
    /// The `question` of the parts that it has, and how many those are.
    #[serde(default)]
    question: String,
    #[serde(default)]
    parts: usize,
    /// The user wants it stopped, or started again after that.
    #[serde(default)]
    stop: bool,
    #[serde(default)]
    restart: bool,
}

/// What an answer is to.
pub struct Question {
    pub work_stamp: String,
    /// Stands for the work and all else that the answer depends on.
    pub stamp: String,
}

/// The latest answer for each asker.
#[derive(Default)]
pub struct LiveAnswers(Mutex<HashMap<String, StartedAnswer>>);

/// Dropping it stops the work.
struct StartedAnswer {
    question: Question,
    shared: Arc<SharedWithThread>,
}

#[derive(Default)]
struct SharedWithThread {
    progress: Stoppable<Meter>,
    so_far: Mutex<SoFar>,
    has_more: Condvar,
}

#[derive(Default)]
struct SoFar {
    parts: Vec<Value>,
    ending: Option<Ending>,
}

enum Ending {
    Done,
    Stopped,
    Failed(Error),
}

impl Drop for StartedAnswer {
    fn drop(&mut self) {
        self.shared.stop();
    }
}

impl LiveAnswers {
    fn all(&self) -> MutexGuard<'_, HashMap<String, StartedAnswer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops and forgets the answers that are about other work.
    pub fn keep_only(&self, work_stamp: &str) {
        self.all()
            .retain(|_, answer| answer.question.work_stamp == work_stamp);
    }

    /// The parts that the asker lacks, and how the work stands. `describe` words an error of it.
    pub fn ask(
        &self,
        asking: &Asking,
        question: Question,
        work: impl FnOnce(&dyn Progress, Deliver<'_>) -> Result<()> + Send + 'static,
        describe: impl Fn(&Error) -> Value,
    ) -> Result<Value> {
        let has = if asking.question == question.stamp && !asking.restart {
            asking.parts
        } else {
            0
        };
        let mut answer =
            json!({ "question": question.stamp, "work_stamp": question.work_stamp, "from": has });
        let shared = self.started(asking, question, work)?;
        if asking.stop {
            shared.stop();
        }
        let lacks_news = |so_far: &mut SoFar| so_far.ending.is_none() && so_far.parts.len() <= has;
        let waited = shared
            .has_more
            .wait_timeout_while(shared.so_far(), PATIENCE, lacks_news);
        let (so_far, _) = waited.unwrap_or_else(PoisonError::into_inner);
        answer["parts"] = so_far.parts.get(has..).unwrap_or_default().into();
        answer["status"] = match &so_far.ending {
            None => background::working(&shared.progress.watcher),
            Some(Ending::Done) => json!({ "state": "done" }),
            Some(Ending::Stopped) => json!({ "state": "stopped" }),
            Some(Ending::Failed(error)) => json!({ "state": "failed", "fault": describe(error) }),
        };
        Ok(answer)
    }

    fn started(
        &self,
        asking: &Asking,
        question: Question,
        work: impl FnOnce(&dyn Progress, Deliver<'_>) -> Result<()> + Send + 'static,
    ) -> Result<Arc<SharedWithThread>> {
        let mut all = self.all();
        if let Some(answer) = all.get(&asking.asker)
            && answer.question.stamp == question.stamp
            && !asking.restart
        {
            return Ok(Arc::clone(&answer.shared));
        }
        if all.len() >= MOST_KEPT {
            all.retain(|_, answer| answer.shared.so_far().ending.is_none());
        }
        let shared = Arc::new(SharedWithThread::default());
        let for_thread = Arc::clone(&shared);
        background::spawn(move || for_thread.run(work))?;
        let answer = StartedAnswer {
            question,
            shared: Arc::clone(&shared),
        };
        all.insert(asking.asker.clone(), answer);
        Ok(shared)
    }
}

impl SharedWithThread {
    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, work: impl FnOnce(&dyn Progress, Deliver<'_>) -> Result<()>) {
        let deliver = |parts: Vec<Value>| {
            let mut so_far = self.so_far();
            let is_first = so_far.parts.is_empty();
            so_far.parts.extend(parts);
            drop(so_far);
            self.has_more.notify_all();
            if is_first {
                std::thread::sleep(BREATH);
            }
        };
        match self.progress.run(|progress| work(progress, &deliver)) {
            Some(Ok(())) => self.end(Ending::Done),
            Some(Err(error)) => self.end(Ending::Failed(error)),
            None => {}
        }
    }

    fn stop(&self) {
        self.progress.stop();
        self.end(Ending::Stopped);
    }

    fn end(&self, ending: Ending) {
        self.so_far().ending.get_or_insert(ending);
        self.has_more.notify_all();
    }
}
