//! What a command's page holds.

use std::sync::Arc;

use serde::Serialize;

use super::plot::Plot;
use super::table::Table;
use super::text::{Block, Text};
use crate::words;

/// The contents of `report.html`.
pub struct Report {
    pub title: String,
    pub findings: Vec<Finding>,
    /// Sections of plots, each with its heading, which may be empty.
    pub plots: Vec<(String, Vec<Plot>)>,
    pub targets: Option<Table>,
    pub tables: Vec<Table>,
    /// Tables that say what the scenario's labels stand for, such as each teacher's keys.
    pub groups: Vec<Table>,
    /// The names and bytes of the files that the page holds, for when it is sent without its folder.
    pub downloads: Vec<(String, Arc<Vec<u8>>)>,
    pub grounds: RulesSection,
    /// How the simulation fared against the solver.
    pub check: String,
    /// The command that repeats it, if that is not the one that made it.
    pub command: Option<String>,
}

/// One of the answers at the top of a report.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// A word or two on its subject, such as the name of a study.
    pub about: String,
    pub text: String,
}

/// The rules that a report rests on.
#[derive(Default)]
pub struct RulesSection {
    /// One, or the two sides of a comparison.
    pub rule_sets: Vec<RuleSet>,
    /// The training chart.
    pub chart: Option<Table>,
    /// How Tutelage reads the games' texts where they are silent.
    pub assumptions: Vec<String>,
}

/// A set of rules, as a report shows it.
#[derive(Serialize)]
pub struct RuleSet {
    pub name: String,
    /// How it differs from the built-in rules.
    pub changes: String,
    /// Every number in it, as a rules file.
    pub file: String,
}

impl Report {
    pub fn new(title: String, grounds: RulesSection) -> Self {
        Self {
            title,
            findings: Vec::new(),
            plots: Vec::new(),
            targets: None,
            tables: Vec::new(),
            groups: Vec::new(),
            downloads: Vec::new(),
            grounds,
            command: None,
            check: "Every figure is exact; nothing was simulated.".to_owned(),
        }
    }

    pub fn add_finding(&mut self, about: &str, text: impl Into<String>) {
        self.findings.push(Finding {
            about: words::printable(about),
            text: words::printable(&text.into()),
        });
    }

    /// Adds those of the plots that have something to show.
    pub fn add_plots(&mut self, heading: &str, plots: impl IntoIterator<Item = Plot>) {
        let shown = plots.into_iter().filter(|plot| !plot.is_empty()).collect();
        self.plots.push((heading.to_owned(), shown));
    }

    /// The title and the findings, for a terminal.
    pub fn summary_text(&self) -> Text {
        let findings = self
            .findings
            .iter()
            .map(|Finding { about, text }| Block::Item(format!("{about}: {text}")));
        Text::default().and(self.title.as_str()).and_all(findings)
    }
}
