//! What the workbench starts with, by its arguments: its folder, a scenario, and perhaps rules.

use std::path::{Path, PathBuf};

use super::opening::{self, FileChoice, OpenedFile, OpenedScenario};
use super::outline::Outline;
use super::work_folder::WorkFolder;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::scenario::file::FileCache;
use crate::scenario::overrides::Overrides;
use crate::scenario::{ScenarioSource, built_in};

/// The scenario's folder, or the current one. The files that are named now may be outside it.
pub fn work_folder(scenario: Option<&Path>, rules: &Overrides) -> Result<WorkFolder> {
    let mut folder = Path::new(".");
    let mut named = rules.files.clone();
    if let Some(scenario) = scenario {
        named.extend(files_of(scenario)?);
        if let Some(parent) = scenario.parent()
            && parent != Path::new("")
        {
            folder = parent;
        }
    }
    let path = folder
        .canonicalize()
        .map_err(|cause| Error::input(format!("cannot open {}: {cause}", folder.display())))?;
    let others = named.iter().filter_map(|file| file.canonicalize().ok());
    Ok(WorkFolder {
        path,
        others: others.collect(),
    })
}

/// The scenario itself, its rules file and its rosters.
fn files_of(scenario: &Path) -> Result<Vec<PathBuf>> {
    let source = FileCache::default().text(scenario)?;
    // One with a mistake in it is opened all the same, to be mended.
    let outline = Outline::of(&source.text).unwrap_or_default();
    let mut files = vec![scenario.to_owned()];
    if let Some(rules) = outline.rules_file() {
        files.push(scenario.with_file_name(rules));
    }
    for roster in &outline.rosters {
        files.push(scenario.with_file_name(&roster.reference.file));
    }
    Ok(files)
}

pub fn first_scenario(
    folder: &WorkFolder,
    scenario: Option<&Path>,
    rules: &Overrides,
) -> Result<OpenedScenario> {
    let choice = match scenario.and_then(Path::file_name) {
        Some(name) => FileChoice::File(name.display().to_string()),
        None => {
            let first_shipped = built_in::SCENARIOS[0].name;
            FileChoice::Shipped(first_shipped.to_owned())
        }
    };
    let mut opened = opening::scenario(folder, &choice)?;
    if !rules.files.is_empty() || !rules.settings.is_empty() {
        opened.rules = Some(first_rules(folder, scenario, rules)?);
    }
    Ok(opened)
}

/// One rules file is opened as it is. Several, or `--set`, become a new file.
fn first_rules(
    folder: &WorkFolder,
    scenario: Option<&Path>,
    overrides: &Overrides,
) -> Result<OpenedFile> {
    if let [file] = &overrides.files[..]
        && overrides.settings.is_empty()
        && let Ok(file) = file.canonicalize()
    {
        let name = file.strip_prefix(&folder.path).unwrap_or(&file);
        return opening::rules(folder, &FileChoice::File(name.display().to_string()));
    }
    let rules = match scenario {
        Some(scenario) => ScenarioSource::file(scenario)?.rules(overrides)?,
        None => overrides.rules()?,
    };
    let changes = Rules::default().changes(&rules);
    let mut file = opening::blank_rules(folder);
    file.text += &rules.lines(changes.into_iter().map(|change| change.key));
    Ok(OpenedFile::unsaved(file))
}
