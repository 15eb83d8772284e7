//! What each row of the chart is worth to a campaign: in words, as a table, a plot, CSV and JSON.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::audit::campaigns::{AuditedRow, CampaignWorth, RowInCampaign};
use crate::campaign::figures::Measured;
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, PlotStyle, Point};
use crate::document::table::{Cell, Table};
use crate::engine::interval::Estimate;
use crate::error::Result;
use crate::frames::column;
use crate::learning::figure::Figure;
use crate::report::campaign::numbers::{change_with_margin, with_margin};
use crate::report::rules::{PER_FAILURE_LABEL, row_value, signed_cell};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::file_name;
use crate::words::{self, plural, quoted};

pub const FILE: &str = "audit-campaigns.csv";
/// The most rows that a sentence names, and that a plot shows.
const MOST_NAMED: usize = 6;
const MOST_PLOTTED: usize = 16;

/// A campaign's audit, with the rules that name its rows.
pub struct CampaignReport<'a> {
    pub worth: &'a CampaignWorth<'a>,
    pub rules: &'a Rules,
}

fn measured(estimate: Estimate) -> Measured {
    Measured {
        estimate,
        trials_if_all_equal: None,
    }
}

/// The change in the total cost, if it is known not to be 0.
fn sure_difference(row: &RowInCampaign) -> Option<Estimate> {
    row.difference()
        .filter(|difference| difference.low > 0.0 || difference.high < 0.0)
}

impl CampaignReport<'_> {
    fn label(&self, row: &RowInCampaign) -> String {
        match row.row {
            AuditedRow::Chart(row) => self.rules.chart.label(row),
            AuditedRow::PerFailure => PER_FAILURE_LABEL.to_owned(),
        }
    }

    /// None where the campaign sets it itself, perhaps to several values.
    fn value(&self, row: &RowInCampaign) -> Option<i32> {
        let is_from_rules = !row.row.is_set_by(self.worth.study, self.rules);
        is_from_rules.then(|| row.row.value(self.rules))
    }

    fn list(&self, rows: &[&RowInCampaign]) -> String {
        words::list_first(rows.iter().map(|row| quoted(&self.label(row))), MOST_NAMED)
    }

    /// ", as a mean of 12 setups", or nothing for one.
    fn over_setups(&self) -> String {
        match self.worth.setups {
            1 => String::new(),
            setups => format!(", as a mean of {}", plural(setups, "setup")),
        }
    }

    pub fn finding(&self) -> String {
        let Some(total_cost) = self.worth.total_cost.get() else {
            return "No adventure is left to play, so no row is worth anything to it.".to_owned();
        };
        let cost = Figure::TotalCost.say(total_cost);
        let about = if self.worth.trials > 0 { "about " } else { "" };
        let mut sentences = vec![format!(
            "The best habit's total cost is {about}{cost}{}.",
            self.over_setups()
        )];
        let ranked = self.worth.ranked();
        if ranked.is_empty() {
            sentences
                .push("No row of the chart bears on any session that a habit can take.".to_owned());
            return sentences.join(" ");
        }
        sentences.push(self.say_strongest(&ranked));
        sentences.extend(self.say_new_habits(&ranked));

        let mut unused: Vec<&RowInCampaign> = self.worth.rows.iter().collect();
        unused.retain(|row| row.setups_touched == 0 && self.value(row) != Some(0));
        if !unused.is_empty() {
            sentences.push(format!(
                "No session of this party ever has {}.",
                self.list(&unused)
            ));
        }
        sentences.join(" ")
    }

    /// A condition is any row but the base.
    fn say_strongest(&self, ranked: &[&RowInCampaign]) -> String {
        let mut conditions = ranked.to_vec();
        conditions.retain(|row| row.row != AuditedRow::Chart(Row::BASE));
        let mut sure = conditions
            .iter()
            .filter_map(|&row| Some((row, sure_difference(row)?)));
        let Some((row, difference)) = sure.next() else {
            let changes = if self.worth.trials > 0 {
                "is seen to change"
            } else {
                "changes"
            };
            return format!("No condition {changes} it.");
        };
        let verb = if difference.value < 0.0 {
            "falls"
        } else {
            "rises"
        };
        let size = difference.map(|value| value * difference.value.signum());
        let mut text = format!(
            "The strongest condition is {}: without it, the total cost {verb} by {}.",
            quoted(&self.label(row)),
            with_margin(Figure::TotalCost, measured(size))
        );

        let least_size = difference.low.abs().min(difference.high.abs());
        let reaches_it = |other: Estimate| other.low.abs().max(other.high.abs()) >= least_size;
        conditions
            .retain(|other| other.row != row.row && other.difference().is_some_and(reaches_it));
        if self.worth.trials > 0 && !conditions.is_empty() {
            text += &format!(
                " The trials cannot tell it from {}.",
                self.list(&conditions)
            );
        }
        text
    }

    fn say_new_habits(&self, ranked: &[&RowInCampaign]) -> Option<String> {
        let mut rows = ranked.to_vec();
        rows.retain(|row| row.setups_with_new_habit > 0);
        let list = self.list(&rows);
        let without = match rows.len() {
            0 => return None,
            1 => list,
            _ => format!("any one of {list}"),
        };
        let in_some = if self.worth.setups > 1 {
            " in some setups"
        } else {
            ""
        };
        Some(format!(
            "Without {without}, another habit is best{in_some}."
        ))
    }

    /// None if no row bears on the campaign.
    pub fn table(&self) -> Option<Table> {
        let ranked = self.worth.ranked();
        if ranked.is_empty() {
            return None;
        }
        let how = match self.worth.trials {
            0 => "exact".to_owned(),
            trials => format!("simulated in {}", plural(trials, "trial")),
        };
        let caption = format!(
            "{} (campaign): what removing a row does to the best habit's total cost{}, {how}",
            self.worth.study.name,
            self.over_setups()
        );
        let rows = ranked.into_iter().map(|row| self.table_row(row));
        let table = Table::new(
            &caption,
            ["row", "value", "change", "best habit changes"],
            rows,
        );
        Some(table.without_empty_columns().in_file(FILE))
    }

    fn table_row(&self, row: &RowInCampaign) -> Vec<Cell> {
        let value = match (self.value(row), row.row) {
            (None, _) => "its own".into(),
            (Some(value), AuditedRow::Chart(row)) => row_value(row, value),
            (Some(value), AuditedRow::PerFailure) => signed_cell(value),
        };
        let change = row
            .difference()
            .map(|difference| change_with_margin(Figure::TotalCost, measured(difference)));
        let study = self.worth.study;
        let habit = match row.first_new_habit {
            None => String::new(),
            Some(_) if self.worth.setups > 1 => {
                format!("in {}", plural(row.setups_with_new_habit, "setup"))
            }
            Some(change) => format!(
                "from {} to {}",
                study.strategy_name(change.from),
                study.strategy_name(change.to)
            ),
        };
        vec![
            self.label(row).into(),
            value,
            change.unwrap_or_default(),
            habit.into(),
        ]
    }

    pub fn plot(&self) -> Plot {
        let study = self.worth.study;
        let mut rows = self.worth.ranked();
        let shown = words::how_many_shown(rows.len(), MOST_PLOTTED);
        let left_out = rows.len() - shown;
        rows.truncate(shown);
        let labels = rows.iter().map(|row| self.label(row)).collect();
        let mut plot = Plot::new(
            &format!("audit-campaign-{}", file_name::safe(&study.name)),
            "What each row is worth to the party: the best habit's total cost",
            PlotStyle::Bars,
            Measure::change_in(Figure::TotalCost),
            PlotDimension::named("row", labels),
            PlotDimension::none(),
        );
        let point = |row: &&RowInCampaign| match self.worth.trials {
            0 => row
                .difference()
                .map(|difference| Point::exact(difference.value)),
            _ => Point::known(None, row.difference()),
        };
        plot.cells = rows.iter().map(point).collect();

        plot.notes.push(match study.setups() {
            1 => study.introduce(0),
            _ => format!("Campaign {}{}.", quoted(&study.name), self.over_setups()),
        });
        plot.notes.push(
            "Each bar is what removing that row does, so below 0 is cheaper without it.".to_owned(),
        );
        if left_out > 0 {
            plot.notes.push(format!(
                "The {left_out} weakest rows are left out, and are in {FILE}."
            ));
        }
        plot
    }

    pub fn json(&self) -> Value {
        let row_json = |row: &RowInCampaign| {
            let difference = row.difference();
            json!({
                "row": row.row.key(self.rules),
                "value": self.value(row),
                "difference": difference.map(|difference| difference.value),
                "low": difference.map(|difference| difference.low),
                "high": difference.map(|difference| difference.high),
                "habit_changes": row.setups_with_new_habit > 0,
                "setups_with_new_habit": row.setups_with_new_habit,
            })
        };
        json!({
            "name": self.worth.study.name,
            "setups": self.worth.setups,
            "trials": self.worth.trials,
            "total_cost": self.worth.total_cost.get(),
            "rows": self.worth.rows.iter().map(row_json).collect::<Value>(),
        })
    }
}

/// A row for each campaign and row of the chart.
pub fn frame(campaigns: &[CampaignReport<'_>]) -> Result<DataFrame> {
    let mut rows = Vec::new();
    for campaign in campaigns {
        rows.extend(campaign.worth.rows.iter().map(|row| (campaign, row)));
    }
    let of_campaigns = || rows.iter().map(|(campaign, _)| campaign.worth);
    let of_rows = || rows.iter().map(|(_, row)| row);
    let keys = rows
        .iter()
        .map(|(campaign, row)| Some(row.row.key(campaign.rules)));
    let values = rows
        .iter()
        .map(|(campaign, row)| campaign.value(row).map(i64::from));
    let differences: Vec<Option<Estimate>> = of_rows().map(|row| row.difference()).collect();

    let mut columns = vec![
        column::texts(
            "campaign",
            of_campaigns().map(|worth| Some(&worth.study.name)),
        ),
        column::texts("row", keys),
        column::wholes("value", values),
        column::wholes("setups", of_campaigns().map(|worth| worth.setups as i64)),
        column::wholes("trials", of_campaigns().map(|worth| worth.trials as i64)),
    ];
    columns.extend(column::estimates("difference", &differences));
    columns.push(column::flags(
        "habit_changes",
        of_rows().map(|row| row.setups_with_new_habit > 0),
    ));
    columns.push(column::wholes(
        "setups_with_new_habit",
        of_rows().map(|row| row.setups_with_new_habit as i64),
    ));
    column::frame(columns)
}
