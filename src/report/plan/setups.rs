//! What `plan --scenario` says: the plans for a scenario's setups, and each student's best teacher.

use std::collections::BTreeSet;

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::phrases::{advice_json, assumed, assumptions_json, sessions};
use crate::analysis::best_teachers::StudentPlan;
use crate::analysis::campaign::advice::FirstDowntimeAdvice;
use crate::analysis::plans::StudyPlans;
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
use crate::learning::setup::StudyKind;
use crate::plan::{Advice, KEYS_A_PLAN_IGNORES, PlanOptions};
use crate::report::plots::choose;
use crate::report::plots::levels::PlotLevels;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::scenario::{Scenario, file_name};
use crate::words::{self, Audience};

/// The most rows that the terminal shows for one study.
const MOST_ROWS_SHOWN: usize = 24;

fn file_stem(study: &Study) -> String {
    format!("plan-{}", file_name::safe(&study.name))
}

pub fn csv_name(study: &Study) -> String {
    format!("{}.csv", file_stem(study))
}

/// A batch's setups with their advice, as rows of the study's CSV file.
pub fn rows(batch: &Batch<'_>, advice: &[Advice], options: &PlanOptions) -> Result<DataFrame> {
    let plans = || advice.iter().map(Advice::plan);
    let statuses = advice.iter().map(|advice| Some(advice.status().word()));
    let worth_training = advice.iter().map(|advice| options.advises_training(advice));
    let session_counts = plans().map(|plan| Some(plan?.sessions().len() as i64));
    let total_days = plans().map(|plan| Some(i64::from(plan?.total_days())));

    let mut columns = batch.columns(&KEYS_A_PLAN_IGNORES);
    columns.extend([
        column::texts("status", statuses),
        column::flags("worth_training", worth_training),
        column::texts("plan", plans().map(|plan| plan.map(sessions))),
        column::wholes("sessions", session_counts),
        column::wholes("length_days", total_days),
        column::flags("committed", plans().map(|plan| Some(plan?.commits()))),
    ]);
    for figure in StudyKind::Training.figures() {
        let values = plans().map(|plan| plan?.get(figure));
        columns.push(column::numbers(figure.word(), values));
    }
    column::frame(columns)
}

pub fn document(
    scenario: &Scenario,
    studies: &[StudyPlans<'_>],
    campaigns: &[FirstDowntimeAdvice<'_>],
    wants_plots: bool,
) -> Result<Document> {
    let mut text = Text::default();
    let mut assumptions = BTreeSet::new();
    let mut plots = Vec::new();
    for plans in studies {
        text = text.and_all(plans.blocks());
        assumptions.extend(&plans.assumptions);
        if wants_plots {
            plots.push(plans.plot()?);
        }
    }
    plots.retain(|plot| !plot.is_empty());

    let notes = [assumed(assumptions.iter().copied()), ignored_keys(scenario)];
    text = text.and_all(notes.into_iter().flatten());
    for campaign in campaigns {
        text = text.followed_by(campaign.text(Audience::Terminal));
    }

    let json = json!({
        "status": "ok",
        "rests_on": assumptions_json(assumptions),
        "studies": studies.iter().map(StudyPlans::json).collect::<Value>(),
        "campaigns": campaigns.iter().map(FirstDowntimeAdvice::json).collect::<Value>(),
    });
    Ok(Document {
        plots,
        ..Document::new(text, json)
    })
}

/// Names the keys that the scenario sets and a plan does not use, if there are any.
fn ignored_keys(scenario: &Scenario) -> Option<String> {
    let mut names = BTreeSet::new();
    for study in &scenario.studies {
        for (field, place) in study.fields.iter().zip(&study.field_places) {
            let is_set = place.is_some();
            if is_set && KEYS_A_PLAN_IGNORES.contains(&field.column().as_str()) {
                names.insert(field.name());
            }
        }
    }
    if names.is_empty() {
        return None;
    }
    Some(format!(
        "A plan chooses its own sessions, so it ignores the scenario's {}.",
        words::list(&names, "and")
    ))
}

impl StudyPlans<'_> {
    /// For example, "the cheapest plans within 8 weeks, paid in possibilities".
    fn aim(&self) -> String {
        let plans = match self.options.chance {
            Some(chance) => format!("the shortest plans that reach {}", words::percent(chance)),
            None => "the cheapest plans".to_owned(),
        };
        let downtime = words::length(self.options.downtime_days);
        format!("{plans} within {downtime}, paid in possibilities")
    }

    fn plot(&self) -> Result<Plot> {
        let figure = Figure::EventualCost;
        let choice = choose::overview(self.study, figure);
        let plot = PlotLevels::of(self.study, &choice).plot(
            &format!("{}-cost", file_stem(self.study)),
            "expected cost of the best plan",
            Measure::of(figure),
            &self.costs,
            figure.word(),
        )?;
        Ok(plot.with_note(format!("Exact figures for {}.", self.aim())))
    }

    /// The label of a student's best teacher. `None` if there is no choice, or no session to teach.
    fn teacher(&self, student: &StudentPlan) -> Option<String> {
        let axis = self.teacher_axis?;
        if student.advice.plan()?.sessions().is_empty() {
            return None;
        }
        let position = self.study.position(student.setup, axis);
        Some(Dimension::of_axis(self.study, axis).label(self.study, position))
    }

    /// A heading, and a table with a row for each student.
    fn blocks(&self) -> Vec<Block> {
        let mut dimensions = Dimension::varying(self.study);
        dimensions.retain(|dimension| dimension.axis != self.teacher_axis);
        let mut heads: Vec<String> = dimensions
            .iter()
            .map(|dimension| dimension.title(self.study))
            .collect();
        let plan_heads = [
            "best teacher",
            "status",
            "plan",
            "chance",
            "expected cost",
            "teacher pays",
        ];
        heads.extend(plan_heads.map(str::to_owned));
        let row_count = words::how_many_shown(self.student_count(), MOST_ROWS_SHOWN);
        let shown = self.students.iter().take(row_count);
        let rows = shown.map(|student| self.row(student, &dimensions));

        let mut blocks = vec![
            format!("{}: {}", self.study.name, self.aim()).into(),
            Table::new("", heads, rows).without_empty_columns().into(),
        ];
        let left_out = self.student_count() - row_count;
        if left_out > 0 {
            let left_out = words::count(left_out as u128);
            blocks.push(format!("and {left_out} more, in the CSV file").into());
        }
        blocks
    }

    /// The `dimensions` are those that tell the students apart.
    fn row(&self, student: &StudentPlan, dimensions: &[Dimension]) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Vec::new();
        for dimension in dimensions {
            let level = dimension.level(self.study, student.setup);
            cells.push(dimension.label(self.study, level).into());
        }
        let teacher = match self.teacher(student) {
            Some(label) if student.ties > 0 => {
                format!(
                    "{label} (ties with {})",
                    words::plural(student.ties, "other")
                )
            }
            label => label.unwrap_or_default(),
        };
        let plan = student.advice.plan();
        let status = match &student.advice {
            Advice::Best(plan) | Advice::OutOfReach(plan)
                if self.options.has_pointless_sessions(plan) =>
            {
                "not worth it"
            }
            Advice::Best(_) => "",
            Advice::OutOfReach(_) => "out of reach",
            Advice::CannotAfford => "cannot afford",
        };
        let figure = |figure: Figure| Cell::figure(figure, plan.and_then(|plan| plan.get(figure)));
        let teacher_pays = if plan.is_some_and(|plan| plan.teacher_cost > 0.0) {
            figure(Figure::TeacherCost)
        } else {
            Cell::default()
        };
        cells.extend([
            teacher.into(),
            status.into(),
            plan.map(sessions).unwrap_or_default().into(),
            figure(Figure::SuccessRate),
            figure(Figure::EventualCost),
            teacher_pays,
        ]);
        cells
    }

    fn json(&self) -> Value {
        let plans: Vec<Value> = (0..)
            .zip(&self.advice)
            .map(|(setup, advice)| self.setup_json(setup, advice))
            .collect();
        let mut best_teachers = Vec::new();
        if self.teacher_axis.is_some() {
            for student in &self.students {
                let mut json = self.setup_json(student.setup, &student.advice);
                json["teacher"] = self.teacher(student).into();
                json["ties"] = student.ties.into();
                best_teachers.push(json);
            }
        }
        let mut json = json!({ "name": self.study.name, "setups": self.study.setups() });
        json["plans"] = plans.into();
        json["best_teachers"] = best_teachers.into();
        json
    }

    fn setup_json(&self, setup: usize, advice: &Advice) -> Value {
        let mut json = advice_json(advice);
        json["worth_training"] = self.options.advises_training(advice).into();
        json["setup"] = self.study.describe(setup).into();
        json
    }
}
