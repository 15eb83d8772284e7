//! Results as people read them: sentences, tables, plots, pages and files.

pub mod audit;
pub mod compare;
mod figures;
mod forbidden;
pub mod odds;
pub mod plan;
pub mod planner;
pub mod rules;
pub mod run;
pub mod self_check;
pub mod targets;
pub mod trace;
pub mod tune;

use serde::Serialize;

use crate::document::plot::Plot;
use crate::document::table::Table;
use crate::learning::setup::Kind;
use crate::render::terminal::paragraph;
use crate::rules::Rules;

/// Everything that a command has to show.
pub struct Report {
    pub title: String,
    pub findings: Vec<Finding>,
    /// Plots under their headings.
    pub plots: Vec<(String, Vec<Plot>)>,
    pub targets: Option<Table>,
    pub tables: Vec<Table>,
    /// The rules in force, or each of those compared, by name.
    pub rules: Vec<(String, Rules)>,
    /// The studies whose assumptions matter.
    pub kinds: Vec<Kind>,
    /// How the simulation fared against the solver.
    pub check: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub about: String,
    pub text: String,
}

impl Report {
    pub fn new(title: String, rules: &Rules, kinds: Vec<Kind>) -> Self {
        Self {
            title,
            findings: Vec::new(),
            plots: Vec::new(),
            targets: None,
            tables: Vec::new(),
            rules: vec![("in force".to_owned(), rules.clone())],
            kinds,
            check: "Every figure is exact; nothing was simulated.".to_owned(),
        }
    }

    pub fn add_finding(&mut self, about: &str, text: impl Into<String>) {
        self.findings.push(Finding {
            about: crate::words::printable(about),
            text: crate::words::printable(&text.into()),
        });
    }

    /// The title and the findings, for a terminal.
    pub fn in_words(&self) -> String {
        let findings = self
            .findings
            .iter()
            .map(|Finding { about, text }| paragraph(&format!("- {about}: {text}")));
        format!("{}\n{}", paragraph(&self.title), findings.collect::<String>())
    }
}
