//! An audit's findings, tables and plots.

mod findings;
mod plots;

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::Report;
use super::rules::row_value;
use crate::analysis::audit::choices::Contest;
use crate::analysis::audit::worth::{EDITS, Worth};
use crate::analysis::audit::{Audit, steps};
use crate::document::table::{Cell, Table};
use crate::error::Result;
use crate::frames::column;
use crate::frames::mean::Mean;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::render::output::Output;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::words;

pub struct Audited<'a> {
    pub audit: &'a Audit,
    pub rules: &'a Rules,
    pub title: &'a str,
}

impl Audited<'_> {
    fn all_rows(&self) -> impl Iterator<Item = (Row, &Worth)> + Clone {
        self.audit.worths.0.iter().enumerate().map(|(row, worth)| (Row(row), worth))
    }

    /// The rows that apply somewhere, the weightiest first.
    fn rows(&self) -> Vec<(Row, &Worth)> {
        let mut rows: Vec<_> =
            self.all_rows().filter(|(_, worth)| worth.success[0].get().is_some()).collect();
        let size = |worth: &Worth| worth.success[0].get().map_or(0.0, f64::abs);
        rows.sort_by(|a, b| size(b.1).total_cmp(&size(a.1)));
        rows
    }

    fn contests(&self) -> [(&'static str, &Contest); 3] {
        let choices = &self.audit.choices;
        [
            ("committing", &choices.committing),
            ("training", &choices.training),
            ("repeating", &choices.splitting),
        ]
    }

    pub fn report(&self) -> Report {
        let mut report = Report::new(
            format!("Audit of the training chart: {}", self.title),
            self.rules,
            vec![Kind::Training],
        );
        self.findings(&mut report);
        report.plots = vec![(String::new(), self.plots())];
        report.tables = vec![self.rows_table(), self.steps_table()];
        report
    }

    pub fn rows_table(&self) -> Table {
        let row = |(row, worth): (Row, &Worth)| {
            let points = |edit: usize| {
                worth.success[edit].get().map_or_else(Cell::default, |change| {
                    Cell::number(change, format!("{:+.1}", words::nudged(change * 100.0)))
                })
            };
            let cost = |edit: usize| {
                worth.cost[edit].get().map_or_else(Cell::default, |change| {
                    Cell::number(change, format!("{:+.2}", words::nudged(change)))
                })
            };
            let applies = Cell::figure(Figure::SuccessRate, worth.applies.get());
            vec![
                self.rules.chart.label(row).into(),
                row_value(row, self.rules.chart[row]),
                applies,
                points(0),
                points(1),
                points(2),
                cost(0),
                cost(1),
                cost(2),
            ]
        };
        let heads = ["row", "value", "applies", "removed", "+1", "-1", "cost: removed", "+1", "-1"];
        let caption = "Each row's worth where it applies: the change in points of success, then in possibilities";
        Table::new(caption, heads, self.rows().into_iter().map(row)).in_file("audit-rows.csv")
    }

    fn steps_table(&self) -> Table {
        let length = |days: u32| Cell::number(days, words::length(days));
        let row = |(&(from, to), dead): (&(u32, u32), &Mean)| {
            vec![length(from), length(to), Cell::figure(Figure::SuccessRate, dead.get())]
        };
        let heads = ["from", "to", "setups that gain nothing"];
        Table::new(
            "Dead steps: the next time value up",
            heads,
            self.audit.steps.dead_by_length.iter().map(row),
        )
        .in_file("audit-steps.csv")
    }

    pub fn write(&self, output: &mut Output) -> Result<()> {
        output.frame("audit-rows.csv", &self.rows_frame()?)?;
        let steps = || self.audit.steps.dead_by_length.iter();
        let steps = vec![
            column::wholes("from_days", steps().map(|(step, _)| i64::from(step.0))),
            column::wholes("to_days", steps().map(|(step, _)| i64::from(step.1))),
            column::numbers("dead_share", steps().map(|(_, dead)| dead.get())),
        ];
        output.frame("audit-steps.csv", &column::frame(steps)?)?;
        let contests = self.contests();
        let choices = vec![
            column::texts("choice", contests.map(|(name, _)| Some(name))),
            column::numbers("wins_share", contests.map(|(_, contest)| contest.wins.get())),
            column::numbers("loses_share", contests.map(|(_, contest)| contest.losses.get())),
            column::numbers("saving", contests.map(|(_, contest)| contest.saving.get())),
        ];
        output.frame("audit-choices.csv", &column::frame(choices)?)
    }

    fn rows_frame(&self) -> Result<DataFrame> {
        let (chart, rows) = (&self.rules.chart, || self.all_rows());
        let mut columns = vec![
            column::texts("row", rows().map(|(row, _)| Some(chart.key(row)))),
            column::wholes("value", rows().map(|(row, _)| i64::from(chart[row]))),
            column::wholes("setups", rows().map(|(_, worth)| worth.setups as i64)),
            column::numbers("applies_share", rows().map(|(_, worth)| worth.applies.get())),
        ];
        for (index, edit) in EDITS.into_iter().enumerate() {
            columns.push(column::numbers(
                &format!("success_rate_{edit}"),
                rows().map(|(_, worth)| worth.success[index].get()),
            ));
            columns.push(column::numbers(
                &format!("eventual_cost_{edit}"),
                rows().map(|(_, worth)| worth.cost[index].get()),
            ));
        }
        column::frame(columns)
    }

    pub fn json(&self, report: &Report) -> Value {
        let (audit, chart) = (self.audit, &self.rules.chart);
        let edits =
            |means: &[Mean; 3]| EDITS.into_iter().zip(means.map(Mean::get)).collect::<Value>();
        let row = |(row, worth): (Row, &Worth)| {
            json!({
                "row": chart.key(row), "value": chart[row], "setups": worth.setups, "applies_share": worth.applies.get(),
                "success_rate": edits(&worth.success), "eventual_cost": edits(&worth.cost),
            })
        };
        let contest = |(name, own): (&'static str, &Contest)| {
            (
                name,
                json!({ "wins_share": own.wins.get(), "loses_share": own.losses.get(), "saving": own.saving.get() }),
            )
        };
        json!({
            "setups": audit.setups, "forbidden": audit.forbidden,
            "success_rate": audit.success.get(), "eventual_cost": audit.cost.get(),
            "hopeless_share": audit.hopeless.get(), "formality_share": audit.formality.get(),
            "dead_point_share": audit.steps.dead_point.get(), "dead_longer_share": audit.steps.dead_longer.get(),
            "bonus_gaps": steps::gaps(self.rules),
            "rows": self.all_rows().map(row).collect::<Value>(),
            "choices": self.contests().map(contest).into_iter().collect::<Value>(),
            "findings": report.findings,
        })
    }
}
