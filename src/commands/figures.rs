//! The workbench's live figures: a scenario's targets and exact means, under its rules and a few others.

use std::collections::HashMap;

use rayon::prelude::*;
use serde_json::Value;

use crate::analysis::compare::share_house_rows;
use crate::analysis::targets::{Verdict, judge_all};
use crate::analysis::variants::StudyUnderRules;
use crate::document::Document;
use crate::document::plot::Plot;
use crate::document::table::Table;
use crate::document::text::Text;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::targets::{self, NamedVerdicts};
use crate::report::variants::{NamedResults, StudyUnderRuleSets};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::study::Study;
use crate::words;

/// More would not follow a change at once.
const MOST_SETUPS: usize = 200_000;
const MOST_STUDIES: usize = 6;

pub struct FiguresRequest<'a> {
    pub scenario: &'a Scenario,
    /// Shown before the scenario's own rules. All are set against the first.
    pub others: Vec<OtherRules<'a>>,
    /// By study, the column that its plots go by.
    pub plot_by: &'a HashMap<String, String>,
}

pub struct OtherRules<'a> {
    pub name: &'a str,
    /// Rules that could not be read are left out, with a remark.
    pub rules: Result<Rules>,
}

/// A document in parts, which the page lays out itself.
#[derive(Default)]
pub struct Figures {
    pub targets: Option<TargetFigures>,
    pub studies: Vec<StudyFigures>,
    pub remarks: Text,
}

pub struct TargetFigures {
    pub table: Table,
    /// Of the scenario's own rules, as `check` gives them.
    pub summary: String,
    pub json: Value,
}

pub struct StudyFigures {
    pub name: String,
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

struct JudgedRules<'a> {
    name: &'a str,
    rules: Rules,
    verdicts: Vec<Verdict<'a>>,
}

pub fn answer(request: &FiguresRequest<'_>, progress: &dyn Progress) -> Result<Figures> {
    let scenario = request.scenario;
    let notes = Document::default().with_notes(scenario).text;
    if scenario.setups() > MOST_SETUPS {
        let remark = format!(
            "With {}, this is too large to follow each change. Simulate it instead.",
            words::plural(scenario.setups(), "setup")
        );
        return Ok(Figures {
            remarks: notes.and(remark),
            ..Figures::default()
        });
    }

    let mut rule_sets = Vec::new();
    let mut left_out = Vec::new();
    for other in &request.others {
        match judge_other(other, scenario, progress) {
            // Until something changes, the starting rules would only repeat the figures.
            Ok(judged) if judged.rules == scenario.rules && request.others.len() == 1 => {}
            Ok(judged) => rule_sets.push(judged),
            Err(error) => {
                let name = words::quoted(other.name);
                left_out.push(format!("{name} is left out: {}.", error.message));
            }
        }
    }
    rule_sets.push(JudgedRules {
        name: "now",
        rules: scenario.rules.clone(),
        verdicts: judge_all(scenario, &scenario.rules, progress)?,
    });

    let shown = scenario.studies.par_iter().take(MOST_STUDIES);
    let studies = shown
        .map(|study| study_figures(study, &rule_sets, request.plot_by.get(&study.name)))
        .collect::<Result<_>>()?;
    if scenario.studies.len() > MOST_STUDIES {
        left_out.push(format!(
            "Only the first {MOST_STUDIES} studies are shown here. Simulate shows them all."
        ));
    }
    if !scenario.campaigns.is_empty() {
        let remark = "A campaign takes a few seconds to play, so its figures are under Simulate.";
        left_out.push(remark.to_owned());
    }
    Ok(Figures {
        targets: target_figures(&rule_sets),
        studies,
        remarks: notes.and_all(left_out),
    })
}

fn judge_other<'a>(
    other: &OtherRules<'a>,
    scenario: &'a Scenario,
    progress: &dyn Progress,
) -> Result<JudgedRules<'a>> {
    let mut rules = other.rules.clone()?;
    share_house_rows(&mut rules, &mut scenario.rules.clone())?;
    for study in &scenario.studies {
        study.check(&rules)?;
    }
    Ok(JudgedRules {
        name: other.name,
        verdicts: judge_all(scenario, &rules, progress)?,
        rules,
    })
}

/// The scenario's own rules are the last set. None if it has no targets.
fn target_figures(rule_sets: &[JudgedRules<'_>]) -> Option<TargetFigures> {
    let current = &rule_sets.last()?.verdicts;
    if current.is_empty() {
        return None;
    }
    let columns = Vec::from_iter(
        rule_sets
            .iter()
            .map(|set| NamedVerdicts::new(set.name, &set.verdicts)),
    );
    Some(TargetFigures {
        table: targets::compact_table(&columns),
        summary: targets::summary(current),
        json: targets::json(current),
    })
}

fn study_figures(
    study: &Study,
    rule_sets: &[JudgedRules<'_>],
    wanted_column: Option<&String>,
) -> Result<StudyFigures> {
    let mut sets = Vec::new();
    for set in rule_sets {
        sets.push(NamedResults {
            name: set.name,
            results: StudyUnderRules::of(study, &set.rules)?,
        });
    }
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
        table: variants.table()?,
        plots: variants.plots(plotted_by)?,
        choices: choices.collect(),
        plotted_by: plotted_by.map(|dimension| dimension.column(study)),
    })
}
