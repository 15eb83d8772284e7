//! The plans for a scenario's setups, and each student's best teacher.

use std::collections::BTreeSet;

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::phrases::{advice_json, assumptions_json, rests_on, sessions};
use crate::analysis::campaign::advice::Openings;
use crate::analysis::plans::{Plans, StudentPlan};
use crate::document::Document;
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::document::table::{Cell, Table};
use crate::document::text::{Block, Text};
use crate::error::Result;
use crate::frames::column;
use crate::frames::setups::Batch;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::plan::{Advice, DECIDED, Plan, PlanOptions};
use crate::report::plots::choose;
use crate::report::plots::grid::Grid;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::scenario::{Scenario, file_name};
use crate::words;

/// The most rows in the terminal.
const SHORT: usize = 24;

fn stem(study: &Study) -> String {
    format!("plan-{}", file_name::safe(&study.name))
}

pub fn csv_name(study: &Study) -> String {
    format!("{}.csv", stem(study))
}

/// A batch's setups with their advice, as that file has them.
pub fn rows(batch: &Batch<'_>, advice: &[Advice], options: &PlanOptions) -> Result<DataFrame> {
    let plans = || advice.iter().map(Advice::plan);
    let mut columns = batch.columns(&DECIDED);
    columns.extend([
        column::texts(
            "status",
            advice.iter().map(|advice| Some(advice.status().word())),
        ),
        column::flags(
            "worth_training",
            advice.iter().map(|advice| options.is_worth(advice)),
        ),
        column::texts("plan", plans().map(|plan| plan.map(sessions))),
        column::wholes(
            "sessions",
            plans().map(|plan| Some(plan?.sessions().len() as i64)),
        ),
        column::wholes(
            "length_days",
            plans().map(|plan| Some(i64::from(plan?.total_days()))),
        ),
        column::flags("committed", plans().map(|plan| Some(plan?.commits()))),
    ]);
    columns.extend(
        Kind::Training
            .figures()
            .map(|figure| column::numbers(figure.word(), plans().map(|plan| plan?.get(figure)))),
    );
    column::frame(columns)
}

pub fn document(
    scenario: &Scenario,
    studies: &[Plans<'_>],
    campaigns: &[Openings<'_>],
    wants_plots: bool,
) -> Result<Document> {
    let assumptions = || {
        studies
            .iter()
            .flat_map(|plans| plans.assumptions.iter().copied())
            .collect::<BTreeSet<_>>()
    };
    let text = studies
        .iter()
        .fold(Text::default(), |text, plans| text.and_all(plans.blocks()));
    let text = text.and_all(
        rests_on("Some of these plans rest", assumptions())
            .into_iter()
            .chain(set_aside(scenario)),
    );
    let text = campaigns.iter().fold(text, |text, own| own.add_to(text));
    let json = json!({
        "status": "ok",
        "rests_on": assumptions_json(assumptions()),
        "studies": studies.iter().map(Plans::json).collect::<Value>(),
        "campaigns": campaigns.iter().map(Openings::json).collect::<Value>(),
    });
    let mut plots: Vec<Plot> = studies
        .iter()
        .filter(|_| wants_plots)
        .map(Plans::plot)
        .collect::<Result<_>>()?;
    plots.retain(|plot| !plot.is_empty());
    Ok(Document {
        plots,
        ..Document::new(text, json)
    })
}

/// The keys that a scenario sets and a plan does not heed.
fn set_aside(scenario: &Scenario) -> Option<String> {
    let fields = scenario
        .studies
        .iter()
        .flat_map(|study| study.fields.iter().zip(&study.field_places));
    let set = fields
        .filter(|(field, place)| place.is_some() && DECIDED.contains(&field.column().as_str()));
    let names: BTreeSet<String> = set.map(|(field, _)| field.name()).collect();
    (!names.is_empty()).then(|| {
        format!(
            "A plan chooses its own sessions, so it ignores the scenario's {}.",
            words::list(&names, "and")
        )
    })
}

impl Plans<'_> {
    fn aim(&self) -> String {
        let plans = match self.options.chance {
            Some(chance) => format!("the shortest plans that reach {}", words::percent(chance)),
            None => "the cheapest plans".to_owned(),
        };
        format!(
            "{plans} within {}, paid in possibilities",
            words::length(self.options.downtime_days)
        )
    }

    fn plot(&self) -> Result<Plot> {
        let (figure, name) = (Figure::EventualCost, format!("{}-cost", stem(self.study)));
        let choice = choose::overview(self.study, figure);
        let plot = Grid::of(self.study, &choice).plot(
            &name,
            "expected cost of the best plan",
            Measure::of(figure),
            &self.costs,
            &[figure.to_string()],
        )?;
        Ok(plot.note(format!("Exact figures for {}.", self.aim())))
    }

    /// The teacher of a pick, unless its plan needs none.
    fn teacher(&self, pick: &StudentPlan) -> Option<String> {
        let axis = self.teachers.filter(|_| {
            pick.advice
                .plan()
                .is_some_and(|plan| !plan.sessions().is_empty())
        })?;
        Some(
            Dimension::of_axis(self.study, axis)
                .label(self.study, self.study.position(pick.setup, axis)),
        )
    }

    fn blocks(&self) -> Vec<Block> {
        let study = self.study;
        let dimensions: Vec<Dimension> = Dimension::varying(study)
            .into_iter()
            .filter(|dimension| dimension.axis != self.teachers)
            .collect();
        let row = |pick @ StudentPlan {
                       setup,
                       advice,
                       ties,
                   }: &StudentPlan| {
            let teacher = self.teacher(pick).map(|label| {
                if *ties == 0 {
                    label
                } else {
                    format!("{label}, or {} as good", words::count(*ties as u128))
                }
            });
            let status = match advice {
                Advice::Best(plan) | Advice::OutOfReach(plan)
                    if self.options.is_not_worth(plan) =>
                {
                    "not worth it"
                }
                Advice::Best(_) => "",
                _ => advice.status().word(),
            };
            let figures = [Figure::SuccessRate, Figure::EventualCost].map(|figure| {
                Cell::figure(
                    figure,
                    advice.plan().and_then(|plan: &Plan| plan.get(figure)),
                )
            });
            let labels = dimensions
                .iter()
                .map(|dimension| dimension.label(study, dimension.level(study, *setup)));
            let words = [
                teacher.unwrap_or_default(),
                status.to_owned(),
                advice.plan().map(sessions).unwrap_or_default(),
            ];
            let spent = Cell::figure(
                Figure::TeacherCost,
                advice
                    .plan()
                    .map(|plan| plan.teacher_cost)
                    .filter(|&cost| cost > 0.0),
            );
            labels
                .chain(words)
                .map(Cell::from)
                .chain(figures)
                .chain([spent])
                .collect()
        };
        let heads = dimensions
            .iter()
            .map(|dimension| dimension.title(study))
            .chain(
                [
                    "best teacher",
                    "status",
                    "plan",
                    "chance",
                    "expected cost",
                    "teacher pays",
                ]
                .map(str::to_owned),
            );
        let table =
            Table::new("", heads, self.picks.iter().take(SHORT).map(row)).without_empty_columns();
        let more = self.students().saturating_sub(SHORT);
        let more = (more > 0)
            .then(|| format!("and {} more, in the CSV", words::count(more as u128)).into());
        [
            format!("{}: {}", study.name, self.aim()).into(),
            table.into(),
        ]
        .into_iter()
        .chain(more)
        .collect()
    }

    fn json(&self) -> Value {
        let entry = |setup: usize, advice: &Advice| {
            let mut json = advice_json(advice);
            json["worth_training"] = self.options.is_worth(advice).into();
            json["setup"] = self.study.describe(setup).into();
            json
        };
        let pick = |pick: &StudentPlan| {
            let mut json = entry(pick.setup, &pick.advice);
            (json["teacher"], json["ties"]) = (self.teacher(pick).into(), pick.ties.into());
            json
        };
        json!({
            "name": self.study.name,
            "setups": self.study.setups(),
            "plans": self.advice.iter().enumerate().map(|(setup, advice)| entry(setup, advice)).collect::<Value>(),
            "best_teachers": self.picks.iter().filter(|_| self.teachers.is_some()).map(pick).collect::<Value>(),
        })
    }
}
