//! The long jobs. Each is one of the program's own commands, run on a copy of the work, so its
//! figures are the command's and stopping it ends a process.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

use super::scratch::ScratchFolder;
use super::work::Work;
use super::work_folder::WorkFolder;
use crate::analysis::compare::share_house_rows;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::render::folder::cannot_write;
use crate::render::meter::WATCHED;
use crate::rules::Rules;
use crate::scenario::repeat::RosterCopy;
use crate::scenario::settings;
use crate::words;

const RESULTS: &str = "results";
const SCENARIO: &str = "scenario.toml";
/// A comparison's two sets of rules, in full.
const COMPARED: [&str; 2] = ["starting-rules.toml", "your-rules.toml"];

choice! {
    pub enum JobKind {
        Run = "run",
        Audit = "audit",
        Tune = "tune",
        Compare = "compare",
        Sheet = "sheet",
        Planner = "planner",
    }
}

#[derive(Deserialize)]
pub struct JobRequest {
    work: Work,
    /// The text of the starting rules.
    #[serde(default)]
    start: String,
    #[serde(default)]
    options: JobOptions,
    /// Handed back, so that the page can tell which work the results are of.
    #[serde(default)]
    stamp: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JobOptions {
    trials: String,
    free: String,
    max_change: String,
    xlsx: bool,
}

#[derive(Default)]
pub struct Jobs(Mutex<HashMap<JobKind, RunningJob>>);

struct RunningJob {
    child: Child,
    folder: ScratchFolder,
    command: String,
    stamp: String,
}

impl Drop for RunningJob {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl ScratchFolder {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::write(self.path.join(name), bytes).map_err(cannot_write(name.as_ref()))
    }

    fn rules(&self, name: &str, rules: &Rules) -> Result<String> {
        self.write(name, rules.lines(rules.keys()).as_bytes())
            .map(|()| name.to_owned())
    }

    fn results(&self) -> Vec<String> {
        let names = fs::read_dir(self.path.join(RESULTS))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        names
    }
}

impl JobKind {
    pub fn named(word: &str) -> Result<Self> {
        settings::choice(word)
    }

    /// Copies the work into the `folder`. Returns the words to run there, and those that repeat it from the user's own files.
    fn prepare(
        self,
        work_folder: &Arc<WorkFolder>,
        JobRequest {
            work,
            start,
            options,
            ..
        }: &JobRequest,
        folder: &ScratchFolder,
    ) -> Result<[Vec<String>; 2]> {
        let words = |words: &[&str]| {
            Vec::from_iter(
                [self.word()]
                    .iter()
                    .chain(words)
                    .map(|&word| word.to_owned()),
            )
        };
        if matches!(self, Self::Sheet | Self::Planner) {
            let own = words(&[
                &format!("{RESULTS}/{self}.html"),
                "--rules",
                &folder.rules("rules.toml", &work.rules(work_folder)?)?,
            ]);
            return Ok([
                own,
                [words(&[]), work.rule_flags(work_folder, false)?].concat(),
            ]);
        }
        let scenario = work.load(work_folder)?;
        let repeat = scenario.repeat(scenario.settings, RosterCopy::WithNotes);
        folder.write(SCENARIO, repeat.text.as_bytes())?;
        repeat
            .rosters
            .iter()
            .try_for_each(|(name, bytes)| folder.write(name, bytes))?;
        let flags = [
            ("trials", &options.trials, Self::Run),
            ("free", &options.free, Self::Tune),
            ("max-change", &options.max_change, Self::Tune),
        ];
        let flags = flags
            .into_iter()
            .filter(|(_, text, job)| *job == self && !text.trim().is_empty())
            .map(|(flag, text, _)| format!("--{flag}={}", text.trim()));
        let flags: Vec<String> = flags
            .chain(options.xlsx.then(|| "--xlsx".to_owned()))
            .collect();
        let (own, shown) = if self == Self::Compare {
            let (mut before, mut now) =
                (work.rules_with(work_folder, start)?, scenario.rules.clone());
            let first = if before == Rules::default() {
                "default".to_owned()
            } else {
                folder.rules(COMPARED[0], &before)?
            };
            share_house_rows(&mut before, &mut now)?;
            let second = folder.rules(COMPARED[1], &now)?;
            let is_whole = Rules::from_toml(&work.rules.text).is_ok_and(|own| own == now);
            let shown = if is_whole { &work.rules.name } else { &second };
            (
                words(&[&first, &second, "--scenario", SCENARIO]),
                words(&[&first, shown, "--scenario", &work.scenario.name]),
            )
        } else {
            (
                words(&[SCENARIO]),
                [
                    words(&[&work.scenario.name]),
                    work.rule_flags(work_folder, true)?,
                ]
                .concat(),
            )
        };
        let output = ["--out", RESULTS]
            .into_iter()
            .chain((self == Self::Tune).then_some("--json"))
            .map(str::to_owned)
            .collect();
        Ok([
            [own, flags.clone(), output].concat(),
            [shown, flags].concat(),
        ])
    }
}

fn spawn(words: &[String], folder: &Path) -> std::io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(words)
        .current_dir(folder)
        .env(WATCHED, "1")
        .stdin(Stdio::piped());
    command
        .stdout(File::create(folder.join(".said"))?)
        .stderr(File::create(folder.join(".told"))?)
        .spawn()
}

impl Jobs {
    fn all(&self) -> MutexGuard<'_, HashMap<JobKind, RunningJob>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It takes the place of an earlier job of its kind.
    pub fn begin(
        &self,
        work_folder: &Arc<WorkFolder>,
        job: JobKind,
        request: &JobRequest,
    ) -> Result<Value> {
        let folder = ScratchFolder::new_in(&work_folder.path)?;
        let [own, shown] = job.prepare(work_folder, request, &folder)?;
        let child = spawn(&own, &folder.path).map_err(|cause| {
            crate::error::Error::failure(format!("cannot start the job: {cause}"))
        })?;
        self.all().insert(
            job,
            RunningJob {
                child,
                folder,
                command: words::command(shown),
                stamp: request.stamp.clone(),
            },
        );
        Ok(self.state(job))
    }

    pub fn stop(&self, job: JobKind) -> Value {
        self.all().remove(&job);
        self.state(job)
    }

    pub fn state(&self, job: JobKind) -> Value {
        let mut all = self.all();
        let Some(RunningJob {
            child,
            folder,
            command,
            stamp,
        }) = all.get_mut(&job)
        else {
            return json!({ "state": "idle" });
        };
        let (has_ended, read) = (!matches!(child.try_wait(), Ok(None)), |name| {
            fs::read_to_string(folder.path.join(name)).unwrap_or_default()
        });
        let (told, files) = (read(".told"), folder.results());
        let mut state = if !has_ended {
            let parts: Vec<&str> = told
                .lines()
                .rev()
                .find(|line| line.starts_with(WATCHED))
                .unwrap_or_default()
                .split('\t')
                .collect();
            let number = |part: usize| parts.get(part)?.parse::<f64>().ok();
            json!({ "state": "working", "doing": parts.get(1).unwrap_or(&"Starting"), "share": number(2).zip(number(3)).map(|(done, work)| done / work) })
        } else if files.is_empty() {
            let error = told
                .lines()
                .find_map(|line| line.strip_prefix("error: "))
                .unwrap_or("the job ended before it had results");
            json!({ "state": "failed", "message": words::capitalised(error) })
        } else {
            let needs = Vec::from_iter(COMPARED.into_iter().filter(|name| command.contains(name)));
            json!({ "state": "done", "files": files, "needs": needs, "json": serde_json::from_str::<Value>(&read(".said")).ok() })
        };
        (state["command"], state["stamp"]) = (command.as_str().into(), stamp.as_str().into());
        state
    }

    pub fn file(&self, job: &str, name: &str) -> Option<Vec<u8>> {
        let all = self.all();
        let folder = &all.get(&JobKind::from_word(job)?)?.folder;
        let path = match folder.results().iter().any(|own| own == name) {
            true => folder.path.join(RESULTS),
            false => COMPARED.contains(&name).then(|| folder.path.clone())?,
        };
        drop(all);
        fs::read(path.join(name)).ok()
    }
}
