//! A tuning's page, and its tables for people.

use super::phrases::Phrases;
use super::{files, findings, plots, side_effects};
use crate::analysis::tune::{Edit, Tuning};
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::error::Result;
use crate::learning::setup::StudyKind;
use crate::report::campaign;
use crate::report::rules::{NamedRules, rules_section};
use crate::report::targets::{self, NamedVerdicts};
use crate::words::{self, Audience};

impl Tuning<'_> {
    pub fn document(&self, audience: Audience) -> Result<Document> {
        let mut report = blank_report(self);
        let phrases = Phrases {
            rules: &self.scenario.rules,
            audience,
        };
        findings::add(self, phrases, &mut report);
        report.add_plots("", plots::all(self, phrases));
        let verdicts = named_verdicts(self);
        let mut text = report.summary_text().and(targets::side_by_side(&verdicts));
        report.targets = Some(targets::side_by_side_on_page(&verdicts).in_file(files::TARGETS));
        let after = self.tuned().map_or(&[][..], |tuned| &tuned.after);
        if let Some(intervals) = targets::about_intervals(&[&self.before, after].concat()) {
            text = text.and(intervals.as_str());
            report.self_check = intervals;
        }
        if let Some(table) = self
            .tuned()
            .and_then(|tuned| side_effects::table(&tuned.side_effects))
        {
            text = text.and_all([table.caption.as_str().into(), Block::Table(table.clone())]);
            report.tables.push(table.with_name_columns(2));
        }
        if let Some(alternatives) = alternatives_table(self, phrases) {
            text = text.and(alternatives.clone());
            report.tables.push(alternatives);
        }
        // Only the page has this, since the terminal lists the files that were written.
        if let Some(tuned) = self.tuned() {
            offer_rules_file(files::rules_text(&tuned.rules), audience, &mut report);
        }
        let mut document = Document::new(text, files::json(self)).with_page(report);
        document.files = files::tuning_files(self)?;
        Ok(document)
    }
}

/// A report with its title, and the rules that it rests on.
fn blank_report(tuning: &Tuning<'_>) -> Report {
    let scenario = tuning.scenario;
    let rule_sets = match tuning.tuned() {
        Some(tuned) => vec![
            NamedRules::new("before", &scenario.rules),
            NamedRules::new("tuned", &tuned.rules),
        ],
        None => vec![NamedRules::new("in force", &scenario.rules)],
    };
    // The chart is shown even if no study is of training.
    let mut kinds = scenario.kinds();
    kinds.push(StudyKind::Training);
    let title = format!("Tuning the rules: {}", scenario.title);
    let mut rules = rules_section(&rule_sets, &kinds);
    rules.assumptions.extend(campaign::assumptions(scenario));
    Report::new(title, rules)
}

fn offer_rules_file(rules_text: String, audience: Audience, report: &mut Report) {
    let name = files::RULES;
    let text = match audience {
        Audience::Terminal => format!(
            "The tuned rules are in {name}, under Scenario below. \
             Give that file to any command with --rules."
        ),
        Audience::Forms => "In the workbench, choose Apply this edit.".to_owned(),
    };
    report.add_finding("To use it", text);
    report.add_download(name, rules_text.into_bytes());
}

fn named_verdicts<'a>(tuning: &'a Tuning<'_>) -> Vec<NamedVerdicts<'a>> {
    let mut columns = vec![NamedVerdicts::new("before", &tuning.before)];
    if let Some(tuned) = tuning.tuned() {
        columns.push(NamedVerdicts::new("after", &tuned.after));
    }
    columns
}

/// None if no other edit is as small.
fn alternatives_table(tuning: &Tuning<'_>, phrases: Phrases<'_>) -> Option<Table> {
    let tuned = tuning.tuned()?;
    let listed = tuned.alternatives.len();
    if listed == 0 {
        return None;
    }
    let mut caption = "Other edits that are as small".to_owned();
    if tuned.alternative_count > listed as u64 {
        let all = words::count(tuned.alternative_count.into());
        caption += &format!(": {listed} of the {all}");
    }
    let row = |edit: &Edit| {
        let keys_changed = Cell::whole(edit.changes().len() as i32);
        let changes = phrases.edit(edit);
        vec![keys_changed, changes.into()]
    };
    let heads = ["changes", "an edit that is as small"];
    let table = Table::new(&caption, heads, tuned.alternatives.iter().map(row));
    Some(table.in_file(files::EDITS))
}
