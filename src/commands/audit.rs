//! `audit`: what each row of the training chart really does.

use std::path::PathBuf;

use super::destination::Subject;
use super::{Answer, Destination, Files};
use crate::analysis::audit::levers::Levers;
use crate::analysis::audit::{Audit, campaigns};
use crate::analysis::targets::judge_all;
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::learning::setup::StudyKind;
use crate::report::about::SCENARIO_FILE;
use crate::report::audit::{self, SessionsAudit};
use crate::scenario::built_in;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings::Settings;

pub struct AuditRequest {
    /// None for typical teachers and students.
    pub scenario: Option<PathBuf>,
    pub rules: Overrides,
    /// For a campaign that has to be simulated, in place of the scenario's.
    pub settings: Settings,
}

pub fn answer(
    request: &AuditRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    let file = request.scenario.as_deref();
    let mut scenario = match file {
        Some(file) => files.scenario(file)?.load(&request.rules)?,
        None => built_in::population(files.rules(&request.rules)?)?,
    };
    scenario.settings = request.settings.over(scenario.settings);
    let has_sessions = scenario
        .studies
        .iter()
        .any(|study| study.kind == StudyKind::Training);
    if !has_sessions && scenario.campaigns.is_empty() {
        return Err(Error::input_for(|audience| {
            let needed = audience.pick(
                "a [[training]] study or a [[campaign]]",
                "a training study or a campaign",
            );
            format!("audit needs {needed}, and the scenario has neither")
        }));
    }
    let subject = file.map(|file| Subject::in_file(&scenario, file));
    let output = destination.open("audit", subject, files)?;

    let mut sessions = None;
    if has_sessions {
        let audit = Audit::of(&scenario, progress)?;
        let levers = Levers::of(&audit, &scenario, progress)?;
        sessions = Some(SessionsAudit { audit, levers });
    }
    let campaigns = campaigns::of_campaigns(&scenario, progress)?;
    // Targets that cannot be judged are a finding, and do not stop the audit.
    let verdicts = judge_all(&scenario, &scenario.rules, progress);

    let document = audit::document(sessions.as_ref(), &campaigns, &verdicts, &scenario)?;
    let document = document.with_starts(&scenario);
    let document = document.about(&scenario, scenario.settings, SCENARIO_FILE);
    let document = if file.is_some() {
        document.repeated_by(&["audit", SCENARIO_FILE])
    } else {
        // No scenario file can say how the built-in one tries the house rows.
        const RULES_FILE: &str = "rules.toml";
        let document = document.with_rules_file(&scenario.rules, RULES_FILE);
        document.repeated_by(&["audit", "--rules", RULES_FILE])
    };
    let written = output.finish(&document, progress)?;
    Ok(Answer::with_files(document, written))
}
