//! `run`: every study and campaign of a scenario, simulated and solved.

use std::path::PathBuf;

use super::destination::Subject;
use super::{Answer, Destination, Files};
use crate::analysis::campaign::campaign_run::{self, CampaignRun};
use crate::analysis::pace::Pace;
use crate::analysis::self_check::SelfCheck;
use crate::analysis::summary::StudySummary;
use crate::analysis::targets::judge_all;
use crate::engine::progress::{Phase, Progress};
use crate::engine::rounds::Effort;
use crate::error::Result;
use crate::frames::campaign::CampaignFiles;
use crate::frames::results::{StudyResults, StudyRun, exact_name};
use crate::frames::sink::Sink;
use crate::learning::figure::Figure;
use crate::render::output::Output;
use crate::report::run::{self, RunFindings, StudyFindings, StudyPlots, csv_name};
use crate::report::{campaign, routine};
use crate::scenario::overrides::Overrides;
use crate::scenario::repeat::RosterCopy;
use crate::scenario::settings::Settings;
use crate::scenario::{Scenario, built_in};

pub struct RunRequest {
    /// None for the built-in tour.
    pub scenario: Option<PathBuf>,
    pub rules: Overrides,
    /// In place of the scenario's, where they are given.
    pub settings: Settings,
    /// False if nobody will read the answer's text. With no report either, nothing is summarised.
    pub wants_text: bool,
}

/// How many trials to run. Both are None in a run that only solves.
#[derive(Default)]
struct Efforts {
    studies: Option<Effort>,
    campaigns: Option<Effort>,
}

pub fn answer(
    request: &RunRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    let file = request.scenario.as_deref();
    let mut scenario = match file {
        Some(file) => files.scenario(file)?.load(&request.rules)?,
        None => built_in::tour().load_under(files.rules(&request.rules)?)?,
    };
    scenario.settings = request.settings.over(scenario.settings);
    let mut settings = scenario.settings;
    settings.csv_style = destination.csv_style.or(settings.csv_style);
    let efforts = Efforts::new(&scenario, settings)?;
    settings.trials = settings.trials.or(efforts.trials_to_repeat(&scenario));

    // Whatever can stop the run is tried before a die is rolled.
    check_rows(&scenario, destination)?;
    let verdicts = judge_all(&scenario, &scenario.rules, progress)?;
    let subject = Subject {
        scenario: &scenario,
        file,
    };
    let mut output = destination.open("run", Some(subject), files)?;
    // The folder may be the scenario's own, with the roster itself in it.
    let fits = |name: &str, bytes: &[u8]| output.folder.can_hold(name, bytes);
    let repeat = scenario.repeat(settings, RosterCopy::WithNotes, &fits);
    for (name, bytes) in &repeat.rosters {
        output.folder.write(name, bytes)?;
    }
    output.files(&run::opening_files(repeat.text, &verdicts)?)?;
    let galleries = choose_plots(&scenario, destination.wants_plots);
    check_names(&scenario, &galleries, &output)?;

    let results = play_studies(
        &scenario,
        &galleries,
        efforts.studies,
        &mut output,
        progress,
    )?;
    let campaign_runs = play_campaigns(&scenario, efforts.campaigns, &mut output, progress)?;

    progress.begin(Phase::Summarising, 0);
    let mut self_check = None;
    if let Some(effort) = efforts.studies {
        self_check = Some(SelfCheck::of(&scenario, &results, &campaign_runs, effort)?);
    }
    let mut studies = Vec::new();
    if request.wants_text || destination.wants_plots {
        for (index, study) in scenario.studies.iter().enumerate() {
            studies.push(StudyFindings {
                summary: StudySummary::of(study, &results[index], progress)?,
                plots: &galleries[index],
                answer: routine::findings::of_study(
                    study,
                    &results[index].frame,
                    &exact_name(Figure::Weeks),
                    &scenario.rules,
                    progress,
                )?,
            });
        }
    }
    let findings = RunFindings {
        audience: destination.audience,
        scenario: &scenario,
        studies,
        pace: Pace::of(&scenario, &results, progress)?,
        campaign_runs: &campaign_runs,
        verdicts: &verdicts,
        self_check,
    };
    let document = run::document(findings, progress)?.with_starts(&scenario);
    let document = if destination.wants_plots {
        document.about(&scenario, settings, "run.toml")
    } else {
        // No page is written, so the rosters need not be copied for it.
        document.with_notes(&scenario)
    };
    let written = output.finish(&document, progress)?;
    Ok(Answer::with_files(document, written))
}

impl Efforts {
    fn new(scenario: &Scenario, settings: Settings) -> Result<Self> {
        if settings.exact != Some(true) {
            return Ok(Self {
                studies: Some(settings.effort(scenario.setups())?),
                campaigns: Some(settings.campaign_effort(scenario.campaign_setups())?),
            });
        }
        Ok(Self::default())
    }

    /// For `run.toml`. Where studies and campaigns each take their own default, no one number repeats both.
    fn trials_to_repeat(&self, scenario: &Scenario) -> Option<u64> {
        if scenario.campaigns.is_empty() {
            self.studies?.fixed_trials()
        } else if scenario.studies.is_empty() {
            self.campaigns?.fixed_trials()
        } else {
            None
        }
    }
}

fn check_rows(scenario: &Scenario, destination: &Destination) -> Result<()> {
    // Counting a campaign's rows takes a walk over its setups.
    if !destination.wants_workbook {
        return Ok(());
    }
    for study in &scenario.studies {
        destination.check_rows(&study.name, study.setups())?;
    }
    for campaign in &scenario.campaigns {
        destination.check_rows(&campaign.name, campaign.most_rows(&scenario.rules))?;
    }
    Ok(())
}

/// A gallery for each study.
fn choose_plots(scenario: &Scenario, wants_plots: bool) -> Vec<StudyPlots<'_>> {
    let studies = scenario.studies.iter().zip(&scenario.plots);
    studies
        .map(|(study, chosen)| {
            StudyPlots::of(study, chosen.as_deref(), &scenario.rules, wants_plots)
        })
        .collect()
}

/// Refuses tables and plots that could not be written under their names.
fn check_names(scenario: &Scenario, galleries: &[StudyPlots<'_>], output: &Output) -> Result<()> {
    let mut tables: Vec<String> = scenario.studies.iter().map(csv_name).collect();
    let plots = galleries.iter().flat_map(StudyPlots::names);
    let mut plots: Vec<String> = plots.map(str::to_owned).collect();
    for study in &scenario.campaigns {
        let names = campaign::csv_names(study);
        tables.extend([names.party, names.characters, names.timeline]);
        if output.wants_plots {
            plots.extend(campaign::plot_names(study));
        }
    }
    output.check_names(&tables, &plots)
}

fn play_studies(
    scenario: &Scenario,
    galleries: &[StudyPlots<'_>],
    effort: Option<Effort>,
    output: &mut Output,
    progress: &dyn Progress,
) -> Result<Vec<StudyResults>> {
    let setups = scenario.setups() as u64;
    match effort {
        Some(effort) => progress.begin(Phase::Simulating, setups * effort.work()),
        None => progress.begin(Phase::Solving, setups),
    }
    let mut results = Vec::new();
    for (study, gallery) in scenario.studies.iter().zip(galleries) {
        let run = StudyRun {
            study,
            rules: &scenario.rules,
            effort,
            figures: gallery.figures(),
            plotted_setups: gallery.plotted_setups(),
            progress,
        };
        results.push(run.run(&output.rows(&csv_name(study))?)?);
    }
    Ok(results)
}

fn play_campaigns<'a>(
    scenario: &'a Scenario,
    effort: Option<Effort>,
    output: &mut Output,
    progress: &dyn Progress,
) -> Result<Vec<CampaignRun<'a>>> {
    let sweeps = &scenario.campaigns;
    let work = sweeps.iter().map(|study| campaign_run::work(study, effort));
    progress.begin(Phase::PlayingCampaigns, work.sum());
    let mut campaign_runs = Vec::new();
    for study in sweeps {
        let names = campaign::csv_names(study);
        let sinks = CampaignFiles::<&dyn Sink> {
            party: &output.rows(&names.party)?,
            characters: &output.rows(&names.characters)?,
            timeline: &output.rows(&names.timeline)?,
        };
        campaign_runs.push(CampaignRun::of(
            study,
            &scenario.rules,
            effort,
            sinks,
            progress,
        )?);
    }
    Ok(campaign_runs)
}
