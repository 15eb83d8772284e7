//! Finding scenarios and rules files, and putting one on the bench.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::edit::{PathStep, TomlText};
use super::inline::inline;
use super::outline::{Outline, key_of};
use super::work::{OpenFile, Work};
use super::work_folder::WorkFolder;
use crate::error::{Error, Result};
use crate::input::tree::FORMAT;
use crate::rules::Rules;
use crate::scenario::file::{self, FileCache};
use crate::scenario::overrides::Overrides;
use crate::scenario::{ScenarioSource, built_in};

const NEW: &str = r#"title = "Our training"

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

/// A paper, and whether it is what the folder holds under that name.
#[derive(Serialize)]
pub struct OpenedFile {
    #[serde(flatten)]
    paper: OpenFile,
    on_disk: bool,
}

#[derive(Serialize)]
pub struct OpenedScenario {
    scenario: OpenedFile,
    /// The file that the scenario names, if any.
    rules: Option<OpenedFile>,
    /// To start from otherwise.
    blank: OpenFile,
}

fn blank(work_folder: &WorkFolder) -> OpenFile {
    OpenFile {
        name: work_folder.unused("house-rules"),
        text: format!(
            "# Our house rules. All else is as in the built-in rules.\nformat = {FORMAT}\n"
        ),
    }
}

fn top(outline: &Outline, key: &str) -> Option<String> {
    Some(
        outline
            .values
            .get(&key_of(&[PathStep::Key(key.to_owned())]))?
            .as_str()?
            .to_owned(),
    )
}

fn rules_file(scenario: &str, outline: &Outline) -> Option<PathBuf> {
    top(outline, "rules")
        .filter(|name| name != "default")
        .map(|name| Path::new(scenario).with_file_name(name))
}

/// The folder, and what the page starts with.
pub fn first(path: Option<&Path>, overrides: &Overrides) -> Result<(WorkFolder, OpenedScenario)> {
    let named = path
        .map(|path| FileCache::default().text(path))
        .transpose()?;
    let folder = path
        .and_then(Path::parent)
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    let folder = folder
        .canonicalize()
        .map_err(|cause| Error::input(format!("cannot open {}: {cause}", folder.display())))?;
    let name = path
        .and_then(Path::file_name)
        .map(|name| name.to_string_lossy().into_owned());
    let outline = named
        .and_then(|source| Outline::of(&source.text).ok())
        .unwrap_or_default();
    let rosters = outline
        .rosters
        .iter()
        .map(|(_, named)| PathBuf::from(&named.file));
    let others = name
        .iter()
        .flat_map(|name| [Some(name.into()), rules_file(name, &outline)])
        .flatten()
        .chain(rosters);
    let others = others
        .map(|own| folder.join(own))
        .chain(overrides.files.iter().cloned())
        .filter_map(|own| own.canonicalize().ok())
        .collect();
    let work_folder = WorkFolder {
        path: folder,
        others,
    };
    let mut opened = scenario(
        &work_folder,
        &name.map_or(
            FileChoice::Shipped(built_in::SCENARIOS[0].0.to_owned()),
            FileChoice::File,
        ),
    )?;
    match (&overrides.files[..], &overrides.settings[..]) {
        ([], []) => {}
        ([file], []) if let Ok(real) = file.canonicalize() => {
            let name = real
                .strip_prefix(&work_folder.path)
                .unwrap_or(&real)
                .display()
                .to_string();
            opened.rules = Some(rules(&work_folder, &FileChoice::File(name))?);
        }
        _ => {
            let all = path.map_or_else(
                || overrides.rules(),
                |path| ScenarioSource::file(path)?.rules(overrides),
            )?;
            let lines = all.lines(
                Rules::default()
                    .changes(&all)
                    .into_iter()
                    .map(|change| change.key),
            );
            opened.rules = Some(OpenedFile {
                paper: OpenFile {
                    text: blank(&work_folder).text + &lines,
                    ..blank(&work_folder)
                },
                on_disk: false,
            });
        }
    }
    Ok((work_folder, opened))
}

fn shipped<'a>(files: &[(&str, &'a str)], name: &str) -> Result<&'a str> {
    files
        .iter()
        .find(|own| own.0 == name)
        .map(|own| own.1)
        .ok_or_else(|| Error::input(format!("{name} is not shipped")))
}

pub fn scenario(work_folder: &WorkFolder, chosen: &FileChoice) -> Result<OpenedScenario> {
    let (name, text) = match chosen {
        FileChoice::File(name) => (name.clone(), work_folder.text(name)?),
        FileChoice::New => (work_folder.unused("scenario"), NEW.to_owned()),
        // Its rosters are not in the folder, so their rows are copied in.
        FileChoice::Shipped(name) => {
            let own = shipped(built_in::SCENARIOS, name)?;
            let file_cache = FileCache::with(|path| {
                Ok(file::Bytes::new(
                    shipped(built_in::ROSTERS, &path.to_string_lossy())?.into(),
                ))
            });
            let mut text = TomlText::parse(own)?;
            Outline::of(own)?
                .rosters
                .iter()
                .try_for_each(|(path, named)| {
                    inline(
                        &mut text,
                        path,
                        named,
                        ("".as_ref(), &file_cache),
                        &Rules::default(),
                    )
                })?;
            (name.clone(), text.finish())
        }
    };
    let named = Outline::of(&text)
        .ok()
        .and_then(|outline| rules_file(&name, &outline));
    let rules = named
        .and_then(|path| rules(work_folder, &FileChoice::File(path.display().to_string())).ok());
    Ok(OpenedScenario {
        scenario: OpenedFile {
            paper: OpenFile { name, text },
            on_disk: matches!(chosen, FileChoice::File(_)),
        },
        rules,
        blank: blank(work_folder),
    })
}

pub fn rules(work_folder: &WorkFolder, chosen: &FileChoice) -> Result<OpenedFile> {
    let paper = match chosen {
        FileChoice::File(name) => OpenFile {
            name: name.clone(),
            text: work_folder.text(name)?,
        },
        FileChoice::Shipped(name) => OpenFile {
            text: shipped(built_in::RULES, name)?.to_owned(),
            ..blank(work_folder)
        },
        FileChoice::New => blank(work_folder),
    };
    Ok(OpenedFile {
        paper,
        on_disk: matches!(chosen, FileChoice::File(_)),
    })
}

/// A new rules file, which takes back whatever the `scenario`'s own rules change.
pub fn book(work_folder: &WorkFolder, scenario: OpenFile) -> OpenedFile {
    let (work, book) = (
        Work {
            scenario,
            rules: blank(work_folder),
        },
        Rules::default(),
    );
    let changes = book.changes(&work.rules(&work_folder.files()).unwrap_or_default());
    let keys = changes
        .into_iter()
        .filter(|change| change.before.is_some())
        .map(|change| change.key);
    OpenedFile {
        paper: OpenFile {
            text: work.rules.text + &book.lines(keys),
            ..work.rules
        },
        on_disk: false,
    }
}

/// The scenarios and the rules files that could be opened, each with what it is called.
pub fn choices(work_folder: &WorkFolder) -> Value {
    let called = |name: &str, outline: &Outline| {
        json!([
            name,
            top(outline, "title").map_or(name.to_owned(), |title| format!(
                "{} ({name})",
                crate::words::shortened(&title, 60)
            ))
        ])
    };
    let (mut scenarios, mut rules) = (Vec::new(), Vec::new());
    for (name, text) in work_folder.toml_files().into_iter().filter_map(|name| {
        Some((
            name.clone(),
            work_folder
                .text(&name)
                .ok()
                .filter(|text| text.len() < 1 << 20)?,
        ))
    }) {
        match Outline::of(&text) {
            Ok(outline) if !outline.tables.is_empty() => scenarios.push(called(&name, &outline)),
            Ok(_) if Rules::from_toml(&text).is_err() => {}
            Ok(_) => rules.push(json!([name, name])),
            // It may be the user's own, with a slip in it.
            Err(_) => scenarios.push(json!([name, name])),
        }
    }
    let own = |files: &[(&str, &str)]| {
        files
            .iter()
            .map(|(name, text)| called(name, &Outline::of(text).unwrap_or_default()))
            .collect::<Value>()
    };
    json!({ "scenario": { "file": scenarios, "shipped": own(built_in::SCENARIOS) }, "rules": { "file": rules, "shipped": own(built_in::RULES) } })
}
