//! A whole comparison: the rules that change, and each study's means.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::campaign::comparison::CampaignComparison;
use crate::analysis::compare::{Comparison, MeanChange, StudyComparison};
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::column;
use crate::input::choice::Choice;
use crate::report::rules::NamedRules;
use crate::report::targets::NamedVerdicts;
use crate::report::{campaign, rules, targets};
use crate::scenario::Scenario;
use crate::words;

const MEANS_FILE: &str = "compare.csv";
/// The most changed rules that the finding names.
const MOST_CHANGES: usize = 12;
const PARTLY_SIMULATED: &str = "A campaign with no exact figures is simulated, \
    with the same luck under A and B. Every other figure is exact.";

impl Comparison<'_> {
    /// The names are what the user calls A and B.
    pub fn document(
        &self,
        [name_a, name_b]: [String; 2],
        scenario: &Scenario,
        wants_plots: bool,
        progress: &dyn Progress,
    ) -> Result<Document> {
        let [rules_a, rules_b] = self.rules;
        let mut rules_section = rules::rules_section(
            &[NamedRules::new("A", rules_a), NamedRules::new("B", rules_b)],
            &scenario.kinds(),
        );
        rules_section
            .assumptions
            .extend(campaign::assumptions(scenario));
        let title = format!("{name_a} (A) against {name_b} (B): {}", scenario.title);
        let mut report = Report::new(title, rules_section);
        report.add_finding("Rules", self.say_changes());

        let bonus_table =
            rules::bonus_table(NamedRules::new("A", rules_a), NamedRules::new("B", rules_b));
        report.tables.extend(bonus_table.clone());
        let means_table = self.means_table();
        if !self.studies.is_empty() {
            report.tables.push(means_table.clone());
        }
        self.add_studies(&mut report, wants_plots, progress)?;
        self.add_campaigns(&mut report);
        let verdicts = self.verdicts.as_ref();
        let verdicts = verdicts.map(|[a, b]| {
            vec![
                NamedVerdicts::new("A", a.as_slice()),
                NamedVerdicts::new("B", b.as_slice()),
            ]
        });
        let targets_table = targets::add_to_report(&mut report, verdicts);

        let mut text = report.summary_text();
        if let Some(table) = bonus_table {
            text = text.and_all(with_caption(table));
        }
        text = text.and_all(targets_table);
        if !means_table.rows.is_empty() {
            text = text.and(means_table);
        }
        for shift in &self.campaigns {
            text = text.and_all(with_caption(shift.table()));
        }
        let document = Document::new(text, self.json());
        Ok(document
            .with_table(MEANS_FILE, self.means_frame()?)
            .with_page(report))
    }

    fn say_changes(&self) -> String {
        if self.changes.is_empty() {
            return "A and B are the same.".to_owned();
        }
        let changes = words::list_first(self.changes.iter().map(rules::say_change), MOST_CHANGES);
        format!("From A to B, {changes}.")
    }

    fn add_studies(
        &self,
        report: &mut Report,
        wants_plots: bool,
        progress: &dyn Progress,
    ) -> Result<()> {
        let nothing_changes = self.studies.iter().all(|impact| impact.changed() == 0);
        for impact in &self.studies {
            progress.advance(0);
            report.add_finding(&impact.study.name, impact.finding());
            report.tables.extend(impact.affected_table());
            // A study that nothing touches gets a plot only if that is the whole story.
            if wants_plots && (impact.changed() > 0 || nothing_changes) {
                report.add_plots(&impact.study.name, impact.plots(progress)?);
            }
        }
        Ok(())
    }

    fn add_campaigns(&self, report: &mut Report) {
        for shift in &self.campaigns {
            report.add_finding(&shift.study.name, shift.finding());
            report.tables.push(shift.table());
            if shift.study.has_plots() {
                report.add_plots(&shift.study.name, [shift.plot()]);
            }
            if !shift.is_exact() {
                report.self_check = PARTLY_SIMULATED.to_owned();
            }
        }
    }

    fn json(&self) -> Value {
        let targets = match &self.verdicts {
            Ok([a, b]) => json!({ "a": targets::json(a), "b": targets::json(b) }),
            Err(_) => Value::Null,
        };
        json!({
            "changes": self.changes,
            "targets": targets,
            "studies": self.studies.iter().map(StudyComparison::json).collect::<Value>(),
            "campaigns": self.campaigns.iter().map(CampaignComparison::json).collect::<Value>(),
        })
    }

    /// The weighted means of the studies in which any figure changes.
    fn means_table(&self) -> Table {
        let mut rows = Vec::new();
        for impact in self.studies.iter().filter(|impact| impact.changed() > 0) {
            for mean in &impact.means {
                rows.push(vec![
                    (&impact.study.name).into(),
                    impact.study.kind.label(mean.figure).into(),
                    Cell::figure(mean.figure, Some(mean.a)),
                    Cell::figure(mean.figure, Some(mean.b)),
                    Cell::change(mean.figure, Some(mean.difference)),
                ]);
            }
        }
        let heads = ["study", "figure", "A", "B", "change"];
        Table::new("Weighted means", heads, rows).in_file(MEANS_FILE)
    }

    /// The weighted means of every study.
    fn means_frame(&self) -> Result<DataFrame> {
        let mut study_names = Vec::new();
        let mut means: Vec<&MeanChange> = Vec::new();
        for impact in &self.studies {
            for mean in &impact.means {
                study_names.push(Some(&impact.study.name));
                means.push(mean);
            }
        }
        column::frame(vec![
            column::texts("study", study_names),
            column::texts("figure", means.iter().map(|mean| Some(mean.figure.word()))),
            column::numbers("a", means.iter().map(|mean| mean.a)),
            column::numbers("b", means.iter().map(|mean| mean.b)),
            column::numbers("difference", means.iter().map(|mean| mean.difference)),
        ])
    }
}

fn with_caption(table: Table) -> [Block; 2] {
    [table.caption.as_str().into(), table.into()]
}
