//! The texts that the workbench can start a file from: shipped ones, and blank ones.

use std::path::Path;

use serde::Deserialize;

use super::inline::inline;
use super::outline::Outline;
use super::toml_text::TomlText;
use super::work::{FileRole, Work};
use crate::commands::Files;
use crate::error::{Error, Result, Source};
use crate::input::tree::FORMAT;
use crate::rules::Rules;
use crate::scenario::ScenarioSource;
use crate::scenario::built_in::{self, ShippedFile};
use crate::scenario::campaign::log::LOG;
use crate::scenario::file::{Bytes, FileCache};
use crate::scenario::overrides::Overrides;

const NEW_SCENARIO: &str = r#"title = "Our training"

[[training]]
length = "1w..8w"
teachers = [
  { label = "a tutor", training_value = 10 },
  { label = "a master", training_value = 14 },
]
"#;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileChoice {
    Shipped(String),
    File(String),
    /// A new scenario, or the book's rules.
    New,
}

/// The text of a new file, and what to name it after.
pub struct Template {
    pub stem: String,
    pub text: String,
}

pub fn first_scenario() -> Result<Template> {
    shipped(FileRole::Scenario, built_in::SCENARIOS[0].name)
}

pub fn new_scenario() -> Template {
    Template {
        stem: "scenario".to_owned(),
        text: NEW_SCENARIO.to_owned(),
    }
}

pub fn blank_rules() -> Template {
    Template {
        stem: "house-rules".to_owned(),
        text: format!(
            "# Our house rules. All else is as in the built-in rules.\nformat = {FORMAT}\n"
        ),
    }
}

/// Rules that take back whatever the scenario's own change.
pub fn book_rules(work: &Work, saved: &Files) -> Template {
    let mut template = blank_rules();
    let book = Rules::default();
    // The scenario's own rules are read from the disk once these have taken their place.
    let mut work = work.clone();
    work.rules.name = "the book's rules".to_owned();
    let changes = book.changes(&work.rules_with(saved, "").unwrap_or_default());
    // A house row has no value in the book to go back to.
    let in_book = changes.into_iter().filter(|change| change.before.is_some());
    template.text += &book.lines(in_book.map(|change| change.key));
    template
}

pub fn shipped(role: FileRole, name: &str) -> Result<Template> {
    let text = match role {
        FileRole::Scenario => shipped_scenario(name)?,
        FileRole::Rules => shipped_text(built_in::RULES, name)?.to_owned(),
    };
    let stem = Path::new(name).file_stem().unwrap_or_default();
    Ok(Template {
        stem: stem.display().to_string(),
        text,
    })
}

fn shipped_text(files: &[ShippedFile], wanted: &str) -> Result<&'static str> {
    match files.iter().find(|file| file.name == wanted) {
        Some(file) => Ok(file.text),
        None => Err(Error::input(format!("{wanted} is not shipped"))),
    }
}

/// Its rosters are not in the folder, so their rows are copied into its text. No log is shipped,
/// so one that it names is empty, and stays a name.
fn shipped_scenario(name: &str) -> Result<String> {
    let as_shipped = shipped_text(built_in::SCENARIOS, name)?;
    let rosters = FileCache::with(|path| {
        let text = shipped_text(built_in::ROSTERS, &path.to_string_lossy()).unwrap_or_default();
        Ok(Bytes::new(text.into()))
    });
    let source = ScenarioSource::text(Path::new(name), Source::new(name, as_shipped), rosters);
    let scenario = source.load(&Overrides::default())?;
    let mut text = TomlText::parse(as_shipped)?;
    let rosters = Outline::of(as_shipped)?.rosters;
    for roster in rosters
        .iter()
        .filter(|roster| roster.reference.group != LOG)
    {
        inline(&mut text, roster, &scenario)?;
    }
    text.finish()
}
