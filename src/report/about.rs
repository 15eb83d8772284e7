//! What a document says of the scenario behind it.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::scenario::Scenario;
use crate::scenario::group::NamedRow;
use crate::scenario::repeat::RosterCopy;
use crate::scenario::roster::{Doubt, Notes};
use crate::scenario::settings::Settings;
use crate::scenario::setup_grid::{Axis, SetupGrid};
use crate::words;

const MOST_ROWS: usize = 100;

/// A table for each group, with its rows' weights and values.
fn groups(setup_grid: &SetupGrid) -> impl Iterator<Item = Table> {
    setup_grid.axes.iter().filter_map(|axis| {
        let Axis::Rows(group, rows) = axis else {
            return None;
        };
        let row = |(position, row): (usize, &NamedRow)| {
            let values = row
                .settings
                .iter()
                .map(|&(field, value)| setup_grid.fields[field].phrase(value));
            let values = if row.settings.is_empty() {
                "the study's own".to_owned()
            } else {
                Vec::from_iter(values).join(", ")
            };
            vec![
                row.short(position).into(),
                Cell::number(row.weight, row.weight),
                values.into(),
            ]
        };
        let some = if rows.len() > MOST_ROWS {
            format!("first {MOST_ROWS} of {} ", words::count(rows.len() as u128))
        } else {
            String::new()
        };
        let caption = format!("{}: the {some}{}", setup_grid.name, group.key);
        Some(Table::new(
            &caption,
            [group.noun, "weight", "values"],
            rows.iter().enumerate().take(MOST_ROWS).map(row),
        ))
    })
}

fn cautions(notes: &Notes) -> Vec<String> {
    let Notes { noun, source, .. } = notes;
    let said = |(doubt, rows): (Doubt, &[String])| {
        let why = match doubt {
            Doubt::Bare => "sets no key",
            Doubt::Nameless => "has no label",
            Doubt::Sum => "looks like a sum",
        };
        format!(
            "in {source}, a row that {why} still counts as a {noun}: {}.",
            words::few(rows.iter().map(|row| words::quoted(row)), 4)
        )
    };
    let weights = (notes.has_weights && !notes.headings.is_empty()).then(|| format!("in {source}, weight is how much a {noun} counts in every mean. If it is not meant so, make it a note with columns."));
    notes.doubts.all().map(said).chain(weights).collect()
}

impl Document {
    fn with_line(mut self, about: &str, line: &str) -> Self {
        self.cautions.push(format!("{about}: {line}"));
        self.page
            .iter_mut()
            .for_each(|report| report.add_finding(about, words::capitalised(line)));
        Self {
            text: self.text.and(format!("{about}: {line}")),
            ..self
        }
    }

    /// With all that its page needs to be understood alone: the scenario as a `file`, its rosters and its rows.
    pub fn about(mut self, scenario: &Scenario, settings: Settings, file: &str) -> Self {
        if let Some(report) = &mut self.page {
            let repeat = scenario.repeat(settings, RosterCopy::KeysOnly);
            let own = (
                file.to_owned(),
                repeat
                    .text
                    .replacen("run.toml", file, 1)
                    .into_bytes()
                    .into(),
            );
            report
                .downloads
                .extend([own].into_iter().chain(repeat.rosters));
            report.groups = scenario.setup_grids().flat_map(groups).collect();
        }
        self.with_notes(scenario)
    }

    /// With a line on the `scenario`'s notes, if it has any.
    pub fn with_notes(mut self, scenario: &Scenario) -> Self {
        let mut unused: IndexMap<&str, IndexSet<&String>> = IndexMap::new();
        self = scenario
            .notes()
            .flat_map(cautions)
            .collect::<IndexSet<_>>()
            .into_iter()
            .fold(self, |own, caution| own.with_line("Careful", &caution));
        scenario
            .notes()
            .filter(|notes| !notes.headings.is_empty())
            .for_each(|notes| {
                unused
                    .entry(&notes.source)
                    .or_default()
                    .extend(&notes.headings)
            });
        if unused.is_empty() {
            return self;
        }
        let said = unused.iter().map(|(source, headings)| {
            format!(
                "{} in {source}",
                words::few(headings.iter().map(|heading| words::quoted(heading)), 40)
            )
        });
        let line = format!(
            "these columns are no keys, so they are not used in any figure: {}.",
            Vec::from_iter(said).join("; ")
        );

        if let Some(fields) = self.json.as_object_mut() {
            let rosters = unused.iter().map(|(source, headings)| json!({ "roster": source, "columns": Vec::from_iter(headings) }));
            fields.insert("unused_columns".to_owned(), rosters.collect());
        }
        self.with_line("Notes", &line)
    }
}
