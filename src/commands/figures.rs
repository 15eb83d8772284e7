//! The workbench's live figures: a scenario's targets, studies and campaigns, under its rules and a few
//! others. They are handed over in parts as they are ready, the quick ones first.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::Value;

use crate::analysis::campaign::campaign_run::{self, CampaignRun};
use crate::analysis::campaign::habit_costs::HabitCosts;
use crate::analysis::compare::share_house_rows;
use crate::analysis::targets::{Judging, Verdict};
use crate::analysis::variants::StudyUnderRules;
use crate::document::Document;
use crate::document::plot::Plot;
use crate::document::table::Table;
use crate::document::text::Text;
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::frames::campaign::CampaignFiles;
use crate::frames::sink::{Nowhere, Sink};
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::report::routine;
use crate::report::rules::dice_cautions;
use crate::report::targets::{self, NamedVerdicts};
use crate::report::variants::{NamedResults, StudyUnderRuleSets, habits_table};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::campaign::CampaignStudy;
use crate::scenario::study::Study;
use crate::words::{self, Audience};

/// A larger study would take too much memory under four sets of rules.
const MOST_SETUPS: usize = 1_000_000;
/// So many studies are in the first delivery. Each of the rest has its own.
const FIRST_STUDIES: usize = 6;

pub struct FiguresRequest<'a> {
    pub scenario: &'a Scenario,
    /// Shown before the scenario's own rules. All are set against the first.
    pub others: Vec<OtherRules<'a>>,
    /// By study, the column that its plots go by.
    pub plot_by: &'a BTreeMap<String, String>,
}

pub struct OtherRules<'a> {
    pub name: &'a str,
    /// Rules that could not be read are left out, with a remark.
    pub rules: Result<Rules>,
}

/// A piece of a document, which the page lays out itself. It takes the place of any earlier one for the same thing.
pub enum FigurePart {
    Targets(TargetFigures),
    /// With its position among the studies.
    Study(usize, StudyFigures),
    /// With its position among the campaigns.
    Campaign(usize, Box<CampaignFigures>),
    Remarks(Text),
}

pub struct CampaignFigures {
    /// Under each set of rules.
    pub habits: Option<Table>,
    /// What `run` says of it. Empty at first, since look-ahead is slow.
    pub text: Text,
    pub plot: Option<Plot>,
}

pub struct TargetFigures {
    /// Of those that have been judged.
    pub table: Option<Table>,
    /// How many are still being judged.
    pub waiting: usize,
    /// Of the scenario's own rules, as `check` gives them.
    pub summary: String,
    pub json: Value,
}

pub struct StudyFigures {
    pub name: String,
    /// For a routine, in words.
    pub answer: Option<String>,
    pub table: Table,
    pub plots: Vec<Plot>,
    /// What the plots could go by, and the column that they do go by.
    pub choices: Vec<PlotByChoice>,
    pub plotted_by: Option<String>,
}

pub struct PlotByChoice {
    pub column: String,
    pub title: String,
}

struct RuleSet<'a> {
    name: &'a str,
    rules: Rules,
}

/// The scenario under several sets of rules, of which its own are the last.
struct Variants<'a> {
    scenario: &'a Scenario,
    sets: Vec<RuleSet<'a>>,
    progress: &'a dyn Progress,
}

pub fn answer(
    request: &FiguresRequest<'_>,
    progress: &dyn Progress,
    deliver: &dyn Fn(Vec<FigurePart>) -> Result<()>,
) -> Result<()> {
    let scenario = request.scenario;
    let mut remarks = Vec::from_iter(dice_cautions(&scenario.rules));
    let variants = Variants {
        scenario,
        sets: rule_sets(request, &mut remarks),
        progress,
    };
    let mut studies = Vec::new();
    for (position, study) in scenario.studies.iter().enumerate() {
        if study.setups() <= MOST_SETUPS {
            studies.push((position, study));
        } else {
            let setups = words::plural(study.setups(), "setup");
            remarks.push(format!(
                "With {setups}, {} is too large to show here. Simulate it instead.",
                study.name
            ));
        }
    }
    let study_part = |&(position, study): &(usize, &Study)| {
        let figures = variants.study_figures(study, request.plot_by.get(&study.name))?;
        Ok(FigurePart::Study(position, figures))
    };
    let every_target: Vec<usize> = (0..scenario.targets.len()).collect();
    let quick_targets = targets_on_studies(scenario);

    let notes = Document::default()
        .with_notes(scenario)
        .with_starts(scenario)
        .text;
    let mut first = vec![
        FigurePart::Remarks(notes.and_all(remarks)),
        variants.targets(&quick_targets)?,
    ];
    let setups: usize = studies.iter().map(|(_, study)| study.setups()).sum();
    progress.begin(Phase::Solving, (setups * variants.sets.len()) as u64);
    let (first_studies, later_studies) = studies.split_at(studies.len().min(FIRST_STUDIES));
    first.extend(
        first_studies
            .par_iter()
            .map(study_part)
            .collect::<Result<Vec<_>>>()?,
    );
    deliver(first)?;
    for study in later_studies {
        deliver(vec![study_part(study)?])?;
    }

    let mut campaigns = Vec::new();
    for (position, study) in scenario.campaigns.iter().enumerate() {
        let habits = variants.habits(study)?;
        let figures = CampaignFigures {
            habits: Some(habits.clone()),
            text: Text::default(),
            plot: None,
        };
        deliver(vec![FigurePart::Campaign(position, Box::new(figures))])?;
        campaigns.push((study, habits));
    }
    if quick_targets != every_target {
        deliver(vec![variants.targets(&every_target)?])?;
    }
    for (position, (study, habits)) in campaigns.into_iter().enumerate() {
        deliver(vec![FigurePart::Campaign(
            position,
            Box::new(variants.whole_campaign(study, habits)?),
        )])?;
    }
    Ok(())
}

/// The positions of the targets that need no campaign.
fn targets_on_studies(scenario: &Scenario) -> Vec<usize> {
    let is_quick = |&position: &usize| !scenario.targets[position].is_about_campaign();
    (0..scenario.targets.len()).filter(is_quick).collect()
}

/// Other rules that do not suit the scenario are left out, with one of the `remarks`.
fn rule_sets<'a>(request: &FiguresRequest<'a>, remarks: &mut Vec<String>) -> Vec<RuleSet<'a>> {
    let scenario = request.scenario;
    let checked = |other: &OtherRules<'_>| {
        let mut rules = other.rules.clone()?;
        share_house_rows(&mut rules, &mut scenario.rules.clone())?;
        for study in &scenario.studies {
            study.check(&rules)?;
        }
        for campaign in &scenario.campaigns {
            campaign.check(&rules)?;
        }
        Result::Ok(rules)
    };
    let mut sets = Vec::new();
    for other in &request.others {
        match checked(other) {
            // Until something changes, the starting rules would only repeat the figures.
            Ok(rules) if rules == scenario.rules && request.others.len() == 1 => {}
            Ok(rules) => sets.push(RuleSet {
                name: other.name,
                rules,
            }),
            Err(error) => remarks.push(format!(
                "{} is left out: {}",
                words::quoted(other.name),
                words::with_stop(error.message_for(Audience::Forms))
            )),
        }
    }
    sets.push(RuleSet {
        name: "now",
        rules: scenario.rules.clone(),
    });
    sets
}

impl Variants<'_> {
    /// The targets at these `positions`. A set of rules under which they cannot be judged has no column.
    fn targets(&self, positions: &[usize]) -> Result<FigurePart> {
        let scenario = self.scenario;
        let judge = |rules: &Rules| -> Result<Vec<Verdict<'_>>> {
            Judging::of(scenario, rules, positions, self.progress)?
                .verdicts(scenario.settings.seed(), self.progress)
        };
        let current = judge(&scenario.rules)?;
        let others = &self.sets[..self.sets.len() - 1];
        let others: Vec<_> = others
            .iter()
            .filter_map(|set| Some((set.name, judge(&set.rules).ok()?)))
            .collect();
        let mut columns = Vec::from_iter(
            others
                .iter()
                .map(|(name, verdicts)| NamedVerdicts::new(name, verdicts)),
        );
        columns.push(NamedVerdicts::new("now", &current));
        Ok(FigurePart::Targets(TargetFigures {
            table: (!current.is_empty()).then(|| targets::compact_table(&columns)),
            waiting: scenario.targets.len() - current.len(),
            summary: targets::summary(&current),
            json: targets::json(&current),
        }))
    }

    fn habits(&self, study: &CampaignStudy) -> Result<Table> {
        let effort = self
            .scenario
            .settings
            .campaign_effort(self.scenario.campaign_setups())?;
        let work = effort.work() * (study.setups() * self.sets.len()) as u64;
        self.progress.begin(Phase::PlayingCampaigns, work);
        let costs = self
            .sets
            .iter()
            .map(|set| HabitCosts::of(study, &set.rules, effort, self.progress));
        let names = Vec::from_iter(self.sets.iter().map(|set| set.name));
        Ok(habits_table(
            study,
            &names,
            &costs.collect::<Result<Vec<_>>>()?,
        ))
    }

    fn whole_campaign(&self, study: &CampaignStudy, habits: Table) -> Result<CampaignFigures> {
        let scenario = self.scenario;
        let effort = Some(
            scenario
                .settings
                .campaign_effort(scenario.campaign_setups())?,
        );
        self.progress
            .begin(Phase::PlayingCampaigns, campaign_run::work(study, effort));
        let sinks = CampaignFiles::<&dyn Sink> {
            party: &Nowhere,
            characters: &Nowhere,
            timeline: &Nowhere,
        };
        let run = CampaignRun::of(study, &scenario.rules, effort, sinks, self.progress)?;
        Ok(CampaignFigures {
            // Under one set of rules, the whole run says all that this does.
            habits: (self.sets.len() > 1).then_some(habits),
            text: run.text(Audience::Forms),
            plot: Some(run.overview_plot()),
        })
    }

    fn study_figures(&self, study: &Study, wanted_column: Option<&String>) -> Result<StudyFigures> {
        let mut sets = Vec::new();
        for set in &self.sets {
            sets.push(NamedResults {
                name: set.name,
                results: StudyUnderRules::of(study, &set.rules, self.progress)?,
            });
        }
        let current = &sets[sets.len() - 1].results.frame;
        let weeks = Figure::Weeks.word();
        let answer = routine::findings::of_study(
            study,
            current,
            weeks,
            &self.scenario.rules,
            self.progress,
        )?;
        let variants = StudyUnderRuleSets { study, sets };
        let dimensions = variants.dimensions();
        let plotted_by = dimensions
            .iter()
            .find(|dimension| wanted_column == Some(&dimension.column(study)))
            .or(dimensions.first());
        let choices = dimensions.iter().map(|dimension| PlotByChoice {
            column: dimension.column(study),
            title: dimension.title(study),
        });
        Ok(StudyFigures {
            name: study.name.clone(),
            answer,
            table: variants.table()?,
            plots: variants.plots(plotted_by)?,
            choices: choices.collect(),
            plotted_by: plotted_by.map(|dimension| dimension.column(study)),
        })
    }
}
