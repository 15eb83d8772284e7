//! A whole comparison: what differs between A and B, and each study's means.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::differences::with_note_on_keys;
use crate::analysis::campaign::comparison::CampaignComparison;
use crate::analysis::compare::{Comparison, MeanChange, StudyComparison};
use crate::analysis::targets::Verdict;
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::column;
use crate::input::choice::Choice;
use crate::report::rules::NamedRules;
use crate::report::target_values;
use crate::report::targets::NamedVerdicts;
use crate::report::{campaign, rules, targets};
use crate::rules::Rules;
use crate::scenario::pairing::{Differences, Sides};
use crate::words;

const MEANS_FILE: &str = "compare.csv";
/// The most changed rules that the finding names.
const MOST_CHANGES: usize = 12;
const SAME: &str = "A and B are the same.";
const NOTHING_SHARED: &str = "A and B have no setup in common, so no figure is compared. \
    Studies pair by their names, and setups by their labels and swept keys.";
const PARTLY_SIMULATED: &str = "A campaign with no exact figures is simulated, \
    with the same luck under A and B. Every other figure is exact.";

impl Comparison<'_> {
    /// The names are what the user calls A and B.
    pub fn document(
        &self,
        names: Sides<&str>,
        wants_plots: bool,
        progress: &dyn Progress,
    ) -> Result<Document> {
        let rules_a = NamedRules::new("A", self.rules.a);
        let rules_b = NamedRules::new("B", self.rules.b);
        let mut kinds = self.scenarios.a.kinds();
        kinds.extend(self.scenarios.b.kinds());
        let mut rules_section = rules::rules_section(&[rules_a, rules_b], &kinds);
        if !self.campaigns.is_empty() {
            rules_section
                .assumptions
                .extend(campaign::assumptions(self.scenarios.a));
        }
        let mut title = format!("{} (A) against {} (B)", names.a, names.b);
        if self.scenarios.a.title == self.scenarios.b.title {
            title += &format!(": {}", self.scenarios.a.title);
        }
        let mut report = Report::new(title, rules_section);
        self.add_changes(&mut report);
        self.add_shared_house_rules(&mut report);
        for side in [rules_a, rules_b] {
            if let Some(text) = rules::dice_cautions(side.rules) {
                report.add_finding(&format!("{} of {}", rules::NEW_DICE, side.name), text);
            }
        }

        let bonus_table = rules::bonus_table(rules_a, rules_b);
        report.tables.extend(bonus_table.clone());
        let means_table = self.means_table();
        if !self.studies.is_empty() {
            report.tables.push(means_table.clone());
        }
        self.add_studies(&mut report, wants_plots, progress)?;
        self.add_campaigns(&mut report);
        let shared_verdicts = self.verdicts.as_ref().map(on_shared_targets);
        let verdicts = match &shared_verdicts {
            Ok(Sides { a, b }) => Ok(vec![NamedVerdicts::new("A", a), NamedVerdicts::new("B", b)]),
            Err(error) => Err(*error),
        };
        let targets_table = targets::add_to_report(&mut report, verdicts);
        self.add_unshared_targets(&mut report);

        let mut text = report.summary_text();
        if let Some(table) = bonus_table {
            text = text.and_all(with_caption(table));
        }
        text = text.and_all(targets_table);
        if let Ok(Sides { a, b }) = &shared_verdicts {
            text = text.and_all(targets::about_intervals(&[&a[..], b].concat()));
        }
        if !means_table.rows.is_empty() {
            text = text.and(means_table);
        }
        for comparison in self
            .campaigns
            .iter()
            .filter(|comparison| comparison.has_figures())
        {
            text = text.and_all(with_caption(comparison.table()));
            if let Some(table) = comparison.characters_table() {
                text = text.and_all(with_caption(table));
            }
        }
        let document = Document::new(text, self.json());
        Ok(document
            .with_table(MEANS_FILE, self.means_frame()?)
            .with_page(report))
    }

    /// What differs between the sides, before any figure.
    fn add_changes(&self, report: &mut Report) {
        if !self.changes.is_empty() {
            let changes =
                words::list_first(self.changes.iter().map(rules::say_change), MOST_CHANGES);
            report.add_finding("Rules", format!("From A to B, {changes}."));
        }
        let Some(differences) = self.differences else {
            if self.changes.is_empty() {
                report.add_finding("Rules", SAME);
            }
            return;
        };
        if self.changes.is_empty() && differences.is_empty() {
            report.add_finding("Scenarios", SAME);
        }
        if self.studies.is_empty() && self.campaigns.is_empty() {
            report.add_finding("Scenarios", NOTHING_SHARED);
        }
        differences.add_findings(report);
    }

    /// `--rules` and `--set` count on both sides, so A may not be the book that the user takes it for.
    fn add_shared_house_rules(&self, report: &mut Report) {
        let mut shared = Rules::default().changes(self.rules.a);
        shared.retain(|shared| self.changes.iter().all(|change| change.key != shared.key));
        if !shared.is_empty() {
            let changes = words::list_first(shared.iter().map(rules::say_change), MOST_CHANGES);
            let text = format!("Neither side plays by the book. In both, {changes}.");
            report.add_finding("Shared house rules", text);
        }
    }

    fn add_unshared_targets(&self, report: &mut Report) {
        let Ok(verdicts) = &self.verdicts else { return };
        let shared = on_shared_targets(verdicts);
        for (letter, all, shared) in [("A", &verdicts.a, shared.a), ("B", &verdicts.b, shared.b)] {
            let mut unshared = all.clone();
            unshared.retain(|verdict| same_target_in(&shared, verdict).is_none());
            if !unshared.is_empty() {
                report.add_finding(
                    &format!("Targets only in {letter}"),
                    targets::summary(&unshared),
                );
            }
        }
    }

    fn add_studies(
        &self,
        report: &mut Report,
        wants_plots: bool,
        progress: &dyn Progress,
    ) -> Result<()> {
        let nothing_changes = self
            .studies
            .iter()
            .all(|comparison| comparison.changed() == 0);
        for comparison in &self.studies {
            progress.advance(0);
            report.add_finding(&comparison.study.name, comparison.finding());
            report.tables.extend(comparison.affected_table());
            // A study that nothing touches gets a plot only if that is the whole story.
            if wants_plots && (comparison.changed() > 0 || nothing_changes) {
                let plots = comparison.plots(progress)?.into_iter();
                let plots = plots.map(|plot| with_note_on_keys(plot, comparison.differing));
                report.add_plots(&comparison.study.name, plots);
            }
        }
        Ok(())
    }

    fn add_campaigns(&self, report: &mut Report) {
        for comparison in &self.campaigns {
            report.add_finding(&comparison.study.name, comparison.finding());
            if !comparison.has_figures() {
                continue;
            }
            report.tables.push(comparison.table());
            report.tables.extend(comparison.characters_table());
            if comparison.study.has_plots() {
                let plot = with_note_on_keys(comparison.plot(), &comparison.paired.differing);
                report.add_plots(&comparison.study.name, [plot]);
            }
            if !comparison.is_exact() {
                report.self_check = PARTLY_SIMULATED.to_owned();
            }
        }
    }

    fn json(&self) -> Value {
        let targets = match &self.verdicts {
            Ok(Sides { a, b }) => json!({ "a": targets::json(a), "b": targets::json(b) }),
            Err(_) => Value::Null,
        };
        let mut json = json!({
            "changes": self.changes,
            "targets": targets,
            "studies": self.studies.iter().map(StudyComparison::json).collect::<Value>(),
            "campaigns": self.campaigns.iter().map(CampaignComparison::json).collect::<Value>(),
        });
        self.differences
            .unwrap_or(&Differences::default())
            .add_json(&mut json);
        json
    }

    /// The weighted means of the studies in which any figure changes.
    fn means_table(&self) -> Table {
        let mut rows = Vec::new();
        for comparison in self
            .studies
            .iter()
            .filter(|comparison| comparison.changed() > 0)
        {
            for mean in &comparison.means {
                rows.push(vec![
                    (&comparison.study.name).into(),
                    comparison.study.kind.label(mean.figure).into(),
                    Cell::figure(mean.figure, Some(mean.a)),
                    Cell::figure(mean.figure, Some(mean.b)),
                    Cell::change(mean.figure, Some(mean.difference)),
                ]);
            }
        }
        let heads = ["study", "figure", "A", "B", "change"];
        Table::new("Weighted means", heads, rows)
            .with_name_columns(2)
            .in_file(MEANS_FILE)
    }

    /// The weighted means of every study.
    fn means_frame(&self) -> Result<DataFrame> {
        let mut study_names = Vec::new();
        let mut means: Vec<&MeanChange> = Vec::new();
        for comparison in &self.studies {
            for mean in &comparison.means {
                study_names.push(Some(&comparison.study.name));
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

/// Two scenarios share a target if it has the same name and the same bounds in both.
fn same_target_in<'v, 'a>(
    verdicts: &'v [Verdict<'a>],
    verdict: &Verdict<'_>,
) -> Option<&'v Verdict<'a>> {
    let wanted = verdict.target;
    let is_same = |other: &&Verdict<'_>| {
        other.target.name == wanted.name
            && target_values::bounds(other.target) == target_values::bounds(wanted)
    };
    verdicts.iter().find(is_same)
}

/// In A's order.
fn on_shared_targets<'a>(verdicts: &Sides<Vec<Verdict<'a>>>) -> Sides<Vec<Verdict<'a>>> {
    let mut shared = Sides {
        a: Vec::new(),
        b: Vec::new(),
    };
    for a in &verdicts.a {
        if let Some(b) = same_target_in(&verdicts.b, a) {
            shared.a.push(a.clone());
            shared.b.push(b.clone());
        }
    }
    shared
}

fn with_caption(table: Table) -> [Block; 2] {
    [table.caption.as_str().into(), table.into()]
}
