//! Finding scenarios and rules files, and putting one on the bench.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::edit::{Step, Text};
use super::home::Home;
use super::inline::inline;
use super::outline::{Outline, key_of};
use super::work::{Paper, Work};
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
pub enum Chosen {
    Shipped(String),
    File(String),
    New,
}

/// A paper, and whether it is what the folder holds under that name.
#[derive(Serialize)]
pub struct Read {
    #[serde(flatten)]
    paper: Paper,
    on_disk: bool,
}

#[derive(Serialize)]
pub struct Opened {
    scenario: Read,
    /// The file that the scenario names, if any.
    rules: Option<Read>,
    /// To start from otherwise.
    blank: Paper,
}

fn blank(home: &Home) -> Paper {
    Paper {
        name: home.unused("house-rules"),
        text: format!(
            "# Our house rules. All else is as in the built-in rules.\nformat = {FORMAT}\n"
        ),
    }
}

fn top(outline: &Outline, key: &str) -> Option<String> {
    Some(
        outline
            .values
            .get(&key_of(&[Step::Key(key.to_owned())]))?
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
pub fn first(path: Option<&Path>, overrides: &Overrides) -> Result<(Arc<Home>, Opened)> {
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
    let home = Arc::new(Home { folder, others });
    let mut opened = scenario(
        &home,
        &name.map_or(
            Chosen::Shipped(built_in::SCENARIOS[0].0.to_owned()),
            Chosen::File,
        ),
    )?;
    match (&overrides.files[..], &overrides.settings[..]) {
        ([], []) => {}
        ([file], []) if let Ok(real) = file.canonicalize() => {
            let name = real
                .strip_prefix(&home.folder)
                .unwrap_or(&real)
                .display()
                .to_string();
            opened.rules = Some(rules(&home, &Chosen::File(name))?);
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
            opened.rules = Some(Read {
                paper: Paper {
                    text: blank(&home).text + &lines,
                    ..blank(&home)
                },
                on_disk: false,
            });
        }
    }
    Ok((home, opened))
}

fn shipped<'a>(files: &[(&str, &'a str)], name: &str) -> Result<&'a str> {
    files
        .iter()
        .find(|own| own.0 == name)
        .map(|own| own.1)
        .ok_or_else(|| Error::input(format!("{name} is not shipped")))
}

pub fn scenario(home: &Arc<Home>, chosen: &Chosen) -> Result<Opened> {
    let (name, text) = match chosen {
        Chosen::File(name) => (name.clone(), home.text(name)?),
        Chosen::New => (home.unused("scenario"), NEW.to_owned()),
        // Its rosters are not in the folder, so their rows are copied in.
        Chosen::Shipped(name) => {
            let own = shipped(built_in::SCENARIOS, name)?;
            let file_cache = FileCache::with(|path| {
                Ok(file::Bytes::new(
                    shipped(built_in::ROSTERS, &path.to_string_lossy())?.into(),
                ))
            });
            let mut text = Text::parse(own)?;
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
    let rules = named.and_then(|path| rules(home, &Chosen::File(path.display().to_string())).ok());
    Ok(Opened {
        scenario: Read {
            paper: Paper { name, text },
            on_disk: matches!(chosen, Chosen::File(_)),
        },
        rules,
        blank: blank(home),
    })
}

pub fn rules(home: &Home, chosen: &Chosen) -> Result<Read> {
    let paper = match chosen {
        Chosen::File(name) => Paper {
            name: name.clone(),
            text: home.text(name)?,
        },
        Chosen::Shipped(name) => Paper {
            text: shipped(built_in::RULES, name)?.to_owned(),
            ..blank(home)
        },
        Chosen::New => blank(home),
    };
    Ok(Read {
        paper,
        on_disk: matches!(chosen, Chosen::File(_)),
    })
}

/// A new rules file, which takes back whatever the `scenario`'s own rules change.
pub fn book(home: &Arc<Home>, scenario: Paper) -> Read {
    let (work, book) = (
        Work {
            scenario,
            rules: blank(home),
        },
        Rules::default(),
    );
    let changes = book.changes(&work.rules(home).unwrap_or_default());
    let keys = changes
        .into_iter()
        .filter(|change| change.before.is_some())
        .map(|change| change.key);
    Read {
        paper: Paper {
            text: work.rules.text + &book.lines(keys),
            ..work.rules
        },
        on_disk: false,
    }
}

/// The scenarios and the rules files that could be opened, each with what it is called.
pub fn choices(home: &Home) -> Value {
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
    for (name, text) in home.toml_files().into_iter().filter_map(|name| {
        Some((
            name.clone(),
            home.text(&name).ok().filter(|text| text.len() < 1 << 20)?,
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
