//! A long job: the request for one of the commands, made from what the page sends.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::work::{OpenFile, Work};
use crate::analysis::compare::share_house_rows;
use crate::commands::audit::{self, AuditRequest};
use crate::commands::compare::{self, CompareRequest};
use crate::commands::planner::{self, PlannerRequest};
use crate::commands::run::{self, RunRequest};
use crate::commands::sheet::{self, SheetRequest};
use crate::commands::tune::{self, TuneRequest};
use crate::commands::{Answer, Destination, Files};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::rules::Rules;
use crate::scenario::overrides::Overrides;
use crate::scenario::pairing::Sides;
use crate::scenario::settings::{self, Settings};
use crate::words::{self, Audience};

/// The scenario's name among the downloads that a report holds.
const SCENARIO_IN_REPORT: &str = "scenario.toml";
const BUILT_IN_RULES: &str = "default";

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

pub struct JobRequest {
    pub work: Work,
    /// For a comparison: the text of the rules file to compare with, or None for the book's rules.
    pub compared: Option<String>,
    pub options: JobOptions,
}

/// As they were typed. One that is empty keeps its default.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JobOptions {
    trials: String,
    free: String,
    max_change: String,
    budget: String,
    xlsx: bool,
    /// "book", the name of a pin, or otherwise the starting rules.
    pub against: String,
    /// Handed back, so that the page can tell which work the results are of.
    pub stamp: String,
}

/// Calls the command, which writes its results into this folder.
pub type Task = Box<dyn FnOnce(&Path, &dyn Progress) -> Result<Answer> + Send>;

pub struct Job {
    pub task: Task,
    /// What repeats it in a terminal, from the user's own files.
    pub command: String,
    /// Files that the `command` names, and that the user does not have.
    pub needs: Vec<OpenFile>,
}

impl Job {
    /// A mistake in the work or the options is refused here, before anything is started.
    pub fn new(kind: JobKind, request: &JobRequest, saved: &Files) -> Result<Self> {
        match kind {
            JobKind::Run => request.run(saved),
            JobKind::Audit => request.audit(saved),
            JobKind::Tune => request.tune(saved),
            JobKind::Compare => request.compare(saved),
            JobKind::Sheet => request.sheet(saved),
            JobKind::Planner => request.planner(saved),
        }
    }
}

fn typed(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn command_line(kind: JobKind, arguments: &[&str], flags: &[String]) -> String {
    let mut line = vec![kind.word().to_owned()];
    line.extend(arguments.iter().map(ToString::to_string));
    line.extend_from_slice(flags);
    words::command(line)
}

fn destination(folder: &Path, quoted_command: String, wants_workbook: bool) -> Destination {
    Destination {
        folder: Some(folder.to_owned()),
        wants_plots: true,
        wants_workbook,
        csv_style: None,
        quoted_command,
        audience: Audience::Forms,
        // The folder is new, so there is nothing to mend.
        tell_mended: |_| {},
    }
}

impl JobRequest {
    fn scenario_path(&self) -> PathBuf {
        PathBuf::from(&self.work.scenario.name)
    }

    /// The job of a command that takes the scenario and its rules, and these `flags`.
    fn on_scenario(
        &self,
        kind: JobKind,
        saved: &Files,
        mut flags: Vec<String>,
        call: impl FnOnce(&Files, &Destination, &dyn Progress) -> Result<Answer> + Send + 'static,
    ) -> Result<Job> {
        self.work.load(saved)?;
        let wants_workbook = self.options.xlsx;
        if wants_workbook {
            flags.push("--xlsx".to_owned());
        }
        let command_in_report = command_line(kind, &[SCENARIO_IN_REPORT], &flags);
        let all_flags = [self.work.rule_flags_with_scenario(saved)?, flags].concat();
        let files = self.work.files(saved);
        Ok(Job {
            task: Box::new(move |folder, progress| {
                call(
                    &files,
                    &destination(folder, command_in_report, wants_workbook),
                    progress,
                )
            }),
            command: command_line(kind, &[&self.work.scenario.name], &all_flags),
            needs: Vec::new(),
        })
    }

    fn run(&self, saved: &Files) -> Result<Job> {
        let mut request = RunRequest {
            scenario: Some(self.scenario_path()),
            rules: self.work.overrides(),
            settings: Settings::default(),
            wants_text: false,
        };
        let mut flags = Vec::new();
        if let Some(text) = typed(&self.options.trials) {
            let trials = settings::trials(text).map_err(|error| error.about("trials"))?;
            request.settings.trials = Some(trials);
            flags.push(format!("--trials={text}"));
        }
        self.on_scenario(JobKind::Run, saved, flags, move |files, to, progress| {
            run::answer(&request, files, to, progress)
        })
    }

    fn audit(&self, saved: &Files) -> Result<Job> {
        let request = AuditRequest {
            scenario: Some(self.scenario_path()),
            rules: self.work.overrides(),
            settings: Settings::default(),
        };
        self.on_scenario(
            JobKind::Audit,
            saved,
            Vec::new(),
            move |files, to, progress| audit::answer(&request, files, to, progress),
        )
    }

    fn tune(&self, saved: &Files) -> Result<Job> {
        let mut request = TuneRequest {
            scenario: self.scenario_path(),
            rules: self.work.overrides(),
            settings: Settings::default(),
            free: Vec::new(),
            max_change: tune::USUAL_MAX_CHANGE,
            budget_seconds: tune::USUAL_BUDGET_SECONDS,
        };
        let mut flags = Vec::new();
        if let Some(text) = typed(&self.options.free) {
            request.free = text.split(',').map(str::to_owned).collect();
            flags.push(format!("--free={text}"));
        }
        if let Some(text) = typed(&self.options.max_change) {
            request.max_change =
                tune::read_max_change(text).map_err(|error| error.about("the largest change"))?;
            flags.push(format!("--max-change={text}"));
        }
        if let Some(text) = typed(&self.options.budget) {
            request.budget_seconds =
                tune::read_budget(text).map_err(|error| error.about("the most seconds"))?;
            flags.push(format!("--budget={text}"));
        }
        self.on_scenario(JobKind::Tune, saved, flags, move |files, to, progress| {
            tune::answer(&request, files, to, progress)
        })
    }

    /// `compare` leaves out the scenario's own rules, so each side is written out in full.
    fn compare(&self, saved: &Files) -> Result<Job> {
        let in_full = |name: &str, rules: &Rules| OpenFile {
            name: name.to_owned(),
            text: rules.lines(rules.keys()),
        };
        let mut starting = match &self.compared {
            Some(text) => self.work.rules_with(saved, text)?,
            None => Rules::default(),
        };
        let mut current = self.work.load(saved)?.rules;
        let mut files = self.work.files(saved);
        let mut needs = Vec::new();

        let mut name_a = BUILT_IN_RULES.to_owned();
        if starting != Rules::default() {
            let file_a = in_full("starting-rules.toml", &starting);
            files = files.with_text(&file_a.name, &file_a.text);
            name_a.clone_from(&file_a.name);
            needs.push(file_a);
        }
        share_house_rows(&mut starting, &mut current)?;
        let file_b = in_full("your-rules.toml", &current);
        files = files.with_text(&file_b.name, &file_b.text);

        let line = |name_b: &str, scenario: &str| {
            command_line(
                JobKind::Compare,
                &[&name_a, name_b, "--scenario", scenario],
                &[],
            )
        };
        let command_in_report = line(&file_b.name, SCENARIO_IN_REPORT);
        let request = CompareRequest {
            sides: Sides {
                a: PathBuf::from(&name_a),
                b: PathBuf::from(&file_b.name),
            },
            names: Some(Sides {
                a: if name_a == BUILT_IN_RULES {
                    "The book's rules"
                } else {
                    "Earlier rules"
                },
                b: "yours",
            }),
            shared_rules: Overrides::default(),
            scenario: Some(self.scenario_path()),
            settings: Settings::default(),
        };
        let users_file = &self.work.rules;
        let command;
        if Rules::from_toml(&users_file.text).is_ok_and(|alone| alone == current) {
            command = line(&users_file.name, &self.work.scenario.name);
        } else {
            command = line(&file_b.name, &self.work.scenario.name);
            needs.push(file_b);
        }
        Ok(Job {
            task: Box::new(move |folder, progress| {
                compare::answer(
                    &request,
                    &files,
                    &destination(folder, command_in_report, false),
                    progress,
                )
            }),
            command,
            needs,
        })
    }

    fn sheet(&self, saved: &Files) -> Result<Job> {
        let input = self.work.rules_input(saved)?;
        let request = SheetRequest {
            rules: input.rules,
            format: None,
        };
        Ok(Job {
            task: Box::new(move |folder, _| {
                sheet::answer(&request, &input.files, Some(&folder.join("sheet.html")))
            }),
            command: command_line(JobKind::Sheet, &[], &self.work.rule_flags(saved)?),
            needs: Vec::new(),
        })
    }

    fn planner(&self, saved: &Files) -> Result<Job> {
        let input = self.work.rules_input(saved)?;
        let request = PlannerRequest { rules: input.rules };
        Ok(Job {
            task: Box::new(move |folder, progress| {
                planner::answer(
                    &request,
                    &input.files,
                    &folder.join("planner.html"),
                    progress,
                )
            }),
            command: command_line(JobKind::Planner, &[], &self.work.rule_flags(saved)?),
            needs: Vec::new(),
        })
    }
}
