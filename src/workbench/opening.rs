//! Finding scenarios and rules files, and putting one on the bench.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::edit::TomlText;
use super::inline::inline;
use super::outline::Outline;
use super::work::{OpenFile, Work};
use super::work_folder::WorkFolder;
use crate::error::{Error, Result, Source};
use crate::input::tree::FORMAT;
use crate::rules::Rules;
use crate::scenario::ScenarioSource;
use crate::scenario::built_in;
use crate::scenario::built_in::ShippedFile;
use crate::scenario::file::{Bytes, FileCache};
use crate::scenario::overrides::Overrides;
use crate::words;

/// A larger file is not offered, since each is read to find out what it is.
const MOST_LISTED_BYTES: usize = 1 << 20;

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
    New,
}

/// A file, and whether it is what the folder holds under that name.
#[derive(Serialize)]
pub struct OpenedFile {
    #[serde(flatten)]
    file: OpenFile,
    on_disk: bool,
}

#[derive(Serialize)]
pub struct OpenedScenario {
    scenario: OpenedFile,
    /// The file that the scenario names, if any.
    pub rules: Option<OpenedFile>,
    /// The rules file to start from otherwise.
    blank: OpenFile,
}

/// A line in one of the page's lists of files.
#[derive(Serialize)]
struct Listed {
    name: String,
    label: String,
}

impl OpenedFile {
    pub fn unsaved(file: OpenFile) -> Self {
        Self {
            file,
            on_disk: false,
        }
    }

    fn read(folder: &WorkFolder, name: &str) -> Result<Self> {
        let file = OpenFile {
            name: name.to_owned(),
            text: folder.text(name)?,
        };
        Ok(Self {
            file,
            on_disk: true,
        })
    }
}

pub fn blank_rules(folder: &WorkFolder) -> OpenFile {
    OpenFile {
        name: folder.unused_name("house-rules"),
        text: format!(
            "# Our house rules. All else is as in the built-in rules.\nformat = {FORMAT}\n"
        ),
    }
}

fn shipped<'a>(files: &'a [ShippedFile], wanted: &str) -> Result<&'a str> {
    match files.iter().find(|file| file.name == wanted) {
        Some(file) => Ok(file.text),
        None => Err(Error::input(format!("{wanted} is not shipped"))),
    }
}

/// Its rosters are not in the folder, so their rows are copied into its text.
fn shipped_scenario(name: &str) -> Result<String> {
    let as_shipped = shipped(built_in::SCENARIOS, name)?;
    let rosters = FileCache::with(|path| {
        let text = shipped(built_in::ROSTERS, &path.to_string_lossy())?;
        Ok(Bytes::new(text.into()))
    });
    let source = ScenarioSource::text(Path::new(name), Source::new(name, as_shipped), rosters);
    let scenario = source.load(&Overrides::default())?;
    let mut text = TomlText::parse(as_shipped)?;
    for roster in &Outline::of(as_shipped)?.rosters {
        inline(&mut text, roster, &scenario)?;
    }
    Ok(text.finish())
}

pub fn scenario(folder: &WorkFolder, choice: &FileChoice) -> Result<OpenedScenario> {
    let scenario = match choice {
        FileChoice::File(name) => OpenedFile::read(folder, name)?,
        FileChoice::Shipped(name) => OpenedFile::unsaved(OpenFile {
            name: name.clone(),
            text: shipped_scenario(name)?,
        }),
        FileChoice::New => OpenedFile::unsaved(OpenFile {
            name: folder.unused_name("scenario"),
            text: NEW_SCENARIO.to_owned(),
        }),
    };
    Ok(OpenedScenario {
        rules: rules_named_in(folder, &scenario.file),
        scenario,
        blank: blank_rules(folder),
    })
}

/// None also if they cannot be read, which the view then reports.
fn rules_named_in(folder: &WorkFolder, scenario: &OpenFile) -> Option<OpenedFile> {
    let outline = Outline::of(&scenario.text).ok()?;
    let path = Path::new(&scenario.name).with_file_name(outline.rules_file()?);
    OpenedFile::read(folder, &path.to_string_lossy()).ok()
}

pub fn rules(folder: &WorkFolder, choice: &FileChoice) -> Result<OpenedFile> {
    match choice {
        FileChoice::File(name) => OpenedFile::read(folder, name),
        FileChoice::Shipped(name) => Ok(OpenedFile::unsaved(OpenFile {
            text: shipped(built_in::RULES, name)?.to_owned(),
            ..blank_rules(folder)
        })),
        FileChoice::New => Ok(OpenedFile::unsaved(blank_rules(folder))),
    }
}

/// A new rules file, which takes back whatever the `scenario`'s own rules change.
pub fn book_rules(folder: &WorkFolder, scenario: OpenFile) -> OpenedFile {
    let mut work = Work {
        scenario,
        rules: blank_rules(folder),
    };
    let book = Rules::default();
    let changes = book.changes(&work.rules(&folder.files()).unwrap_or_default());
    // A house row has no value in the book to go back to.
    let in_book = changes.into_iter().filter(|change| change.before.is_some());
    work.rules.text += &book.lines(in_book.map(|change| change.key));
    OpenedFile::unsaved(work.rules)
}

impl Listed {
    fn new(name: &str, outline: &Outline) -> Self {
        let label = match outline.top_value("title") {
            Some(title) => format!("{} ({name})", words::shortened(title, 60)),
            None => name.to_owned(),
        };
        Self {
            name: name.to_owned(),
            label,
        }
    }

    fn all(files: &[ShippedFile]) -> Vec<Self> {
        files
            .iter()
            .map(|file| Self::new(file.name, &Outline::of(file.text).unwrap_or_default()))
            .collect()
    }
}

/// The scenarios and the rules files that could be opened.
pub fn choices(folder: &WorkFolder) -> Value {
    let mut scenarios = Vec::new();
    let mut rules = Vec::new();
    for name in folder.toml_files() {
        let text = match folder.text(&name) {
            Ok(text) if text.len() < MOST_LISTED_BYTES => text,
            _ => continue,
        };
        match Outline::of(&text) {
            Ok(outline) if !outline.tables.is_empty() => {
                scenarios.push(Listed::new(&name, &outline))
            }
            Ok(_) if Rules::from_toml(&text).is_ok() => {
                rules.push(Listed::new(&name, &Outline::default()))
            }
            // Some other program's file.
            Ok(_) => {}
            // It may be the user's own scenario, with a slip in it.
            Err(_) => scenarios.push(Listed::new(&name, &Outline::default())),
        }
    }
    json!({
        "scenario": { "file": scenarios, "shipped": Listed::all(built_in::SCENARIOS) },
        "rules": { "file": rules, "shipped": Listed::all(built_in::RULES) },
    })
}
