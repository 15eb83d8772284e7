//! A tuning's tables, and the tuned rules.

use crate::analysis::tune::{Fit, Tuning};
use crate::document::File;
use crate::error::Result;
use crate::frames::column;
use crate::input::tree::FORMAT;
use crate::report::targets;
use crate::rules::Rules;

const RULES_FILE: &str = "tuned-rules.toml";

impl Tuning<'_> {
    pub(super) fn files(&self) -> Result<Vec<(String, File)>> {
        let targets = (
            "tune-targets.csv".to_owned(),
            File::Table(targets::frame(&self.rounds())?),
        );
        let Ok(Fit { rules: tuned, .. }) = &self.found else {
            return Ok(vec![targets]);
        };
        let changed = Rules::default()
            .changes(tuned)
            .into_iter()
            .map(|change| change.key);
        let text = format!(
            "# Tuned rules, with every other difference from the built-in rules.\nformat = {FORMAT}\n\n{}",
            tuned.lines(changed)
        );

        let rules = &self.scenario.rules;
        let changes = || {
            self.edits().iter().zip(1..).flat_map(|(edit, number)| {
                edit.0
                    .iter()
                    .map(move |(knob, change)| (number, knob, change))
            })
        };
        let columns = vec![
            column::wholes("edit", changes().map(|(number, ..): (i64, _, _)| number)),
            column::texts("row", changes().map(|(_, knob, _)| Some(knob.name(rules)))),
            column::wholes(
                "before",
                changes().map(|(_, knob, _)| i64::from(knob.value(rules))),
            ),
            column::wholes(
                "after",
                changes().map(|(_, knob, change)| i64::from(knob.value(rules) + change)),
            ),
        ];
        let edits = (
            "tune-edits.csv".to_owned(),
            File::Table(column::frame(columns)?),
        );
        Ok(vec![
            targets,
            (RULES_FILE.to_owned(), File::Text(text)),
            edits,
        ])
    }
}
