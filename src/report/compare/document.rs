//! A whole comparison: the rules that change, and each study's means.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::campaign::shift::Shift;
use crate::analysis::compare::{Comparison, Impact};
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::error::Result;
use crate::frames::column;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::report::{campaign, rules, targets};
use crate::scenario::Scenario;
use crate::words;

const MEANS_FILE: &str = "compare.csv";

impl Comparison<'_> {
    /// `names` are what the user calls A and B.
    pub fn document(
        &self,
        [name_a, name_b]: [String; 2],
        scenario: &Scenario,
        wants_plots: bool,
    ) -> Result<Document> {
        let mut grounds = rules::grounds(
            &[("A", self.rules[0]), ("B", self.rules[1])],
            &scenario.kinds(),
        );
        grounds.assumptions.extend(campaign::assumptions(scenario));
        let mut report = Report::new(
            format!("{name_a} (A) against {name_b} (B): {}", scenario.title),
            grounds,
        );
        report.add_finding(
            "Rules",
            match self.changes.len() {
                0 => "A and B are the same.".to_owned(),
                _ => {
                    format!(
                        "From A to B, {}.",
                        words::few(self.changes.iter().map(rules::say), 12)
                    )
                }
            },
        );
        report
            .tables
            .extend((!self.studies.is_empty()).then(|| self.means_table()));
        for own in &self.studies {
            report.add_finding(&own.study.name, own.finding());
            report
                .tables
                .extend(Some(own.movers_table()).filter(|table| !table.rows.is_empty()));
            // A study that nothing touches gets a plot only if that is the whole story.
            if wants_plots
                && (own.changed() > 0 || self.studies.iter().all(|own| own.changed() == 0))
            {
                report.add_plots(&own.study.name, own.plots()?);
            }
        }
        for own in &self.campaigns {
            report.add_finding(own.sweep.name(), own.finding());
            report.tables.push(own.table());
            report.add_plots(own.sweep.name(), own.sweep.has_plots.then(|| own.plot()));
            if !own.is_exact() {
                report.check = "A campaign with no exact figures is simulated, with the same luck under A and B. Every other figure is exact.".to_owned();
            }
        }
        let targets = targets::add(
            &mut report,
            self.verdicts
                .as_ref()
                .map(|[a, b]| vec![("A", &a[..]), ("B", &b[..])]),
        );
        let text = report
            .opening()
            .and_all(targets)
            .and_all(Some(self.means_table()).filter(|table| !table.rows.is_empty()));
        let text = self
            .campaigns
            .iter()
            .map(Shift::table)
            .fold(text, |text, table| {
                text.and_all([table.caption.as_str().into(), Block::Table(table)])
            });
        let json = json!({
            "changes": self.changes,
            "targets": self.verdicts.as_ref().ok().map(|[a, b]| json!({ "a": targets::json(a), "b": targets::json(b) })),
            "studies": self.studies.iter().map(Impact::json).collect::<Value>(),
            "campaigns": self.campaigns.iter().map(Shift::json).collect::<Value>(),
        });
        Ok(Document::new(text, json)
            .with_table(MEANS_FILE, self.means_frame()?)
            .with_page(report))
    }

    fn means(&self) -> impl Iterator<Item = (&Impact<'_>, Figure, [f64; 3])> {
        self.studies.iter().flat_map(|own| {
            own.means
                .iter()
                .map(move |&(figure, means)| (own, figure, means))
        })
    }

    /// The weighted means of the studies in which any figure changes.
    fn means_table(&self) -> Table {
        let rows = self.means().filter(|(own, ..)| own.changed() > 0).map(
            |(own, figure, [a, b, difference])| {
                vec![
                    (&own.study.name).into(),
                    own.study.kind.label(figure).into(),
                    Cell::figure(figure, Some(a)),
                    Cell::figure(figure, Some(b)),
                    Cell::change(figure, Some(difference)),
                ]
            },
        );
        Table::new(
            "Weighted means",
            ["study", "figure", "A", "B", "change"],
            rows,
        )
        .in_file(MEANS_FILE)
    }

    fn means_frame(&self) -> Result<DataFrame> {
        let mut columns = vec![
            column::texts("study", self.means().map(|(own, ..)| Some(&own.study.name))),
            column::texts(
                "figure",
                self.means().map(|(_, figure, _)| Some(figure.word())),
            ),
        ];
        columns.extend(
            ["a", "b", "difference"]
                .into_iter()
                .enumerate()
                .map(|(index, name)| {
                    column::numbers(name, self.means().map(|(.., means)| means[index]))
                }),
        );
        column::frame(columns)
    }
}
