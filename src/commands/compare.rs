//! `compare`: two sets of rules, A and B, on the same setups.

use std::path::{Path, PathBuf};

use super::destination::Subject;
use super::{Answer, Destination, Files};
use crate::analysis::campaign::comparison::CampaignComparison;
use crate::analysis::compare::{Comparison, StudyComparison, share_house_rows};
use crate::analysis::targets::judge_all;
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::report::campaign::comparison;
use crate::report::compare::csv_name;
use crate::rules::Rules;
use crate::scenario::built_in;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings::Settings;

pub struct CompareRequest {
    /// A rules file, or `default` for the built-in rules.
    pub rules_a: PathBuf,
    pub rules_b: PathBuf,
    /// Laid over both.
    pub shared_rules: Overrides,
    /// None for typical teachers and students. Its own rules are not used.
    pub scenario: Option<PathBuf>,
    /// For a campaign that has to be simulated, in place of the scenario's.
    pub settings: Settings,
}

struct Side {
    rules: Rules,
    /// The keys that the shared rules set on top of its file.
    overridden: Vec<String>,
    /// Without its folder, since the report may be mailed.
    name: String,
}

impl Side {
    fn read(file: &Path, shared: &Overrides, files: &Files) -> Result<Self> {
        let mut layers = files.rule_layers();
        layers.add_file(file)?;
        let overridden = layers.add_overrides(shared)?;
        Ok(Self {
            rules: layers.rules.finish()?,
            overridden,
            name: file.file_name().unwrap_or_default().display().to_string(),
        })
    }
}

pub fn answer(
    request: &CompareRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    let mut a = Side::read(&request.rules_a, &request.shared_rules, files)?;
    let mut b = Side::read(&request.rules_b, &request.shared_rules, files)?;
    let changes = a.rules.changes(&b.rules);
    share_house_rows(&mut a.rules, &mut b.rules)?;
    let file = request.scenario.as_deref();
    let scenario = match file {
        Some(file) => files.scenario(file)?.load_under(a.rules.clone())?,
        None => built_in::population(a.rules.clone())?,
    };

    // Loading checked the scenario under A. Whatever else can stop the work is tried now.
    let changed_keys: Vec<String> = changes.iter().map(|change| change.key.clone()).collect();
    scenario.refuse_swept(&changed_keys, "compared")?;
    for side in [&a, &b] {
        scenario.refuse_swept(&side.overridden, "set by --set")?;
    }
    for study in &scenario.studies {
        study.check(&b.rules)?;
        destination.check_rows(&study.name, study.setups())?;
    }
    for campaign in &scenario.campaigns {
        campaign.check(&b.rules)?;
    }
    let settings = request.settings.over(scenario.settings);
    let effort = settings.campaign_effort(scenario.campaign_setups())?;
    let subject = file.map(|file| Subject::in_file(&scenario, file));
    let mut output = destination.open("compare", subject, files)?;

    let rules = [&a.rules, &b.rules];
    progress.begin(Phase::Comparing, scenario.setups() as u64);
    let mut studies = Vec::new();
    for study in &scenario.studies {
        let table = output.rows(&csv_name(study))?;
        studies.push(StudyComparison::of(study, rules, &table, progress)?);
    }
    let campaign_work = scenario.campaign_setups() as u64 * effort.work();
    progress.begin(Phase::PlayingCampaigns, campaign_work);
    let mut campaigns = Vec::new();
    for campaign in &scenario.campaigns {
        let table = output.rows(&comparison::csv_name(campaign))?;
        campaigns.push(CampaignComparison::of(
            campaign, rules, effort, &table, progress,
        )?);
    }
    // Targets that cannot be judged are a finding, and do not stop the comparison.
    let judge = |rules| judge_all(&scenario, rules, progress);
    let verdicts = judge(&a.rules).and_then(|under_a| Ok([under_a, judge(&b.rules)?]));

    progress.begin(Phase::Summarising, 0);
    let comparison = Comparison {
        rules,
        changes,
        studies,
        campaigns,
        verdicts,
    };
    let document = comparison.document(
        [a.name, b.name],
        &scenario,
        destination.wants_plots,
        progress,
    )?;
    let document = document.about(&scenario, scenario.settings, "scenario.toml");
    let written = output.finish(&document, progress)?;
    Ok(Answer::with_files(document, written))
}
