//! `compare`: two sets of rules on the same setups, or two scenarios on the setups that both have.

use std::path::{Path, PathBuf};

use super::destination::Subject;
use super::{Answer, Destination, Files};
use crate::analysis::campaign::comparison::{CampaignComparison, ComparisonSinks};
use crate::analysis::compare::{Comparison, StudyComparison, share_house_rows};
use crate::analysis::targets::judge_all;
use crate::document::Document;
use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};
use crate::frames::sink::Sink;
use crate::render::output::Output;
use crate::report::campaign::comparison as campaign_report;
use crate::report::compare::csv_name;
use crate::rules::Rules;
use crate::rules::print::RuleChange;
use crate::scenario::overrides::Overrides;
use crate::scenario::pairing::{Pairing, Sides};
use crate::scenario::settings::Settings;
use crate::scenario::{Scenario, built_in};

pub struct CompareRequest {
    /// Two scenarios, or two rules files. `default` stands for the built-in rules.
    pub sides: Sides<PathBuf>,
    /// What the report calls them, in place of their files' names.
    pub names: Option<Sides<&'static str>>,
    /// Laid over both.
    pub shared_rules: Overrides,
    /// The setups for two rules files; None for typical teachers and students. Its own rules are not used.
    pub scenario: Option<PathBuf>,
    /// For a campaign that has to be simulated, in place of the scenario's.
    pub settings: Settings,
}

/// A request, with all that it is answered through.
struct Task<'a> {
    request: &'a CompareRequest,
    files: &'a Files,
    destination: &'a Destination,
    progress: &'a dyn Progress,
}

/// The two sides, once they are read.
struct Sources<'a> {
    scenarios: Sides<&'a Scenario>,
    /// Each has the other's house rows too.
    rules: Sides<&'a Rules>,
    changes: Vec<RuleChange>,
    /// The file of A's scenario, unless that is built in.
    scenario_file: Option<&'a Path>,
}

pub fn answer(
    request: &CompareRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    let task = Task {
        request,
        files,
        destination,
        progress,
    };
    let Sides { a, b } = &request.sides;
    match (is_scenario(a, files)?, is_scenario(b, files)?) {
        (false, false) => task.compare_rules(),
        (true, true) => task.compare_scenarios(),
        (true, false) => Err(one_of_each(a, b)),
        (false, true) => Err(one_of_each(b, a)),
    }
}

fn is_scenario(file: &Path, files: &Files) -> Result<bool> {
    Ok(file != Path::new("default") && files.scenario(file)?.has_study()?)
}

fn one_of_each(scenario: &Path, rules: &Path) -> Error {
    Error::input(format!(
        "{scenario} is a scenario, but {rules} is a set of rules; compare two scenarios, \
         or two sets of rules with --scenario {scenario}",
        scenario = scenario.display(),
        rules = rules.display()
    ))
}

/// One of two rules files, under the shared rules.
struct RulesSide {
    rules: Rules,
    /// The keys that the shared rules set on top of its file.
    overridden: Vec<String>,
}

impl Task<'_> {
    fn read_rules(&self, file: &Path) -> Result<RulesSide> {
        let mut layers = self.files.rule_layers();
        layers.add_file(file)?;
        let overridden = layers.add_overrides(&self.request.shared_rules)?;
        Ok(RulesSide {
            rules: layers.rules.finish()?,
            overridden,
        })
    }

    fn compare_rules(&self) -> Result<Answer> {
        let mut a = self.read_rules(&self.request.sides.a)?;
        let mut b = self.read_rules(&self.request.sides.b)?;
        let changes = a.rules.changes(&b.rules);
        let as_given = Sides {
            a: a.rules.clone(),
            b: b.rules.clone(),
        };
        share_house_rows(&mut a.rules, &mut b.rules)?;
        let scenario_file = self.request.scenario.as_deref();
        let mut scenario = match scenario_file {
            Some(file) => self.files.scenario(file)?.load_under(a.rules.clone())?,
            None => built_in::population(a.rules.clone())?,
        };

        scenario.settings = self.request.settings.over(scenario.settings);

        // Loading checked the scenario under A. Whatever else can stop the work is tried now.
        let changed_keys: Vec<String> = changes.iter().map(|change| change.key.clone()).collect();
        scenario.refuse_swept(&changed_keys, "compared")?;
        for side in [&a, &b] {
            scenario.refuse_swept(&side.overridden, "set by --set")?;
        }
        for study in &scenario.studies {
            study.check(&b.rules)?;
        }
        for campaign in &scenario.campaigns {
            campaign.check(&b.rules)?;
        }

        let rules = Sides {
            a: &a.rules,
            b: &b.rules,
        };
        let sources = Sources {
            scenarios: Sides {
                a: &scenario,
                b: &scenario,
            },
            rules,
            changes,
            scenario_file,
        };
        let (document, output) =
            self.compare(&Pairing::under_two_rules(&scenario, rules), sources)?;
        let document = document.about_both_rules(&scenario, scenario_file.is_none(), &as_given);
        self.finish(document, output)
    }

    fn compare_scenarios(&self) -> Result<Answer> {
        let request = self.request;
        if request.scenario.is_some() {
            return Err(Error::input(
                "A and B are scenarios, which have their own setups; leave out --scenario",
            ));
        }
        let load = |file| self.files.scenario(file)?.load(&request.shared_rules);
        let mut a = load(&request.sides.a)?;
        let mut b = load(&request.sides.b)?;
        a.settings = request.settings.over(a.settings);
        b.settings = a.settings;
        let scenarios = Sides { a: &a, b: &b };

        let mut rules = scenarios.map(|scenario| scenario.rules.clone());
        share_house_rows(&mut rules.a, &mut rules.b)?;
        let sources = Sources {
            scenarios,
            rules: Sides {
                a: &rules.a,
                b: &rules.b,
            },
            changes: a.rules.changes(&b.rules),
            scenario_file: Some(&request.sides.a),
        };
        let (document, output) =
            self.compare(&Pairing::of_scenarios(scenarios, self.progress)?, sources)?;
        self.finish(document.about_both(scenarios), output)
    }

    /// Plays every pair, and returns what is to be said, with the folder that has their rows.
    fn compare(&self, pairing: &Pairing<'_>, sources: Sources<'_>) -> Result<(Document, Output)> {
        let progress = self.progress;
        let Sources {
            scenarios,
            rules,
            changes,
            scenario_file,
        } = sources;
        let mut setups = 0;
        for paired in &pairing.studies {
            self.destination
                .check_rows(&paired.shared.name, paired.shared.setups())?;
            setups += paired.shared.setups();
        }
        let campaign_setups: usize = pairing
            .campaigns
            .iter()
            .map(|paired| paired.shared.setups())
            .sum();
        let effort = scenarios.a.settings.campaign_effort(campaign_setups)?;
        let subject = scenario_file.map(|file| Subject::in_file(scenarios.a, file));
        let mut output = self.destination.open("compare", subject, self.files)?;

        progress.begin(Phase::Comparing, setups as u64);
        let mut studies = Vec::new();
        for paired in &pairing.studies {
            let table = output.rows(&csv_name(&paired.shared))?;
            studies.push(StudyComparison::of(paired, &table, progress)?);
        }

        progress.begin(
            Phase::PlayingCampaigns,
            campaign_setups as u64 * effort.work(),
        );
        let mut campaigns = Vec::new();
        for paired in &pairing.campaigns {
            let party = output.rows(&campaign_report::csv_name(&paired.shared))?;
            let mut characters = None;
            if pairing.differences.is_some() {
                characters =
                    Some(output.rows(&campaign_report::characters_csv_name(&paired.shared))?);
            }
            let sinks = ComparisonSinks {
                party: &party,
                characters: characters.as_ref().map(|sink| sink as &dyn Sink),
            };
            campaigns.push(CampaignComparison::of(paired, effort, sinks, progress)?);
        }

        // Targets that cannot be judged are a finding, and do not stop the comparison.
        let verdicts = judge_all(scenarios.a, rules.a, progress).and_then(|a| {
            let b = judge_all(scenarios.b, rules.b, progress)?;
            Ok(Sides { a, b })
        });

        progress.begin(Phase::Summarising, 0);
        let comparison = Comparison {
            scenarios,
            differences: pairing.differences.as_ref(),
            rules,
            changes,
            studies,
            campaigns,
            verdicts,
        };
        // Without their folders, since the report may be mailed.
        let name = |file: &Path| file.file_name().unwrap_or_default().display().to_string();
        let file_names = Sides {
            a: &*name(&self.request.sides.a),
            b: &*name(&self.request.sides.b),
        };
        let names = self.request.names.unwrap_or(file_names);
        let document = comparison.document(names, self.destination.wants_plots, progress)?;
        Ok((document, output))
    }

    fn finish(&self, document: Document, output: Output) -> Result<Answer> {
        let written = output.finish(&document, self.progress)?;
        Ok(Answer::with_files(document, written))
    }
}
