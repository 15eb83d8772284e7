//! `audit`: what each row of the training chart really does.

use std::path::PathBuf;

use super::destination::Subject;
use super::{Answer, Destination, Files};
use crate::analysis::audit::Audit;
use crate::analysis::audit::levers::Levers;
use crate::analysis::targets::judge_all;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::audit;
use crate::scenario::built_in;
use crate::scenario::overrides::Overrides;

pub struct AuditRequest {
    /// None for typical teachers and students.
    pub scenario: Option<PathBuf>,
    pub rules: Overrides,
}

pub fn answer(
    request: &AuditRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    let file = request.scenario.as_deref();
    let scenario = match file {
        Some(file) => files.scenario(file)?.load(&request.rules)?,
        None => built_in::population(files.rules(&request.rules)?)?,
    };
    scenario.training("audit")?;
    let subject = file.map(|file| Subject::in_file(&scenario, file));
    let output = destination.open("audit", subject, files)?;

    let audit = Audit::of(&scenario, progress)?;
    let levers = Levers::of(&audit, &scenario, progress)?;
    // Targets that cannot be judged are a finding, and do not stop the audit.
    let verdicts = judge_all(&scenario, &scenario.rules, progress);

    let document = audit::document(&audit, &levers, &verdicts, &scenario)?;
    let document = document.about(&scenario, scenario.settings, "scenario.toml");
    let written = output.finish(&document, progress)?;
    Ok(Answer::with_files(document, written))
}
