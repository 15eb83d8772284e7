//! What a command's page holds.

use std::sync::Arc;

use serde::Serialize;

use super::plot::Plot;
use super::table::Table;
use super::text::{Block, Text};
use crate::words;

/// What stands in the place of a self-check.
pub const NOTHING_SIMULATED: &str = "Every figure is exact; nothing was simulated.";

/// The contents of `report.html`.
pub struct Report {
    pub title: String,
    pub findings: Vec<Finding>,
    pub plot_sections: Vec<PlotSection>,
    pub targets: Option<Table>,
    pub tables: Vec<Table>,
    /// Tables that say what the scenario's labels stand for, such as each teacher's keys.
    pub label_tables: Vec<Table>,
    pub downloads: Vec<Download>,
    pub rules: RulesSection,
    /// How the simulation fared against the solver.
    pub self_check: String,
    /// The command that repeats it, if that is not the one that made it.
    pub command: Option<String>,
    /// One that repeats it from the `downloads` alone, if that command needs other files.
    pub command_on_downloads: Option<String>,
}

/// Plots that belong together, such as those of one study.
pub struct PlotSection {
    /// May be empty.
    pub heading: String,
    pub plots: Vec<Plot>,
}

/// A file that the page holds, for when it is sent without its folder.
pub struct Download {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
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
    pub fn new(title: String, rules: RulesSection) -> Self {
        Self {
            title,
            findings: Vec::new(),
            plot_sections: Vec::new(),
            targets: None,
            tables: Vec::new(),
            label_tables: Vec::new(),
            downloads: Vec::new(),
            rules,
            command: None,
            command_on_downloads: None,
            self_check: NOTHING_SIMULATED.to_owned(),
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
        self.plot_sections.push(PlotSection {
            heading: heading.to_owned(),
            plots: shown,
        });
    }

    pub fn add_download(&mut self, name: &str, bytes: impl Into<Arc<Vec<u8>>>) {
        self.downloads.push(Download {
            name: name.to_owned(),
            bytes: bytes.into(),
        });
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
