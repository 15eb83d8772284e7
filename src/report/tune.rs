//! A tuning: the edit that was found, or the targets that conflict.

use serde_json::{Value, json};

use super::rules::row_value;
use super::{Report, targets};
use crate::analysis::targets::Verdict;
use crate::analysis::tune::space::Space;
use crate::analysis::tune::{Edit, Tuning};
use crate::document::measure::Measure;
use crate::document::plot::{Dimension, Plot, Style};
use crate::document::table::{Cell, Table};
use crate::error::Result;
use crate::frames::column;
use crate::input::tree::FORMAT;
use crate::learning::setup::Kind;
use crate::render::output::Output;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::words;

pub const RULES_FILE: &str = "tuned-rules.toml";

pub struct Tuned<'a> {
    pub scenario: &'a Scenario,
    pub space: &'a Space,
    pub max_change: i32,
    pub tuning: Tuning,
    pub before: Vec<Verdict<'a>>,
    /// The tuned rules and their verdicts, if an edit was found.
    pub after: Option<(Rules, Vec<Verdict<'a>>)>,
}

impl Tuned<'_> {
    fn edits(&self) -> &[Edit] {
        if let Tuning::Found { edits, .. } = &self.tuning { edits } else { &[] }
    }

    fn conflict(&self) -> Vec<&str> {
        let Tuning::Conflict(targets) = &self.tuning else { return Vec::new() };
        targets.iter().map(|&target| self.scenario.targets[target].name.as_str()).collect()
    }

    fn is_beyond_chart(&self) -> bool {
        let kind =
            |&target: &usize| self.scenario.studies[self.scenario.targets[target].study].kind;
        matches!(&self.tuning, Tuning::Conflict(targets) if targets.iter().map(kind).all(|kind| kind != Kind::Training))
    }

    fn say(&self, edit: &Edit) -> String {
        let chart = &self.scenario.rules.chart;
        let change = |&(row, change): &(Row, i32)| {
            format!(
                "{} from {} to {}",
                chart.key(row),
                row_value(row, chart[row]).text,
                row_value(row, chart[row] + change).text
            )
        };
        words::list(edit.0.iter().map(change), "and")
    }

    pub fn report(&self) -> Report {
        let rules = &self.scenario.rules;
        let kinds =
            self.scenario.studies.iter().map(|study| study.kind).chain([Kind::Training]).collect();
        let mut report = Report::new(
            format!("Tuning the training chart: {}", self.scenario.title),
            rules,
            kinds,
        );
        report.add_finding("Before", targets::summary(&self.before));
        let free = words::few(self.space.free.iter().map(|&row| rules.chart.key(row)), 12);
        match &self.tuning {
            Tuning::Found { edits, .. } if edits[0].0.is_empty() => {
                report.add_finding("The smallest edit", "None is needed.")
            }
            Tuning::Found { edits, ties } => {
                let size = format!(
                    "{} in {}",
                    words::plural(edits[0].distance(), "point"),
                    words::plural(edits[0].0.len(), "row")
                );
                report.add_finding(
                    "The smallest edit",
                    format!(
                        "Change {}. That is {size}, and it meets every target.",
                        self.say(&edits[0])
                    ),
                );
                report.add_finding(
                    "As small",
                    match *ties - 1 {
                        0 => "No other edit is as small.".to_owned(),
                        others if others < edits.len() as u64 => {
                            format!("{} would do too.", words::plural(others, "other edit"))
                        }
                        others => format!(
                            "{} would do too; {} are listed.",
                            words::plural(others, "other edit"),
                            edits.len() - 1
                        ),
                    },
                );
                report.tables.extend(self.others_table());
            }
            Tuning::Conflict(_) => {
                report.add_finding("No chart can", format!("It is certain that no sensible chart meets every target, if no row moves by more than {} and the free rows are {free}.", self.max_change));
                let names = words::list(self.conflict().into_iter().map(words::quoted), "and");
                report.add_finding("The conflict", match self.conflict().len() {
                                            1 if self.is_beyond_chart() => format!("{names} is not about training, so the chart cannot move it."),
                        1 => format!("{names} cannot be met even alone. Loosen it, raise --max-change, or free more rows."),
                    _ => format!("{names} cannot hold together, but can if any one of them is dropped. Loosen one, raise --max-change, or free more rows."),
                });
            }
        }
        if let Some((tuned, _)) = &self.after {
            report.rules =
                vec![("before".to_owned(), rules.clone()), ("tuned".to_owned(), tuned.clone())];
        }
        report.targets = Some(self.targets_table());
        report.plots = vec![(String::new(), self.plots())];
        report
    }

    fn rounds(&self) -> Vec<(&str, &[Verdict<'_>])> {
        [("_before", self.before.as_slice())]
            .into_iter()
            .chain(self.after.iter().map(|(_, after)| ("_after", after.as_slice())))
            .collect()
    }

    pub fn targets_table(&self) -> Table {
        let row = |(index, verdict): (usize, &Verdict<'_>)| {
            let cells = self.rounds().into_iter().flat_map(|(_, verdicts)| {
                [targets::value(&verdicts[index]), targets::outcome(&verdicts[index])]
            });
            [(&verdict.target.name).into(), targets::bounds(verdict.target).into()]
                .into_iter()
                .chain(cells)
                .collect()
        };
        let heads = ["target", "wanted", "before", "verdict", "after", "verdict"]
            .into_iter()
            .take(2 + 2 * self.rounds().len());
        Table::new(
            "Design targets, on exact figures",
            heads,
            self.before.iter().enumerate().map(row),
        )
        .in_file("tune-targets.csv")
    }

    pub fn others_table(&self) -> Option<Table> {
        let row = |edit: &Edit| vec![Cell::whole(edit.0.len() as i32), self.say(edit).into()];
        let others = self.edits().get(1..).filter(|others| !others.is_empty())?;
        Some(
            Table::new(
                "Other edits that are as small",
                ["rows", "an edit that is as small"],
                others.iter().map(row),
            )
            .in_file("tune-edits.csv"),
        )
    }

    fn plots(&self) -> Vec<Plot> {
        let chart = &self.scenario.rules.chart;
        let charts: Vec<_> =
            [chart].into_iter().chain(self.after.iter().map(|(tuned, _)| &tuned.chart)).collect();
        let series = || {
            Dimension::named(
                "chart",
                ["before", "tuned"].into_iter().take(charts.len()).map(str::to_owned).collect(),
            )
        };
        let rows =
            Dimension::named("row", self.space.free.iter().map(|&row| chart.label(row)).collect());
        let value = Measure {
            key: "value".to_owned(),
            title: "added to the difficulty".to_owned(),
            is_rate: false,
            is_change: true,
        };
        let rows = Plot::new(
            "tune-chart",
            "The rows that were free to move",
            Style::Bars,
            value,
            rows,
            series(),
        )
        .exact(
            charts
                .iter()
                .flat_map(|chart| self.space.free.iter().map(|&row| Some(chart[row].into()))),
        )
        .note(format!("Each could move by at most {}.", self.max_change));

        // Rates and amounts cannot share an axis.
        let values =
            |name: &str, is_rate: bool| {
                let shown: Vec<usize> = (0..self.before.len())
                    .filter(|&index| self.before[index].target.figure.is_rate() == is_rate)
                    .take(30)
                    .collect();
                let labels = shown.iter().map(|&index| self.before[index].target).map(|target| {
                    format!("{} ({})", words::shortened(&target.name, 55), targets::bounds(target))
                });
                let measure = Measure {
                    key: "value".to_owned(),
                    title: "the target's figure".to_owned(),
                    is_rate,
                    is_change: false,
                };
                Plot::new(
                    name,
                    if is_rate { "Targets on chances" } else { "Targets on costs and times" },
                    Style::Bars,
                    measure,
                    Dimension::named("target", labels.collect()),
                    series(),
                )
                .exact(self.rounds().into_iter().flat_map(|(_, verdicts)| {
                    shown.iter().map(|&index| Some(verdicts[index].value))
                }))
                .note("Exact figures for up to 30 targets; what each wants is in brackets.")
            };
        vec![rows, values("tune-rates", true), values("tune-amounts", false)]
    }

    pub fn write(&self, output: &mut Output) -> Result<()> {
        output.frame("tune-targets.csv", &targets::frame(&self.rounds())?)?;
        let Some((tuned, _)) = &self.after else { return Ok(()) };
        let changed = Rules::default().changes(tuned).into_iter().map(|change| change.key);
        let text = format!(
            "# A tuned chart, with every other difference from the built-in rules.\nformat = {FORMAT}\n\n{}",
            tuned.lines(changed)
        );
        output.folder.write(RULES_FILE, text.as_bytes())?;

        let chart = &self.scenario.rules.chart;
        let changes = || {
            self.edits().iter().zip(1..).flat_map(|(edit, number)| {
                edit.0.iter().map(move |&(row, change)| (number, row, change))
            })
        };
        let columns = vec![
            column::wholes("edit", changes().map(|(number, ..): (i64, _, _)| number)),
            column::texts("row", changes().map(|(_, row, _)| Some(chart.key(row)))),
            column::wholes("before", changes().map(|(_, row, _)| i64::from(chart[row]))),
            column::wholes(
                "after",
                changes().map(|(_, row, change)| i64::from(chart[row] + change)),
            ),
        ];
        output.frame("tune-edits.csv", &column::frame(columns)?)
    }

    pub fn json(&self) -> Value {
        let chart = &self.scenario.rules.chart;
        let changes = |edit: &Edit| {
            edit.0
                .iter()
                .map(|&(row, change)| (chart.key(row), chart[row] + change))
                .collect::<Value>()
        };
        let best = self.edits().first();
        json!({
            "found": best.is_some(), "distance": best.map(Edit::distance), "changes": best.map_or(json!({}), changes),
            "alternatives": self.edits().iter().skip(1).map(changes).collect::<Value>(),
            "conflict": self.conflict(),
            "before": targets::json(&self.before), "after": self.after.as_ref().map(|(_, after)| targets::json(after)),
        })
    }
}
