//! Naming the rosters' columns that had no bearing on the figures.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use crate::document::Document;
use crate::scenario::Scenario;
use crate::words;

impl Document {
    /// With a line on the `scenario`'s notes, if it has any.
    pub fn with_notes(mut self, scenario: &Scenario) -> Self {
        let mut unused: IndexMap<&str, IndexSet<&String>> = IndexMap::new();
        scenario
            .notes()
            .for_each(|notes| unused.entry(&notes.source).or_default().extend(&notes.headings));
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
        self.page
            .iter_mut()
            .for_each(|report| report.add_finding("Notes", words::capitalised(&line)));
        if let Some(fields) = self.json.as_object_mut() {
            let rosters = unused.iter().map(|(source, headings)| json!({ "roster": source, "columns": Vec::from_iter(headings) }));
            fields.insert("unused_columns".to_owned(), rosters.collect());
        }
        Self { text: self.text.and(format!("Notes: {line}")), ..self }
    }
}
