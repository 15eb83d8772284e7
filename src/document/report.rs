//! What a command's page holds.

use std::sync::Arc;

use serde::Serialize;

use super::plot::Plot;
use super::table::Table;
use super::text::{Block, Text};
use crate::words;

pub struct Report {
    pub title: String,
    pub findings: Vec<Finding>,
    /// Plots under their headings.
    pub plots: Vec<(String, Vec<Plot>)>,
    pub targets: Option<Table>,
    pub tables: Vec<Table>,
    /// What the labels stand for.
    pub groups: Vec<Table>,
    /// Files that the page holds, for when it travels without its folder.
    pub downloads: Vec<(String, Arc<Vec<u8>>)>,
    pub grounds: Grounds,
    /// How the simulation fared against the solver.
    pub check: String,
    /// The command that repeats it, if that is not the one that made it.
    pub command: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub about: String,
    pub text: String,
}

/// The rules that a report rests on.
#[derive(Default)]
pub struct Grounds {
    pub rule_sets: Vec<RuleSet>,
    pub chart: Option<Table>,
    pub assumptions: Vec<String>,
}

#[derive(Serialize)]
pub struct RuleSet {
    pub name: String,
    /// How it differs from the built-in rules.
    pub changes: String,
    /// Every number in it, as a rules file.
    pub file: String,
}

impl Report {
    pub fn new(title: String, grounds: Grounds) -> Self {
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
        self.plots.push((
            heading.to_owned(),
            plots.into_iter().filter(|plot| !plot.is_empty()).collect(),
        ));
    }

    /// The title and the findings.
    pub fn opening(&self) -> Text {
        let findings = self
            .findings
            .iter()
            .map(|Finding { about, text }| Block::Item(format!("{about}: {text}")));
        Text::default().and(self.title.as_str()).and_all(findings)
    }
}
