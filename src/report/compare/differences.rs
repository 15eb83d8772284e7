//! How two scenarios differ, in words and as JSON.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::document::plot::Plot;
use crate::document::report::Report;
use crate::scenario::field::Field;
use crate::scenario::pairing::{Differences, KeyChange, Part};
use crate::words::{self, quoted};

/// The most that one list names. The JSON has them all.
const MOST_NAMED: usize = 8;

impl Differences {
    pub(super) fn is_empty(&self) -> bool {
        let lists = [&self.only_a, &self.only_b, &self.changed_rows];
        self.changed_keys.is_empty() && lists.iter().all(|parts| parts.is_empty())
    }

    pub(super) fn add_findings(&self, report: &mut Report) {
        let keys = self
            .changed_keys
            .iter()
            .map(|change| (&change.study, say_key_change(change)));
        let rows = self
            .changed_rows
            .iter()
            .map(|row| (&row.study, row.phrase.clone()));
        let mut changes = sentences_by_study("", keys);
        changes.extend(sentences_by_study("the values differ for ", rows));
        if !changes.is_empty() {
            report.add_finding("From A to B", changes.join(" "));
        }
        for (about, parts) in [("Only in A", &self.only_a), ("Only in B", &self.only_b)] {
            if !parts.is_empty() {
                report.add_finding(about, say_parts(parts));
            }
        }
    }

    /// Adds its fields to a comparison's `json`.
    pub(super) fn add_json(&self, json: &mut Value) {
        json["only_a"] = parts_json(&self.only_a);
        json["only_b"] = parts_json(&self.only_b);
        json["changed_rows"] = parts_json(&self.changed_rows);
        json["changed_keys"] = self.changed_keys.iter().map(key_change_json).collect();
    }
}

fn say_key_change(KeyChange { field, values, .. }: &KeyChange) -> String {
    let said = values.map(|value| field.form().say(value));
    format!("{} goes from {} to {}", field.name(), said.a, said.b)
}

fn say_parts(parts: &[Part]) -> String {
    let studies = parts.iter().filter(|part| part.is_study());
    let studies: Vec<String> = studies.map(|part| part.phrase.clone()).collect();
    let others = parts.iter().filter(|part| !part.is_study());
    let phrases = others.map(|part| (&part.study, part.phrase.clone()));
    let mut sentences = sentences_by_study("", phrases);
    if !studies.is_empty() {
        let list = words::list_first(studies.into_iter(), MOST_NAMED);
        sentences.push(format!("Every setup of {list}."));
    }
    sentences.join(" ")
}

/// Each of the `phrases` comes with its study's name, and their list follows the `opening`.
/// Such as: In "party", this and that.
fn sentences_by_study<'a>(
    opening: &str,
    phrases: impl Iterator<Item = (&'a String, String)>,
) -> Vec<String> {
    let mut by_study: IndexMap<&String, Vec<String>> = IndexMap::new();
    for (study, phrase) in phrases {
        by_study.entry(study).or_default().push(phrase);
    }
    let mut sentences = Vec::new();
    for (study, phrases) in by_study {
        let list = words::list_first(phrases.into_iter(), MOST_NAMED);
        sentences.push(format!("In {}, {opening}{list}.", quoted(study)));
    }
    sentences
}

fn parts_json(parts: &[Part]) -> Value {
    let entry = |part: &Part| json!({ "study": part.study, "kind": part.kind, "name": part.name });
    parts.iter().map(entry).collect()
}

fn key_change_json(
    KeyChange {
        study,
        field,
        values,
    }: &KeyChange,
) -> Value {
    let said = values.map(|value| field.form().say(value));
    json!({ "study": study, "key": field.name(), "a": said.a, "b": said.b })
}

/// A plot's other notes give A's values, so it must say where those are not B's.
pub(super) fn with_note_on_keys(plot: Plot, differing: &[Field]) -> Plot {
    if differing.is_empty() {
        return plot;
    }
    let keys = words::list_first(differing.iter().map(Field::label), MOST_NAMED);
    plot.with_note(format!("Values given here are A's; B differs in {keys}."))
}
