//! A whole run: every study, the targets and the self-check.

use super::StudyPlots;
use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::pace::Pace;
use crate::analysis::self_check::SelfCheck;
use crate::analysis::summary::StudySummary;
use crate::analysis::targets::Verdict;
use crate::document::report::{NOTHING_SIMULATED, Report};
use crate::document::text::{Block, Text};
use crate::document::{Document, NamedFile};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::rules::NamedRules;
use crate::report::targets::NamedVerdicts;
use crate::report::{campaign, rules, targets};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::words::{self, Audience, plural};

const TARGETS_FILE: &str = "targets.csv";
/// The most campaigns that the self-check's sentence names.
const MOST_NAMED: usize = 6;

/// The files that are known before a die is rolled: the scenario that repeats the run, and the
/// verdicts.
pub fn opening_files(run_toml: String, verdicts: &[Verdict<'_>]) -> Result<Vec<NamedFile>> {
    let mut files = vec![NamedFile::text("run.toml", run_toml)];
    if !verdicts.is_empty() {
        let table = targets::frame(&[NamedVerdicts::new("", verdicts)])?;
        files.push(NamedFile::table(TARGETS_FILE, table));
    }
    Ok(files)
}

/// Everything that a run has found.
pub struct RunFindings<'a> {
    pub scenario: &'a Scenario,
    pub studies: Vec<StudyFindings<'a>>,
    pub pace: Option<Pace<'a>>,
    pub campaign_runs: &'a [CampaignRun<'a>],
    pub verdicts: &'a [Verdict<'a>],
    /// None if nothing was simulated.
    pub self_check: Option<SelfCheck>,
    pub audience: Audience,
}

pub struct StudyFindings<'a> {
    pub summary: StudySummary<'a>,
    pub plots: &'a StudyPlots<'a>,
    /// For a routine: the player's answer, which comes before the table.
    pub answer: Option<String>,
}

/// The `progress` can stop it between the queries for one plot and the next.
pub fn document(findings: RunFindings<'_>, progress: &dyn Progress) -> Result<Document> {
    let RunFindings {
        scenario,
        verdicts,
        audience,
        ..
    } = findings;
    let in_force = NamedRules::new("in force", &scenario.rules);
    let mut rules_section = rules::rules_section(&[in_force], &scenario.kinds());
    rules_section
        .assumptions
        .extend(campaign::assumptions(scenario));
    let mut report = Report::new(scenario.title.clone(), rules_section);
    report.command = Some("tutelage run run.toml".to_owned());
    let mut text = Text::default().and(scenario.title.as_str());

    for StudyFindings {
        summary,
        plots,
        answer,
    } in &findings.studies
    {
        text = text.and_all(summary.for_terminal(answer.as_deref()));
        let sentences = answer.iter().cloned().chain([summary.finding(audience)]);
        report.add_finding(&summary.study.name, Vec::from_iter(sentences).join(" "));
        report.tables.extend(summary.for_page());
        report.add_plots(&summary.study.name, plots.plots(summary.results, progress)?);
    }
    if let Some(pace) = findings.pace {
        pace.add_to(&mut report);
        text = text.and(pace.finding());
    }
    for campaign_run in findings.campaign_runs {
        campaign_run.add_to(&mut report, audience);
        text = text.followed_by(campaign_run.text(audience));
    }
    if !verdicts.is_empty() {
        let table = targets::table(verdicts).in_file(TARGETS_FILE);
        let summary = targets::summary(verdicts);
        text = text
            .and(Block::Table(table.clone()))
            .and_all(targets::about_intervals(verdicts))
            .and(summary.as_str());
        report.add_finding("Targets", summary);
        report.targets = Some(table);
    }
    report.tables.extend(rules::bonus_table(
        NamedRules::new("built in", &Rules::default()),
        in_force,
    ));
    match findings.self_check {
        Some(check) => {
            let mut sentences = self_check(&check);
            if !sentences.is_empty() {
                text = text.and(sentences.join(" "));
            }
            sentences.push(format!("The seed is {}.", check.seed));
            report.self_check = sentences.join(" ");
        }
        None => text = text.and(NOTHING_SIMULATED),
    }

    let document = Document {
        text,
        ..Document::default()
    };
    Ok(document.with_page(report))
}

/// Sentences on how the simulation went. With nothing to check, there are none on the check.
fn self_check(check: &SelfCheck) -> Vec<String> {
    let mut sentences = Vec::new();
    if check.setups > 0 {
        sentences.push(format!(
            "Self-check passed: simulation and exact odds agree ({}, {}).",
            plural(check.setups, "setup"),
            plural(check.trials, "trial")
        ));
        if !check.unchecked_campaigns.is_empty() {
            let names = check
                .unchecked_campaigns
                .iter()
                .map(|name| words::quoted(name));
            sentences.push(format!(
                "It does not cover {} in {}, for lack of exact odds.",
                plural(check.unchecked_trials, "trial"),
                words::list_first(names, MOST_NAMED)
            ));
        }
    }
    if check.has_practice {
        let not_covered = "It does not cover practice's share of uses that succeed, \
            which is drawn from its exact chance.";
        sentences.push(not_covered.to_owned());
    }
    if let Some(capped) = check.capped {
        sentences.push(format!(
            "{} stopped at the cap of {}, short of the precision.",
            plural(capped.setups, "setup"),
            plural(capped.cap, "trial")
        ));
    }
    sentences
}
